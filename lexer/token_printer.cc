#include "lexer/token_printer.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/quote.h"

namespace tenon::lexer {

std::string PrintTokens(const TokenBuffer& tokens) {
  std::string out;
  for (TokenId id : tokens.ids()) {
    const LineColumn place = tokens.place(id);
    absl::StrAppend(&out, place.line, ":", place.column, " ",
                    tokens.KindName(id), tokens.text(id).empty() ? "" : " ",
                    Printable(tokens.text(id)), "\n");
  }
  return out;
}

std::string PrintTokensAsJson(const TokenBuffer& tokens) {
  std::string out = "[";
  for (TokenId id : tokens.ids()) {
    const LineColumn place = tokens.place(id);
    absl::StrAppendFormat(&out,
                          R"(%s{"kind":"%s","text":%s,"line":%d,"column":%d})",
                          id.index() == 0 ? "\n" : ",\n", tokens.KindName(id),
                          QuoteJson(tokens.text(id)), place.line, place.column);
  }
  return out + "\n]\n";
}

}  // namespace tenon::lexer
