// A variable that several blocks define, turned into SSA on demand. It adds a
// phi at each merge that it passes; Clean removes those that prove needless.

#ifndef TENON_JIT_PASSES_SSA_VARIABLE_H_
#define TENON_JIT_PASSES_SSA_VARIABLE_H_

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "jit/graph.h"

namespace tenon::jit {

class SsaVariable {
 public:
  explicit SsaVariable(Rep rep) : rep_(rep) {}

  // All definitions come before any question. A block's last one counts.
  void Define(BlockId block, NodeId value) { at_end_[block] = value; }

  // Every path from the entry to the place asked about must pass a definition.
  NodeId AtStart(Graph& graph, BlockId block);
  NodeId AtEnd(Graph& graph, BlockId block);

 private:
  NodeId Find(Graph& graph, BlockId block);

  Rep rep_;
  absl::flat_hash_map<BlockId, NodeId> at_end_;
  absl::flat_hash_map<BlockId, NodeId> phis_;
  std::vector<std::pair<BlockId, NodeId>> unfilled_;
};

}  // namespace tenon::jit

#endif  // TENON_JIT_PASSES_SSA_VARIABLE_H_
