// A lexer made from a list of RE2 patterns, for languages that do not warrant
// one written by hand. The longest match wins, then the earliest rule.

#ifndef TENON_LEXER_RULE_LEXER_H_
#define TENON_LEXER_RULE_LEXER_H_

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "base/diagnostic.h"
#include "lexer/token_buffer.h"
#include "re2/re2.h"

namespace tenon::lexer {

class RuleLexer {
 public:
  struct Rule {
    absl::string_view pattern;
    std::optional<TokenKind> kind;  // None for text to skip.
  };

  // Fails on a pattern that RE2 rejects.
  static absl::StatusOr<RuleLexer> Create(absl::Span<const Rule> rules,
                                          Vocabulary vocabulary);

  TokenBuffer Lex(const SourceFile& source, Diagnostics& diagnostics) const;

 private:
  explicit RuleLexer(Vocabulary vocabulary) : vocabulary_(vocabulary) {}

  Vocabulary vocabulary_;
  std::vector<std::pair<std::unique_ptr<RE2>, std::optional<TokenKind>>> rules_;
};

}  // namespace tenon::lexer

#endif  // TENON_LEXER_RULE_LEXER_H_
