// Appends nodes to a graph, simplifying them on the way, and makes the blocks
// and phis for branches and merges.
//
// Code after an exit, or on the side of a branch that is known not to be taken,
// cannot be reached. There the assembler is dead: it emits nothing and hands
// back placeholders, so its callers need not check.

#ifndef TENON_JIT_BUILD_ASSEMBLER_H_
#define TENON_JIT_BUILD_ASSEMBLER_H_

#include <vector>

#include "absl/types/span.h"
#include "jit/graph.h"
#include "jit/known_memory.h"

namespace tenon::jit {

class Assembler {
 public:
  // A place to go on from.
  struct Path {
    BlockId block;  // None if it is dead.
    KnownMemory memory;
  };

  // A place where paths meet, each with a list of values. A value may be none
  // if it is none in every list.
  struct Label {
    std::vector<std::pair<Path, std::vector<NodeId>>> edges;
  };

  explicit Assembler(Graph& graph) : graph_(graph), path_{graph.AddBlock(1)} {}

  bool is_dead() const { return !path_.block; }
  const KnownMemory& memory() const { return path_.memory; }
  float frequency() const {
    return is_dead() ? 0 : graph_[path_.block].frequency;
  }
  void set_frequency(float frequency) {
    if (!is_dead()) graph_[path_.block].frequency = frequency;
  }

  NodeId Emit(Node node);
  NodeId Emit(Op op, Rep rep, absl::Span<const NodeId> inputs) {
    return Emit({op, rep, {inputs.begin(), inputs.end()}});
  }

  // Stands for a value in dead code, or for that of a void call.
  NodeId Placeholder(Rep rep);

  // Goes on where `condition` holds, and returns the other side.
  Path Split(NodeId condition, float probability);
  void Resume(Path path) { path_ = std::move(path); }

  void Goto(Label& label, std::vector<NodeId> values = {});
  // Goes on at the label, and returns its values.
  std::vector<NodeId> Bind(Label& label);

  // Starts a loop, with a phi in place of each value for which `varies` is set.
  BlockId BeginLoop(std::vector<NodeId>& values,
                    const std::vector<bool>& varies);
  // Goes back to the header. `values` are for its phis, in order.
  void EndLoop(BlockId header, absl::Span<const NodeId> values);

 private:
  void JumpTo(BlockId from, BlockId to);

  Graph& graph_;
  Path path_;
};

}  // namespace tenon::jit

#endif  // TENON_JIT_BUILD_ASSEMBLER_H_
