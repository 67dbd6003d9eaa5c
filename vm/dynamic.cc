#include "vm/dynamic.h"

#include <algorithm>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "vm/arrays.h"
#include "vm/conversions.h"
#include "vm/interpreter.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

using Slots = absl::InlinedVector<Slot, 8>;

// Calls the hook of the first argument's class, or else of `caller`. `site` is
// null for a call that a native makes.
Slot CallHook(Runtime& runtime, const Function& caller, const Site* site,
              ir::Hook hook, absl::Span<const Slot> arguments) {
  const Value first(arguments[0]);
  if (Function* function =
          FindHook(runtime.shapes[ShapeOf(first)], caller, hook)) {
    return Call(runtime, *function, arguments);
  }

  std::string what(
      Info(site != nullptr ? site->instruction().op : ir::Op::kDynCallOn)
          .spelling);
  if (hook == ir::Hook::kGet || hook == ir::Hook::kSet) {
    absl::StrAppend(&what, " of '", runtime.NameOf(site->cache->key), "'");
  } else if (hook == ir::Hook::kArity) {
    absl::StrAppend(&what, " with ", Value(arguments[2]).As<Array>()->length,
                    " arguments");
  }
  runtime.Raise(caller, Fault::kUnsupported,
                absl::StrCat("Cannot apply ", what, " to ",
                             Describe(runtime, first), "."),
                first);
  return Value::kNull;
}

Slot CallHook(Runtime& runtime, const Site& site, ir::Hook hook,
              absl::Span<const Slot> arguments) {
  return CallHook(runtime, *site.function, &site, hook, arguments);
}

Slot KeyString(Runtime& runtime, const Site& site) {
  return Value(runtime.InternedString(site.cache->key)).bits();
}

Value Get(Runtime& runtime, const Site& site, const Access& access,
          Value object) {
  if (access.kind != Access::kMissing) {
    return ReadMember(runtime, access, object);
  }
  return Value(CallHook(runtime, site, ir::Hook::kGet,
                        {object.bits(), KeyString(runtime, site)}));
}

// A call in progress. All of its values are roots.
class DynamicCall {
 public:
  DynamicCall(Runtime& runtime, const Function& caller, Site* site,
              Value callee, Value receiver, absl::Span<const Slot> arguments)
      : runtime_(runtime),
        caller_(caller),
        site_(site),
        callee_(runtime.fiber, callee),
        receiver_(runtime.fiber, receiver),
        arguments_(arguments.begin(), arguments.end()),
        roots_(runtime.fiber, absl::MakeSpan(arguments_)) {}

  Value Run() {
    const ShapeId shape = ShapeOf(callee_.value());
    if (site_ != nullptr) site_->cache->NoteCallee(shape);
    const Callable& callable = runtime_.shapes[shape].callable;
    if (callable.kind == Callable::kNone) return Refuse(ir::Hook::kCall, 0);
    return Run(callable);
  }

  Value Invoke() {
    const Access access = site_->cache->Lookup(
        runtime_.shapes, ShapeOf(receiver_.value()), false);
    if (access.kind == Access::kMethod && Fits(*access.method)) {
      return Run(*access.method);
    }
    callee_.Set(Get(runtime_, *site_, access, receiver_.value()));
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
    auto type_of = [&](size_t i) {
      return function.module.Resolve(
          function.definition.parameter(callable.leading + i));
    };
    // A hook may collect, so all fit before any leaves the roots.
    for (size_t i = 0; i < arguments_.size(); ++i) {
      arguments_[i] =
          Coerce(runtime_, caller_, Value(arguments_[i]), type_of(i)).bits();
      if (runtime_.failed()) return {};
    }
    Slots typed(2);
    WriteLeading(callable, callee_.value(), receiver_.value(), typed.data());
    typed.resize(callable.leading);
    for (size_t i = 0; i < arguments_.size(); ++i) {
      typed.push_back(*TryCast(runtime_, Value(arguments_[i]), type_of(i)));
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
    return Value(CallHook(runtime_, caller_, site_, hook,
                          {all, Info(hook).types.count}));
  }

  Runtime& runtime_;
  const Function& caller_;
  Site* site_;  // Null for a call that a native makes.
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
  } else {
    WriteMember(runtime, *site.function, access, object, value);
  }
}

Value CallDynamically(Runtime& runtime, Site& site, const Slot* operands) {
  const ir::Op op = site.instruction().op;
  const absl::Span<const Slot> arguments(operands + Info(op).types.count,
                                         site.cache->arguments.size());
  const Value first(operands[0]);
  if (op == ir::Op::kDynInvoke) {
    return DynamicCall(runtime, *site.function, &site, Value(), first,
                       arguments)
        .Invoke();
  }
  const Value receiver =
      op == ir::Op::kDynCallOn ? Value(operands[1]) : Value();
  return DynamicCall(runtime, *site.function, &site, first, receiver, arguments)
      .Run();
}

Value Apply(Runtime& runtime, const Function& caller, Value callee,
            Value receiver, absl::Span<const Slot> arguments) {
  return DynamicCall(runtime, caller, nullptr, callee, receiver, arguments)
      .Run();
}

}  // namespace tenon::vm
