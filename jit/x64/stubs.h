// The fixed pieces of machine code between compiled code and C++.

#ifndef TENON_JIT_X64_STUBS_H_
#define TENON_JIT_X64_STUBS_H_

#include <cstddef>

#include "jit/code.h"
#include "jit/x64/convention.h"

namespace tenon::jit::x64 {

// What `leave` and `collect` push.
struct SavedRegisters {
  // The registers that lie under a return address.
  static SavedRegisters& Below(void* return_slot) {
    return static_cast<SavedRegisters*>(return_slot)[-1];
  }

  vm::Slot all[kRegisterCount];
};

// The stack pointer to return with, and a function to call first if any.
struct Continuation {
  void* stack_pointer;
  RuntimeFunction function;
};

struct Stubs {
  struct Result {
    vm::Slot bits;
    double number;
  };

  struct Callbacks {
    Continuation (*leave)(vm::Runtime&);
    void (*collect)(vm::Runtime&, size_t wanted);
    // Is given the callee's Function. Its f64 arguments are in `floats`.
    RuntimeFunction interpret;
    vm::Slot* floats;
  };

  static Stubs Generate(asmjit::JitRuntime& memory, vm::Runtime& runtime,
                        const Callbacks& callbacks);

  // Calls compiled code with the arguments in Runtime::arguments.
  Result (*enter)(vm::Runtime*, const void* entry);
  // The return address that marks the end of a run of compiled frames.
  const char* entered;

  // Calls the RuntimeFunction kScratch2 with the data kScratch. If the runtime
  // has failed then, it does not return, but goes to `leave`.
  const char* call_runtime;
  // The entry of a function that has no code.
  const char* interpret;
  // Collects until there is room for kScratch2 bytes. It keeps all registers.
  const char* collect;
  // Takes a sample for the profiler. It keeps all registers too.
  const char* sample;
  // Gives up the calling frame, for an exit or an exception.
  const char* leave;
  // A return address that gives up the frame that is returned to.
  const char* leave_on_return;
};

}  // namespace tenon::jit::x64

#endif  // TENON_JIT_X64_STUBS_H_
