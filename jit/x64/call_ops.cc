// Calls of compiled functions, of the runtime, and of plain C++ helpers.

#include <cstddef>

#include "jit/x64/emitter.h"

namespace tenon::jit::x64 {

void Emitter::EmitCall() {
  auto* callee = static_cast<vm::Function*>(node().data);
  const size_t count = node().inputs.size() - (callee == nullptr ? 1 : 0);
  // Discarded code never gets as far as another call, so it may call itself.
  const bool recurses = callee == &code_.function && !code_.loop;
  std::vector<std::pair<Place, Place>> moves;
  for (size_t i = 0; i < count; ++i) {
    const Reg reg = kMachine.ArgumentRegister(i, graph_[node().inputs[i]].rep);
    if (reg == kNoReg) {
      Store(InRuntime(&runtime_.arguments[i]), PlaceOfInput(i));
    } else {
      moves.emplace_back(PlaceOfInput(i), Place{Place::kRegister, reg});
    }
  }
  if (!recurses) {
    moves.emplace_back(
        callee == nullptr
            ? PlaceOfInput(count)
            : Place{Place::kConstant, reinterpret_cast<uintptr_t>(callee)},
        Place{Place::kRegister, kScratch.id()});
  }
  CopyAll(std::move(moves));
  recurses ? as_.call(entry_)
           : as_.call(x86::qword_ptr(kScratch, offsetof(vm::Function, entry)));
  MarkSafepoint();
}

void Emitter::EmitCallRuntime() {
  for (size_t i = 0; i < node().inputs.size(); ++i) {
    Store(InRuntime(&runtime_.arguments[i]), PlaceOfInput(i));
  }
  as_.mov(kScratch2, node().imm);
  as_.mov(kScratch, node().data);
  as_.call(asmjit::imm(stubs_.call_runtime));
  MarkSafepoint();
}

void Emitter::EmitSample() {
  const Label sample = as_.newLabel();
  const Label done = as_.newLabel();
  as_.cmp(InRuntime(&runtime_.state.ticks, 4), 0);
  as_.jne(sample);
  as_.bind(done);
  Defer([=, this] {
    as_.bind(sample);
    as_.call(asmjit::imm(stubs_.sample));
    MarkSafepoint();
    as_.jmp(done);
  });
}

void Emitter::CallHelper(Helper function, Place a, Place b) {
  // The live registers go below the frame, so the arguments are not in slots.
  TENON_CHECK(a.kind != Place::kStack && b.kind != Place::kStack);
  std::vector<std::pair<Place, Place>> saves;
  for (Reg reg = 0; reg < kRegisterCount; ++reg) {
    if (context_.at->registers[reg] && (kPreservedByCxx >> reg & 1) == 0) {
      saves.emplace_back(Place{Place::kRegister, reg},
                         Place{Place::kStack, saves.size()});
    }
  }
  const size_t size = 16 * ((saves.size() + 1) / 2);
  as_.sub(x86::rsp, size);
  for (const auto& [reg, slot] : saves) Copy(reg, slot);
  CopyAll({{a, {Place::kRegister, kArgumentRegisters[0]}},
           {b, {Place::kRegister, kArgumentRegisters[1]}}});
  as_.mov(Gp(kArgumentRegisters[2]), kRuntime);
  as_.call(asmjit::imm(function));
  as_.mov(kScratch, x86::rax);
  for (const auto& [reg, slot] : saves) Copy(slot, reg);
  as_.add(x86::rsp, size);
}

}  // namespace tenon::jit::x64
