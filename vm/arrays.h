// Making arrays, changing their length, and reading and writing their elements.
//
// What takes the Runtime may collect. It gives the array's new address, or null
// if it has halted the program for a limit.

#ifndef TENON_VM_ARRAYS_H_
#define TENON_VM_ARRAYS_H_

#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "vm/allocation.h"
#include "vm/conversions.h"
#include "vm/runtime.h"

namespace tenon::vm {

// Its elements have their defaults.
Array* NewArray(Runtime& runtime, ShapeId shape, size_t length);
inline Array* NewArray(Runtime& runtime, ir::TypeKind kind, size_t length) {
  return NewArray(runtime, Array::ShapeFor(kind), length);
}
// `values` must be roots.
Array* NewArray(Runtime& runtime, absl::Span<const Slot> values);

// New elements have their defaults. Growing by steps takes linear time in all.
Array* Resize(Runtime& runtime, Array* array, size_t length);

// Converts the elements to those of `shape`, which must be able to hold them.
Array* Widen(Runtime& runtime, Array* array, ShapeId shape);

// Grows the array to reach `index`, and makes it an array of `any` if the value
// does not fit.
Array* StoreElement(Runtime& runtime, Array* array, size_t index, Value value);

// Elements as an array of this shape holds them, at an index within its
// capacity.
inline Slot GetElement(const Array* array, ShapeId shape, size_t index) {
  if (shape == kByteArrayShape) return array->data<uint8_t>()[index];
  return Array::ElementSize(shape) == 4 ? array->data<uint32_t>()[index]
                                        : array->data<Slot>()[index];
}

inline void SetElement(Heap& heap, Array* array, ShapeId shape, size_t index,
                       Slot value) {
  if (shape == kLastArrayShape) {
    heap.Store(array->storage(), array->data<Slot>()[index], Value(value));
  } else if (shape == kByteArrayShape) {
    array->data<uint8_t>()[index] = value;
  } else if (Array::ElementSize(shape) == 4) {
    array->data<uint32_t>()[index] = value;
  } else {
    array->data<Slot>()[index] = value;
  }
}

// Never collects.
inline Value BoxedElement(Heap& heap, const Array* array, size_t index) {
  return Box(heap, GetElement(array, array->shape, index), array->kind());
}

}  // namespace tenon::vm

#endif  // TENON_VM_ARRAYS_H_
