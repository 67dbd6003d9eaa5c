// The ops that give a bool, as jumps or as values.

#include <cstddef>

#include "jit/x64/emitter.h"
#include "vm/conversions.h"

namespace tenon::jit::x64 {
namespace {

using vm::Slot;
using vm::Value;

Slot AreEqual(Slot a, Slot b, vm::Runtime& runtime) {
  return ir::ToSlot(vm::Equal(runtime.heap, Value(a), Value(b)));
}

}  // namespace

// Sets the flags, if one condition code can tell the answer. kConst stands for
// an input that is a bool already.
std::optional<Emitter::Condition> Emitter::Compare(Op test) {
  auto integers = [&](Condition condition) {
    as_.emit(Inst::kIdCmp, In(0), InOrImmediate(1));
    return condition;
  };
  // With the operands swapped, an unordered pair gives false.
  auto floats = [&](Condition condition) {
    as_.emit(Inst::kIdUcomisd, InFloat(1), InOrMemory(0));
    return condition;
  };
  // clang-format off
  switch (test) {
    case Op::kI32Eq: case Op::kI64Eq: case Op::kBoolEq: case Op::kSame:
      return integers(Condition::kEqual);
    case Op::kI32Lt: case Op::kI64Lt: return integers(Condition::kSignedLT);
    case Op::kI32Le: case Op::kI64Le: return integers(Condition::kSignedLE);
    case Op::kI32ULt: case Op::kI64ULt: return integers(Condition::kUnsignedLT);
    case Op::kI32ULe: case Op::kI64ULe: return integers(Condition::kUnsignedLE);
    case Op::kF64Lt: return floats(Condition::kUnsignedGT);
    case Op::kF64Le: return floats(Condition::kUnsignedGE);
    // clang-format on
    case Op::kConst: {
      const x86::Gp value = In(0);
      as_.test(value, value);
      return Condition::kNotZero;
    }
    case Op::kFailed:
      as_.cmp(InRuntime(&runtime_.state.failure, 1), 0);
      return Condition::kNotEqual;
    case Op::kIsObject:
      as_.test(Pooled(Value::kNotObjectMask), In(0));
      return Condition::kZero;
    case Op::kIsNumber:
      as_.test(In(0), kNumberTag);
      return Condition::kNotZero;
    case Op::kIsBool:
      as_.lea(kScratch, x86::ptr(In(0), -static_cast<int32_t>(Value::kFalse)));
      as_.cmp(kScratch, 1);
      return Condition::kUnsignedLE;
    case Op::kHasShape: {
      const x86::Mem shape = x86::dword_ptr(In(0));
      if (node().imm == node().aux) {
        as_.cmp(shape, node().aux);
        return Condition::kEqual;
      }
      as_.mov(kScratch.r32(), shape);
      as_.sub(kScratch.r32(), node().imm);
      as_.cmp(kScratch.r32(), node().aux - node().imm);
      return Condition::kUnsignedLE;
    }
    default:
      return std::nullopt;
  }
}

void Emitter::JumpOn(Condition condition, const Targets& targets) {
  if (targets.if_true.id() == targets.next.id()) {
    as_.j(x86::negateCond(condition), targets.if_false);
  } else {
    as_.j(condition, targets.if_true);
    Jump(targets.if_false, targets.next);
  }
}

void Emitter::EmitTest(Op test, const Targets& targets) {
  if (const std::optional<Condition> condition = Compare(test)) {
    return JumpOn(*condition, targets);
  }
  switch (test) {
    case Op::kF64Eq:
      as_.emit(Inst::kIdUcomisd, InFloat(0), InOrMemory(1));
      as_.jp(targets.if_false);
      return JumpOn(Condition::kEqual, targets);
    case Op::kTest: {
      const x86::Gp value = In(0);
      as_.cmp(value, Value::kTrue);
      as_.je(targets.if_true);
      as_.cmp(value, Value::kUndefined);
      return JumpOn(Condition::kUnsignedGT, targets);
    }
    case Op::kIsInstance: {
      const auto* of = static_cast<const vm::Class*>(node().data);
      const auto depth = static_cast<int32_t>(of->display.size());
      const x86::Gp shape = LoadShape(In(0));
      as_.cmp(x86::dword_ptr(shape, offsetof(vm::Shape, depth)), depth);
      as_.jb(targets.if_false);
      as_.mov(shape, x86::qword_ptr(shape, offsetof(vm::Shape, display)));
      as_.mov(kScratch2, of);
      as_.cmp(x86::qword_ptr(shape, 8 * (depth - 1)), kScratch2);
      return JumpOn(Condition::kEqual, targets);
    }
    default:
      return EmitEqual(targets);
  }
}

void Emitter::EmitEqual(const Targets& targets) {
  const Label same = as_.newLabel();
  const Label in_full = as_.newLabel();
  const Label not_both_objects = as_.newLabel();
  const x86::Gp a = In(0, kScratch2);
  const x86::Gp b = In(1);
  const x86::Gp work = b == kScratch ? kScratch2 : kScratch;
  // Two constants would leave no register to work in.
  const bool both_constant = a == kScratch2 && b == kScratch;
  if (both_constant) as_.jmp(in_full);
  as_.cmp(a, b);
  as_.je(same);
  as_.mov(work, a);
  as_.or_(work, b);
  as_.test(Pooled(Value::kNotObjectMask), work);
  as_.jnz(not_both_objects);
  as_.movzx(work.r32(), x86::byte_ptr(a, vm::Object::kFlagsOffset));
  as_.or_(work.r8(), x86::byte_ptr(b, vm::Object::kFlagsOffset));
  as_.test(work.r8(), vm::Object::kComparedByContent);
  as_.jz(targets.if_false);
  as_.mov(work.r32(), x86::dword_ptr(a, sizeof(vm::Object)));
  as_.cmp(work.r32(), x86::dword_ptr(b, sizeof(vm::Object)));
  as_.jne(targets.if_false);
  // Two Latin-1 strings of one length are mostly told by their first 8 bytes.
  for (const x86::Gp& each : {a, b}) {
    as_.cmp(x86::dword_ptr(each), vm::kLatin1Shape);
    as_.jne(in_full);
  }
  const Label all_agree = as_.newLabel();
  const x86::Mem length = x86::dword_ptr(a, sizeof(vm::Object));
  as_.test(work.r32(), work.r32());
  as_.jz(targets.if_true);
  as_.mov(work, x86::qword_ptr(a, sizeof(vm::String)));
  as_.xor_(work, x86::qword_ptr(b, sizeof(vm::String)));
  as_.jz(all_agree);
  as_.bsf(work, work);
  as_.shr(work.r32(), 3);
  as_.cmp(work.r32(), length);
  as_.jb(targets.if_false);
  as_.jmp(targets.if_true);
  as_.bind(all_agree);
  as_.cmp(length, sizeof(Slot));
  as_.ja(in_full);
  as_.jmp(targets.if_true);
  as_.bind(same);
  as_.test(a, kNumberTag);  // A NaN is not equal to itself.
  as_.jnz(in_full);
  Jump(targets.if_true, targets.next);
  Defer([=, this] {
    as_.bind(not_both_objects);
    for (const x86::Gp& each : {a, b}) {
      as_.test(each, kNumberTag);
      as_.jz(targets.if_false);
    }
    as_.bind(in_full);
    CallHelper(AreEqual, PlaceOfInput(0), PlaceOfInput(1));
    as_.test(kScratch, kScratch);
    JumpOn(Condition::kNotZero, {targets.if_true, targets.if_false, Label()});
  });
}

void Emitter::EmitTestValue() {
  if (const std::optional<Condition> condition = Compare(node().op)) {
    as_.set(*condition, kScratch.r8());
    as_.movzx(Out(), kScratch.r8());
    return;
  }
  const Label yes = as_.newLabel();
  const Label no = as_.newLabel();
  const Label done = as_.newLabel();
  EmitTest(node().op, {yes, no, yes});
  as_.bind(yes);
  as_.mov(Out(), 1);
  as_.jmp(done);
  as_.bind(no);
  as_.xor_(Out(), Out());
  as_.bind(done);
}

// Leaves the address of the object's Shape in kScratch. Uses kScratch2.
x86::Gp Emitter::LoadShape(const x86::Gp& object) {
  as_.mov(kScratch.r32(), x86::dword_ptr(object));
  as_.mov(kScratch2, InRuntime(runtime_.shapes.table_address()));
  as_.mov(kScratch, x86::qword_ptr(kScratch2, kScratch, 3));
  return kScratch;
}

}  // namespace tenon::jit::x64
