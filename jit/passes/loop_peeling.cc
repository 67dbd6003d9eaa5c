#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "jit/passes/passes.h"
#include "jit/passes/ssa_variable.h"

namespace tenon::jit {
namespace {

constexpr size_t kMaxLoopNodes = 300;
constexpr size_t kMaxPeeledNodes = 1500;

class Peeler {
 public:
  Peeler(Graph& graph, absl::Span<const FlowGraph::Vertex> loop)
      : graph_(graph) {
    for (FlowGraph::Vertex vertex : loop) {
      const BlockId block = loop_.emplace_back(vertex);
      for (NodeId id : graph[block].phis) homes_[id] = block;
      for (NodeId id : graph[block].nodes) homes_[id] = block;
    }
  }

  size_t size() const { return homes_.size(); }

  // Whether the first iteration would do something that the others need not.
  bool Pays() const {
    bool pays = false;
    for (const auto& [id, block] : homes_) {
      const Node& node = graph_[id];
      if (node.MayWriteAnything()) return false;
      const bool invariant = std::ranges::none_of(
          node.inputs, [&](NodeId input) { return homes_.contains(input); });
      pays |= invariant && node.op != Op::kBox &&
              (node.Has(kRepeats) || node.Has(kMemory));
      // A phi that is boxed only because of its first value.
      pays |= node.op == Op::kPhi && block == loop_[0] &&
              graph_[node.inputs[1]].op == Op::kBox;
    }
    return pays;
  }

  void Peel() {
    CopyBlocks();
    Rewire();
    for (BlockId block : IdRange<BlockId>(block_count_)) {
      if (!block_copies_.contains(block)) RepairUses(block);
    }
  }

 private:
  NodeId Copied(NodeId id) const {
    const auto found = copies_.find(id);
    return found != copies_.end() ? found->second : id;
  }

  // A state like `state` with `map` applied to its inputs, and the same one if
  // that changes nothing.
  template <typename Map>
  NodeId MapState(NodeId state, absl::flat_hash_map<NodeId, NodeId>& done,
                  Map map) {
    std::vector<NodeId> chain;
    for (; state && !done.contains(state); state = graph_[state].state) {
      chain.push_back(state);
    }
    NodeId outer = state ? done[state] : NodeId();
    for (; !chain.empty(); chain.pop_back()) {
      const Node& original = graph_[chain.back()];
      Node copy = original;
      copy.state = outer;
      for (NodeId& input : copy.inputs) input = map(input);
      const bool same =
          copy.state == original.state && copy.inputs == original.inputs;
      outer = done[chain.back()] =
          same ? chain.back() : graph_.Add(std::move(copy));
    }
    return outer;
  }

  void CopyBlocks() {
    const Block& header = graph_[loop_[0]];
    const float share = graph_[header.predecessors[0]].frequency /
                        std::max(header.frequency, 1e-6F);
    for (NodeId phi : header.phis) copies_[phi] = graph_[phi].inputs[0];
    absl::flat_hash_map<NodeId, NodeId> states;
    auto copy = [&](NodeId id) {
      Node node = graph_[id];
      for (NodeId& input : node.inputs) input = Copied(input);
      node.state =
          MapState(node.state, states, [&](NodeId v) { return Copied(v); });
      return copies_[id] = graph_.Add(std::move(node));
    };
    for (BlockId id : loop_) {
      const Block& block = graph_[id];
      Block& to =
          graph_[block_copies_[id] = graph_.AddBlock(block.frequency * share)];
      if (&block != &header) {
        for (NodeId phi : block.phis) to.phis.push_back(copy(phi));
      }
      for (NodeId node : block.nodes) {
        if (graph_[node].op != Op::kPoll) to.nodes.push_back(copy(node));
      }
    }
  }

