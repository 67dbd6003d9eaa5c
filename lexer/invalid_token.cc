#include "lexer/invalid_token.h"

#include "absl/strings/ascii.h"
#include "base/text.h"

namespace tenon::lexer {

uint32_t AddInvalidToken(uint32_t offset, TokenBuffer& tokens,
                         Diagnostics& diagnostics) {
  const SourceFile& source = tokens.source();
  const char* text = source.text().data();
  Span span = {offset, offset + 1};
  if (!absl::ascii_isascii(text[offset])) {
    while (!absl::ascii_isascii(text[span.end])) ++span.end;
  }
  diagnostics.Report(IsUtf8(source.Text(span))
                         ? DiagnosticKind::kUnexpectedCharacter
                         : DiagnosticKind::kInvalidEncoding,
                     source, span, source.Text(span));
  tokens.Add(kInvalid, span);
  return span.end;
}

}  // namespace tenon::lexer
