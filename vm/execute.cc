#include "vm/execute.h"

#include "absl/strings/str_cat.h"
#include "ir/signature.h"
#include "vm/arrays.h"
#include "vm/conversions.h"
#include "vm/dynamic.h"
#include "vm/interpreter.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

using ir::Op;

class Executor {
 public:
  Executor(Runtime& runtime, Site& site, const Slot* operands)
      : runtime_(runtime),
        site_(site),
        module_(site.function->module),
        instruction_(site.instruction()),
        operands_(operands) {}

  Slot Run() {
    switch (instruction_.op) {
      case Op::kCast:
        return Cast(runtime_, *site_.function, Value(operands_[0]),
                    ResultType());
      case Op::kGlobalGet:
      case Op::kGlobalSet:
      case Op::kGlobalDefine:
        return AccessGlobal(*site_.step->global);
      case Op::kArrayNew:
        if (Index(0) < 0) return OutOfBounds(Index(0), 0);
        return Value(NewArray(runtime_, instruction_.type.kind, Index(0)))
            .bits();
      case Op::kArrayGet:
      case Op::kArrayLoad:
        return GetFromArray();
      case Op::kArraySet:
      case Op::kArrayPush:
        return PutInArray();
      case Op::kArrayStore:
        return StoreInArray();
      case Op::kArrayDrop:
        return DropFromArray();
      case Op::kStringAt:
        return GetFromString();
      case Op::kStringConcat:
        if (IsNull(0) || IsNull(1)) return NullReference();
        return Value(Concatenate(runtime_, At<String>(0), At<String>(1)))
            .bits();
      case Op::kCall:
        return Call(runtime_, module_.function(instruction_.function()),
                    {operands_, site_.operands.size()});
      case Op::kCallVirtual:
        if (IsNull(0)) return NullReference();
        return Call(runtime_,
                    *runtime_.shapes[At<Object>(0)->shape]
                         .methods[module_.MethodIndex(instruction_)],
                    {operands_, site_.operands.size()});
      case Op::kDynGet:
        return GetProperty(runtime_, site_, Value(operands_[0])).bits();
      case Op::kDynSet:
        SetProperty(runtime_, site_, Value(operands_[0]), Value(operands_[1]));
        return 0;
      case Op::kDynCall:
      case Op::kDynCallOn:
      case Op::kDynInvoke:
        return CallDynamically(runtime_, site_, operands_).bits();
      case Op::kThrow:
        runtime_.Throw(Value(operands_[0]));
        return 0;
      case Op::kRethrow:
        runtime_.Rethrow(Value(operands_[0]));
        return 0;
      case Op::kFieldGet:
      case Op::kFieldSet:
      case Op::kArrayLength:
      case Op::kStringLength:
        return NullReference();
      default:
        break;
    }
    if (IsOperator(instruction_.op)) {
      return Operate(runtime_, site_, Value(operands_[0]),
                     Value(operands_[site_.operands.size() - 1]));
    }
    TENON_CHECK(Info(instruction_.op).Has(ir::kByZero));
    return Raise(Fault::kDivide, "Division by zero.");
  }

 private:
  bool IsNull(size_t i) const { return Value(operands_[i]).IsNull(); }
  int32_t Index(size_t i) const { return ir::FromSlot<int32_t>(operands_[i]); }
  template <typename T>
  T* At(size_t i) const {
    return Value(operands_[i]).As<T>();
  }
  Type ResultType() const {
    return module_.Resolve(
        site_.function->definition.registers[instruction_.result]);
  }

  Slot Raise(Fault fault, absl::string_view message, Value a = {},
             Value b = {}) {
    runtime_.Raise(*site_.function, fault, message, a, b);
    return 0;
  }
  Slot NullReference() { return Raise(Fault::kNull, "Null reference."); }
  Slot OutOfBounds(int32_t index, size_t length) {
    return Raise(Fault::kBounds, absl::StrCat(index, " is out of bounds."),
                 Value::Int(index), Value::Int(static_cast<int32_t>(length)));
  }

