// A runtime with the optimizing tier.
//
//   std::unique_ptr<vm::Runtime> runtime = jit::NewRuntime({}, {.console =
//   &console});
//
// The tier costs nothing until code gets hot.

#ifndef TENON_JIT_JIT_H_
#define TENON_JIT_JIT_H_

#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/strings/string_view.h"
#include "jit/observers.h"
#include "vm/runtime.h"

namespace tenon::jit {

// How to run. No choice here may change a program's results.
struct Mode {
  enum Engine : uint8_t {
    kTiered,
    kInterpreter,
    kCompiler,  // Each function at its first call, without a profile.
  };

  Engine engine = kTiered;
  bool stress_collector = false;
  // Compiles after two calls or iterations, makes checks fail at random, has
  // few registers in half of the compilations, and verifies each graph.
  bool stress_compiler = false;
  // Uses only what every x86-64 processor has.
  bool baseline = false;
  Observers observers;
};

struct Statistics {
  size_t functions = 0;      // Compiled whole.
  size_t loops = 0;          // Compiled for entry while running.
  size_t exits = 0;          // Frames handed to the interpreter.
  size_t invalidations = 0;  // Pieces of code discarded.
};

std::unique_ptr<vm::Runtime> NewRuntime(const Mode& mode,
                                        vm::RuntimeOptions options);

// For a runtime from NewRuntime.
Statistics StatisticsOf(const vm::Runtime& runtime);

}  // namespace tenon::jit

#endif  // TENON_JIT_JIT_H_
