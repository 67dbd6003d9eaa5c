// The copy that stands in for the phi is another object than those that flowed
// in. That cannot be seen if all of them are only read, and if no frame state
// has both the copy and its original.

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "jit/passes/passes.h"

namespace tenon::jit {
namespace {

// Blocks are ranked in the order of the flow graph.
struct Uses {
  size_t first_rank = SIZE_MAX;  // That of the definition.
  size_t last_rank = 0;
  size_t phis = 0;
  bool escapes = false;
};

using UseMap = absl::flat_hash_map<NodeId, Uses>;

bool MergesLikeObjects(const Graph& graph, const Node& phi) {
  const Node& first = graph[phi.inputs[0]];
  return std::ranges::all_of(phi.inputs, [&](NodeId id) {
    const Node& node = graph[id];
    return node.op == Op::kNew && node.imm == first.imm &&
           std::ranges::equal(node.inputs, first.inputs,
                              [&](NodeId a, NodeId b) {
                                return graph[a].rep == graph[b].rep;
                              });
  });
}

// Nothing may collect between a call that has thrown and its handler.
bool IsHandler(const Graph& graph, BlockId block) {
  auto tests_failure = [&](BlockId id) {
    const Node& last = graph[graph[id].nodes.back()];
    return last.op == Op::kBranch && graph[last.inputs[0]].op == Op::kFailed;
  };
  return std::ranges::any_of(graph[block].predecessors, [&](BlockId from) {
    return tests_failure(from) ||
           std::ranges::any_of(graph[from].predecessors, tests_failure);
  });
}

bool OnlyReads(Op op) {
  return op == Op::kLoad || op == Op::kHasShape || op == Op::kIsObject ||
         op == Op::kIsInstance;
}

// Fills in the entries that `uses` has.
void FindUses(Graph& graph, const FlowGraph& flow, UseMap& uses) {
  size_t rank = 0;
  Uses ignored;
  auto note = [&](NodeId id) -> Uses& {
    const auto found = uses.find(id);
    return found != uses.end() ? found->second : ignored;
  };
  for (FlowGraph::Vertex vertex : flow.order()) {
    const Block& block = graph[BlockId(vertex)];
    for (NodeId phi : block.phis) {
      note(phi).first_rank = rank;
      for (NodeId input : graph[phi].inputs) ++note(input).phis;
    }
    for (NodeId id : block.nodes) {
      note(id).first_rank = rank;
      for (NodeId input : graph[id].inputs) {
        note(input).escapes |= !OnlyReads(graph[id].op);
        note(input).last_rank = rank;
      }
      graph.ForEachStateInput(
          graph[id], [&](NodeId input) { note(input).last_rank = rank; });
    }
    ++rank;
  }
}

bool CanSplit(const Graph& graph, NodeId phi, const UseMap& uses) {
  const Uses& own = uses.at(phi);
  return !own.escapes && own.phis == 0 &&
         std::ranges::all_of(graph[phi].inputs, [&](NodeId id) {
           const Uses& input = uses.at(id);
           // One that comes round a loop is made anew in each iteration.
           return !input.escapes && input.phis == 1 &&
                  (input.last_rank < own.first_rank ||
                   input.first_rank >= own.first_rank);
         });
}

void Split(Graph& graph, Block& block, NodeId phi) {
  const Node& merge = graph[phi];
  Node object = graph[merge.inputs[0]];
  for (size_t slot = 0; slot < object.inputs.size(); ++slot) {
    Node part = {Op::kPhi, graph[object.inputs[slot]].rep};
    for (NodeId input : merge.inputs) {
      part.inputs.push_back(graph[input].inputs[slot]);
    }
    object.inputs[slot] = block.phis.emplace_back(graph.Add(std::move(part)));
  }
  graph[phi].replacement = graph.Add(std::move(object));
  block.nodes.insert(block.nodes.begin(), graph[phi].replacement);
}

}  // namespace

bool SplitObjectPhis(Graph& graph) {
  std::vector<std::pair<BlockId, NodeId>> candidates;
  UseMap uses;
  for (BlockId block : graph.blocks()) {
    for (NodeId phi : graph[block].phis) {
      if (!MergesLikeObjects(graph, graph[phi]) || IsHandler(graph, block)) {
        continue;
      }
      candidates.emplace_back(block, phi);
      uses.try_emplace(phi);
      for (NodeId input : graph[phi].inputs) uses.try_emplace(input);
    }
  }
  if (candidates.empty()) return false;
  FindUses(graph, graph.Flow(), uses);
  std::erase_if(candidates, [&](const auto& each) {
    return !CanSplit(graph, each.second, uses);
  });
  for (const auto& [block, phi] : candidates) Split(graph, graph[block], phi);
  if (!candidates.empty()) Clean(graph);
  return !candidates.empty();
}

}  // namespace tenon::jit
