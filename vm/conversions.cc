#include "vm/conversions.h"

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "vm/interpreter.h"
#include "vm/strings.h"

namespace tenon::vm {

using ir::TypeKind;

Value BoxI64(Heap& heap, Slot slot) {
  Object* box = heap.AllocateWithoutCollecting(kI64Shape, SizeForSlots(1),
                                               Object::kComparedByContent);
  box->slots()[0] = slot;
  return Value(box);
}

bool Is(const Runtime& runtime, Value value, Type type) {
  switch (type.kind) {
    case TypeKind::kVoid:
      return false;
    case TypeKind::kBool:
      return value.IsBool();
    case TypeKind::kI32:
      return value.IsNumber() &&
             ir::scalar::I32FromF64(value.AsNumber()) == value.AsNumber();
    case TypeKind::kI64:
      return ShapeOf(value) == kI64Shape;
    case TypeKind::kF64:
      return value.IsNumber();
    case TypeKind::kAny:
      return true;
    case TypeKind::kString:
      return IsString(value);
    case TypeKind::kArray:
      return IsArray(value);
    case TypeKind::kObject:
      return runtime.shapes[ShapeOf(value)].Extends(*type.of);
  }
  TENON_UNREACHABLE();
}

std::optional<Slot> TryCastSlowly(const Runtime& runtime, Value value,
                                  Type type) {
  if (type.is_tagged() && value.IsNull()) return value.bits();
  if (!Is(runtime, value, type)) return std::nullopt;
  switch (type.kind) {
    case TypeKind::kBool:
      return ir::ToSlot(value.AsBool());
    case TypeKind::kI32:
      return ir::ToSlot(static_cast<int32_t>(value.AsNumber()));
    case TypeKind::kI64:
      return value.As()->slots()[0];
    case TypeKind::kF64:
      return ir::ToSlot(value.AsNumber());
    default:
      return value.bits();
  }
}

Value Coerce(Runtime& runtime, const Function& function, Value value,
             Type type) {
  if (TryCast(runtime, value, type)) return value;
  const absl::string_view name =
      type.of != nullptr ? type.of->name
                         : ir::kTypeNames[static_cast<int>(type.kind)];
  const Value type_name(runtime.InternedString(runtime.Intern(name)));
  if (Function* hook = function.hook(ir::Hook::kCast)) {
    value = Value(Call(runtime, *hook, {value.bits(), type_name.bits()}));
    if (runtime.failed()) return {};
    if (TryCast(runtime, value, type)) return value;
  }
  runtime.Raise(function, Fault::kCast,
                absl::StrCat("Cannot convert ", Describe(runtime, value),
                             " to ", name, "."),
                value, type_name);
  return {};
}

Slot Cast(Runtime& runtime, const Function& function, Value value, Type type) {
  return TryCast(runtime, Coerce(runtime, function, value, type), type)
      .value_or(0);
}

bool HaveEqualContent(Heap& heap, Object* a, Object* b) {
  if (a->IsString() && b->IsString()) {
    return StringsEqual(heap, static_cast<String*>(a), static_cast<String*>(b));
  }
  return a->shape == b->shape && a->slots()[0] == b->slots()[0];
}

std::string Describe(const Runtime& runtime, Value value) {
  if (value.IsNumber()) return FormatNumber(value.AsNumber());
  if (value.IsBool()) return value.AsBool() ? "true" : "false";
  if (!value.IsObject()) return value.IsNull() ? "null" : "undefined";
  const Object* object = value.As();
  if (object->IsString()) return "a string";
  if (object->IsArray()) return "an array";
  if (object->shape == kI64Shape) {
    return absl::StrCat(ir::FromSlot<int64_t>(object->slots()[0]));
  }
  const Shape& shape = runtime.shapes[object->shape];
  if (shape.owner != nullptr) return "an instance of " + shape.owner->name;
  if (shape.callable.kind == Callable::kNone) return "a native object";
  if (shape.callable.kind == Callable::kFunction) return "a function";
  return shape.callable.kind == Callable::kConstructor ? "a class" : "a method";
}

}  // namespace tenon::vm
