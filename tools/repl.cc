#include "tools/repl.h"

#include <sysexits.h>

#include <algorithm>
#include <utility>

#include "base/status.h"
#include "sema/lox/compiler.h"
#include "tools/dialect.h"
#include "tools/engine.h"
#include "tools/inputs.h"
#include "tools/line_reader.h"

namespace tenon::tools {
namespace {

constexpr Option kOptions[] = {kEngineOption, kMaxHeapOption, kDialectOption,
                               kDiagnosticsOption};

// Whether more lines could mend the text.
bool IsUnfinished(const Diagnostics& diagnostics) {
  return std::ranges::all_of(diagnostics.all(), [](const Diagnostic& each) {
    return each.span.begin == each.span.end ||
           each.kind == DiagnosticKind::kUnterminatedString;
  });
}

// Each entry is a module of its own; they share their globals.
class Session {
 public:
  Session(const Arguments& arguments, Engine& engine)
      : arguments_(arguments), engine_(engine) {}

  Result Run() {
    std::string entry;
    std::string line;
    while (!exit_status_) {
      const LineStatus status = ReadLine(entry.empty() ? "> " : ". ", line);
      if (status == LineStatus::kEnd) exit_status_ = EX_OK;
      if (status == LineStatus::kCancelled) entry.clear();
      if (entry.empty() && line.empty()) continue;
      absl::StrAppend(&entry,
                      entry.empty() || status == LineStatus::kEnd ? "" : "\n",
                      line);
      TENON_ASSIGN_OR_RETURN(const bool finished, Submit(entry));
      if (finished) entry.clear();
    }
    return *exit_status_;
  }

 private:
  std::optional<ir::Module> Compile(const SourceFile& source,
                                    Diagnostics& diagnostics) const {
    return lox::Compile({&source, 1},
                        {.dialect = DialectOf(arguments_),
                         .continues = !sources_.empty(),
                         .echo = true},
                        diagnostics);
  }

  // Returns false if the entry needs another line.
  absl::StatusOr<bool> Submit(const std::string& entry) {
    const SourceFile source(absl::StrCat("<input ", sources_.size() + 1, ">"),
                            entry);
    Diagnostics diagnostics;
    std::optional<ir::Module> module = Compile(source, diagnostics);
    if (!module && IsUnfinished(diagnostics)) {
      // The last semicolon may be left out.
      Diagnostics ignored;
      module = Compile(SourceFile(source.path(), entry + "\n;"), ignored);
      if (!module && !exit_status_) return false;
    }
    if (!module) return Report(diagnostics, arguments_, EX_DATAERR), true;

    sources_.push_back(source);
    TENON_ASSIGN_OR_RETURN(ir::VerifiedModule verified,
                           Verify(*std::move(module)));
    TENON_ASSIGN_OR_RETURN(vm::Module * loaded,
                           engine_.runtime().Load(std::move(verified)));
    const vm::Outcome outcome =
        engine_.Run(*loaded, sources_, /*stoppable=*/true);
    if (outcome.exit_status) exit_status_ = outcome.exit_status;
    if (outcome.error) {
      Diagnostics errors;
      errors.Add(*outcome.error);
      Report(errors, arguments_, EX_SOFTWARE);
    }
    return true;
  }

  const Arguments& arguments_;
  Engine& engine_;
  std::vector<SourceFile> sources_;
  std::optional<int> exit_status_;
};

Result Run(const Arguments& arguments) {
  TENON_ASSIGN_OR_RETURN(const std::unique_ptr<Engine> engine,
                         Engine::Create(arguments, stderr));
  return Session(arguments, *engine).Run();
}

}  // namespace

constexpr Command kRepl = {"repl", "Runs Lox as it is typed.", Command::kNone,
                           kOptions, Run};

}  // namespace tenon::tools
