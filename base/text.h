// Conversions between bytes, Unicode and numbers. Whatever is not valid in its
// encoding becomes U+FFFD.

#ifndef TENON_BASE_TEXT_H_
#define TENON_BASE_TEXT_H_

#include <string>
#include <string_view>

#include "absl/strings/string_view.h"

namespace tenon {

inline constexpr absl::string_view kByteOrderMark = "\xEF\xBB\xBF";

inline bool IsUtf8Continuation(char byte) { return (byte & 0xC0) == 0x80; }
bool IsUtf8(absl::string_view bytes);
std::string RepairUtf8(absl::string_view bytes);
std::u16string ToUtf16(absl::string_view bytes);
std::string ToUtf8(std::u16string_view units);
std::string EncodeUtf8(char32_t code_point);
// `bytes` must not be empty.
char32_t FirstCodePoint(absl::string_view bytes);

// The fewest digits that read back as `value`, laid out as ECMAScript does:
// "3", "0.1", "1e+21", "NaN", "-Infinity". Negative zero is "0".
std::string FormatNumber(double value);

}  // namespace tenon

#endif  // TENON_BASE_TEXT_H_
