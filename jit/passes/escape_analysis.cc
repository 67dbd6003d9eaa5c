// An object escapes if anything uses it other than a frame state or an access
// of its own slots. Its shape may change only in the block that allocates it,
// so that no merge has to reconcile two shapes.

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "jit/passes/passes.h"
#include "jit/passes/ssa_variable.h"

namespace tenon::jit {
namespace {

class EscapeAnalysis {
 public:
  explicit EscapeAnalysis(Graph& graph) : graph_(graph), flow_(graph.Flow()) {}

  bool Run() {
    FindCandidates();
    if (objects_.empty()) return false;
    // A test of a shape may guard an access that would be wrong for the object,
    // so those go first, and the rest waits for the next round.
    if (!FoldShapeTests()) {
      DefineSlots();
      if (objects_.empty()) return false;
      for (FlowGraph::Vertex block : flow_.order()) Replace(BlockId(block));
      for (const auto& [id, object] : objects_) {
        graph_[id] = {Op::kVirtual, Rep::kTagged};
      }
    }
    Clean(graph_);
    return true;
  }

 private:
  struct Object {
    BlockId home;
    vm::ShapeId shape;  // At the place that a walk has come to.
    std::vector<Rep> reps;
    std::vector<SsaVariable> slots;
    bool changes_elsewhere = false;
  };

  static bool AccessesSlots(Op op) {
    return op == Op::kLoad || op == Op::kStore || op == Op::kStoreShape ||
           op == Op::kHasShape;
  }

  // The candidate that a node allocates or accesses, if any.
  Object* Subject(NodeId id) {
    const Node& node = graph_[id];
    if (node.op != Op::kNew && !AccessesSlots(node.op)) return nullptr;
    const auto found = objects_.find(node.op == Op::kNew ? id : node.inputs[0]);
    return found != objects_.end() ? &found->second : nullptr;
  }

  template <typename Visitor>
  void ForEachNode(Visitor visit) {
    for (FlowGraph::Vertex vertex : flow_.order()) {
      for (NodeId id : graph_[BlockId(vertex)].nodes) {
        visit(BlockId(vertex), id);
      }
    }
  }

  void FindCandidates() {
    ForEachNode([&](BlockId block, NodeId id) {
      const Node& node = graph_[id];
      if (node.op == Op::kNew) objects_[id] = {block};
      for (size_t i = AccessesSlots(node.op) ? 1 : 0; i < node.inputs.size();
           ++i) {
        if (graph_[node.inputs[i]].op == Op::kNew) {
          objects_.erase(node.inputs[i]);
        }
      }
      if (node.op != Op::kStoreShape) return;
      const Object* object = Subject(id);
      if (object != nullptr && object->home != block) {
        objects_.erase(node.inputs[0]);
      }
    });
    for (BlockId block : graph_.blocks()) {
      for (NodeId phi : graph_[block].phis) {
        for (NodeId input : graph_[phi].inputs) objects_.erase(input);
      }
    }
  }

  static void TrackShape(const Node& node, Object& object) {
    if (node.op == Op::kNew || node.op == Op::kStoreShape) {
      object.shape = node.imm;
    }
  }

  bool FoldShapeTests() {
    bool folded = false;
    ForEachNode([&](BlockId, NodeId id) {
      Object* object = Subject(id);
      if (object == nullptr) return;
      Node& node = graph_[id];
      TrackShape(node, *object);
      if (node.op != Op::kHasShape) return;
      node.replacement =
          graph_.Bool(object->shape >= node.imm && object->shape <= node.aux);
      folded = true;
    });
    return folded;
  }

  void DefineSlots() {
    ForEachNode([&](BlockId block, NodeId id) {
      Object* object = Subject(id);
      const Node& node = graph_[id];
      if (object == nullptr || node.op == Op::kStoreShape) return;
      auto define = [&](size_t slot, NodeId value) {
        if (slot == object->slots.size()) {
          object->slots.emplace_back(
              object->reps.emplace_back(graph_[value].rep));
        }
        object->slots[slot].Define(block, value);
        object->changes_elsewhere |= block != object->home;
      };
      if (node.op == Op::kNew) {
        for (size_t i = 0; i < node.inputs.size(); ++i) {
          define(i, node.inputs[i]);
        }
        return;
      }
      const bool stores = node.op == Op::kStore;
      const Rep rep = stores ? graph_[node.inputs[1]].rep : node.rep;
      const bool fits = node.imm < object->reps.size()
                            ? object->reps[node.imm] == rep
                            : stores && node.imm == object->reps.size() &&
                                  block == object->home;
      if (!fits) {
        objects_.erase(node.inputs[0]);
      } else if (stores) {
        define(node.imm, node.inputs[1]);
      }
    });
  }

  // What the block has made of the slots of an object so far.
  std::vector<NodeId>& SlotsOf(NodeId id, BlockId block) {
    auto [entry, is_new] = current_.try_emplace(id);
    Object& object = objects_.at(id);
    if (is_new && block != object.home) {
      for (SsaVariable& slot : object.slots) {
        entry->second.push_back(object.changes_elsewhere
                                    ? slot.AtStart(graph_, block)
                                    : slot.AtEnd(graph_, object.home));
      }
    }
    return entry->second;
  }

  void Replace(BlockId block) {
    current_.clear();
    graph_.Filter(block, [&](NodeId id) {
      Node& node = graph_[id];
      if (node.state) Describe(node, block);
      Object* object = Subject(id);
      if (object == nullptr) return true;
      TrackShape(node, *object);
      std::vector<NodeId>& slots =
          SlotsOf(node.op == Op::kNew ? id : node.inputs[0], block);
      if (node.op == Op::kNew) {
        slots.assign(node.inputs.begin(), node.inputs.end());
      } else if (node.op == Op::kLoad) {
        node.replacement = slots[node.imm];
      } else if (node.op == Op::kStore) {
        slots.resize(std::max<size_t>(slots.size(), node.imm + 1));
        slots[node.imm] = node.inputs[1];
      }
      return false;
    });
  }

  // Adds to the node's state the contents of each object that it mentions.
  void Describe(Node& node, BlockId block) {
    absl::InlinedVector<NodeId, 8> mentioned;
    graph_.ForEachStateInput(node, [&](NodeId input) {
      if (graph_[input].op == Op::kNew && objects_.contains(input) &&
          std::ranges::count(mentioned, input) == 0) {
        mentioned.push_back(input);
      }
    });
    for (NodeId id : mentioned) {
      const std::vector<NodeId>& slots = SlotsOf(id, block);
      Node state = {.op = Op::kObjectState,
                    .inputs = {id},
                    .imm = objects_.at(id).shape,
                    .state = node.state};
      state.inputs.insert(state.inputs.end(), slots.begin(), slots.end());
      node.state = graph_.Add(std::move(state));
    }
  }

  Graph& graph_;
  const FlowGraph flow_;
  absl::flat_hash_map<NodeId, Object> objects_;
  absl::flat_hash_map<NodeId, std::vector<NodeId>> current_;
};

}  // namespace

bool ReplaceAllocations(Graph& graph) { return EscapeAnalysis(graph).Run(); }

}  // namespace tenon::jit
