#include "testdata/expectations.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"

namespace tenon::testdata {

Expectations ReadExpectations(const std::string& text) {
  static const RE2& pattern =
      *new RE2("(?://|#) (out|err|error|fails|exit): (.*)");
  Expectations expected;
  int number = 0;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    std::string kind;
    std::string value;
    if (!RE2::PartialMatch(std::string(line), pattern, &kind, &value)) continue;
    if (kind == "out") expected.run.output += value + "\n";
    if (kind == "err") expected.run.error_output += value + "\n";
    if (kind == "error") {
      expected.errors.push_back(absl::StrCat(number, ": ", value));
    }
    if (kind == "fails") {
      expected.run.failure = absl::StrCat(number, ": ", value);
    }
    if (kind == "exit") expected.run.exit_status = std::stoi(value);
  }
  return expected;
}

}  // namespace tenon::testdata
