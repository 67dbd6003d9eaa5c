#include "tools/run.h"

#include <sysexits.h>

#include <utility>

#include "base/status.h"
#include "sema/lox/compiler.h"
#include "tools/dialect.h"
#include "tools/engine.h"
#include "tools/imports.h"
#include "tools/ir_files.h"

namespace tenon::tools {
namespace {

constexpr Option kOptions[] = {
    kEngineOption,   kMaxHeapOption,     kTimeoutOption,    kDialectOption,
    kLanguageOption, kDiagnosticsOption, kStressOption,     kShowOption,
    kTraceOption,    kProfileOption,     kFlameGraphOption, kPerfMapOption};

// Every file is loaded before the first one runs.
Result Run(const Arguments& arguments) {
  TENON_ASSIGN_OR_RETURN(const std::unique_ptr<Engine> engine,
                         Engine::Create(arguments, stderr));
  std::vector<SourceFile> sources;
  sources.reserve(arguments.files.size());  // Diagnostics point into it.
  std::vector<vm::Module*> modules;
  Diagnostics diagnostics;
  for (absl::Span<const std::string> rest = arguments.files; !rest.empty();) {
    const std::string& path = rest.front();
    TENON_ASSIGN_OR_RETURN(const Language language,
                           LanguageOf(path, arguments));
    // Typed trees that stand together are one program.
    size_t count = 1;
    while (language == Language::kTypedTree && count < rest.size() &&
           LanguageOfName(rest[count]) == language) {
      ++count;
    }
    const absl::Span<const std::string> files = rest.first(count);
    rest.remove_prefix(count);

    absl::StatusOr<ir::VerifiedModule> definition;
    if (language == Language::kLox) {
      TENON_ASSIGN_OR_RETURN(SourceFile source, ReadSource(path, arguments));
      const lox::Options options = {DialectOf(arguments),
                                    /*continues=*/!sources.empty()};
      auto module = lox::Compile({&sources.emplace_back(std::move(source)), 1},
                                 options, diagnostics);
      if (!module) continue;
      definition = Verify(*std::move(module));
    } else {
      definition =
          IsIr(language) ? ReadIr(path, language) : Import(files, arguments);
    }
    TENON_RETURN_IF_ERROR(definition.status());
    const absl::StatusOr<vm::Module*> module =
        engine->runtime().Load(*std::move(definition));
    TENON_RETURN_IF_ERROR(InContext(path, module.status()));
    modules.push_back(*module);
  }
  if (!diagnostics.empty()) return Report(diagnostics, arguments, EX_DATAERR);

  vm::Outcome outcome;
  for (vm::Module* module : modules) {
    outcome = engine->Run(*module, sources);
    if (outcome.error) diagnostics.Add(*outcome.error);
    if (outcome.error || outcome.exit_status) break;
  }
  const int status = Report(diagnostics, arguments, EX_SOFTWARE);
  TENON_RETURN_IF_ERROR(engine->ReportProfile(arguments));
  return outcome.exit_status.value_or(status);
}

}  // namespace

constexpr Command kRun = {"run", "Runs source or IR files, in order.",
                          Command::kProgram, kOptions, Run};

}  // namespace tenon::tools