  Slot AccessGlobal(Global& global) {
    if (!global.defined && instruction_.op != Op::kGlobalDefine) {
      return AccessUnbound(global);
    }
    if (instruction_.op == Op::kGlobalGet) return global.value;
    runtime_.SetGlobal(global, operands_[0]);
    return 0;
  }

  // The hook may throw, or define the global.
  Slot AccessUnbound(Global& global) {
    Slot value = site_.operands.empty() ? Value::kNull : operands_[0];
    const Roots roots(runtime_.fiber,
                      {&value, global.type.is_tagged() ? 1U : 0});
    if (Function* hook = site_.function->hook(ir::Hook::kUnbound)) {
      const String* name =
          runtime_.InternedString(runtime_.Intern(global.name));
      Call(runtime_, *hook, {Value(name).bits()});
      if (runtime_.failed()) return 0;
    }
    if (!global.defined) {
      return Raise(Fault::kUnsupported,
                   absl::StrCat("'", global.name, "' has no value yet."));
    }
    return Executor(runtime_, site_, &value).AccessGlobal(global);
  }

  // Returns whether `index` is within the array.
  bool Note(const Array* array, size_t index) {
    Met& met = site_.step->met;
    met.arrays |= Met::Bit(array->shape);
    met.outside |= index >= array->length;
    return index < array->length;
  }

  // The last operand, as an `any`.
  Value Stored() const {
    const ir::Type type =
        TypeOf(module_.definition(), site_.function->definition,
               instruction_.operands.back());
    return Box(runtime_.heap, operands_[site_.operands.size() - 1], type.kind);
  }

  Slot GetFromArray() {
    if (IsNull(0)) return NullReference();
    const Array* array = At<Array>(0);
    if (!Note(array, operands_[1])) {
      return instruction_.op == Op::kArrayLoad
                 ? DefaultOf(ResultType().kind)
                 : OutOfBounds(Index(1), array->length);
    }
    const Value element = BoxedElement(runtime_.heap, array, operands_[1]);
    site_.step->met.null |= element.IsNull();
    return Cast(runtime_, *site_.function, element, ResultType());
  }

  // array.set and array.push, which never widen.
  Slot PutInArray() {
    if (IsNull(0)) return NullReference();
    const Rooted<Array> array(runtime_.fiber, At<Array>(0));
    const bool push = instruction_.op == Op::kArrayPush;
    const size_t given = operands_[1];
    // The hook may change the array.
    const Value value =
        Coerce(runtime_, *site_.function, Stored(), {array->kind()});
    if (runtime_.failed()) return 0;
    const size_t index = push ? array->length : given;
    if (!Note(array.get(), index) && !push) {
      return OutOfBounds(static_cast<int32_t>(index), array->length);
    }
    StoreElement(runtime_, array.get(), index, value);
    return 0;
  }

  Slot StoreInArray() {
    if (IsNull(0)) return NullReference();
    Array* array = At<Array>(0);
    if (Index(1) < 0) return OutOfBounds(Index(1), array->length);
    Note(array, operands_[1]);
    StoreElement(runtime_, array, operands_[1], Stored());
    return 0;
  }

  Slot DropFromArray() {
    if (IsNull(0)) return NullReference();
    Array* array = At<Array>(0);
    if (Note(array, array->length - 1)) {
      Resize(runtime_, array, array->length - 1);
    }
    return 0;
  }

  Slot GetFromString() {
    if (IsNull(0)) return NullReference();
    const size_t index = operands_[1];
    if (index >= At<String>(0)->length) {
      return OutOfBounds(Index(1), At<String>(0)->length);
    }
    const String* flat = Flatten(runtime_, At<String>(0));
    return flat != nullptr ? UnitAt(flat, index) : 0;
  }

  Runtime& runtime_;
  Site& site_;
  Module& module_;
  const ir::Instruction& instruction_;
  const Slot* operands_;
};

}  // namespace

Slot Execute(Runtime& runtime, Site& site, const Slot* operands) {
  return Executor(runtime, site, operands).Run();
}

}  // namespace tenon::vm
