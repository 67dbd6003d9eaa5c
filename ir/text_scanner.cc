#include "ir/text_scanner.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "ir/scalar.h"
#include "ir/text_printer.h"

namespace tenon::ir {

void TextScanner::Fail(absl::string_view message) {
  const char32_t found =
      AtLineEnd() ? '\n' : FirstCodePoint(rest().substr(0, 4));
  FailAt(offset_,
         absl::StrCat(message, ", at ",
                      found == '\n' ? "the end of the line"
                      : found > ' ' && found < 0x7F
                          ? absl::StrFormat("'%c'", static_cast<char>(found))
                          : absl::StrFormat("U+%04X", uint32_t{found})));
}

void TextScanner::FailAt(uint32_t offset, absl::string_view message) {
  if (!status_.ok()) return;
  const LineColumn place = source_.Locate(offset);
  status_ =
      Invalid("line ", place.line, ", column ", place.column, ": ", message);
  Seek(0);
}

void TextScanner::Seek(size_t offset) {
  offset_ = status_.ok() ? offset : source_.text().size();
  while (Peek() == ' ' || Peek() == '\t') ++offset_;
  if (Peek() == '#') SkipLine();
}

bool TextScanner::NextLine() {
  while (Peek() == '\n' || Peek() == '\r') Seek(offset_ + 1);
  return !rest().empty();
}

bool TextScanner::AtLineEnd() const {
  return Peek() == '\n' || Peek() == '\r' || rest().empty();
}

void TextScanner::SkipLine() {
  while (!AtLineEnd()) ++offset_;
}

void TextScanner::ExpectLineEnd() {
  if (!AtLineEnd()) Fail("expected the end of the line");
}

bool TextScanner::Accept(absl::string_view token) {
  if (!absl::StartsWith(rest(), token)) return false;
  if (IsNameCharacter(token.back()) &&
      IsNameCharacter(rest().data()[token.size()])) {
    return false;
  }
  Seek(offset_ + token.size());
  return true;
}

void TextScanner::Expect(absl::string_view token) {
  if (!Accept(token)) Fail(absl::StrCat("expected '", token, "'"));
}

absl::string_view TextScanner::Word(absl::string_view extra_characters) {
  const absl::string_view text = rest();
  size_t size = 0;
  while (size < text.size() &&
         (IsNameCharacter(text[size]) ||
          absl::StrContains(extra_characters, text[size]))) {
    ++size;
  }
  Seek(offset_ + size);
  return text.substr(0, size);
}

std::string TextScanner::Name() {
  if (Peek() == '"') return Quoted();
  if (!IsNameCharacter(Peek())) Fail("expected a name");
  return std::string(Word(""));
}

std::string TextScanner::Quoted() {
  const absl::string_view text = rest();
  size_t end = 1;
  while (end < text.size() && text[end] != '"' && text[end] != '\n') {
    end += text[end] == '\\' ? 2 : 1;
  }
  std::string value;
  std::string error;
  if (Peek() != '"' || end >= text.size() || text[end] != '"') {
    Fail("expected a string in quotation marks");
  } else if (!absl::CUnescape(text.substr(1, end - 1), &value, &error)) {
    Fail(error);
  }
  Seek(offset_ + end + 1);
  return value;
}

uint32_t TextScanner::Unsigned() {
  const uint32_t start = offset_;
  uint32_t value = 0;
  if (!absl::SimpleAtoi(Word(""), &value)) FailAt(start, "expected a number");
  return value;
}

Constant TextScanner::Literal() {
  if (Peek() == '"') return Quoted();
  const uint32_t start = offset_;
  absl::string_view word = Word("+-");
  if (word == "null") return Null();
  if (word == "undefined") return Undefined();
  if (word == "true" || word == "false") return word == "true";
  if (absl::ConsumeSuffix(&word, "L")) {
    if (int64_t value = 0; absl::SimpleAtoi(word, &value)) return value;
  } else if (word.find_first_not_of("-0123456789") == absl::string_view::npos) {
    if (int32_t value = 0; absl::SimpleAtoi(word, &value)) return value;
  } else if (double value = 0; absl::SimpleAtod(word, &value)) {
    return Canonical(value);
  }
  FailAt(start, "expected a register, or a constant that fits its type");
  return Null();
}

}  // namespace tenon::ir
