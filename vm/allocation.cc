#include "vm/allocation.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "vm/conversions.h"

namespace tenon::vm {
namespace {

Buffer* NewStorage(Runtime& runtime, ir::TypeKind kind, size_t capacity) {
  return NewBuffer(runtime, kind >= ir::TypeKind::kAny,
                   Array::IsNarrow(kind) ? (capacity + 1) / 2 : capacity);
}

}  // namespace

void HaltOutOfMemory(Runtime& runtime) {
  runtime.Halt(absl::StrFormat(
      "Out of memory: the heap is limited to %g MB.",
      static_cast<double>(runtime.heap.max_size()) / (1 << 20)));
}

bool ReserveSlowly(Runtime& runtime, size_t length, size_t size) {
  if (length > kMaxLength) {
    runtime.Halt(absl::StrCat("A string or an array holds at most ", kMaxLength,
                              " elements."));
  } else if (!runtime.heap.HasRoomFor(size)) {
    HaltOutOfMemory(runtime);
  }
  return !runtime.failed();
}

Object* NewInstance(Runtime& runtime, Class& of) {
  const Shape& shape = runtime.shapes.InitialShape(of);
  Object* instance = runtime.heap.Allocate(shape.id, shape.size);
  for (size_t i = 0; i < shape.field_count; ++i) {
    instance->slots()[i] = DefaultOf(of.fields[i].type.kind);
  }
  return instance;
}

Buffer* NewBuffer(Runtime& runtime, bool tagged, size_t slots) {
  const size_t size = SizeForSlots(1 + slots);
  if (!Reserve(runtime, slots, size)) return nullptr;
  auto* buffer = runtime.heap.Allocate<Buffer>(
      tagged ? kTaggedBufferShape : kRawBufferShape, size);
  buffer->length = slots;
  std::fill_n(buffer->data(), slots, tagged ? Value::kNull : 0);
  return buffer;
}

void CopyBuffer(Heap& heap, Buffer* from, Buffer* to) {
  if (to->shape == kRawBufferShape || !to->Has(Object::kOld)) {
    std::copy_n(from->data(), from->length, to->data());
    return;
  }
  for (size_t i = 0; i < from->length; ++i) {
    heap.Store(to, to->data()[i], Value(from->data()[i]));
  }
}

Array* NewArray(Runtime& runtime, ir::TypeKind kind, size_t length) {
  if (!Reserve(runtime, length, sizeof(Array))) return nullptr;
  const Rooted<Buffer> buffer(runtime.fiber, NewStorage(runtime, kind, length));
  if (runtime.failed()) return nullptr;
  auto* array =
      runtime.heap.Allocate<Array>(Array::ShapeFor(kind), sizeof(Array));
  array->length = length;
  array->buffer = buffer.value().bits();
  return array;
}

Array* NewArray(Runtime& runtime, absl::Span<const Slot> values) {
  Array* array = NewArray(runtime, ir::TypeKind::kAny, values.size());
  for (size_t i = 0; array != nullptr && i < values.size(); ++i) {
    SetElement(runtime.heap, array, ir::TypeKind::kAny, i, values[i]);
  }
  return array;
}

Array* Grow(Runtime& runtime, Array* array) {
  if (!Reserve(runtime, array->length + 1, 0)) return nullptr;
  const Rooted<Array> rooted(runtime.fiber, array);
  Buffer* buffer =
      NewStorage(runtime, array->kind(),
                 std::clamp<size_t>(2 * array->length, 4, kMaxLength));
  if (buffer == nullptr) return nullptr;
  CopyBuffer(runtime.heap, rooted->storage(), buffer);
  runtime.heap.Store(rooted.get(), rooted->buffer, Value(buffer));
  return rooted.get();
}

}  // namespace tenon::vm
