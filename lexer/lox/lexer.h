// The tokens of Lox.

#ifndef TENON_LEXER_LOX_LEXER_H_
#define TENON_LEXER_LOX_LEXER_H_

#include "base/diagnostic.h"
#include "base/source.h"
#include "lexer/token_buffer.h"

// clang-format off
#define TENON_LOX_KEYWORDS(X)                                                  \
  X(And, "and") X(Class, "class") X(Else, "else") X(False, "false")            \
  X(For, "for") X(Fun, "fun") X(If, "if") X(Nil, "nil") X(Or, "or")            \
  X(Print, "print") X(Return, "return") X(Super, "super") X(This, "this")      \
  X(True, "true") X(Var, "var") X(While, "while")

// Each of the last four is followed by its form with an equals sign.
#define TENON_LOX_TOKENS(X)                                                    \
  X(Identifier) X(Number) X(String) TENON_LOX_KEYWORDS(X)                      \
  X(LeftParen) X(RightParen) X(LeftBrace) X(RightBrace) X(Comma) X(Dot)        \
  X(Semicolon) X(Plus) X(Minus) X(Star) X(Slash)                               \
  X(Bang) X(BangEqual) X(Equal) X(EqualEqual)                                  \
  X(Less) X(LessEqual) X(Greater) X(GreaterEqual)
// clang-format on

namespace tenon::lox {

struct Token {
  enum Kind : lexer::TokenKind {
    kEndOfFile = lexer::kEndOfFile,
    kInvalid = lexer::kInvalid,
#define TENON_KIND(name, ...) k##name,
    TENON_LOX_TOKENS(TENON_KIND)
#undef TENON_KIND
        kCount
  };
};

// Skips a `#!` first line. Bytes that are not UTF-8 may stand only in comments.
lexer::TokenBuffer Lex(const SourceFile& source, Diagnostics& diagnostics);

}  // namespace tenon::lox

#endif  // TENON_LEXER_LOX_LEXER_H_
