#include <algorithm>
#include <vector>

#include "jit/passes/passes.h"

namespace tenon::jit {
namespace {

bool IsConstantIn(const Node& node, int32_t least, int32_t most) {
  const auto value = ir::FromSlot<int32_t>(node.imm);
  return node.op == Op::kConst && value >= least && value <= most;
}

// Whether a loop that goes on only while `index` is below something counts it
// up from zero or more. It then cannot wrap.
bool CountsUp(const Graph& graph, const Block& header, NodeId index) {
  if (std::ranges::count(header.phis, index) == 0) return false;
  const Node& next = graph[graph[index].inputs[1]];
  return IsConstantIn(graph[graph[index].inputs[0]], 0, INT32_MAX) &&
         next.op == Op::kI32Add && next.inputs[0] == index &&
         IsConstantIn(graph[next.inputs[1]], 0, 1);
}

}  // namespace

void RemoveRangeChecks(Graph& graph) {
  const FlowGraph flow = graph.Flow();
  bool changed = false;
  for (FlowGraph::Vertex vertex : flow.order()) {
    const Block& header = graph[BlockId(vertex)];
    if (!flow.IsLoopHeader(vertex) || header.successors.size() != 2) continue;
    const Node& test = graph[graph[header.nodes.back()].inputs[0]];
    if (test.op != Op::kI32Lt || !CountsUp(graph, header, test.inputs[0])) {
      continue;
    }
    const std::vector<FlowGraph::Vertex> loop = flow.Loop(vertex);
    if (std::ranges::count(loop, header.successors[1].index()) > 0) continue;
    for (FlowGraph::Vertex inner : absl::MakeConstSpan(loop).subspan(1)) {
      for (NodeId id : graph[BlockId(inner)].nodes) {
        Node& node = graph[id];
        if (node.op != Op::kI32ULt || node.inputs != test.inputs) continue;
        node.replacement = graph.Bool(true);
        changed = true;
      }
    }
  }
  if (!changed) return;
  Clean(graph);
  NumberValues(graph);
}

}  // namespace tenon::jit
