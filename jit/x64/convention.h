// How compiled code uses the x86-64 registers and stack.
//
// A frame is its spill slots and then the return address; there is no frame
// pointer, and the stack pointer is a multiple of 16 within it. The first six
// arguments are in registers and the others in Runtime::arguments. The caller
// saves everything, and has the callee's Function in kScratch.

#ifndef TENON_JIT_X64_CONVENTION_H_
#define TENON_JIT_X64_CONVENTION_H_

#include <asmjit/x86.h>

#include <cstdint>

#include "jit/register_allocator.h"
#include "vm/runtime.h"

namespace tenon::jit::x64 {

namespace x86 = asmjit::x86;
namespace Inst = x86::Inst;  // NOLINT(readability-identifier-naming)

inline constexpr x86::Gp kRuntime = x86::r13;
inline constexpr x86::Gp kNumberTag = x86::r14;
// These hold nothing from one node to the next.
inline constexpr x86::Gp kScratch = x86::r11;
inline constexpr x86::Gp kScratch2 = x86::r10;
inline constexpr x86::Xmm kFloatScratch = x86::xmm15;
inline constexpr x86::Xmm kFloatScratch2 = x86::xmm14;

// rdi, rsi, rdx, rcx, r8, r9.
inline constexpr Reg kArgumentRegisters[] = {7, 6, 2, 1, 8, 9};
// What the C++ ABI preserves: rbx, rsp, rbp and r12 to r15.
inline constexpr uint32_t kPreservedByCxx = 0x0000'f038;

inline constexpr Machine kMachine = {0x3fff'93ef, kArgumentRegisters, 0};
// Three registers of each kind, which makes spills common.
inline constexpr Machine kStarvedMachine = {0x0007'000b, kArgumentRegisters, 0};

inline x86::Gp Gp(Reg reg) { return x86::gpq(reg); }
inline x86::Xmm Xmm(Reg reg) { return x86::xmm(reg - kFirstFloat); }

// A member of the runtime, or of one of its parts.
inline x86::Mem InRuntime(const vm::Runtime& runtime, const void* member,
                          uint32_t size = 8) {
  return x86::ptr(kRuntime,
                  static_cast<int32_t>(static_cast<const char*>(member) -
                                       reinterpret_cast<const char*>(&runtime)),
                  size);
}

// Encoding cannot fail, short of a bug.
class AbortOnError final : public asmjit::ErrorHandler {
 public:
  void handleError(asmjit::Error /*error*/, const char* message,
                   asmjit::BaseEmitter* /*origin*/) override {
    CheckFailed(__FILE__, __LINE__, message);
  }
};

}  // namespace tenon::jit::x64

#endif  // TENON_JIT_X64_CONVENTION_H_
