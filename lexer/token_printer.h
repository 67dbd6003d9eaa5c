// Token buffers as text and as JSON.

#ifndef TENON_LEXER_TOKEN_PRINTER_H_
#define TENON_LEXER_TOKEN_PRINTER_H_

#include <string>

#include "lexer/token_buffer.h"

namespace tenon::lexer {

// One token a line: `line:column Kind text`.
std::string PrintTokens(const TokenBuffer& tokens);

// An array of objects with the keys kind, text, line and column.
std::string PrintTokensAsJson(const TokenBuffer& tokens);

}  // namespace tenon::lexer

#endif  // TENON_LEXER_TOKEN_PRINTER_H_
