// A runtime that is set up as the command line says.

#ifndef TENON_TOOLS_ENGINE_H_
#define TENON_TOOLS_ENGINE_H_

#include <memory>

#include "jit/observers.h"
#include "tools/command.h"
#include "tools/profile.h"
#include "vm/runtime.h"

namespace tenon::tools {

inline constexpr Option kEngineOption = {
    "engine", "auto|vm|jit",
    "Compile hot code (the default), only interpret, or compile each function "
    "at once."};
inline constexpr Option kStressOption = {
    "stress", "gc,deopt",
    "Collect very often; compile early and make checks fail. Results do not "
    "change."};
inline constexpr Option kMaxHeapOption = {
    "max-heap", "SIZE",
    "The most that may be live, such as 512M. The default is 4G."};
inline constexpr Option kTimeoutOption = {"timeout", "SECONDS",
                                          "Stop the program after this long."};
inline constexpr Option kShowOption = {"show", "ssa,dot,asm",
                                       "Write the optimizer's graphs, as text "
                                       "or for Graphviz, or its machine code."};
inline constexpr Option kTraceOption = {
    "trace", "tier,inline,deopt,gc",
    "Write a line for each compilation, inlined call, deoptimization or "
    "collection."};
inline constexpr Option kPerfMapOption = {
    "perf-map", "", "Name compiled code for Linux perf, in /tmp/perf-PID.map."};
inline constexpr Option kProfileOption = {
    "profile", "", "Write the time by function and by line."};
inline constexpr Option kFlameGraphOption = {
    "flame-graph", "FILE", "Write the time by stack, as SVG."};

class Engine {
 public:
  // What --show and --trace ask for goes to `listings`.
  static absl::StatusOr<std::unique_ptr<Engine>> Create(
      const Arguments& arguments, std::FILE* listings);

  vm::Runtime& runtime() { return *runtime_; }

  // Writes what --profile and --flame-graph ask for.
  absl::Status ReportProfile(const Arguments& arguments) const;

  // Runs the module's entry within what is left of --timeout. If `stoppable`,
  // Ctrl-C stops the guest and not the process. An error gets its source line
  // if its file is among `sources`.
  vm::Outcome Run(vm::Module& module, absl::Span<const SourceFile> sources,
                  bool stoppable = false);

 private:
  absl::Status Observe(const Arguments& arguments, std::FILE* listings,
                       jit::Observers& observers, vm::RuntimeOptions& options);

  vm::StandardConsole console_;
  std::optional<Profile> profile_;
  std::unique_ptr<std::FILE,
                  decltype([](std::FILE* file) { std::fclose(file); })>
      perf_map_;
  std::unique_ptr<vm::Runtime> runtime_;
  std::optional<double> seconds_left_;
};

}  // namespace tenon::tools

#endif  // TENON_TOOLS_ENGINE_H_
