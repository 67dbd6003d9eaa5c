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
  if (text[offset] != '\0' && IsUtf8(source.Text(span))) {
    diagnostics.Report(DiagnosticKind::kUnexpectedCharacter, source, span,
                       source.Text(span));
  } else {
    diagnostics.Report(DiagnosticKind::kInvalidEncoding, source, span);
    span.end = source.text().size();
  }
  tokens.Add(kInvalid, span);
  return span.end;
}

}  // namespace tenon::lexer
