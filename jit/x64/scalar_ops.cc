// Arithmetic, conversions, boxing and unboxing.

#include <array>
#include <utility>

#include "ir/scalar.h"
#include "jit/x64/emitter.h"

namespace tenon::jit::x64 {
namespace {

using vm::Slot;
using vm::Value;

constexpr Slot kSignBit = Slot{1} << 63;

template <size_t... kOps>
constexpr auto MakeEvaluators(std::index_sequence<kOps...>) {
  return std::array{+[](Slot a, Slot b, vm::Runtime&) {
    return ir::Evaluate(static_cast<ir::Op>(kOps), a, b);
  }...};
}

constexpr auto kEvaluators =
    MakeEvaluators(std::make_index_sequence<ir::kScalarOpCount>());

}  // namespace

void Emitter::EmitScalar() {
  auto with_mask = [&](asmjit::InstId instruction, Slot mask) {
    as_.movaps(OutFloat(), InFloat(0));
    as_.movq(kFloatScratch, Pooled(mask));
    as_.emit(instruction, OutFloat(), kFloatScratch);
  };
  auto round = [&](int mode) {
    if (!modern_) return EmitThroughEvaluator();
    const x86::Xmm in = InFloat(0);
    as_.vroundsd(OutFloat(), in, in, mode);
  };
  // clang-format off
  switch (node().op) {
    case Op::kI32Add: case Op::kI64Add: return EmitInteger(Inst::kIdAdd);
    case Op::kI32Sub: case Op::kI64Sub: return EmitInteger(Inst::kIdSub);
    case Op::kI32Mul: case Op::kI64Mul: return EmitInteger(Inst::kIdImul);
    case Op::kI32And: case Op::kI64And: return EmitInteger(Inst::kIdAnd);
    case Op::kI32Or: case Op::kI64Or: return EmitInteger(Inst::kIdOr);
    case Op::kI32Xor: case Op::kI64Xor: return EmitInteger(Inst::kIdXor);
    case Op::kI32Div: case Op::kI64Div: return EmitDivision(true, false);
    case Op::kI32Rem: case Op::kI64Rem: return EmitDivision(true, true);
    case Op::kI32UDiv: case Op::kI64UDiv: return EmitDivision(false, false);
    case Op::kI32URem: case Op::kI64URem: return EmitDivision(false, true);
    case Op::kI32Shl: case Op::kI64Shl: return EmitShift(Inst::kIdShl, Inst::kIdShlx);
    case Op::kI32Shr: case Op::kI64Shr: return EmitShift(Inst::kIdSar, Inst::kIdSarx);
    case Op::kI32UShr: case Op::kI64UShr: return EmitShift(Inst::kIdShr, Inst::kIdShrx);
    case Op::kF64Add: return EmitFloat(Inst::kIdAddsd, Inst::kIdVaddsd);
    case Op::kF64Sub: return EmitFloat(Inst::kIdSubsd, Inst::kIdVsubsd);
    case Op::kF64Mul: return EmitFloat(Inst::kIdMulsd, Inst::kIdVmulsd);
    case Op::kF64Div: return EmitFloat(Inst::kIdDivsd, Inst::kIdVdivsd);
    case Op::kF64Neg: return with_mask(Inst::kIdXorps, kSignBit);
    case Op::kF64Abs: return with_mask(Inst::kIdAndps, ~kSignBit);
    case Op::kF64Floor: return round(9);
    case Op::kF64Ceil: return round(10);
    case Op::kI32FromF64: case Op::kI64FromF64: return EmitTruncation();
    case Op::kF64FromI32: case Op::kF64FromI64: return ConvertToFloat(OutFloat(), In(0));
    // clang-format on
    case Op::kF64Sqrt:
      as_.movaps(OutFloat(), InFloat(0));
      as_.sqrtsd(OutFloat(), OutFloat());
      return;
    case Op::kF64ToBits:
      as_.movaps(kFloatScratch, InFloat(0));
      Canonicalize(kFloatScratch);
      as_.movq(Out(), kFloatScratch);
      return;
    case Op::kF64FromBits:
      as_.movq(OutFloat(), In(0));
      return Canonicalize(OutFloat());
    case Op::kF32ToBits:
      as_.movaps(kFloatScratch, InFloat(0));
      Canonicalize(kFloatScratch);
      as_.cvtsd2ss(kFloatScratch, kFloatScratch);
      as_.movd(Out(), kFloatScratch);
      return;
    case Op::kF32FromBits:
      as_.movd(OutFloat(), In(0));
      as_.cvtss2sd(OutFloat(), OutFloat());
      return Canonicalize(OutFloat());
    case Op::kBoolNot:
      as_.mov(Out(), In(0));
      as_.xor_(Out(), 1);
      return;
    case Op::kI32FromBool:
    case Op::kI32FromI64:
    case Op::kI64FromU32:
      as_.mov(Out().r32(), In(0).r32());
      return;
    case Op::kI64FromI32:
      as_.movsxd(Out(), In(0));
      return;
    default:
      return EmitThroughEvaluator();
  }
}

void Emitter::Canonicalize(const x86::Xmm& value) {
  const Label done = as_.newLabel();
  as_.ucomisd(value, value);
  as_.jnp(done);
  as_.movq(value, Pooled(ir::ToSlot(ir::Canonical(NAN))));
  as_.bind(done);
}

void Emitter::EmitInteger(asmjit::InstId instruction) {
  const x86::Gp out = Out();
  x86::Gp a = In(0);
  Operand b = InOrImmediate(1);
  if (b == out && node().Has(kCommutes)) b = std::exchange(a, out);
  if (instruction == Inst::kIdImul && b.isImm()) {
    as_.emit(instruction, out, a, b);
  } else if (instruction == Inst::kIdAdd && a != out && !b.isMem()) {
    as_.lea(out, b.isImm()
                     ? x86::ptr(a.r64(), b.as<asmjit::Imm>().valueAs<int32_t>())
                     : x86::ptr(a.r64(), b.as<x86::Gp>().r64()));
  } else {
    const x86::Gp work =
        b == out && a != out ? Sized(kScratch, node().rep) : out;
    if (work != a) as_.mov(work, a);
    as_.emit(instruction, work, b);
    if (work != out) as_.mov(out, work);
  }
}

void Emitter::EmitShift(asmjit::InstId classic, asmjit::InstId bmi2) {
  const x86::Gp out = Out();
  const x86::Gp a = In(0);
  if (const std::optional<Slot> count = ConstantInput(1)) {
    if (a != out) as_.mov(out, a);
    as_.emit(classic, out, asmjit::imm(*count % (8 * out.size())));
  } else if (modern_) {
    as_.emit(bmi2, out, a, Sized(In(1).r64(), node().rep));
  } else {
    const x86::Gp work = Sized(kScratch, node().rep);
    as_.mov(work, a);
    as_.mov(kScratch2, x86::rcx);
    as_.mov(x86::ecx, In(1));
    as_.emit(classic, work, x86::cl);
    as_.mov(x86::rcx, kScratch2);
    as_.mov(out, work);
  }
}

// The instruction insists on rax and rdx, so they are set aside meanwhile.
void Emitter::EmitDivision(bool is_signed, bool remainder) {
  const Rep rep = node().rep;
  const x86::Gp divisor = Sized(kScratch, rep);
  const x86::Gp low = Sized(x86::rax, rep);
  const x86::Gp high = Sized(x86::rdx, rep);
  Copy(PlaceOfInput(1), {Place::kRegister, kScratch.id()});
  as_.mov(kScratch2, x86::rax);
  as_.movq(kFloatScratch, x86::rdx);
  Copy(PlaceOfInput(0), {Place::kRegister, x86::rax.id()});
  as_.xor_(x86::edx, x86::edx);
  if (is_signed) {
    // The least integer over -1 would trap.
    const Label by_minus_one = as_.newLabel();
    const Label done = as_.newLabel();
    as_.cmp(divisor, -1);
    as_.je(by_minus_one);
    rep == Rep::kI32 ? as_.cdq() : as_.cqo();
    as_.idiv(divisor);
    as_.bind(done);
    Defer([=, this] {
      as_.bind(by_minus_one);
      as_.neg(low);
      as_.jmp(done);
    });
  } else {
    as_.div(divisor);
  }
  as_.mov(divisor, remainder ? high : low);
  as_.mov(x86::rax, kScratch2);
  as_.movq(x86::rdx, kFloatScratch);
  as_.mov(Out(), divisor);
}

void Emitter::EmitFloat(asmjit::InstId sse, asmjit::InstId avx) {
  const x86::Xmm out = OutFloat();
  const x86::Xmm a = InFloat(0);
  const Operand b = InOrMemory(1);
  if (modern_) {
    as_.emit(avx, out, a, b);
    return;
  }
  const x86::Xmm work = b == out && a != out ? kFloatScratch : out;
  if (work != a) as_.movaps(work, a);
  as_.emit(sse, work, b);
  if (work != out) as_.movaps(out, work);
}

void Emitter::EmitTruncation() {
  const Label out_of_range = as_.newLabel();
  const Label done = as_.newLabel();
  as_.cvttsd2si(kScratch, InFloat(0));
  // It gives the least integer for all that does not fit.
  as_.cmp(kScratch, 1);
  as_.jo(out_of_range);
  as_.bind(done);
  as_.mov(Out(), Sized(kScratch, node().rep));
  Defer([=, this] {
    as_.bind(out_of_range);
    CallHelper(kEvaluators[static_cast<int>(node().op)], PlaceOfInput(0),
               PlaceOfInput(0));
    as_.jmp(done);
  });
}

void Emitter::EmitThroughEvaluator() {
  CallHelper(kEvaluators[static_cast<int>(node().op)], PlaceOfInput(0),
             PlaceOfInput(node().inputs.size() - 1));
  Copy({Place::kRegister, kScratch.id()},
       {Place::kRegister, context_.at->result});
}

// Clearing the target first breaks the dependence on its old value.
void Emitter::ConvertToFloat(const x86::Xmm& to, const x86::Gp& from) {
  as_.xorps(to, to);
  as_.cvtsi2sd(to, from);
}

void Emitter::EmitBox() {
  switch (graph_[node().inputs[0]].rep) {
    case Rep::kBool:
      as_.lea(Out(), x86::ptr(In(0).r64(), Value::kFalse));
      break;
    case Rep::kI32:
      as_.lea(Out(), x86::ptr(In(0).r64(), kNumberTag));
      break;
    default:
      as_.movq(Out(), InFloat(0));
      as_.sub(Out(), kNumberTag);
  }
}

void Emitter::EmitUnbox() {
  const x86::Gp value = In(0, kScratch2);
  const Label exit = ExitLabel();
  if (node().op == Op::kToBool) {
    as_.lea(kScratch, x86::ptr(value, -static_cast<int32_t>(Value::kFalse)));
    as_.cmp(kScratch, 1);
    as_.ja(exit);
    as_.mov(Out(), kScratch.r32());
    return;
  }
  const Label other = as_.newLabel();
  const Label done = as_.newLabel();
  auto unless_double = [=, this](const Label& target) {
    as_.lea(kScratch, x86::ptr(value, kNumberTag));
    as_.cmp(kScratch, Pooled(Value::kDoubleEnd));
    as_.jae(target);
  };
  auto unless_int = [=, this](const Label& target) {
    as_.cmp(value, kNumberTag);
    as_.jb(target);
  };
  if (node().op == Op::kToF64) {
    unless_double(other);
    as_.movq(OutFloat(), kScratch);
  } else {
    unless_int(other);
    as_.mov(Out(), value.r32());
  }
  as_.bind(done);
  Defer([=, this] {
    as_.bind(other);
    if (node().op == Op::kToF64) {
      unless_int(exit);
      ConvertToFloat(OutFloat(), value.r32());
    } else {
      // A double will do if it comes back from an int32 bit for bit.
      unless_double(exit);
      as_.movq(kFloatScratch, kScratch);
      as_.cvttsd2si(kScratch2.r32(), kFloatScratch);
      ConvertToFloat(kFloatScratch, kScratch2.r32());
      as_.movq(kFloatScratch2, kScratch);
      as_.pxor(kFloatScratch, kFloatScratch2);
      as_.movq(kScratch, kFloatScratch);
      as_.test(kScratch, kScratch);
      as_.jnz(exit);
      as_.mov(Out(), kScratch2.r32());
    }
    as_.jmp(done);
  });
}

void Emitter::EmitChecked(asmjit::InstId instruction) {
  const x86::Gp work = kScratch.r32();
  const x86::Gp b = In(1, kScratch2);
  const Label exit = ExitLabel();
  Copy(PlaceOfInput(0), {Place::kRegister, kScratch.id()});
  as_.emit(instruction, work, b);
  as_.jo(exit);
  if (instruction == Inst::kIdImul) {
    // Zero times a negative number is -0, which is no int32.
    const Label done = as_.newLabel();
    as_.test(work, work);
    as_.jnz(done);
    as_.mov(kScratch2.r32(), b);
    as_.emit(Inst::kIdOr, kScratch2.r32(), InOrImmediate(0));
    as_.js(exit);
    as_.bind(done);
  }
  as_.mov(Out(), work);
}

}  // namespace tenon::jit::x64
