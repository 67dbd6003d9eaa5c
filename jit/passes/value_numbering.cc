// Walks the dominator tree with a table of the values that are available, and
// of the conditions that guards and branches have settled.

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "base/walk.h"
#include "jit/passes/passes.h"
#include "jit/simplifier.h"

namespace tenon::jit {
namespace {

// Compares nodes by what they compute.
struct Computation {
  bool operator==(const Computation& other) const {
    return Key() == other.Key() && node->inputs == other.node->inputs;
  }
  template <typename H>
  friend H AbslHashValue(H state, const Computation& each) {
    return H::combine(std::move(state), each.node->op, each.node->imm,
                      each.node->inputs);
  }
  std::tuple<Op, Rep, uint64_t, uint32_t, void*> Key() const {
    return {node->op, node->rep, node->imm, node->aux, node->data};
  }

  const Node* node;
  NodeId id;
};

struct DominatorTree {
  absl::Span<const BlockId> children(BlockId id) const { return below[id]; }

  IdVector<BlockId, absl::InlinedVector<BlockId, 2>> below;
};

class ValueNumbering {
 public:
  explicit ValueNumbering(Graph& graph) : graph_(graph) {}

  void Run() {
    const FlowGraph flow = graph_.Flow();
    const std::vector<FlowGraph::Vertex> dominators = flow.Dominators();
    DominatorTree tree;
    tree.below.resize(graph_.block_count());
    for (FlowGraph::Vertex vertex : flow.order().subspan(1)) {
      tree.below[BlockId(dominators[vertex])].emplace_back(vertex);
    }
    Walk(
        tree, BlockId(0), [&](BlockId id) { Enter(id); },
        [&](BlockId) { Leave(); });
  }

 private:
  void Enter(BlockId id) {
    marks_.push_back(added_.size());
    Block& block = graph_[id];
    if (block.predecessors.size() == 1) {
      const Block& before = graph_[block.predecessors[0]];
      if (before.successors.size() == 2) {
        Settle(graph_[before.nodes.back()].inputs[0],
               before.successors[0] == id);
      }
    }
    for (NodeId phi : block.phis) NarrowKinds(graph_.ResolveInputs(phi));
    for (size_t i = 0; i < block.nodes.size(); ++i) {
      Node& node = Visit(block.nodes[i]);
      if (node.op == Op::kBranch) return VisitBranch(id, node);
      if (node.replacement || !AlwaysExits(graph_, node)) continue;
      node = {.op = Op::kExit,
              .speculative = node.speculative,
              .state = node.state};
      block.nodes.resize(i + 1);
      while (!block.successors.empty()) {
        graph_.Disconnect(id, block.successors[0]);
      }
    }
  }

  void Leave() {
    for (; added_.size() > marks_.back(); added_.pop_back()) {
      const auto [id, is_condition] = added_.back();
      is_condition ? settled_.erase(id) : available_.erase({&graph_[id], id});
    }
    marks_.pop_back();
  }

  void NarrowKinds(Node& phi) {
    uint8_t kinds = 0;
    for (NodeId input : phi.inputs) kinds |= graph_[input].kinds;
    phi.kinds &= kinds;
  }

  void Settle(NodeId condition, bool value) {
    if (!graph_.IsConst(condition) &&
        settled_.emplace(condition, value).second) {
      added_.emplace_back(condition, true);
    }
  }

  Node& Visit(NodeId id) {
    Node& node = graph_.ResolveInputs(id);
    for (NodeId& input : node.inputs) {
      if (graph_[input].rep != Rep::kBool) continue;
      const auto found = settled_.find(input);
      if (found != settled_.end()) input = graph_.Bool(found->second);
    }
    node.replacement = Simplify(graph_, node);
    if (node.replacement) return node;
    if (node.op == Op::kGuard) {
      Settle(node.inputs[0], node.flag);
    } else if (node.Repeats()) {
      const auto [found, is_new] = available_.insert({&node, id});
      if (is_new) added_.emplace_back(id, false);
      if (!is_new) node.replacement = found->id;
    }
    return node;
  }

  void VisitBranch(BlockId id, Node& branch) {
    auto& successors = graph_[id].successors;
    while (graph_[branch.inputs[0]].op == Op::kBoolNot) {
      branch.inputs[0] = graph_.Resolve(graph_[branch.inputs[0]].inputs[0]);
      std::swap(successors[0], successors[1]);
    }
    if (!graph_.IsConst(branch.inputs[0])) return;
    graph_.Disconnect(id, successors[graph_[branch.inputs[0]].imm]);
    branch = {Op::kJump};
  }

  Graph& graph_;
  absl::flat_hash_set<Computation> available_;
  absl::flat_hash_map<NodeId, bool> settled_;
  // What the open blocks have put in those two, and where each one's part
  // starts.
  std::vector<std::pair<NodeId, bool>> added_;
  std::vector<size_t> marks_;
};

}  // namespace

void NumberValues(Graph& graph) {
  ValueNumbering(graph).Run();
  Clean(graph);
}

}  // namespace tenon::jit
