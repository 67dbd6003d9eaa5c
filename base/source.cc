#include "base/source.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace tenon {
namespace {

constexpr uint32_t kStride = 16;

}  // namespace

SourceFile::SourceFile(std::string path, std::string text)
    : path_(std::move(path)), text_(std::move(text)) {
  if (text_.starts_with(kByteOrderMark.data())) {
    text_.erase(0, kByteOrderMark.size());
  }
}

void SourceFile::BuildIndex() const {
  if (!line_starts_.empty()) return;
  line_starts_.push_back(0);
  uint32_t count = 0;
  for (uint32_t i = 0; i <= text_.size(); ++i) {
    if (i % kStride == 0) code_points_.push_back(count);
    const char byte = text_[i];
    count += IsUtf8Continuation(byte) ? 0 : 1;
    if (byte == '\n' || (byte == '\r' && text_[i + 1] != '\n')) {
      line_starts_.push_back(i + 1);
    }
  }
}

uint32_t SourceFile::CodePointsBefore(uint32_t offset) const {
  uint32_t count = code_points_[offset / kStride];
  for (uint32_t i = offset - offset % kStride; i < offset; ++i) {
    count += IsUtf8Continuation(text_[i]) ? 0 : 1;
  }
  return count;
}

LineColumn SourceFile::Locate(uint32_t offset) const {
  BuildIndex();
  const auto next = std::ranges::upper_bound(line_starts_, offset);
  return {static_cast<uint32_t>(next - line_starts_.begin()),
          CodePointsBefore(offset) - CodePointsBefore(next[-1]) + 1};
}

absl::string_view SourceFile::Line(uint32_t line) const {
  BuildIndex();
  if (line == 0 || line > line_starts_.size()) return {};
  const absl::string_view rest = text().substr(line_starts_[line - 1]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

}  // namespace tenon
