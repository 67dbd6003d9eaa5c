#include "vm/dynamic.h"

#include <algorithm>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "vm/allocation.h"
#include "vm/conversions.h"
#include "vm/interpreter.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

using Slots = absl::InlinedVector<Slot, 8>;

// Calls the hook of the first argument's class, or else of the site's function.
Slot CallHook(Runtime& runtime, const Site& site, ir::Hook hook,
              absl::Span<const Slot> arguments) {
  const Value first(arguments[0]);
  const Class* owner = runtime.shapes[ShapeOf(first)].owner;
  Function* function =
      owner != nullptr ? owner->hooks[static_cast<int>(hook)] : nullptr;
  if (function == nullptr) function = site.function->hook(hook);
  if (function != nullptr) return Call(runtime, *function, arguments);

  std::string what(Info(site.instruction().op).spelling);
  if (hook == ir::Hook::kGet || hook == ir::Hook::kSet) {
    absl::StrAppend(&what, " of '", runtime.NameOf(site.cache->key), "'");
  } else if (hook == ir::Hook::kArity) {
    absl::StrAppend(&what, " with ", Value(arguments[2]).As<Array>()->length,
                    " arguments");
  }
  runtime.Raise(*site.function, Fault::kUnsupported,
                absl::StrCat("Cannot apply ", what, " to ",
                             Describe(runtime, first), "."),
                first);
  return Value::kNull;
}

Slot KeyString(Runtime& runtime, const Site& site) {
  return Value(runtime.InternedString(site.cache->key)).bits();
}

Value Get(Runtime& runtime, const Site& site, const Access& access,
          Value object) {
  Object* holder = object.As();
  switch (access.kind) {
    case Access::kProperty:
      return Value(SlotAt(holder, access.place));
    case Access::kField:
      return Box(runtime.heap, holder->slots()[access.place.slot],
                 runtime.shapes[access.shape]
                     .owner->fields[access.place.slot]
                     .type.kind);
    case Access::kMethod: {
      const Slot* closure = access.method->closure;
      return Bind(runtime, *access.method,
                  closure != nullptr ? Value(*closure) : Value(), object);
    }
    default:
      return Value(CallHook(runtime, site, ir::Hook::kGet,
                            {object.bits(), KeyString(runtime, site)}));
  }
}

// Gives an object the Buffer that the shape `access.next` needs.
void GrowProperties(Runtime& runtime, const Rooted<>& object,
                    const Access& access) {
  Buffer* buffer = NewBuffer(runtime, true, access.next->BufferLength());
  if (buffer == nullptr) return;
  Slot& slot = object->slots()[access.place.slot];
  if (runtime.shapes[access.shape].BufferLength() == 0) {
    runtime.heap.Store(buffer, buffer->data()[0], Value(slot));
  } else {
    CopyBuffer(runtime.heap, Value(slot).As<Buffer>(), buffer);
  }
  runtime.heap.Store(object.get(), slot, Value(buffer));
}

// A call in progress. All of its values are roots.
class DynamicCall {
 public:
  DynamicCall(Runtime& runtime, Site& site, Value callee, Value receiver,
              absl::Span<const Slot> arguments)
      : runtime_(runtime),
        site_(site),
        callee_(runtime.fiber, callee),
        receiver_(runtime.fiber, receiver),
        arguments_(arguments.begin(), arguments.end()),
        roots_(runtime.fiber, absl::MakeSpan(arguments_)) {}

  Value Run() {
    const ShapeId shape = ShapeOf(callee_.value());
    site_.cache->NoteCallee(shape);
    const Callable& callable = runtime_.shapes[shape].callable;
    if (callable.kind == Callable::kNone) return Refuse(ir::Hook::kCall, 0);
    return Run(callable);
  }

  Value Invoke() {
    const Access access =
        site_.cache->Lookup(runtime_.shapes, ShapeOf(receiver_.value()), false);
    if (access.kind == Access::kMethod && Fits(*access.method)) {
      return Run(*access.method);
    }
    callee_.Set(Get(runtime_, site_, access, receiver_.value()));
    if (runtime_.failed()) return {};
    return access.kind == Access::kMethod ? Run(*access.method) : Run();
  }

 private:
  bool Fits(const Callable& callable) const {
    return callable.Arity() == arguments_.size();
  }

