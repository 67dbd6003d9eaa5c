#include "jit/passes/passes.h"

namespace tenon::jit {
namespace {

// Each round frees the objects that only those of the round before held.
constexpr int kMaxEscapeRounds = 8;

}  // namespace

void Optimize(Graph& graph, bool verify) {
  auto checked = [&](bool changed = true) {
    if (verify) VerifyGraph(graph);
    return changed;
  };
  auto run = [&](auto... passes) { ((passes(graph), checked()), ...); };

  run(Clean, UnboxPhis, NumberValues, EliminateLoads, FoldInitializers);
  for (int i = 0; i < kMaxEscapeRounds; ++i) {
    if (!checked(ReplaceAllocations(graph)) &&
        !checked(SplitObjectPhis(graph))) {
      break;
    }
    run(NumberValues);
  }
  run(UnboxPhis, NumberValues);
  if (checked(PeelLoops(graph))) {
    run(NumberValues, EliminateLoads, UnboxPhis, NumberValues);
  }
  run(RemoveRangeChecks, PrepareForMachine);
}

}  // namespace tenon::jit
