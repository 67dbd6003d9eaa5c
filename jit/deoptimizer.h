// Turns a compiled frame back into the interpreter frames that it stands for.

#ifndef TENON_JIT_DEOPTIMIZER_H_
#define TENON_JIT_DEOPTIMIZER_H_

#include "jit/code.h"

namespace tenon::jit {

// A compiled frame that is stopped at a safepoint.
struct CompiledFrame {
  const Safepoint& point;
  vm::Slot* slots;
  // Indexed by Reg. After a call, only the result's means anything.
  vm::Slot* registers;
};

// Pushes the frames onto the fiber, ready for vm::Resume. At a call, `result`
// is what the call gave, unless the runtime has failed. Never collects.
void Deoptimize(vm::Runtime& runtime, const CompiledFrame& frame,
                vm::Slot result);

// Whether the runtime's failure would be caught in one of those frames.
bool Catches(const vm::Runtime& runtime, const Safepoint& point);

}  // namespace tenon::jit

#endif  // TENON_JIT_DEOPTIMIZER_H_
