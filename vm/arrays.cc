#include "vm/arrays.h"

#include <algorithm>
#include <cstring>
#include <optional>

namespace tenon::vm {
namespace {

Buffer* NewStorage(Runtime& runtime, ShapeId shape, size_t capacity) {
  if (capacity == 0) return runtime.EmptyBuffer();
  const size_t bytes = capacity * Array::ElementSize(shape);
  return NewBuffer(runtime, shape == kLastArrayShape,
                   (bytes + sizeof(Slot) - 1) / sizeof(Slot));
}

// Gives the elements from `begin` to `end` their defaults.
void Clear(Array* array, size_t begin, size_t end) {
  if (array->shape == kLastArrayShape) {
    std::fill_n(array->data<Slot>() + begin, end - begin, Value::kNull);
  } else {
    const size_t size = Array::ElementSize(array->shape);
    std::memset(array->data<char>() + begin * size, 0, (end - begin) * size);
  }
}

}  // namespace

Array* NewArray(Runtime& runtime, ShapeId shape, size_t length) {
  if (!Reserve(runtime, length, sizeof(Array))) return nullptr;
  const Rooted<Buffer> buffer(runtime.fiber,
                              NewStorage(runtime, shape, length));
  if (runtime.failed()) return nullptr;
  auto* array = runtime.heap.Allocate<Array>(shape, sizeof(Array));
  array->length = length;
  array->buffer = buffer.value().bits();
  return array;
}

Array* NewArray(Runtime& runtime, absl::Span<const Slot> values) {
  Array* array = NewArray(runtime, kLastArrayShape, values.size());
  for (size_t i = 0; array != nullptr && i < values.size(); ++i) {
    SetElement(runtime.heap, array, kLastArrayShape, i, values[i]);
  }
  return array;
}

// What lies between an array's length and its capacity is always the default.
Array* Resize(Runtime& runtime, Array* array, size_t length) {
  if (length < array->length) {
    Clear(array, length, array->length);
  } else if (length > array->capacity()) {
    if (!Reserve(runtime, length, 0)) return nullptr;
    const Rooted<Array> rooted(runtime.fiber, array);
    const size_t doubled =
        std::clamp<size_t>(2 * array->capacity(), 4, kMaxLength);
    Buffer* buffer =
        NewStorage(runtime, array->shape, std::max(length, doubled));
    if (buffer == nullptr) return nullptr;
    array = rooted.get();
    CopyBuffer(runtime.heap, array->storage(), buffer);
    runtime.heap.Store(array, array->buffer, Value(buffer));
  }
  array->length = length;
  return array;
}

Array* Widen(Runtime& runtime, Array* array, ShapeId shape) {
  const Rooted<Array> rooted(runtime.fiber, array);
  Array* wide = NewArray(runtime, shape, array->length);
  if (wide == nullptr) return nullptr;
  array = rooted.get();
  for (size_t i = 0; i < array->length; ++i) {
    const Value element = BoxedElement(runtime.heap, array, i);
    SetElement(runtime.heap, wide, shape, i,
               TryCast(runtime, element, {wide->kind()}).value_or(0));
  }
  array->shape = shape;
  runtime.heap.Store(array, array->buffer, Value(wide->buffer));
  return array;
}

Array* StoreElement(Runtime& runtime, Array* array, size_t index, Value value) {
  const Rooted<> stored(runtime.fiber, value);
  if (!Is(runtime, value, {array->kind()})) {
    array = Widen(runtime, array, kLastArrayShape);
  }
  if (array != nullptr && index >= array->length) {
    array = Resize(runtime, array, index + 1);
  }
  if (array == nullptr) return nullptr;
  SetElement(runtime.heap, array, array->shape, index,
             TryCast(runtime, stored.value(), {array->kind()}).value_or(0));
  return array;
}

}  // namespace tenon::vm
