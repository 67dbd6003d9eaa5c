#include "base/quote.h"

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"

namespace tenon {

std::string QuoteJson(absl::string_view text) {
  return nlohmann::json(RepairUtf8(text)).dump();
}

std::string QuoteDot(absl::string_view text) {
  const std::string escaped = absl::StrReplaceAll(
      Printable(text), {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}});
  return absl::StrCat("\"", escaped, "\"");
}

std::string Printable(absl::string_view text) {
  std::string result;
  for (char byte : RepairUtf8(text)) {
    if (byte == '\t' || !absl::ascii_iscntrl(byte)) {
      result += byte;
    } else {
      // Unicode's control pictures start at U+2400, and U+2421 is DEL.
      result += ToUtf8(std::u16string(1, u'\u2400' + std::min<int>(byte, 33)));
    }
  }
  return result;
}

}  // namespace tenon
