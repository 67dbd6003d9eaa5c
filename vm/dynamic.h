// The dyn ops in full: built-in cases first, then the language's hooks. They
// record what they meet in the Site. All may collect, and may fail.

#ifndef TENON_VM_DYNAMIC_H_
#define TENON_VM_DYNAMIC_H_

#include <optional>

#include "absl/types/span.h"
#include "vm/objects.h"
#include "vm/runtime.h"

namespace tenon::vm {

// How a dynamic operator is defined by scalar ops and a hook.
struct Operator {
  ir::Op on_doubles;
  ir::Hook hook;
  bool swapped = false;  // `on_doubles` takes the operands the other way round.
};

constexpr std::optional<Operator> FindOperator(ir::Op op) {
  // clang-format off
  switch (op) {
    case ir::Op::kDynAdd: return {{ir::Op::kF64Add, ir::Hook::kAdd}};
    case ir::Op::kDynSub: return {{ir::Op::kF64Sub, ir::Hook::kSub}};
    case ir::Op::kDynMul: return {{ir::Op::kF64Mul, ir::Hook::kMul}};
    case ir::Op::kDynDiv: return {{ir::Op::kF64Div, ir::Hook::kDiv}};
    case ir::Op::kDynRem: return {{ir::Op::kF64Rem, ir::Hook::kRem}};
    case ir::Op::kDynNeg: return {{ir::Op::kF64Neg, ir::Hook::kNeg}};
    case ir::Op::kDynLt: return {{ir::Op::kF64Lt, ir::Hook::kLt}};
    case ir::Op::kDynLe: return {{ir::Op::kF64Le, ir::Hook::kLe}};
    case ir::Op::kDynGt: return {{ir::Op::kF64Lt, ir::Hook::kGt, true}};
    case ir::Op::kDynGe: return {{ir::Op::kF64Le, ir::Hook::kGe, true}};
    default: return std::nullopt;
  }
  // clang-format on
}

constexpr bool IsOperator(ir::Op op) { return FindOperator(op).has_value(); }
constexpr Operator OperatorOf(ir::Op op) { return *FindOperator(op); }

constexpr bool IsComparison(ir::Op op) {
  const ir::Op on_doubles = OperatorOf(op).on_doubles;
  return on_doubles == ir::Op::kF64Lt || on_doubles == ir::Op::kF64Le;
}

// The operator `op` on two doubles, as a bool or an f64.
[[gnu::always_inline]] inline Slot OperateOnDoubles(ir::Op op, double a,
                                                    double b) {
  const Operator definition = OperatorOf(op);
  return ir::Evaluate(definition.on_doubles,
                      ir::ToSlot(definition.swapped ? b : a),
                      ir::ToSlot(definition.swapped ? a : b));
}

// The same on two numbers, as a bool or an `any`. Where two int32 give a
// result that is one, it is kept as one. Never collects.
[[gnu::always_inline]] inline Slot OperateOnNumbers(ir::Op op, Value a, Value b,
                                                    Seen& seen) {
  const Slot result = OperateOnDoubles(op, a.AsNumber(), b.AsNumber());
  bool ints = a.IsInt() && b.IsInt();
  Value boxed(result);
  if (!IsComparison(op)) {
    const auto number = ir::FromSlot<double>(result);
    const int32_t whole = ints ? ir::scalar::I32FromF64(number) : 0;
    ints = ints && ir::ToSlot<double>(whole) == result;
    boxed = ints ? Value::Int(whole) : Value::Double(number);
  }
  (ints ? seen.ints : seen.doubles) = true;
  return boxed.bits();
}

// The hook of the shape's class, or else of `caller`. Null if there is none.
inline Function* FindHook(const Shape& shape, const Function& caller,
                          ir::Hook hook) {
  Function* own = shape.owner != nullptr
                      ? shape.owner->hooks[static_cast<int>(hook)]
                      : nullptr;
  return own != nullptr ? own : caller.hook(hook);
}

// For dyn.neg, `b` is `a`.
Slot Operate(Runtime& runtime, Site& site, Value a, Value b);

Value GetProperty(Runtime& runtime, Site& site, Value object);
void SetProperty(Runtime& runtime, Site& site, Value object, Value value);

// dyn.call, dyn.call_on and dyn.invoke, given all their operands.
Value CallDynamically(Runtime& runtime, Site& site, const Slot* operands);

// dyn.call_on, for a native: the hooks are those of `caller`. The arguments
// need not be roots.
Value Apply(Runtime& runtime, const Function& caller, Value callee,
            Value receiver, absl::Span<const Slot> arguments);

// Writes the arguments that go before those of the call site. For a
// constructor, `receiver` is the new instance.
[[gnu::always_inline]] inline void WriteLeading(const Callable& callable,
                                                Value callee, Value receiver,
                                                Slot* out) {
  // It may write two, since whatever follows overwrites those not wanted.
  out[1] = receiver.bits();
  switch (callable.kind) {
    case Callable::kBound:
      out[0] = callee.As()->slots()[0];
      out[1] = callee.As()->slots()[callable.leading - 1];
      break;
    case Callable::kMethod:
      out[0] = receiver.bits();
      break;
    case Callable::kClosureMethod:
    case Callable::kConstructor:
      out[0] = *callable.closure;
      break;
    default:
      out[0] = callee.bits();
  }
}

}  // namespace tenon::vm

#endif  // TENON_VM_DYNAMIC_H_
