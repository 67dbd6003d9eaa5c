#include "tools/lex.h"

#include <sysexits.h>

#include "base/file.h"
#include "base/status.h"
#include "lexer/lox/lexer.h"
#include "lexer/token_printer.h"
#include "tools/inputs.h"

namespace tenon::tools {
namespace {

constexpr Option kFormat = {"format", "text|json",
                            "How the tokens are written."};
constexpr Option kOptions[] = {kFormat, kLanguageOption, kDiagnosticsOption};

Result Run(const Arguments& arguments) {
  TENON_ASSIGN_OR_RETURN(const SourceFile source,
                         ReadSource(arguments.files[0], arguments));
  Diagnostics diagnostics;
  const lexer::TokenBuffer tokens = lox::Lex(source, diagnostics);
  TENON_RETURN_IF_ERROR(WriteFile("-", arguments.Has(kFormat, "json")
                                           ? PrintTokensAsJson(tokens)
                                           : PrintTokens(tokens)));
  return Report(diagnostics, arguments, EX_DATAERR);
}

}  // namespace

constexpr Command kLex = {"lex", "Lists the tokens of a source file.",
                          Command::kOne, kOptions, Run};

}  // namespace tenon::tools
