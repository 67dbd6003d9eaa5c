#include "base/diagnostic.h"

#include <algorithm>

#include "absl/strings/substitute.h"

namespace tenon {

absl::Span<const DiagnosticInfo> AllDiagnostics() {
  static constexpr DiagnosticInfo kAll[] = {
#define TENON_INFO(name, code, message, book) {code, message, book},
      TENON_DIAGNOSTICS(TENON_INFO)
#undef TENON_INFO
  };
  return kAll;
}

std::string Diagnostic::Message() const {
  return absl::Substitute(info().message, argument);
}

void Diagnostics::Report(DiagnosticKind kind, const SourceFile& source,
                         Span span, absl::string_view argument) {
  Add({.kind = kind,
       .argument = std::string(argument),
       .path = source.path(),
       .place = source.Locate(span.begin),
       .source = &source,
       .span = span});
}

void Diagnostics::SortFrom(size_t first) {
  std::ranges::sort(absl::MakeSpan(all_).subspan(first), {},
                    [](const Diagnostic& each) {
                      return std::pair(each.span.begin, each.kind);
                    });
}

}  // namespace tenon
