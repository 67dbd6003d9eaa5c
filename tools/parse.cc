#include "tools/parse.h"

#include <sysexits.h>

#include "base/file.h"
#include "base/status.h"
#include "parser/tree_printer.h"
#include "tools/dialect.h"
#include "tools/inputs.h"

namespace tenon::tools {
namespace {

constexpr Option kFormat = {"format", "text|json|dot",
                            "How the tree is written."};
constexpr Option kOptions[] = {kFormat, kDialectOption, kLanguageOption,
                               kDiagnosticsOption};

Result Run(const Arguments& arguments) {
  TENON_ASSIGN_OR_RETURN(const SourceFile source,
                         ReadSource(arguments.files[0], arguments));
  Diagnostics diagnostics;
  const parser::Tree tree =
      lox::Parse(source, DialectOf(arguments), diagnostics);
  TENON_RETURN_IF_ERROR(
      WriteFile("-", arguments.Has(kFormat, "json")  ? PrintTreeAsJson(tree)
                     : arguments.Has(kFormat, "dot") ? PrintTreeAsDot(tree)
                                                     : PrintTree(tree)));
  return Report(diagnostics, arguments, EX_DATAERR);
}

}  // namespace

constexpr Command kParse = {"parse", "Shows the syntax tree of a source file.",
                            Command::kOne, kOptions, Run};

}  // namespace tenon::tools
