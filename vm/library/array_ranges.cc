#include "vm/library/array_ranges.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <type_traits>

#include "vm/arrays.h"
#include "vm/conversions.h"
#include "vm/library/operands.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

// Moving fewer bytes than this is faster than giving up room at the front.
constexpr size_t kMinTrimmedSize = 128;
constexpr size_t kMinWidenedQueue = 512;

// Calls `visit` with a pointer to the elements, of a type as wide as they are.
template <typename Visitor>
auto VisitElements(const Array* array, Visitor visit) {
  switch (Array::ElementSize(array->shape)) {
    case 1:
      return visit(array->data<uint8_t>());
    case 4:
      return visit(array->data<uint32_t>());
    default:
      return visit(array->data<Slot>());
  }
}

bool NeedsBarrier(const Array* array) {
  return array->shape == kLastArrayShape && array->storage()->Has(Object::kOld);
}

// A slot that holds a young object has been remembered already, and moving a
// run of them again and again must not flood the remembered set.
void Overwrite(Heap& heap, const Buffer* buffer, Slot& slot, Slot value) {
  if (heap.IsYoung(Value(value)) && !heap.IsYoung(Value(slot))) {
    heap.Store(buffer, slot, Value(value));
  } else {
    slot = value;
  }
}

// Between arrays of one shape, or within one.
void Move(Heap& heap, Array* target, size_t at, const Array* source,
          size_t from, size_t count) {
  if (!NeedsBarrier(target)) {
    const size_t size = Array::ElementSize(target->shape);
    std::memmove(target->data<char>() + at * size,
                 source->data<char>() + from * size, count * size);
    return;
  }
  const Buffer* buffer = target->storage();
  Slot* out = target->data<Slot>() + at;
  const Slot* in = source->data<Slot>() + from;
  if (at <= from) {
    for (size_t i = 0; i < count; ++i) Overwrite(heap, buffer, out[i], in[i]);
  } else {
    for (size_t i = count; i-- > 0;) Overwrite(heap, buffer, out[i], in[i]);
  }
}

// The target must be long enough. May collect if the shapes differ.
void Transfer(Runtime& runtime, const Rooted<Array>& target, size_t at,
              const Rooted<Array>& source, size_t from, size_t count) {
  if (target->shape == source->shape) {
    return Move(runtime.heap, target.get(), at, source.get(), from, count);
  }
  for (size_t i = 0; i < count && !runtime.failed(); ++i) {
    const Value element = BoxedElement(runtime.heap, source.get(), from + i);
    StoreElement(runtime, target.get(), at + i, element);
  }
}

Array* Slice(NativeCall call, Array* array, int32_t from, int32_t to) {
  if (!CheckRange(call, from, to, array->length)) return nullptr;
  const Rooted<Array> source(call.runtime.fiber, array);
  Array* copy = NewArray(call.runtime, array->shape, to - from);
  if (copy != nullptr) {
    Move(call.runtime.heap, copy, 0, source.get(), from, to - from);
  }
  return copy;
}

Array* Concat(NativeCall call, Array* a, Array* b) {
  Runtime& runtime = call.runtime;
  const ShapeId shape = a->shape == b->shape || b->length == 0 ? a->shape
                        : a->length == 0                       ? b->shape
                                         : kLastArrayShape;
  const Rooted<Array> first(runtime.fiber, a);
  const Rooted<Array> second(runtime.fiber, b);
  const Rooted<Array> both(runtime.fiber,
                           NewArray(runtime, shape, a->length + b->length));
  if (runtime.failed()) return nullptr;
  Transfer(runtime, both, 0, first, 0, first->length);
  Transfer(runtime, both, first->length, second, 0, second->length);
  return both.get();
}

void Copy(NativeCall call, Array* to_array, int32_t at, Array* from_array,
          int32_t from, int32_t to) {
  Runtime& runtime = call.runtime;
  if (!CheckRange(call, at, at, to_array->length) ||
      !CheckRange(call, from, to, from_array->length)) {
    return;
  }
  const Rooted<Array> target(runtime.fiber, to_array);
  const Rooted<Array> source(runtime.fiber, from_array);
  const size_t count = to - from;
  if (at + count > target->length &&
      Resize(runtime, target.get(), at + count) == nullptr) {
    return;
  }
  Transfer(runtime, target, at, source, from, count);
}

bool CheckLength(NativeCall call, int32_t length) {
  if (length < 0) {
    call.runtime.Raise(call.self, Fault::kArgument, "A length is negative.");
  }
  return length >= 0;
}

void SetLength(NativeCall call, Array* array, int32_t length) {
  if (CheckLength(call, length)) Resize(call.runtime, array, length);
}

// The value is as the array's shape holds it.
void FillRange(Heap& heap, Array* array, size_t from, size_t to, Slot value) {
  if (NeedsBarrier(array) && heap.IsYoung(Value(value))) {
    for (size_t i = from; i < to; ++i) {
      Overwrite(heap, array->storage(), array->data<Slot>()[i], value);
    }
  } else {
    VisitElements(
        array, [&](auto* data) { std::fill(data + from, data + to, value); });
  }
}

void Fill(NativeCall call, Array* array, int32_t from, int32_t to,
          Value value) {
  if (!CheckRange(call, from, to, array->length) || from == to) return;
  array = StoreElement(call.runtime, array, from, value);
  if (array == nullptr) return;
  FillRange(call.runtime.heap, array, from, to,
            GetElement(array, array->shape, from));
}

