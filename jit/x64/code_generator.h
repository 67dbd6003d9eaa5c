// From an optimized graph to x86-64 machine code.

#ifndef TENON_JIT_X64_CODE_GENERATOR_H_
#define TENON_JIT_X64_CODE_GENERATOR_H_

#include <cstdint>
#include <string>

#include "jit/code.h"
#include "jit/graph.h"
#include "jit/x64/stubs.h"

namespace tenon::jit::x64 {

struct GenerateOptions {
  // Use only SSE2, as for a processor without AVX and BMI2.
  bool baseline = false;
  bool starve_registers = false;
  // If set, each check counts it down, and fails when it reaches zero.
  int32_t* exit_countdown = nullptr;
  // If set, the assembly text is appended to it.
  std::string* listing = nullptr;
};

// Sets the code's entry, frame size, safepoints and objects. Returns false if
// its frame would be too large.
bool GenerateCode(const Graph& graph, const Stubs& stubs,
                  const GenerateOptions& options, asmjit::JitRuntime& memory,
                  Code& code);

}  // namespace tenon::jit::x64

#endif  // TENON_JIT_X64_CODE_GENERATOR_H_
