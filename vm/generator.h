// Turns a function's IR into bytecode, in one pass.

#ifndef TENON_VM_GENERATOR_H_
#define TENON_VM_GENERATOR_H_

#include "vm/runtime.h"

namespace tenon::vm {

// Sets the function's `bytecode`, `start` and `frame_size`. Never collects.
void GenerateBytecode(Runtime& runtime, Function& function);

}  // namespace tenon::vm

#endif  // TENON_VM_GENERATOR_H_
