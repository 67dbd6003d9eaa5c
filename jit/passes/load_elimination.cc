// Carries a KnownMemory through the graph. At a loop's header it forgets what
// the loop may change, so one walk is enough.

#include "jit/known_memory.h"
#include "jit/passes/passes.h"

namespace tenon::jit {
namespace {

KnownMemory AfterEdge(const Graph& graph, KnownMemory memory, BlockId from,
                      BlockId to) {
  const Block& block = graph[from];
  if (block.successors.size() == 2 && block.successors[0] == to) {
    memory.Assume(graph, graph[block.nodes.back()].inputs[0]);
  }
  return memory;
}

}  // namespace

void EliminateLoads(Graph& graph) {
  const FlowGraph flow = graph.Flow();
  IdVector<BlockId, KnownMemory> at_end(graph.block_count());
  for (FlowGraph::Vertex vertex : flow.order()) {
    const BlockId block(vertex);
    KnownMemory& memory = at_end[block];
    bool first = true;
    for (BlockId from : graph[block].predecessors) {
      if (flow.IsBackEdge(from.index(), vertex)) continue;
      KnownMemory incoming = AfterEdge(graph, at_end[from], from, block);
      if (std::exchange(first, false)) {
        memory = std::move(incoming);
      } else {
        memory.Intersect(incoming);
      }
    }
    if (flow.IsLoopHeader(vertex)) {
      for (FlowGraph::Vertex inner : flow.Loop(vertex)) {
        for (NodeId id : graph[BlockId(inner)].nodes) {
          memory.Forget(graph, graph[id]);
        }
      }
    }
    for (NodeId id : graph[block].nodes) {
      Node& node = graph.ResolveInputs(id);
      node.replacement = memory.Find(graph, node);
      if (!node.replacement) memory.Apply(graph, id);
    }
  }
  Clean(graph);
}

}  // namespace tenon::jit
