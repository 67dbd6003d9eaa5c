// Strings: sequences of UTF-16 code units, kept as Latin-1 where they fit, and
// as ropes after a long concatenation. A string is wide only if it has to be,
// so equal flat strings have the same shape and the same bytes.
//
// What takes the Runtime may collect, and gives null if it fails. So text that
// is passed as a view must lie outside the heap.

#ifndef TENON_VM_STRINGS_H_
#define TENON_VM_STRINGS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "vm/allocation.h"
#include "vm/runtime.h"

namespace tenon::vm {

// Calls `visit` with a span of the units, as uint8_t or as char16_t. The span
// is good until the next collection.
template <typename Visitor>
auto VisitUnits(const String* flat, Visitor visit) {
  return flat->shape == kLatin1Shape
             ? visit(absl::MakeConstSpan(flat->units<uint8_t>(), flat->length))
             : visit(
                   absl::MakeConstSpan(flat->units<char16_t>(), flat->length));
}

inline char16_t UnitAt(const String* flat, size_t index) {
  return flat->shape == kLatin1Shape ? flat->units<uint8_t>()[index]
                                     : flat->units<char16_t>()[index];
}

// The units' memory, whatever their width.
inline absl::string_view BytesOf(const String* flat) {
  return {flat->units<char>(),
          size_t{flat->length} << (flat->shape == kUtf16Shape ? 1 : 0)};
}

// All the units ORed together: below 0x80 for ASCII, and 0x100 for Latin-1.
template <typename Units>
uint32_t UnitBits(const Units& units) {
  std::make_unsigned_t<typename Units::value_type> bits = 0;
  for (auto unit : units) bits |= unit;
  return bits;
}

// A flat string whose units are not set yet.
inline String* AllocateString(Runtime& runtime, size_t length, bool wide) {
  const size_t size = String::SizeFor(length, wide);
  if (!Reserve(runtime, length, size)) return nullptr;
  auto* string = runtime.heap.Allocate<String>(
      wide ? kUtf16Shape : kLatin1Shape, size,
      Object::kComparedByContent | (wide ? Object::kWide : 0));
  string->length = length;
  string->hash = 0;
  return string;
}

// Calls `fill`, after any collection, with a uint8_t* or a char16_t* to set the
// units through.
template <typename Filler>
String* NewFlatString(Runtime& runtime, size_t length, bool wide, Filler fill) {
  String* string = AllocateString(runtime, length, wide);
  if (string == nullptr) return nullptr;
  if (wide) {
    fill(string->units<char16_t>());
  } else {
    fill(string->units<uint8_t>());
  }
  return string;
}

String* NewString(Runtime& runtime, absl::string_view utf8);
String* NewString(Runtime& runtime, std::u16string_view units);
String* NewLatin1String(Runtime& runtime, absl::string_view units);
// Old. The caller sees to it that there is only one with this text.
String* NewInternedString(Heap& heap, absl::string_view utf8);

String* Concatenate(Runtime& runtime, String* left, String* right);

// The same text, not as a rope. Once a rope has been flattened, this does not
// collect.
String* FlattenRope(Runtime& runtime, Rope* rope);
inline String* Flatten(Runtime& runtime, String* string) {
  return string->shape != kRopeShape
             ? string
             : FlattenRope(runtime, static_cast<Rope*>(string));
}

// Copies any string's units, and gives their end. A wide one needs the second.
uint8_t* CopyUnits(const String* string, uint8_t* out);
char16_t* CopyUnits(const String* string, char16_t* out);

// Never zero. It differs from one process to the next.
uint32_t ComputeHash(const String* flat);
inline uint32_t HashOf(String* flat) {
  if (flat->hash == 0) flat->hash = ComputeHash(flat);
  return flat->hash;
}

// Never collects, but may flatten them.
bool StringsEqual(Heap& heap, String* a, String* b);
std::string ToUtf8(const String* string);
std::u16string ToUtf16(const String* string);

}  // namespace tenon::vm

#endif  // TENON_VM_STRINGS_H_
