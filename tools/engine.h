// A runtime that is set up as the command line says.

#ifndef TENON_TOOLS_ENGINE_H_
#define TENON_TOOLS_ENGINE_H_

#include <memory>

#include "tools/command.h"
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
inline constexpr Option kShowOption = {
    "show", "ssa,asm", "Write the optimizer's graphs, or its machine code."};

class Engine {
 public:
  // What --show asks for goes to `listings`.
  static absl::StatusOr<std::unique_ptr<Engine>> Create(
      const Arguments& arguments, std::FILE* listings);

  vm::Runtime& runtime() { return *runtime_; }

  // Runs the module's entry within what is left of --timeout. If `stoppable`,
  // Ctrl-C stops the guest and not the process. An error gets its source line
  // if its file is among `sources`.
  vm::Outcome Run(vm::Module& module, absl::Span<const SourceFile> sources,
                  bool stoppable = false);

 private:
  vm::StandardConsole console_;
  std::unique_ptr<vm::Runtime> runtime_;
  std::optional<double> seconds_left_;
};

}  // namespace tenon::tools

#endif  // TENON_TOOLS_ENGINE_H_
