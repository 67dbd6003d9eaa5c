#include "base/text.h"

#include <double-conversion/double-to-string.h>
#include <utf8cpp/utf8.h>

#include <iterator>

namespace tenon {

bool IsUtf8(absl::string_view bytes) {
  return utf8::is_valid(bytes.begin(), bytes.end());
}

std::string RepairUtf8(absl::string_view bytes) {
  std::string text;
  utf8::unchecked::replace_invalid(bytes.begin(), bytes.end(),
                                   std::back_inserter(text));
  return text;
}

std::u16string ToUtf16(absl::string_view bytes) {
  const std::string text = RepairUtf8(bytes);
  std::u16string units;
  utf8::unchecked::utf8to16(text.begin(), text.end(),
                            std::back_inserter(units));
  return units;
}

std::string ToUtf8(std::u16string_view units) {
  // The library rejects unpaired surrogates, which guest strings may hold.
  auto is_half = [&](size_t i, char16_t first) {
    return i < units.size() && (units[i] & 0xFC00) == first;
  };
  std::string text;
  auto out = std::back_inserter(text);
  for (size_t i = 0; i < units.size(); ++i) {
    if (is_half(i, 0xD800) && is_half(i + 1, 0xDC00)) {
      utf8::unchecked::utf16to8(units.begin() + i, units.begin() + i + 2, out);
      ++i;
    } else {
      text += EncodeUtf8(units[i]);
    }
  }
  return text;
}

std::string EncodeUtf8(char32_t code_point) {
  const bool valid = code_point <= 0x10FFFF && (code_point >> 11) != 0x1B;
  std::string text;
  utf8::unchecked::append(valid ? code_point : 0xFFFD,
                          std::back_inserter(text));
  return text;
}

char32_t FirstCodePoint(absl::string_view bytes) {
  return utf8::unchecked::peek_next(RepairUtf8(bytes).cbegin());
}

std::string FormatNumber(double value) {
  char buffer[32];
  double_conversion::StringBuilder builder(buffer, sizeof buffer);
  double_conversion::DoubleToStringConverter::EcmaScriptConverter().ToShortest(
      value, &builder);
  return builder.Finalize();
}

}  // namespace tenon
