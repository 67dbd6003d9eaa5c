// Strings: sequences of UTF-16 code units, kept as Latin-1 where they fit, and
// as ropes after a long concatenation.
//
// What takes the Runtime may collect, and gives null if it fails.

#ifndef TENON_VM_STRINGS_H_
#define TENON_VM_STRINGS_H_

#include <string>

#include "absl/strings/string_view.h"
#include "vm/runtime.h"

namespace tenon::vm {

String* NewString(Runtime& runtime, absl::string_view utf8);
// Old. The caller sees to it that there is only one with this text.
String* NewInternedString(Heap& heap, absl::string_view utf8);

String* Concatenate(Runtime& runtime, String* left, String* right);

// The same text, not as a rope.
String* Flatten(Runtime& runtime, String* string);

inline char16_t UnitAt(const String* flat, size_t index) {
  return flat->shape == kLatin1Shape ? flat->units<uint8_t>()[index]
                                     : flat->units<char16_t>()[index];
}

// Never collects, but may flatten them.
bool StringsEqual(Heap& heap, String* a, String* b);
std::string ToUtf8(const String* string);

}  // namespace tenon::vm

#endif  // TENON_VM_STRINGS_H_
