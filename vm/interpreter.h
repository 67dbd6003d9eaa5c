// The ways into the interpreter.
//
// A call between interpreted functions pushes a Frame and uses no native
// stack. Two kinds of frame have no function and only receive a result: a
// boundary returns it to C++, and an adapter boxes it for a dynamic call.

#ifndef TENON_VM_INTERPRETER_H_
#define TENON_VM_INTERPRETER_H_

#include "absl/types/span.h"
#include "vm/runtime.h"

namespace tenon::vm {

// Calls any function, on whichever engine has it. The arguments need not be
// roots. May collect, and may fail.
Slot Call(Runtime& runtime, Function& function,
          absl::Span<const Slot> arguments);

void PushBoundary(Fiber& fiber);
void PushAdapter(Fiber& fiber, ir::TypeKind result);

// Runs the fiber's frames down to the nearest boundary, which it pops. The top
// frame continues at its `pc`, or is called anew if that is null, or unwinds if
// the runtime has failed.
Slot Resume(Runtime& runtime);

// Makes the function's bytecode, unless it has some. Never collects.
Bytecode& Prepare(Runtime& runtime, Function& function);

// Makes the loop at `header`, or if that is none the function and all its
// loops, earn their next compilation.
void Cool(const Runtime& runtime, Function& function, ir::BlockId header);

}  // namespace tenon::vm

#endif  // TENON_VM_INTERPRETER_H_
