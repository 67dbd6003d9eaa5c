#include <algorithm>
#include <vector>

#include "jit/passes/passes.h"

namespace tenon::jit {
namespace {

void RemoveUnreachable(Graph& graph, const FlowGraph& flow) {
  for (BlockId id : graph.blocks()) {
    if (flow.IsReachable(id.index())) continue;
    while (!graph[id].successors.empty()) {
      graph.Disconnect(id, graph[id].successors.back());
    }
  }
  for (BlockId id : graph.blocks()) {
    if (!flow.IsReachable(id.index())) graph[id] = {};
  }
}

// Replaces the phi if, apart from itself, it has just one input.
bool ReplaceIfNeedless(Graph& graph, NodeId phi) {
  NodeId only;
  for (NodeId input : graph.ResolveInputs(phi).inputs) {
    if (input == phi || input == only) continue;
    if (only) return false;
    only = input;
  }
  graph[phi].replacement = only;
  return true;
}

void RemoveNeedlessPhis(Graph& graph, const FlowGraph& flow) {
  for (size_t removed = 1; removed > 0;) {
    removed = 0;
    for (FlowGraph::Vertex vertex : flow.order()) {
      removed += std::erase_if(graph[BlockId(vertex)].phis, [&](NodeId phi) {
        return graph[phi].replacement || ReplaceIfNeedless(graph, phi);
      });
    }
  }
}

void JoinBlocks(Graph& graph, const FlowGraph& flow) {
  for (FlowGraph::Vertex vertex : flow.order()) {
    const BlockId id(vertex);
    Block& block = graph[id];
    while (block.successors.size() == 1 &&
           graph[block.successors[0]].predecessors.size() == 1) {
      const BlockId next_id = block.successors[0];
      const Block next = std::exchange(graph[next_id], {});
      block.nodes.pop_back();
      block.nodes.insert(block.nodes.end(), next.nodes.begin(),
                         next.nodes.end());
      block.successors = next.successors;
      for (BlockId after : block.successors) {
        std::ranges::replace(graph[after].predecessors, next_id, id);
      }
    }
  }
}

void RemoveUnused(Graph& graph) {
  std::vector<bool> used(graph.node_count());
  std::vector<NodeId> pending;
  auto use = [&](NodeId id) {
    if (!used[id.index()]) pending.push_back(id);
    used[id.index()] = true;
  };
  for (BlockId block : graph.blocks()) {
    for (NodeId id : graph[block].nodes) {
      if (!graph[id].Has(kRemovable) && !graph[id].replacement) use(id);
    }
  }
  while (!pending.empty()) {
    const Node& node = graph.ResolveInputs(pending.back());
    pending.pop_back();
    for (NodeId input : node.inputs) use(input);
    if (node.state) use(node.state);
  }
  auto unused = [&](NodeId id) { return !used[id.index()]; };
  for (BlockId block : graph.blocks()) {
    std::erase_if(graph[block].phis, unused);
    std::erase_if(graph[block].nodes, unused);
  }
}

}  // namespace

void Clean(Graph& graph) {
  const FlowGraph flow = graph.Flow();
  RemoveUnreachable(graph, flow);
  RemoveNeedlessPhis(graph, flow);
  JoinBlocks(graph, flow);
  RemoveUnused(graph);
}

}  // namespace tenon::jit
