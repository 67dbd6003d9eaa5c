#include "vm/library/encodings.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>

#include "vm/arrays.h"
#include "vm/library/operands.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr ShapeId kWideUnitsShape = Array::ShapeFor(ir::TypeKind::kI32);
// Most short texts are then built without growing twice.
constexpr size_t kMinBuilderCapacity = 48;

bool CheckUnits(NativeCall call, const Array* array) {
  if (array->kind() == ir::TypeKind::kI32) return true;
  call.runtime.Raise(call.self, Fault::kArgument,
                     "Code units need an array of bytes or of i32.");
  return false;
}

void PushUnits(NativeCall call, Array* array, String* text, int32_t from,
               int32_t to) {
  if (!CheckUnits(call, array) || !CheckRange(call, from, to, text->length)) {
    return;
  }
  Runtime& runtime = call.runtime;
  const size_t at = array->length;
  const size_t count = to - from;
  if (array->shape == kByteArrayShape && text->shape == kLatin1Shape &&
      at + count <= array->capacity()) [[likely]] {
    array->length += count;
    std::copy_n(text->units<uint8_t>() + from, count,
                array->data<uint8_t>() + at);
    return;
  }
  const Rooted<String> source(runtime.fiber, text);
  const Rooted<Array> target(runtime.fiber, array);
  if (array->shape == kByteArrayShape && text->Has(Object::kWide)) {
    array = Widen(runtime, array, kWideUnitsShape);
  }
  const size_t room = std::max(at + count, kMinBuilderCapacity);
  if (array == nullptr || Resize(runtime, array, room) == nullptr) return;
  target->length = at + count;
  // A rope that is made only to be added here need never be flat.
  if (target->shape == kByteArrayShape && count == source->length) {
    CopyUnits(source.get(), target->data<uint8_t>() + at);
  } else if (const String* flat = Flatten(runtime, source.get())) {
    for (size_t i = 0; i < count; ++i) {
      SetElement(runtime.heap, target.get(), target->shape, at + i,
                 UnitAt(flat, from + i));
    }
  }
}

// The elements must not be beyond Latin-1 unless `wide`.
template <typename Element>
String* CopyToString(Runtime& runtime, Array* array, size_t from, size_t to,
                     bool wide) {
  const Rooted<Array> source(runtime.fiber, array);
  return NewFlatString(runtime, to - from, wide, [&](auto* out) {
    std::copy_n(source->data<Element>() + from, to - from, out);
  });
}

String* FromUnits(NativeCall call, Array* array) {
  if (!CheckUnits(call, array)) return nullptr;
  const size_t length = array->length;
  if (array->shape == kByteArrayShape) {
    return CopyToString<uint8_t>(call.runtime, array, 0, length, false);
  }
  const auto bits = static_cast<char16_t>(
      UnitBits(absl::MakeSpan(array->data<uint32_t>(), length)));
  return CopyToString<uint32_t>(call.runtime, array, 0, length, bits > 0xFF);
}

// `bytes` must lie outside the heap.
Array* NewBytes(Runtime& runtime, const void* bytes, size_t size) {
  Array* array = NewArray(runtime, kByteArrayShape, size);
  if (array != nullptr) std::memcpy(array->data<char>(), bytes, size);
  return array;
}

Array* EncodeAsUtf8(NativeCall call, String* text) {
  // Flattening charges the heap for the text before it is copied outside.
  if (!FlattenAll(call.runtime, text)) return nullptr;
  const std::string bytes = ToUtf8(text);
  return NewBytes(call.runtime, bytes.data(), bytes.size());
}

String* DecodeUtf8(NativeCall call, Array* array, int32_t from, int32_t to) {
  if (!CheckBytes(call, array, from, to)) return nullptr;
  const absl::string_view bytes(array->data<char>() + from, to - from);
  return UnitBits(bytes) < 0x80
             ? CopyToString<uint8_t>(call.runtime, array, from, to, false)
             : NewString(call.runtime, std::string(bytes));
}

Array* EncodeAsUtf16(NativeCall call, String* text) {
  if (!FlattenAll(call.runtime, text)) return nullptr;
  const std::u16string units = ToUtf16(text);
  return NewBytes(call.runtime, units.data(), units.size() * sizeof(char16_t));
}

String* DecodeUtf16(NativeCall call, Array* array, int32_t from, int32_t to) {
  if (!CheckBytes(call, array, from, to)) return nullptr;
  std::u16string units((to - from) / sizeof(char16_t), u'\0');
  std::memcpy(units.data(), array->data<char>() + from,
              units.size() * sizeof(char16_t));
  return NewString(call.runtime, units);
}

constexpr Native kNatives[] = {
    Bind<PushUnits>("array.push_units"),
    Bind<FromUnits>("string.from_units", Native::kReadsOnly),
    Bind<EncodeAsUtf8>("string.to_utf8", Native::kReadsOnly),
    Bind<DecodeUtf8>("string.from_utf8", Native::kReadsOnly),
    Bind<EncodeAsUtf16>("string.to_utf16", Native::kReadsOnly),
    Bind<DecodeUtf16>("string.from_utf16", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> EncodingNatives() { return kNatives; }

}  // namespace tenon::vm
