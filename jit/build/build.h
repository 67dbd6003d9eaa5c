// From IR and feedback to an SSA graph, specializing and inlining on the way.

#ifndef TENON_JIT_BUILD_BUILD_H_
#define TENON_JIT_BUILD_BUILD_H_

#include "jit/code.h"

#include <functional>
#include "jit/graph.h"

namespace tenon::jit {

struct BuildOptions {
  // Leave out what has never run, and deoptimize if it does.
  bool prune = true;
  // The runtime functions that the graph may call.
  RuntimeFunction generic = nullptr;  // Is given a GenericCall.
  // If set, it is told of each call, and why that is not inlined, if it is not.
  std::function<void(const vm::Site&, const vm::Function&, absl::string_view)>
      note_inlining;
  // For a loop: the frame that is about to enter it.
  vm::Frame* frame = nullptr;
};

// Builds the graph for `code.function`, or for its loop `code.loop`, and notes
// in `code` what it assumes. The nursery must be empty. Never collects. Returns
// false for a function that is too large, or whose loops are irreducible.
//
// The code of a loop covers that loop alone, and exits where it leaves.
bool BuildGraph(Code& code, const BuildOptions& options, Graph& graph);

}  // namespace tenon::jit

#endif  // TENON_JIT_BUILD_BUILD_H_
