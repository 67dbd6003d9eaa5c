#include "vm/library/numerals.h"

#include <double-conversion/string-to-double.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <limits>

#include "absl/strings/ascii.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

template <typename Integer>
String* ToString(NativeCall call, Integer value) {
  char digits[std::numeric_limits<Integer>::digits10 + 2];
  const char* end = std::to_chars(digits, std::end(digits), value).ptr;
  return NewLatin1String(call.runtime, absl::string_view(digits, end - digits));
}

// At least 16 for what is no digit.
uint32_t DigitValue(uint32_t unit) {
  if (unit - '0' < 10) return unit - '0';
  const uint32_t letter = (unit | 0x20) - 'a';
  return std::min<uint32_t>(letter, 6) + 10;
}

// The library's parsers refuse what overflows, and read only bytes.
Value ParseI32(NativeCall call, String* text) {
  text = Flatten(call.runtime, text);
  if (text == nullptr) return Value::Null();
  size_t at = 0;
  auto peek = [&](size_t ahead = 0) -> uint32_t {
    return at + ahead < text->length ? UnitAt(text, at + ahead) : 0;
  };
  while (peek() < 0x80 && absl::ascii_isspace(peek())) ++at;
  const bool negative = peek() == '-';
  if (negative || peek() == '+') ++at;
  const bool hexadecimal = peek() == '0' && (peek(1) | 0x20) == 'x';
  if (hexadecimal) at += 2;
  const uint32_t base = hexadecimal ? 16 : 10;
  if (DigitValue(peek()) >= base) return Value::Null();
  uint32_t value = 0;
  for (; DigitValue(peek()) < base; ++at) {
    value = value * base + DigitValue(peek());
  }
  return Value::Int(static_cast<int32_t>(negative ? -value : value));
}

double ParseF64(NativeCall call, String* text) {
  using Parser = double_conversion::StringToDoubleConverter;
  constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
  text = Flatten(call.runtime, text);
  if (text == nullptr) return kNaN;
  const Parser parser(
      Parser::ALLOW_LEADING_SPACES | Parser::ALLOW_TRAILING_JUNK, kNaN, kNaN,
      "Infinity", nullptr);
  const int length = static_cast<int>(text->length);
  int used = 0;
  return text->shape == kLatin1Shape
             ? parser.StringToDouble(text->units<char>(), length, &used)
             : parser.StringToDouble(text->units<uint16_t>(), length, &used);
}

constexpr Native kNatives[] = {
    Bind<ToString<int32_t>>("i32.to_string", Native::kReadsOnly),
    Bind<ToString<int64_t>>("i64.to_string", Native::kReadsOnly),
    Bind<ParseI32>("i32.parse", Native::kReadsOnly),
    Bind<ParseF64>("f64.parse", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> NumeralNatives() { return kNatives; }

}  // namespace tenon::vm
