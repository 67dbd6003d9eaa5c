#include "testdata/engines.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "vm/library/library.h"

namespace tenon::testdata {

std::vector<NamedMode> AllModes() {
  using jit::Mode;
  return {
      {"interpreter", {Mode::kInterpreter}},
      {"tiered", {Mode::kTiered}},
      {"compiler", {Mode::kCompiler}},
      {"stress", {.stress_collector = true, .stress_compiler = true}},
      {"compiler under stress, on SSE2",
       {.engine = Mode::kCompiler, .stress_compiler = true, .baseline = true}}};
}

std::ostream& operator<<(std::ostream& out, const Observation& observation) {
  return out << "\n"
             << observation.output << "[standard error] "
             << observation.error_output << "\n[failure] "
             << observation.failure << "\n[exit] " << observation.exit_status;
}

Observation Observe(const ir::Module& module, const jit::Mode& mode) {
  vm::StringConsole console;
  const auto runtime =
      jit::NewRuntime(mode, {.console = &console,
                             .library = vm::LibraryNatives(),
                             .native_stack = 4 << 20,
                             // So that short programs are compiled too.
                             .hot_calls = 300,
                             .hot_iterations = 1000});
  absl::StatusOr<ir::VerifiedModule> verified = Verify(module);
  if (!verified.ok()) return {.failure = verified.status().ToString()};
  const absl::StatusOr<vm::Module*> loaded =
      runtime->Load(*std::move(verified));
  if (!loaded.ok()) return {.failure = loaded.status().ToString()};
  const vm::Outcome outcome = runtime->Run(**loaded);
  return {console.output, console.error,
          outcome.error ? absl::StrCat(outcome.error->place.line, ": ",
                                       outcome.error->Message())
                        : "",
          outcome.exit_status.value_or(0)};
}

}  // namespace tenon::testdata