  Value Run(const Callable& callable) {
    if (!Fits(callable)) return Refuse(ir::Hook::kArity, callable.Arity());
    if (callable.kind == Callable::kConstructor) {
      receiver_.Set(Value(NewInstance(runtime_, *callable.constructs)));
      if (callable.function == nullptr) return receiver_.value();
    }
    Function& function = *callable.function;
    Slots typed(callable.leading + arguments_.size() + 1);
    WriteLeading(callable, callee_.value(), receiver_.value(), typed.data());
    typed.pop_back();
    for (size_t i = callable.leading; i < typed.size(); ++i) {
      typed[i] = Cast(
          runtime_, *site_.function, Value(arguments_[i - callable.leading]),
          function.module.Resolve(function.definition.parameter(i)));
      if (runtime_.failed()) return {};
    }
    const Slot result = Call(runtime_, function, typed);
    if (runtime_.failed()) return {};
    return Box(runtime_.heap, result, function.definition.result.kind);
  }

  Value Refuse(ir::Hook hook, size_t arity) {
    const Array* array = NewArray(runtime_, arguments_);
    if (array == nullptr) return {};
    const Slot all[] = {callee_.value().bits(), receiver_.value().bits(),
                        Value(array).bits(), arity};
    return Value(
        CallHook(runtime_, site_, hook, {all, Info(hook).types.count}));
  }

  Runtime& runtime_;
  Site& site_;
  Rooted<> callee_;
  Rooted<> receiver_;
  Slots arguments_;
  Roots roots_;
};

}  // namespace

Slot Operate(Runtime& runtime, Site& site, Value a, Value b) {
  const ir::Op op = site.instruction().op;
  Seen& seen = site.step->seen;
  if (a.IsNumber() && b.IsNumber()) return OperateOnNumbers(op, a, b, seen);
  if (op == ir::Op::kDynAdd && IsString(a) && IsString(b)) {
    seen.strings = true;
    return Value(Concatenate(runtime, a.As<String>(), b.As<String>())).bits();
  }
  seen.others = true;
  const Slot operands[] = {a.bits(), b.bits()};
  const ir::Hook hook = OperatorOf(op).hook;
  return CallHook(runtime, site, hook, {operands, Info(hook).types.count});
}

Value GetProperty(Runtime& runtime, Site& site, Value object) {
  return Get(runtime, site,
             site.cache->Lookup(runtime.shapes, ShapeOf(object), false),
             object);
}

void SetProperty(Runtime& runtime, Site& site, Value object, Value value) {
  const Access access =
      site.cache->Lookup(runtime.shapes, ShapeOf(object), true);
  if (access.kind == Access::kMissing) {
    CallHook(runtime, site, ir::Hook::kSet,
             {object.bits(), KeyString(runtime, site), value.bits()});
    return;
  }
  const Rooted<> target(runtime.fiber, object);
  Rooted<> stored(runtime.fiber, value);
  if (access.kind == Access::kField) {
    const Type type =
        runtime.shapes[access.shape].owner->fields[access.place.slot].type;
    const Slot slot = Cast(runtime, *site.function, value, type);
    if (!type.is_tagged()) {
      if (!runtime.failed()) target->slots()[access.place.slot] = slot;
      return;
    }
  } else if (access.kind == Access::kGrow) {
    GrowProperties(runtime, target, access);
  }
  if (runtime.failed()) return;
  Object* holder = target.get();
  Slot& slot = SlotAt(holder, access.place);
  runtime.heap.Store(holder, slot, stored.value());
  if (access.adds()) target->shape = access.next->id;
}

Value CallDynamically(Runtime& runtime, Site& site, const Slot* operands) {
  const ir::Op op = site.instruction().op;
  const absl::Span<const Slot> arguments(operands + Info(op).types.count,
                                         site.cache->arguments.size());
  const Value first(operands[0]);
  if (op == ir::Op::kDynInvoke) {
    return DynamicCall(runtime, site, Value(), first, arguments).Invoke();
  }
  const Value receiver =
      op == ir::Op::kDynCallOn ? Value(operands[1]) : Value();
  return DynamicCall(runtime, site, first, receiver, arguments).Run();
}

const Shape& BoundShape(Runtime& runtime, const Callable& method) {
  const Shape*& shape = method.function->bound_shapes[method.leading - 1];
  if (shape == nullptr) {
    Shape& added = runtime.shapes.AddCallableShape(
        method.leading, {Callable::kBound, method.leading, method.function});
    // A declared method that is bound twice to one receiver gives equal values.
    if (method.kind == Callable::kMethod) {
      added.flags = Object::kComparedByContent;
    }
    shape = &added;
  }
  return *shape;
}

Value Bind(Runtime& runtime, const Callable& method, Value closure,
           Value receiver) {
  const Shape& shape = BoundShape(runtime, method);
  Slot parts[] = {closure.bits(), receiver.bits()};
  const Roots roots(runtime.fiber, absl::MakeSpan(parts));
  Object* bound = runtime.heap.Allocate(shape.id, shape.size, shape.flags);
  std::copy(std::end(parts) - method.leading, std::end(parts), bound->slots());
  return Value(bound);
}

}  // namespace tenon::vm
