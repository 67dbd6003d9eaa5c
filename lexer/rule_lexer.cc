#include "lexer/rule_lexer.h"

#include <string>

#include "base/status.h"
#include "lexer/invalid_token.h"

namespace tenon::lexer {

absl::StatusOr<RuleLexer> RuleLexer::Create(absl::Span<const Rule> rules,
                                            Vocabulary vocabulary) {
  RE2::Options options(RE2::Quiet);
  options.set_longest_match(true);
  RuleLexer lexer(vocabulary);
  for (const Rule& rule : rules) {
    auto pattern = std::make_unique<RE2>(std::string(rule.pattern), options);
    if (!pattern->ok()) {
      return Invalid("bad token pattern /", rule.pattern,
                     "/: ", pattern->error());
    }
    lexer.rules_.emplace_back(std::move(pattern), rule.kind);
  }
  return lexer;
}

TokenBuffer RuleLexer::Lex(const SourceFile& source,
                           Diagnostics& diagnostics) const {
  TokenBuffer tokens(source, vocabulary_);
  const re2::StringPiece text(source.text().data(), source.text().size());
  uint32_t offset = 0;
  while (offset < text.size()) {
    uint32_t longest = 0;
    std::optional<TokenKind> kind;
    for (const auto& [pattern, rule_kind] : rules_) {
      re2::StringPiece match;
      if (pattern->Match(text, offset, text.size(), RE2::ANCHOR_START, &match,
                         1) &&
          match.size() > longest) {
        longest = match.size();
        kind = rule_kind;
      }
    }
    if (kind) tokens.Add(*kind, {offset, offset + longest});
    offset = longest > 0 ? offset + longest
                         : AddInvalidToken(offset, tokens, diagnostics);
  }
  tokens.Add(kEndOfFile, {offset, offset});
  return tokens;
}

}  // namespace tenon::lexer