  void Rewire() {
    const BlockId header = loop_[0];
    const BlockId entry = graph_[header].predecessors[0];
    for (BlockId id : loop_) {
      const BlockId copy = block_copies_[id];
      for (BlockId from : graph_[id].predecessors) {
        if (id != header) {
          graph_[copy].predecessors.push_back(block_copies_[from]);
        }
      }
      for (BlockId to : graph_[id].successors) {
        if (to != header && block_copies_.contains(to)) {
          graph_[copy].successors.push_back(block_copies_[to]);
          continue;
        }
        // The copy's back edge becomes the way into the loop.
        const size_t from = graph_.PredecessorIndex(id, to);
        const size_t index = to == header ? 0 : graph_[to].predecessors.size();
        auto put = [&](auto& list, auto value) {
          list.resize(std::max(list.size(), index + 1));
          list[index] = value;
        };
        put(graph_[to].predecessors, copy);
        for (NodeId phi : graph_[to].phis) {
          put(graph_[phi].inputs, Copied(graph_[phi].inputs[from]));
        }
        graph_[copy].successors.push_back(to);
      }
    }
    std::ranges::replace(graph_[entry].successors, header,
                         block_copies_[header]);
    graph_[block_copies_[header]].predecessors.push_back(entry);
  }

  // A value of the loop now has two definitions. Null for any other value.
  SsaVariable* VariableFor(NodeId id) {
    const auto home = homes_.find(id);
    if (home == homes_.end()) return nullptr;
    auto [entry, is_new] = variables_.try_emplace(id, graph_[id].rep);
    if (is_new) {
      entry->second.Define(home->second, id);
      entry->second.Define(block_copies_[home->second], Copied(id));
    }
    return &entry->second;
  }

  void RepairUses(BlockId id) {
    Block& block = graph_[id];
    // The phis that the repair adds are right as they are.
    for (size_t n = 0; n < block.phis.size(); ++n) {
      if (block.phis[n].index() >= node_count_) continue;
      for (size_t i = 0; i < block.predecessors.size(); ++i) {
        NodeId& input = graph_[block.phis[n]].inputs[i];
        if (block.predecessors[i].index() >= block_count_) continue;
        if (SsaVariable* variable = VariableFor(input)) {
          input = variable->AtEnd(graph_, block.predecessors[i]);
        }
      }
    }
    auto repaired = [&](NodeId input) {
      SsaVariable* variable = VariableFor(input);
      return variable != nullptr ? variable->AtStart(graph_, id) : input;
    };
    absl::flat_hash_map<NodeId, NodeId> states;
    for (NodeId each : block.nodes) {
      Node& node = graph_[each];
      for (NodeId& input : node.inputs) input = repaired(input);
      node.state = MapState(node.state, states, repaired);
    }
  }

  Graph& graph_;
  const size_t node_count_ = graph_.node_count();
  const size_t block_count_ = graph_.block_count();
  std::vector<BlockId> loop_;
  absl::flat_hash_map<NodeId, BlockId> homes_;
  absl::flat_hash_map<NodeId, NodeId> copies_;
  absl::flat_hash_map<BlockId, BlockId> block_copies_;
  absl::flat_hash_map<NodeId, SsaVariable> variables_;
};

}  // namespace

bool PeelLoops(Graph& graph) {
  const FlowGraph flow = graph.Flow();
  size_t peeled = 0;
  for (FlowGraph::Vertex header : flow.order()) {
    if (!flow.IsLoopHeader(header)) continue;
    // Inner loops are disjoint, so peeling one leaves the others' blocks be.
    const std::vector<FlowGraph::Vertex> loop = flow.Loop(header);
    if (std::any_of(loop.begin() + 1, loop.end(),
                    [&](auto block) { return flow.IsLoopHeader(block); })) {
      continue;
    }
    Peeler peeler(graph, loop);
    if (peeler.size() > kMaxLoopNodes || peeled > kMaxPeeledNodes ||
        !peeler.Pays()) {
      continue;
    }
    peeler.Peel();
    peeled += peeler.size();
  }
  if (peeled > 0) Clean(graph);
  return peeled > 0;
}

}  // namespace tenon::jit
