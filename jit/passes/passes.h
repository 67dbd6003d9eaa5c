// The optimizer's passes, each in a file of its own. Every pass takes a clean
// graph and leaves one.

#ifndef TENON_JIT_PASSES_PASSES_H_
#define TENON_JIT_PASSES_PASSES_H_

#include "jit/graph.h"

namespace tenon::jit {

// Runs all of the passes up to PrepareForMachine. If `verify`, it checks the
// graph after each.
void Optimize(Graph& graph, bool verify);

// Makes a graph clean: applies replacements, drops unreachable blocks, needless
// phis and unused nodes, and joins blocks that follow each other.
void Clean(Graph& graph);

// Simplifies, and removes computations and checks that repeat a dominating one.
void NumberValues(Graph& graph);

// Removes loads and tests of shapes whose answers are known.
void EliminateLoads(Graph& graph);

// Copies the first iteration out of small inner loops, so that the two passes
// above can remove what is invariant. Returns whether it changed anything.
bool PeelLoops(Graph& graph);

// Removes the checks that the counter of a loop is below the limit that the
// loop itself tests.
void RemoveRangeChecks(Graph& graph);

// Keeps the slots of objects that do not escape in SSA values, and leaves the
// objects to be made on deoptimization. Returns whether it changed anything.
bool ReplaceAllocations(Graph& graph);

// Turns a phi of objects that are only read into one object of phis, which the
// pass above can then remove. Returns whether it changed anything.
bool SplitObjectPhis(Graph& graph);

// Moves an allocation down to the stores that fill it, and takes them in.
void FoldInitializers(Graph& graph);

// Keeps numbers and bools unboxed through phis.
void UnboxPhis(Graph& graph);

// The last pass. It boxes each value just where it is used, lets guards and
// branches take in their conditions, marks the stores that need a barrier, and
// leaves no edge from a branch to a merge.
void PrepareForMachine(Graph& graph);

// Aborts unless the graph is well formed.
void VerifyGraph(Graph& graph);

}  // namespace tenon::jit

#endif  // TENON_JIT_PASSES_PASSES_H_
