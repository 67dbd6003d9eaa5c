#include <algorithm>
#include <vector>

#include "jit/passes/passes.h"

namespace tenon::jit {
namespace {

class GraphVerifier {
 public:
  explicit GraphVerifier(Graph& graph)
      : graph_(graph),
        flow_(graph.Flow()),
        dominators_(flow_.Dominators()),
        homes_(graph.node_count()) {}

  void Run() {
    for (FlowGraph::Vertex vertex : flow_.order()) CheckBlock(BlockId(vertex));
    for (FlowGraph::Vertex vertex : flow_.order()) CheckPhis(BlockId(vertex));
  }

 private:
  void CheckBlock(BlockId id) {
    const Block& block = graph_[id];
    TENON_CHECK(block.predecessors.size() ==
                flow_.predecessors(id.index()).size());
    if (flow_.IsLoopHeader(id.index())) {
      TENON_CHECK(block.predecessors.size() == 2 &&
                  flow_.IsBackEdge(block.predecessors[1].index(), id.index()));
    }
    for (NodeId phi : block.phis) homes_[phi] = id;
    for (NodeId each : block.nodes) {
      const Node& node = graph_[each];
      TENON_CHECK(!node.Has(kFloats) && !homes_[each]);
      TENON_CHECK(node.Has(kEnds) == (each == block.nodes.back()));
      for (NodeId input : node.inputs) CheckUse(input, id);
      graph_.ForEachStateInput(node, [&](NodeId input) {
        const Node& value = graph_[input];
        if (value.op == Op::kVirtual) return;
        CheckUse(value.op == Op::kBox ? value.inputs[0] : input, id);
      });
      if (IsScalar(node.op)) CheckScalar(node);
      homes_[each] = id;
    }
    const Op last = graph_[block.nodes.back()].op;
    TENON_CHECK(block.successors.size() == (last == Op::kBranch ? 2
                                            : last == Op::kJump ? 1
                                                                : 0));
  }

  void CheckScalar(const Node& node) {
    const ir::RowTypes& types = Info(ToIr(node.op)).types;
    TENON_CHECK(node.inputs.size() == types.count);
    for (size_t i = 0; i < types.count; ++i) {
      TENON_CHECK(types.operands[i] ==
                  ir::Type{KindOf(graph_[node.inputs[i]].rep)});
    }
  }

  void CheckPhis(BlockId id) {
    const Block& block = graph_[id];
    for (NodeId each : block.phis) {
      const Node& phi = graph_[each];
      TENON_CHECK(phi.inputs.size() == block.predecessors.size());
      for (size_t i = 0; i < phi.inputs.size(); ++i) {
        TENON_CHECK(graph_[phi.inputs[i]].rep == phi.rep);
        CheckUse(phi.inputs[i], block.predecessors[i]);
      }
    }
  }

  // The value must have been defined already, in a block that dominates.
  void CheckUse(NodeId value, BlockId block) {
    TENON_CHECK(!graph_[value].replacement && graph_[value].rep != Rep::kNone);
    if (graph_.IsConst(value)) return;
    TENON_CHECK(homes_[value]);
    for (auto at = block.index(); at != homes_[value].index();
         at = dominators_[at]) {
      TENON_CHECK(at != 0);
    }
  }

  Graph& graph_;
  const FlowGraph flow_;
  const std::vector<FlowGraph::Vertex> dominators_;
  IdVector<NodeId, BlockId> homes_;
};

}  // namespace

void VerifyGraph(Graph& graph) { GraphVerifier(graph).Run(); }

}  // namespace tenon::jit
