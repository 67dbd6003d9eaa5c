#include "vm/allocation.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "vm/conversions.h"

namespace tenon::vm {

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

Object* NewInstance(Runtime& runtime, const Shape& shape) {
  Object* instance = runtime.heap.Allocate(shape.id, shape.size);
  for (size_t i = 0; i < shape.field_count; ++i) {
    instance->slots()[i] = DefaultOf(shape.owner->fields[i].type.kind);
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

}  // namespace tenon::vm
