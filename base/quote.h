// Quoting that keeps users' text as text in the formats that Tenon writes.

#ifndef TENON_BASE_QUOTE_H_
#define TENON_BASE_QUOTE_H_

#include <string>

#include "absl/strings/string_view.h"

namespace tenon {

// A JSON string, with its quotation marks.
std::string QuoteJson(absl::string_view text);

// A Graphviz label, with its quotation marks.
std::string QuoteDot(absl::string_view text);

// `text` on one line, without anything that a terminal would act on.
std::string Printable(absl::string_view text);

}  // namespace tenon

#endif  // TENON_BASE_QUOTE_H_
