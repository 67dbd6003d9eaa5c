// What every lexer does with text that starts no token.

#ifndef TENON_LEXER_INVALID_TOKEN_H_
#define TENON_LEXER_INVALID_TOKEN_H_

#include <cstdint>

#include "base/diagnostic.h"
#include "lexer/token_buffer.h"

namespace tenon::lexer {

// Reports the character at `offset`, or the run of non-ASCII text that starts
// there, and adds it as a kInvalid token. Returns the offset after it. If it is
// not UTF-8 text, the token takes the rest of the file, which would be no
// better.
uint32_t AddInvalidToken(uint32_t offset, TokenBuffer& tokens,
                         Diagnostics& diagnostics);

}  // namespace tenon::lexer

#endif  // TENON_LEXER_INVALID_TOKEN_H_
