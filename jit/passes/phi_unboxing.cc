// Assumes that every tagged phi can be unboxed, and widens that assumption
// until it fits the inputs of each.

#include <vector>

#include "jit/passes/passes.h"
#include "vm/conversions.h"

namespace tenon::jit {
namespace {

// kNone is the bottom, and kTagged the top. An i32 widens to an f64.
Rep Join(Rep a, Rep b) {
  if (a == Rep::kNone || a == b) return b;
  if (b == Rep::kNone) return a;
  auto is_number = [](Rep rep) { return rep == Rep::kI32 || rep == Rep::kF64; };
  return is_number(a) && is_number(b) ? Rep::kF64 : Rep::kTagged;
}

class PhiUnboxing {
 public:
  explicit PhiUnboxing(Graph& graph)
      : graph_(graph),
        reps_(graph.node_count()),
        unboxed_(graph.node_count()) {}

  bool Run() {
    for (BlockId block : graph_.blocks()) {
      for (NodeId phi : graph_[block].phis) {
        if (graph_[phi].rep == Rep::kTagged) phis_.emplace_back(block, phi);
      }
    }
    Infer();
    std::erase_if(
        phis_, [&](auto each) { return reps_[each.second] == Rep::kTagged; });
    for (const auto& [block, phi] : phis_) {
      unboxed_[phi] = graph_.Add({Op::kPhi, reps_[phi]});
    }
    for (const auto& [block, phi] : phis_) Rewrite(block, phi);
    return !phis_.empty();
  }

 private:
  // How the value is held before it is boxed.
  Rep Inner(NodeId id) const {
    const Node& node = graph_[id];
    if (node.op == Op::kPhi) return reps_[id];
    if (node.op == Op::kBox) return graph_[node.inputs[0]].rep;
    if (node.op != Op::kConst) return Rep::kTagged;
    const vm::Value value(node.imm);
    if (value.IsNumber()) return value.IsInt() ? Rep::kI32 : Rep::kF64;
    return value.IsBool() ? Rep::kBool : Rep::kTagged;
  }

  void Infer() {
    for (bool changed = true; changed;) {
      changed = false;
      for (const auto& [block, phi] : phis_) {
        Rep rep = reps_[phi];
        for (NodeId input : graph_[phi].inputs) rep = Join(rep, Inner(input));
        changed |= std::exchange(reps_[phi], rep) != rep;
      }
    }
  }

  NodeId Unboxed(NodeId id, Rep rep, BlockId from) {
    const Node& node = graph_[id];
    if (node.op == Op::kConst) {
      return graph_.Const(
          rep, *TryCast(graph_.runtime, vm::Value(node.imm), {KindOf(rep)}));
    }
    const NodeId inner = node.op == Op::kPhi ? unboxed_[id] : node.inputs[0];
    if (graph_[inner].rep == rep) return inner;
    std::vector<NodeId>& nodes = graph_[from].nodes;
    return *nodes.insert(nodes.end() - 1,
                         graph_.Add({Op::kF64FromI32, rep, {inner}}));
  }

  void Rewrite(BlockId id, NodeId phi) {
    Block& block = graph_[id];
    const Rep rep = reps_[phi];
    for (size_t i = 0; i < block.predecessors.size(); ++i) {
      const NodeId input =
          Unboxed(graph_[phi].inputs[i], rep, block.predecessors[i]);
      graph_[unboxed_[phi]].inputs.push_back(input);
    }
    block.phis.push_back(unboxed_[phi]);
    graph_[phi].replacement = graph_.Add(
        {.op = Op::kBox,
         .rep = Rep::kTagged,
         .inputs = {unboxed_[phi]},
         .kinds = rep == Rep::kBool ? Kinds::kBool : Kinds::kNumber});
    block.nodes.insert(block.nodes.begin(), graph_[phi].replacement);
  }

  Graph& graph_;
  std::vector<std::pair<BlockId, NodeId>> phis_;
  IdVector<NodeId, Rep> reps_;
  IdVector<NodeId, NodeId> unboxed_;
};

}  // namespace

void UnboxPhis(Graph& graph) {
  if (PhiUnboxing(graph).Run()) Clean(graph);
}

}  // namespace tenon::jit
