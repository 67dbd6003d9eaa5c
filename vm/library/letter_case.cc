#include "vm/library/letter_case.h"

#include <utf8proc.h>

#include <algorithm>
#include <string>

#include "vm/strings.h"

namespace tenon::vm {
namespace {

enum class Case : uint8_t { kLower, kUpper };

template <Case kCase>
bool IsOtherCase(uint8_t ascii) {
  return static_cast<uint8_t>(ascii - (kCase == Case::kUpper ? 'a' : 'A')) < 26;
}

template <Case kCase>
int32_t Map(int32_t code_point) {
  if (kCase == Case::kLower) return utf8proc_tolower(code_point);
  // Unicode gives this no simple mapping, though the library does.
  return code_point == u'ß' ? code_point : utf8proc_toupper(code_point);
}

// No mapping leaves its plane, so the length stays as it is.
template <Case kCase>
void MapAll(std::u16string& units) {
  for (size_t i = 0; i < units.size(); ++i) {
    // The string ends with a zero, which is no surrogate.
    if ((units[i] & 0xFC00) != 0xD800 || (units[i + 1] & 0xFC00) != 0xDC00) {
      units[i] = Map<kCase>(units[i]);
      continue;
    }
    const int32_t offset = (units[i] & 0x3FF) << 10 | (units[i + 1] & 0x3FF);
    const int32_t mapped = Map<kCase>(0x10000 + offset) - 0x10000;
    units[i] = 0xD800 | mapped >> 10;
    units[++i] = 0xDC00 | (mapped & 0x3FF);
  }
}

template <Case kCase>
String* ToCase(NativeCall call, String* text) {
  Runtime& runtime = call.runtime;
  text = Flatten(runtime, text);
  if (text == nullptr) return nullptr;
  // One pass, since a word's time goes into mispredicting where loops end.
  uint8_t bits = 0;
  bool changes = false;
  for (const uint8_t byte : BytesOf(text)) {
    bits |= byte;
    changes |= IsOtherCase<kCase>(byte);
  }
  if (text->shape != kLatin1Shape || bits >= 0x80) {
    std::u16string units = ToUtf16(text);
    MapAll<kCase>(units);
    return NewString(runtime, units);
  }
  if (!changes) return text;
  const Rooted<String> source(runtime.fiber, text);
  return NewFlatString(runtime, text->length, /*wide=*/false, [&](auto* out) {
    std::ranges::transform(BytesOf(source.get()), out, [](uint8_t unit) {
      return IsOtherCase<kCase>(unit) ? unit ^ 0x20 : unit;
    });
  });
}

constexpr Native kNatives[] = {
    Bind<ToCase<Case::kLower>>("string.to_lower", Native::kReadsOnly),
    Bind<ToCase<Case::kUpper>>("string.to_upper", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> LetterCaseNatives() { return kNatives; }

}  // namespace tenon::vm
