// The handlers for operators and for control flow.

#include <cmath>

#include "vm/conversions.h"
#include "vm/dynamic.h"
#include "vm/handlers.h"
#include "vm/sampling.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

using ir::Op;
using enum ConstantOperand;

// Two calls, so that the processor predicts each way by itself.
#define TENON_BRANCH(condition)              \
  do {                                       \
    if (condition) {                         \
      ++pc->taken[0];                        \
      TENON_GO_TO(Displace(pc, pc->result)); \
    }                                        \
    ++pc->taken[1];                          \
    TENON_GO_TO(Displace(pc, pc->b));        \
  } while (false)

#define TENON_FINISH(value)                             \
  do {                                                  \
    const Slot value_ = (value);                        \
    fp->at(pc->result) = value_;                        \
    ++pc;                                               \
    if constexpr (kBranches) TENON_BRANCH(value_ != 0); \
    TENON_TAIL(pc->run);                                \
  } while (false)

template <ConstantOperand kConstant>
Slot Left(const Step* pc, Frame* fp) {
  return kConstant == kLeft ? pc->constant : fp->at(pc->a);
}

template <ConstantOperand kConstant>
Slot Right(const Step* pc, Frame* fp) {
  return kConstant == kRight ? pc->constant : fp->at(pc->b);
}

template <Op kOp, bool kDivides, ConstantOperand kConstant, bool kBranches>
TENON_HANDLER(Scalar) {
  const Slot b = Right<kConstant>(pc, fp);
  if (kDivides && b == 0) TENON_TAIL(Slow);
  TENON_FINISH(ir::Evaluate(kOp, fp->at(pc->a), b));
}

template <Op kOp, ConstantOperand kConstant>
[[gnu::noinline]] TENON_HANDLER(DynamicOnOthers) {
  const Value a(Left<kConstant>(pc, fp));
  const Value b(Right<kConstant>(pc, fp));
  if (!a.IsNumber() || !b.IsNumber()) TENON_TAIL(Slow);
  fp->at(pc->result) = OperateOnNumbers(kOp, a, b, pc->seen);
  TENON_NEXT();
}

// Whatever is not a double reads as a NaN, so one test of the result checks
// both operands. True NaNs take the longer way too.
template <Op kOp, ConstantOperand kConstant, bool kBranches>
TENON_HANDLER(Dynamic) {
  const double a = Value(Left<kConstant>(pc, fp)).AsDouble();
  const double b = Value(Right<kConstant>(pc, fp)).AsDouble();
  const Slot result = OperateOnDoubles(kOp, a, b);
  if (IsComparison(kOp) ? std::isunordered(a, b)
                        : std::isnan(ir::FromSlot<double>(result)))
      [[unlikely]] {
    TENON_TAIL((DynamicOnOthers<kOp, kConstant>));
  }
  pc->seen.doubles = true;
  TENON_FINISH(IsComparison(kOp)
                   ? result
                   : Value::Double(ir::FromSlot<double>(result)).bits());
}

template <ConstantOperand kConstant>
[[gnu::noinline]] TENON_HANDLER(EqualByContent) {
  fp->at(pc->result) = ir::ToSlot(Equal(runtime.heap, Value(fp->at(pc->a)),
                                        Value(Right<kConstant>(pc, fp))));
  TENON_NEXT();
}

template <ConstantOperand kConstant, bool kBranches>
TENON_HANDLER(AnyEq) {
  const Value a(fp->at(pc->a));
  const Value b(Right<kConstant>(pc, fp));
  if (a.IsNumber() && b.IsNumber()) {
    (a.IsInt() && b.IsInt() ? pc->seen.ints : pc->seen.doubles) = true;
    TENON_FINISH(ir::ToSlot(a.AsNumber() == b.AsNumber()));
  }
  pc->seen.others = true;
  if (a.bits() != b.bits() && a.IsObject() && b.IsObject() &&
      ((a.As()->flags | b.As()->flags) & Object::kComparedByContent) != 0) {
    TENON_TAIL(EqualByContent<kConstant>);
  }
  TENON_FINISH(ir::ToSlot(a.bits() == b.bits()));
}

