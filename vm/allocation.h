// Making instances, buffers and arrays. All of it may collect; what returns a
// pointer gives null if it has halted the program for a limit.

#ifndef TENON_VM_ALLOCATION_H_
#define TENON_VM_ALLOCATION_H_

#include <cstddef>

#include "absl/types/span.h"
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
Object* NewInstance(Runtime& runtime, Class& of);

// Filled with null if it is tagged, and otherwise with zeros.
Buffer* NewBuffer(Runtime& runtime, bool tagged, size_t slots);

// Copies the start of one buffer to the start of a longer one of its kind.
void CopyBuffer(Heap& heap, Buffer* from, Buffer* to);

// Its elements have their defaults.
Array* NewArray(Runtime& runtime, ir::TypeKind kind, size_t length);
// `values` must be roots.
Array* NewArray(Runtime& runtime, absl::Span<const Slot> values);

// Makes room for at least one more element.
Array* Grow(Runtime& runtime, Array* array);

// Elements of the array's own kind, at an index within its capacity.
inline Slot GetElement(const Array* array, ir::TypeKind kind, size_t index) {
  Slot* data = array->storage()->data();
  return Array::IsNarrow(kind) ? reinterpret_cast<uint32_t*>(data)[index]
                               : data[index];
}

inline void SetElement(Heap& heap, Array* array, ir::TypeKind kind,
                       size_t index, Slot value) {
  Buffer* buffer = array->storage();
  if (Array::IsNarrow(kind)) {
    reinterpret_cast<uint32_t*>(buffer->data())[index] = value;
  } else if (kind >= ir::TypeKind::kAny) {
    heap.Store(buffer, buffer->data()[index], Value(value));
  } else {
    buffer->data()[index] = value;
  }
}

}  // namespace tenon::vm

#endif  // TENON_VM_ALLOCATION_H_
