#include "jit/passes/ssa_variable.h"

namespace tenon::jit {

NodeId SsaVariable::AtEnd(Graph& graph, BlockId block) {
  const auto found = at_end_.find(block);
  return found != at_end_.end() ? found->second : AtStart(graph, block);
}

NodeId SsaVariable::AtStart(Graph& graph, BlockId block) {
  const NodeId value = Find(graph, block);
  while (!unfilled_.empty()) {
    const auto [merge, phi] = unfilled_.back();
    unfilled_.pop_back();
    for (BlockId from : graph[merge].predecessors) {
      const auto found = at_end_.find(from);
      const NodeId input =
          found != at_end_.end() ? found->second : Find(graph, from);
      graph[phi].inputs.push_back(input);
    }
  }
  return value;
}

// The value at the start of the block, which may be a phi yet to be filled.
NodeId SsaVariable::Find(Graph& graph, BlockId block) {
  while (graph[block].predecessors.size() == 1) {
    block = graph[block].predecessors[0];
    if (auto found = at_end_.find(block); found != at_end_.end()) {
      return found->second;
    }
  }
  TENON_CHECK(!graph[block].predecessors.empty());
  NodeId& phi = phis_[block];
  if (!phi) {
    phi = graph[block].phis.emplace_back(graph.Add({Op::kPhi, rep_}));
    unfilled_.emplace_back(block, phi);
  }
  return phi;
}

}  // namespace tenon::jit