template <bool kBranches>
TENON_HANDLER(AnyTest) {
  TENON_FINISH(ir::ToSlot(Value(fp->at(pc->a)).Test()));
}

template <Op kOp, bool kDivides, bool kGivesBool>
Handler ChooseScalar(ConstantOperand constant, bool branches) {
  if (kGivesBool && branches) {
    return constant == kRight ? Scalar<kOp, kDivides, kRight, kGivesBool>
                              : Scalar<kOp, kDivides, kNone, kGivesBool>;
  }
  return constant == kRight ? Scalar<kOp, kDivides, kRight, false>
                            : Scalar<kOp, kDivides, kNone, false>;
}

template <Op kOp, bool kBranches = false>
Handler ChooseDynamic(ConstantOperand constant, bool branches) {
  if constexpr (IsComparison(kOp) && !kBranches) {
    if (branches) return ChooseDynamic<kOp, true>(constant, true);
  }
  return constant == kLeft    ? Dynamic<kOp, kLeft, kBranches>
         : constant == kRight ? Dynamic<kOp, kRight, kBranches>
                              : Dynamic<kOp, kNone, kBranches>;
}

}  // namespace

Handler OperatorHandler(Op op, ConstantOperand constant, bool branches) {
  using enum ir::OpFlags;
  switch (op) {
#define TENON_SCALAR(name, spelling, result, operands, immediate, flags) \
  case Op::k##name:                                                      \
    return ChooseScalar < Op::k##name, ((flags) & kByZero) != 0,         \
           ir::k##result == ir::kBool > (constant, branches);
    TENON_SCALAR_OPS(TENON_SCALAR)
#undef TENON_SCALAR
#define TENON_DYNAMIC(name) \
  case Op::name:            \
    return ChooseDynamic<Op::name>(constant, branches)
    TENON_DYNAMIC(kDynAdd);
    TENON_DYNAMIC(kDynSub);
    TENON_DYNAMIC(kDynMul);
    TENON_DYNAMIC(kDynDiv);
    TENON_DYNAMIC(kDynRem);
    TENON_DYNAMIC(kDynNeg);
    TENON_DYNAMIC(kDynLt);
    TENON_DYNAMIC(kDynLe);
    TENON_DYNAMIC(kDynGt);
    TENON_DYNAMIC(kDynGe);
#undef TENON_DYNAMIC
    case Op::kAnyEq:
      if (branches) {
        return constant == kRight ? AnyEq<kRight, true> : AnyEq<kNone, true>;
      }
      return constant == kRight ? AnyEq<kRight, false> : AnyEq<kNone, false>;
    case Op::kAnyTest:
      return branches ? AnyTest<true> : AnyTest<false>;
    default:
      TENON_UNREACHABLE();
  }
}

TENON_HANDLER(Move) {
  fp->at(pc->result) = fp->at(pc->a);
  TENON_NEXT();
}

TENON_HANDLER(LoadConstant) {
  fp->at(pc->result) = pc->constant;
  TENON_NEXT();
}

TENON_HANDLER(Jump) { TENON_GO_TO(Displace(pc, pc->result)); }

TENON_HANDLER(Branch) { TENON_BRANCH(fp->at(pc->a) != 0); }

TENON_HANDLER(Loop) {
  if (--pc->budget < 0 || IsPastLimit(runtime, fp)) [[unlikely]] {
    TENON_TAIL(LoopSlowly);
  }
  TENON_GO_TO(Displace(pc, pc->result));
}

// A cycle through a handler has no back edge of its own to poll at.
TENON_HANDLER(Catch) {
  ++pc->taken[0];
  fp->at(pc->result) = runtime.Catch().bits();
  Suspend(pc + 1, fp, runtime);
  runtime.Poll();
  TENON_TAIL(Continue);
}

TENON_HANDLER(Sample) {
  if (runtime.state.ticks.load(std::memory_order_relaxed) != 0) {
    Suspend(pc, fp, runtime);
    TakeSample(runtime);
  }
  TENON_NEXT();
}

TENON_HANDLER(Return) { TENON_RETURN(fp->at(pc->a)); }

TENON_HANDLER(ReturnConstant) { TENON_RETURN(pc->constant); }

}  // namespace tenon::vm
