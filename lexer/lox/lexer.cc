#include "lexer/lox/lexer.h"

#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/text.h"
#include "lexer/invalid_token.h"

namespace tenon::lox {
namespace {

constexpr absl::string_view kVocabulary[] = {
#define TENON_NAME(name, ...) #name,
    TENON_LOX_TOKENS(TENON_NAME)
#undef TENON_NAME
};

Token::Kind ClassifyWord(absl::string_view word) {
#define TENON_MATCH(name, spelling) \
  if (word[0] == (spelling)[0] && word == (spelling)) return Token::k##name;
  TENON_LOX_KEYWORDS(TENON_MATCH)
#undef TENON_MATCH
  return Token::kIdentifier;
}

Token::Kind ClassifyPunctuation(char c) {
  // clang-format off
  switch (c) {
    case '(': return Token::kLeftParen;
    case ')': return Token::kRightParen;
    case '{': return Token::kLeftBrace;
    case '}': return Token::kRightBrace;
    case ',': return Token::kComma;
    case '.': return Token::kDot;
    case ';': return Token::kSemicolon;
    case '+': return Token::kPlus;
    case '-': return Token::kMinus;
    case '*': return Token::kStar;
    case '/': return Token::kSlash;
    case '!': return Token::kBang;
    case '=': return Token::kEqual;
    case '<': return Token::kLess;
    case '>': return Token::kGreater;
    default: return Token::kInvalid;
  }
  // clang-format on
}

class Lexer {
 public:
  Lexer(const SourceFile& source, Diagnostics& diagnostics)
      : source_(source),
        text_(source.text().data()),
        size_(source.text().size()),
        tokens_(source, kVocabulary),
        diagnostics_(diagnostics) {}

  lexer::TokenBuffer Run() && {
    if (absl::StartsWith(source_.text(), "#!")) SkipLine();
    while (offset_ < size_) {
      const char c = text_[offset_];
      if (c == ' ' || c == '\n' || c == '\t' || c == '\r') {
        ++offset_;
      } else if (absl::ascii_isalpha(c) || c == '_') {
        LexWord();
      } else if (absl::ascii_isdigit(c)) {
        LexNumber();
      } else if (c == '"') {
        LexString();
      } else if (c == '/' && text_[offset_ + 1] == '/') {
        SkipLine();
      } else {
        LexPunctuation();
      }
    }
    Add(Token::kEndOfFile, offset_);
    return std::move(tokens_);
  }

 private:
  void Add(lexer::TokenKind kind, uint32_t end) {
    tokens_.Add(kind, {offset_, end});
    offset_ = end;
  }

  void SkipLine() {
    while (offset_ < size_ && text_[offset_] != '\n' &&
           text_[offset_] != '\r') {
      ++offset_;
    }
  }

  void LexWord() {
    uint32_t end = offset_ + 1;
    while (absl::ascii_isalnum(text_[end]) || text_[end] == '_') ++end;
    Add(ClassifyWord({text_ + offset_, end - offset_}), end);
  }

  void LexNumber() {
    uint32_t end = offset_;
    while (absl::ascii_isdigit(text_[end])) ++end;
    if (text_[end] == '.' && absl::ascii_isdigit(text_[end + 1])) {
      ++end;
      while (absl::ascii_isdigit(text_[end])) ++end;
    }
    Add(Token::kNumber, end);
  }

  void LexString() {
    const size_t close = source_.text().find('"', offset_ + 1);
    const bool closed = close != absl::string_view::npos;
    const Span span = {offset_,
                       closed ? static_cast<uint32_t>(close + 1) : size_};
    if (closed && IsUtf8(source_.Text(span))) {
      Add(Token::kString, span.end);
      return;
    }
    diagnostics_.Report(closed ? DiagnosticKind::kInvalidEncoding
                               : DiagnosticKind::kUnterminatedString,
                        source_, span);
    Add(Token::kInvalid, span.end);
  }

  void LexPunctuation() {
    const Token::Kind kind = ClassifyPunctuation(text_[offset_]);
    if (kind == Token::kInvalid) {
      offset_ = lexer::AddInvalidToken(offset_, tokens_, diagnostics_);
    } else if (kind >= Token::kBang && text_[offset_ + 1] == '=') {
      Add(kind + 1, offset_ + 2);
    } else {
      Add(kind, offset_ + 1);
    }
  }

  const SourceFile& source_;
  const char* text_;
  uint32_t size_;
  uint32_t offset_ = 0;
  lexer::TokenBuffer tokens_;
  Diagnostics& diagnostics_;
};

}  // namespace

lexer::TokenBuffer Lex(const SourceFile& source, Diagnostics& diagnostics) {
  return Lexer(source, diagnostics).Run();
}

}  // namespace tenon::lox
