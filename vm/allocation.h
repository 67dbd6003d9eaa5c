// Making instances and buffers. All of it may collect; what returns a
// pointer gives null if it has halted the program for a limit.

#ifndef TENON_VM_ALLOCATION_H_
#define TENON_VM_ALLOCATION_H_

#include <cstddef>

#include "vm/runtime.h"

namespace tenon::vm {

void HaltOutOfMemory(Runtime& runtime);
bool ReserveSlowly(Runtime& runtime, size_t length, size_t size);

// Whether there may be a string or an array of this length and size in bytes.
inline bool Reserve(Runtime& runtime, size_t length, size_t size) {
  return (length <= kMaxLength && size <= OldSpace::kMaxSmallSize) ||
         ReserveSlowly(runtime, length, size);
}

// Its fields have their defaults. Never fails.
Object* NewInstance(Runtime& runtime, const Shape& shape);
inline Object* NewInstance(Runtime& runtime, Class& of) {
  return NewInstance(runtime, runtime.shapes.InitialShape(of));
}

// Filled with null if it is tagged, and otherwise with zeros.
Buffer* NewBuffer(Runtime& runtime, bool tagged, size_t slots);

// Copies the start of one buffer to the start of a longer one of its kind.
void CopyBuffer(Heap& heap, Buffer* from, Buffer* to);

}  // namespace tenon::vm

#endif  // TENON_VM_ALLOCATION_H_
