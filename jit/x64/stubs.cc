#include "jit/x64/stubs.h"

#include <bit>
#include <ranges>

#include "base/out_of_memory.h"
#include "vm/sampling.h"

namespace tenon::jit::x64 {
namespace {

using asmjit::Label;

class StubWriter {
 public:
  StubWriter(asmjit::CodeHolder& holder, vm::Runtime& runtime,
             const Stubs::Callbacks& callbacks)
      : as_(&holder), runtime_(runtime), callbacks_(callbacks) {}

  void Write() {
    WriteEnter();
    WriteInterpret();
    WriteCallRuntime();
    WriteLeave();
    WriteInterruption(collect, asmjit::imm(callbacks_.collect));
    WriteInterruption(sample, asmjit::imm(vm::TakeSample));
  }

 private:
  x86::Assembler as_;

 public:
  const Label entered = as_.newLabel();
  const Label interpret = as_.newLabel();
  const Label call_runtime = as_.newLabel();
  const Label leave_on_return = as_.newLabel();
  const Label leave = as_.newLabel();
  const Label collect = as_.newLabel();
  const Label sample = as_.newLabel();

 private:
  x86::Mem Argument(size_t i) const {
    return InRuntime(runtime_, &runtime_.arguments[i]);
  }

  void WriteEnter() {
    // One more than the preserved registers, to align the stack.
    const x86::Gp saved[] = {x86::rbx, x86::rbp, x86::r12, x86::r13,
                             x86::r14, x86::r15, x86::r11};
    for (const x86::Gp& reg : saved) as_.push(reg);
    as_.mov(kRuntime, x86::rdi);
    as_.mov(kNumberTag, vm::Value::kNumberTag);
    as_.mov(x86::rax, x86::rsi);
    for (size_t i = 0; i < std::size(kArgumentRegisters); ++i) {
      as_.mov(Gp(kArgumentRegisters[i]), Argument(i));
      as_.movq(x86::xmm(i), Argument(i));
    }
    as_.call(x86::rax);
    as_.bind(entered);
    for (const x86::Gp& reg : std::views::reverse(saved)) as_.pop(reg);
    as_.ret();
  }

  // Falls through into call_runtime.
  void WriteInterpret() {
    as_.bind(interpret);
    as_.mov(x86::rax, callbacks_.floats);
    for (size_t i = 0; i < std::size(kArgumentRegisters); ++i) {
      as_.mov(Argument(i), Gp(kArgumentRegisters[i]));
      as_.movq(x86::qword_ptr(x86::rax, static_cast<int32_t>(8 * i)),
               x86::xmm(i));
    }
    as_.mov(kScratch2, callbacks_.interpret);
  }

  // Pushes a vm::NativeFrames for the frames above the return address, which is
  // `depth` bytes up the stack, and calls `function` with the runtime.
  template <typename Target>
  void CallOut(int32_t depth, Target function) {
    const x86::Mem top = InRuntime(runtime_, &runtime_.fiber.native_frames);
    as_.lea(x86::rax, x86::ptr(x86::rsp, depth));
    as_.push(InRuntime(runtime_, &runtime_.fiber.top));
    as_.push(x86::rax);
    as_.push(top);
    as_.mov(top, x86::rsp);
    as_.mov(x86::rdi, kRuntime);
    as_.call(function);
    as_.pop(top);
    as_.add(x86::rsp, 16);
  }

  void WriteCallRuntime() {
    as_.bind(call_runtime);
    as_.mov(x86::rsi, kScratch);
    as_.lea(x86::rdx, Argument(0));
    CallOut(0, kScratch2);
    as_.movq(x86::xmm0, x86::rax);
    as_.cmp(InRuntime(runtime_, &runtime_.state.failure, 1), 0);
    as_.jne(leave);
    as_.ret();
  }

  void TransferRegisters(bool save) {
    if (save) as_.sub(x86::rsp, sizeof(SavedRegisters));
    for (Reg reg = 0; reg < kRegisterCount; ++reg) {
      if ((kMachine.allocatable >> reg & 1) == 0) continue;
      const x86::Mem slot = x86::qword_ptr(x86::rsp, 8 * reg);
      if (reg < kFirstFloat) {
        save ? as_.mov(slot, Gp(reg)) : as_.mov(Gp(reg), slot);
      } else {
        save ? as_.movq(slot, Xmm(reg)) : as_.movq(Xmm(reg), slot);
      }
    }
    if (!save) as_.add(x86::rsp, sizeof(SavedRegisters));
  }

  void WriteLeave() {
    as_.bind(leave_on_return);
    as_.sub(x86::rsp, 8);  // Takes back the return address, which is intact.
    as_.bind(leave);
    TransferRegisters(/*save=*/true);
    CallOut(sizeof(SavedRegisters), asmjit::imm(callbacks_.leave));
    as_.mov(x86::rsp, x86::rax);
    as_.mov(kScratch2, x86::rdx);
    as_.test(x86::rdx, x86::rdx);
    as_.jnz(call_runtime);
    as_.ret();
  }

  void WriteInterruption(const Label& label, const asmjit::Imm& function) {
    as_.bind(label);
    TransferRegisters(/*save=*/true);
    as_.mov(x86::rsi, kScratch2);
    CallOut(sizeof(SavedRegisters), function);
    TransferRegisters(/*save=*/false);
    as_.ret();
  }

  vm::Runtime& runtime_;
  const Stubs::Callbacks& callbacks_;
};

}  // namespace

Stubs Stubs::Generate(asmjit::JitRuntime& memory, vm::Runtime& runtime,
                      const Callbacks& callbacks) {
  AbortOnError errors;
  asmjit::CodeHolder holder;
  holder.init(memory.environment());
  holder.setErrorHandler(&errors);
  StubWriter writer(holder, runtime, callbacks);
  writer.Write();
  const char* start = nullptr;
  if (memory.add(&start, &holder) != asmjit::kErrorOk) ExitOutOfMemory();
  auto at = [&](const Label& label) {
    return start + holder.labelOffset(label);
  };
  return {std::bit_cast<decltype(enter)>(start),
          at(writer.entered),
          at(writer.call_runtime),
          at(writer.interpret),
          at(writer.collect),
          at(writer.sample),
          at(writer.leave),
          at(writer.leave_on_return)};
}

}  // namespace tenon::jit::x64