void Insert(NativeCall call, Array* array, int32_t at, int32_t count) {
  const size_t length = array->length;
  if (!CheckRange(call, at, at, length) || !CheckLength(call, count)) return;
  array = Resize(call.runtime, array, length + count);
  if (array == nullptr) return;
  Heap& heap = call.runtime.heap;
  Move(heap, array, at + count, array, at, length - at);
  FillRange(heap, array, at, at + count, DefaultOf(array->kind()));
}

// Moves the buffer's header up over its first slots, which makes a queue take
// constant time. The collector never walks from one object to the next, and
// skips the zeros in front of a large one. A remembered slot that is now part
// of the header holds a number far below any address in the nursery.
void TrimFront(Array* array, size_t slots) {
  Buffer header = *array->storage();
  header.length -= slots;
  auto* start = reinterpret_cast<Slot*>(array->storage());
  std::fill_n(start, slots, 0);
  std::memcpy(start + slots, &header, sizeof header);
  array->buffer += slots * sizeof(Slot);
}

void Remove(NativeCall call, Array* array, int32_t from, int32_t to) {
  if (!CheckRange(call, from, to, array->length) || from == to) return;
  const size_t count = to - from;
  const size_t after = array->length - to;
  // Only whole slots can be trimmed, so a long queue gets a slot for each
  // element.
  if (Array::ElementSize(array->shape) == 4 && from == 0 && count % 2 == 1 &&
      after >= kMinWidenedQueue) {
    array = Widen(call.runtime, array, kLastArrayShape);
    if (array == nullptr) return;
  }
  const size_t size = Array::ElementSize(array->shape);
  Heap& heap = call.runtime.heap;
  if (count * size % sizeof(Slot) == 0 &&
      after * size >= from * size + kMinTrimmedSize) {
    Move(heap, array, count, array, 0, from);
    TrimFront(array, count * size / sizeof(Slot));
    array->length -= count;
  } else {
    Move(heap, array, from, array, to, after);
    Resize(call.runtime, array, array->length - count);
  }
}

void Reverse(NativeCall call, Array* array) {
  if (!NeedsBarrier(array)) {
    return VisitElements(
        array, [&](auto* data) { std::reverse(data, data + array->length); });
  }
  Slot* data = array->data<Slot>();
  for (size_t i = 0, j = array->length; i + 1 < j--; ++i) {
    const Slot first = data[i];
    Overwrite(call.runtime.heap, array->storage(), data[i], data[j]);
    Overwrite(call.runtime.heap, array->storage(), data[j], first);
  }
}

int32_t Find(NativeCall call, Array* array, Value value, int32_t from) {
  if (!CheckRange(call, from, from, array->length)) return -1;
  auto find = [&](auto* data, auto matches) {
    auto* end = data + array->length;
    auto* found = std::find_if(data + from, end, matches);
    return found != end ? static_cast<int32_t>(found - data) : -1;
  };
  Heap& heap = call.runtime.heap;
  if (array->shape == kLastArrayShape && IsString(value)) {
    auto* text = value.As<String>();
    return find(array->data<Slot>(), [&](Slot element) {
      auto* other = Value(element).As<String>();
      return IsString(Value(element)) && other->length == text->length &&
             (other == text || StringsEqual(heap, other, text));
    });
  }
  if (array->shape == kLastArrayShape &&
      (value.IsNumber() ||
       (value.IsObject() && value.As()->Has(Object::kComparedByContent)))) {
    return find(array->data<Slot>(), [&](Slot element) {
      return Equal(heap, Value(element), value);
    });
  }
  const std::optional<Slot> wanted =
      TryCast(call.runtime, value, {array->kind()});
  if (!wanted.has_value()) return -1;
  if (array->kind() == ir::TypeKind::kF64) {
    return find(array->data<double>(),
                [&](double element) { return element == value.AsNumber(); });
  }
  return VisitElements(array, [&](auto* data) {
    return find(data,
                [bits = *wanted](Slot element) { return element == bits; });
  });
}

Array* NewBytes(NativeCall call, int32_t length) {
  if (!CheckLength(call, length)) return nullptr;
  return NewArray(call.runtime, kByteArrayShape, length);
}

Array* ToBytes(NativeCall call, Array* array) {
  if (array->shape == kByteArrayShape) return array;
  const Rooted<Array> source(call.runtime.fiber, array);
  Array* bytes = NewArray(call.runtime, kByteArrayShape, array->length);
  for (size_t i = 0; bytes != nullptr && i < bytes->length; ++i) {
    const Value element = BoxedElement(call.runtime.heap, source.get(), i);
    bytes->data<uint8_t>()[i] =
        TryCast(call.runtime, element, {ir::TypeKind::kI32}).value_or(0);
  }
  return bytes;
}

int32_t CompareBytes(NativeCall call, Array* a, Array* b) {
  if (!CheckBytes(call, a, 0, 0) || !CheckBytes(call, b, 0, 0)) return 0;
  return std::clamp(absl::string_view(a->data<char>(), a->length)
                        .compare(absl::string_view(b->data<char>(), b->length)),
                    -1, 1);
}

constexpr Native kNatives[] = {
    Bind<Slice>("array.slice", Native::kReadsOnly),
    Bind<Concat>("array.concat", Native::kReadsOnly),
    Bind<Copy>("array.copy"),
    Bind<SetLength>("array.resize"),
    Bind<Fill>("array.fill"),
    Bind<Insert>("array.insert"),
    Bind<Remove>("array.remove"),
    Bind<Reverse>("array.reverse"),
    Bind<Find>("array.find", Native::kReadsOnly),
    Bind<NewBytes>("bytes.new", Native::kReadsOnly),
    Bind<ToBytes>("bytes.from_array", Native::kReadsOnly),
    Bind<CompareBytes>("bytes.compare", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> ArrayRangeNatives() { return kNatives; }

}  // namespace tenon::vm
