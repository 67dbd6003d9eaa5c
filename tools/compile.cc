#include "tools/compile.h"

#include <sysexits.h>

#include <utility>

#include "base/status.h"
#include "sema/lox/compiler.h"
#include "tools/dialect.h"
#include "tools/imports.h"
#include "tools/ir_files.h"

namespace tenon::tools {
namespace {

constexpr Option kOptions[] = {kOutputOption, kIrFormatOption, kDialectOption,
                               kLanguageOption, kDiagnosticsOption};

Result Run(const Arguments& arguments) {
  TENON_ASSIGN_OR_RETURN(const Language language,
                         LanguageOf(arguments.files[0], arguments));
  if (IsImported(language)) {
    TENON_ASSIGN_OR_RETURN(const ir::VerifiedModule module,
                           Import(arguments.files, arguments));
    TENON_RETURN_IF_ERROR(WriteIr(module, arguments));
    return EX_OK;
  }
  std::vector<SourceFile> sources;
  for (const std::string& path : arguments.files) {
    TENON_ASSIGN_OR_RETURN(SourceFile source, ReadSource(path, arguments));
    sources.push_back(std::move(source));
  }
  Diagnostics diagnostics;
  if (auto module =
          lox::Compile(sources, {DialectOf(arguments)}, diagnostics)) {
    TENON_ASSIGN_OR_RETURN(const ir::VerifiedModule verified,
                           Verify(*std::move(module)));
    TENON_RETURN_IF_ERROR(WriteIr(verified, arguments));
  }
  return Report(diagnostics, arguments, EX_DATAERR);
}

}  // namespace

constexpr Command kCompile = {"compile",
                              "Compiles source files to one IR module.",
                              Command::kSome, kOptions, Run};

}  // namespace tenon::tools
