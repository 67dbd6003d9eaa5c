// The tokens of the IR's text form, read on demand.
//
// The first error sticks: after it the scanner is at the end of the text and
// every read returns nothing, so a parser need only check status() at the end.

#ifndef TENON_IR_TEXT_SCANNER_H_
#define TENON_IR_TEXT_SCANNER_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "base/source.h"
#include "ir/module.h"

namespace tenon::ir {

class TextScanner {
 public:
  explicit TextScanner(const SourceFile& source) : source_(source) { Seek(0); }

  const absl::Status& status() const { return status_; }
  // Also says what stands at the current place.
  void Fail(absl::string_view message);
  void FailAt(uint32_t offset, absl::string_view message);

  uint32_t offset() const { return offset_; }
  // Moves to the first token at or after `offset`, on the same line.
  void Seek(size_t offset);
  char Peek() const { return source_.text().data()[offset_]; }

  // Moves past blank lines. Returns whether any text is left.
  bool NextLine();
  bool AtLineEnd() const;
  void SkipLine();
  void ExpectLineEnd();

  // Punctuation, or a whole word.
  bool Accept(absl::string_view token);
  void Expect(absl::string_view token);

  // A word or a quoted string.
  std::string Name();
  std::string Quoted();
  uint32_t Unsigned();
  Constant Literal();

 private:
  absl::string_view rest() const { return source_.text().substr(offset_); }
  absl::string_view Word(absl::string_view extra_characters);

  const SourceFile& source_;
  uint32_t offset_ = 0;
  absl::Status status_;
};

}  // namespace tenon::ir

#endif  // TENON_IR_TEXT_SCANNER_H_
