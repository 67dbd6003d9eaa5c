// Allocation, loads and stores.

#include <bit>
#include <cstddef>

#include "jit/x64/emitter.h"

namespace tenon::jit::x64 {
namespace {

using vm::Slot;

x86::Mem SlotOf(const x86::Gp& object, uint64_t slot) {
  return x86::qword_ptr(
      object, static_cast<int32_t>(sizeof(vm::Object) + sizeof(Slot) * slot));
}

Slot CompactRemembered(Slot /*a*/, Slot /*b*/, vm::Runtime& runtime) {
  runtime.heap.CompactRemembered();
  return 0;
}

}  // namespace

void Emitter::EmitMemoryOp() {
  auto global = [&] {
    as_.mov(kScratch2, &static_cast<vm::Global*>(node().data)->value);
    return x86::qword_ptr(kScratch2);
  };
  switch (node().op) {
    case Op::kNew:
      return EmitNew();
    case Op::kLoad:
      return EmitLoad(SlotOf(In(0), node().imm));
    case Op::kStore: {
      const x86::Gp object = In(0, kScratch2);
      return EmitStore(object, SlotOf(object, node().imm));
    }
    case Op::kStoreShape:
      as_.mov(x86::dword_ptr(In(0)), node().imm);
      return;
    case Op::kLoadElement:
      return EmitLoad(ElementAddress(In(0, kScratch2)));
    case Op::kStoreElement: {
      const x86::Gp buffer = In(0, kScratch2);
      return EmitStore(buffer, ElementAddress(buffer));
    }
    case Op::kLoadWord:
      return EmitLoad(x86::qword_ptr(In(0), static_cast<int32_t>(node().imm)));
    case Op::kLookUp:
      return EmitLookUp();
    case Op::kLoadAt:
      return EmitLoad(x86::qword_ptr(In(0, kScratch2), In(1)));
    case Op::kStoreAt: {
      const x86::Gp object = In(0, kScratch2);
      return EmitStore(object, x86::qword_ptr(object, In(1)));
    }
    case Op::kLoadUnit:
      return EmitLoadUnit();
    case Op::kLoadGlobal:
      return EmitLoad(global());
    case Op::kStoreGlobal:
      return Store(global(), PlaceOfInput(0));
    case Op::kLoadMethod:
      as_.mov(Out(),
              x86::qword_ptr(LoadShape(In(0)), offsetof(vm::Shape, methods)));
      as_.mov(Out(),
              x86::qword_ptr(Out(), static_cast<int32_t>(8 * node().imm)));
      return;
    default:
      TENON_UNREACHABLE();
  }
}

void Emitter::EmitLookUp() {
  auto ask = [this] {
    CallHelper(std::bit_cast<Helper>(node().imm), PlaceOfInput(0),
               {Place::kConstant, reinterpret_cast<uintptr_t>(node().data)});
    as_.mov(Out(), kScratch);
  };
  if (!node().flag) return ask();

  using Entry = ShapeMemo::Entry;
  const auto& memo = *static_cast<const ShapeMemo*>(node().data);
  const Label miss = as_.newLabel();
  const Label done = as_.newLabel();
  const x86::Gp value = In(0, kScratch2);
  as_.test(Pooled(vm::Value::kNotObjectMask), value);
  as_.jnz(miss);
  as_.mov(kScratch2.r32(), x86::dword_ptr(value));
  as_.mov(kScratch.r32(), kScratch2.r32());
  as_.and_(kScratch.r32(), ShapeMemo::kSize - 1);
  static_assert(std::has_single_bit(sizeof(Entry)));
  as_.shl(kScratch.r32(), std::countr_zero(sizeof(Entry)));
  as_.add(kScratch, Pooled(reinterpret_cast<uintptr_t>(memo.entries.data())));
  as_.cmp(x86::dword_ptr(kScratch, offsetof(Entry, shape)), kScratch2.r32());
  as_.jne(miss);
  as_.mov(Out(), x86::qword_ptr(kScratch, offsetof(Entry, answer)));
  as_.bind(done);
  Defer([=, this] {
    as_.bind(miss);
    ask();
    as_.jmp(done);
  });
}

void Emitter::EmitNew() {
  const auto shape = static_cast<vm::ShapeId>(node().imm);
  const auto size = static_cast<int32_t>(
      runtime_.shapes[shape].SizeWith(node().inputs.size()));
  vm::Heap::Cursors& cursors = runtime_.heap.cursors();
  const Label retry = as_.newLabel();
  const Label full = as_.newLabel();
  as_.bind(retry);
  as_.mov(kScratch, InRuntime(&cursors.top));
  as_.lea(kScratch2, x86::ptr(kScratch, size));
  as_.cmp(kScratch2, InRuntime(&cursors.limit));
  as_.ja(full);
  as_.mov(InRuntime(&cursors.top), kScratch2);
  Store(x86::qword_ptr(kScratch),
        {Place::kConstant, shape | Slot{runtime_.shapes[shape].flags} << 32});
  for (size_t i = 0; i < node().inputs.size(); ++i) {
    Store(SlotOf(kScratch, i), PlaceOfInput(i));
  }
  as_.mov(Out(), kScratch);
  Defer([=, this] {
    as_.bind(full);
    as_.mov(kScratch2.r32(), size);
    as_.call(asmjit::imm(stubs_.collect));
    MarkSafepoint();
    as_.jmp(retry);
  });
}

void Emitter::EmitLoad(x86::Mem from) {
  if (node().rep == Rep::kF64) {
    as_.movq(OutFloat(), from);
  } else if (from.size() == 1) {
    as_.movzx(Out(), from);
  } else {
    from.setSize(Out().size());
    as_.mov(Out(), from);
  }
}

// The value is the node's last input.
void Emitter::EmitStore(const x86::Gp& holder, x86::Mem to) {
  const size_t last = node().inputs.size() - 1;
  if (to.size() == 1) {
    as_.mov(to, In(last).r8());
    return;
  }
  if (to.size() == 4) {
    as_.emit(Inst::kIdMov, to, InOrImmediate(last));
    return;
  }
  Store(to, PlaceOfInput(last));
  if (!node().flag) return;

  // The write barrier, as Heap::Store has it.
  vm::Heap::Cursors& cursors = runtime_.heap.cursors();
  const Label remember = as_.newLabel();
  const Label done = as_.newLabel();
  as_.test(x86::byte_ptr(holder, vm::Object::kFlagsOffset), vm::Object::kOld);
  as_.jz(done);
  as_.mov(kScratch, In(last));
  as_.sub(kScratch, InRuntime(&cursors.nursery));
  as_.cmp(kScratch, vm::Heap::kNurseryReserve);
  as_.jb(remember);
  as_.bind(done);
  Defer([=, this, &cursors] {
    as_.bind(remember);
    as_.lea(kScratch2, to);
    as_.mov(kScratch, InRuntime(&cursors.remembered_top));
    as_.mov(x86::qword_ptr(kScratch), kScratch2);
    as_.add(kScratch, 8);
    as_.mov(InRuntime(&cursors.remembered_top), kScratch);
    as_.cmp(kScratch, InRuntime(&cursors.remembered_limit));
    as_.jne(done);
    CallHelper(CompactRemembered, {Place::kConstant}, {Place::kConstant});
    as_.jmp(done);
  });
}

// The index is the node's second input. The address never uses kScratch.
x86::Mem Emitter::ElementAddress(const x86::Gp& buffer) {
  const auto size = static_cast<uint32_t>(vm::Array::ElementSize(node().aux));
  const uint32_t shift = std::countr_zero(size);
  const std::optional<Slot> index = ConstantInput(1);
  if (index && *index < (1 << 24)) {
    return x86::ptr(
        buffer, static_cast<int32_t>(sizeof(vm::Buffer) + (*index << shift)),
        size);
  }
  // A buffer is constant only if it is empty, and then this cannot be reached.
  return x86::ptr(buffer, In(1, kScratch2).r64(), shift, sizeof(vm::Buffer),
                  size);
}

void Emitter::EmitLoadUnit() {
  const x86::Gp string = In(0, kScratch2);
  const x86::Gp index = In(1).r64();
  const Label wide = as_.newLabel();
  const Label done = as_.newLabel();
  as_.cmp(x86::dword_ptr(string), vm::kLatin1Shape);
  as_.jne(wide);
  as_.movzx(Out(), x86::byte_ptr(string, index, 0, sizeof(vm::String)));
  as_.bind(done);
  Defer([=, this] {
    as_.bind(wide);
    as_.movzx(Out(), x86::word_ptr(string, index, 1, sizeof(vm::String)));
    as_.jmp(done);
  });
}

}  // namespace tenon::jit::x64
