// Source text and places in it.
//
// A place is a byte offset. Lines and columns are worked out only when asked
// for; both count from one, a column counts code points, and a line ends at
// LF, CRLF or CR.

#ifndef TENON_BASE_SOURCE_H_
#define TENON_BASE_SOURCE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace tenon {

struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;
};

struct LineColumn {
  uint32_t line = 0;
  uint32_t column = 0;

  bool operator==(const LineColumn&) const = default;
};

class SourceFile {
 public:
  // Drops a leading byte order mark.
  SourceFile(std::string path, std::string text);

  const std::string& path() const { return path_; }

  // A NUL follows the last byte, so a lexer can look ahead without a check.
  absl::string_view text() const { return text_; }
  absl::string_view Text(Span span) const {
    return text().substr(span.begin, span.end - span.begin);
  }

  LineColumn Locate(uint32_t offset) const;

  // Without its line ending. Empty if there is no such line.
  absl::string_view Line(uint32_t line) const;

 private:
  void BuildIndex() const;
  uint32_t CodePointsBefore(uint32_t offset) const;

  std::string path_;
  std::string text_;
  mutable std::vector<uint32_t> line_starts_;
  // Code points before every kStride-th byte, so that a column on a very long
  // line costs no more than one on a short line.
  mutable std::vector<uint32_t> code_points_;
};

}  // namespace tenon

#endif  // TENON_BASE_SOURCE_H_
