// The tokens of one file, in a flat array that any lexer can fill.
//
// A token is a kind and a span. Each language numbers its own kinds after the
// two that all share, and names them in a Vocabulary. A lexer appends tokens
// one at a time, so a parser may run it ahead or pull from it. The last token
// of a finished buffer is kEndOfFile.

#ifndef TENON_LEXER_TOKEN_BUFFER_H_
#define TENON_LEXER_TOKEN_BUFFER_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/id.h"
#include "base/source.h"

namespace tenon::lexer {

using TokenId = Id<struct TokenTag>;
using TokenKind = uint8_t;

inline constexpr TokenKind kEndOfFile = 0;
// Text that is no token. The lexer has reported it.
inline constexpr TokenKind kInvalid = 1;
inline constexpr TokenKind kFirstLanguageToken = 2;

// The names of a language's own kinds, in order.
using Vocabulary = absl::Span<const absl::string_view>;

class TokenBuffer {
 public:
  // Both arguments must outlive the buffer.
  TokenBuffer(const SourceFile& source, Vocabulary vocabulary)
      : source_(&source), vocabulary_(vocabulary) {
    tokens_.reserve(source.text().size() / 4);
  }

  TokenId Add(TokenKind kind, Span span) { return tokens_.Add({span, kind}); }

  const SourceFile& source() const { return *source_; }
  size_t size() const { return tokens_.size(); }
  IdRange<TokenId> ids() const { return tokens_.ids(); }

  TokenKind kind(TokenId id) const { return tokens_[id].kind; }
  Span span(TokenId id) const { return tokens_[id].span; }
  absl::string_view text(TokenId id) const { return source_->Text(span(id)); }
  LineColumn place(TokenId id) const { return source_->Locate(span(id).begin); }

  absl::string_view KindName(TokenId id) const {
    if (kind(id) == kEndOfFile) return "EndOfFile";
    if (kind(id) == kInvalid) return "Invalid";
    return vocabulary_[kind(id) - kFirstLanguageToken];
  }

 private:
  struct Token {
    Span span;
    TokenKind kind;
  };
  static_assert(sizeof(Token) == 12);

  const SourceFile* source_;
  Vocabulary vocabulary_;
  IdVector<TokenId, Token> tokens_;
};

}  // namespace tenon::lexer

#endif  // TENON_LEXER_TOKEN_BUFFER_H_
