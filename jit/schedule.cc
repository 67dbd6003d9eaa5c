#include "jit/schedule.h"

#include <algorithm>
#include <ranges>

namespace tenon::jit {
namespace {

// A call counts for a loop if it runs in at least this share of the iterations.
constexpr float kUsual = 0.2F;

}  // namespace

Schedule::Schedule(const Graph& graph)
    : graph_(graph),
      blocks_(graph.block_count()),
      numbers_(graph.node_count(), kNoValue) {
  const FlowGraph flow = graph.Flow();
  FindLoops(flow);
  Order(flow);
  Number();
  ComputeLiveness();
}

void Schedule::FindLoops(const FlowGraph& flow) {
  for (FlowGraph::Vertex vertex : flow.order()) {
    if (!flow.IsLoopHeader(vertex)) continue;
    const BlockId header(vertex);
    for (FlowGraph::Vertex inner : loops_.emplace_back(flow.Loop(vertex))) {
      const BlockId id(inner);
      blocks_[id].loop = header;
      ++blocks_[id].depth;
      blocks_[header].loop_calls |=
          graph_[id].frequency >= kUsual * graph_[header].frequency &&
          std::ranges::any_of(graph_[id].nodes, [&](NodeId node) {
            return graph_[node].Has(kClobbers);
          });
    }
  }
}

// Of the blocks that are ready, the one in the deepest loop goes next, and of
// those the latest to become ready, which is the likelier side of a branch.
void Schedule::Order(const FlowGraph& flow) {
  IdVector<BlockId, size_t> arrived(graph_.block_count(), 0);
  std::vector<BlockId> ready = {BlockId(0)};
  while (!ready.empty()) {
    const auto best =
        std::ranges::max_element(std::views::reverse(ready), {},
                                 [&](BlockId id) { return blocks_[id].depth; });
    const BlockId id = order_.emplace_back(*best);
    ready.erase(std::prev(best.base()));
    auto successors = graph_[id].successors;
    if (successors.size() == 2 &&
        graph_[successors[0]].frequency >= graph_[successors[1]].frequency) {
      std::swap(successors[0], successors[1]);
    }
    for (BlockId to : successors) {
      const size_t wanted =
          flow.IsLoopHeader(to.index()) ? 1 : graph_[to].predecessors.size();
      if (++arrived[to] == wanted) ready.push_back(to);
    }
  }
}

void Schedule::Number() {
  uint32_t position = 0;
  for (BlockId id : order_) {
    const Block& block = graph_[id];
    blocks_[id].first = position;
    blocks_[id].last = position + block.nodes.size();
    position = blocks_[id].last + 1;
    for (const auto* list : {&block.phis, &block.nodes}) {
      for (NodeId node : *list) {
        if (graph_[node].rep == Rep::kNone) continue;
        numbers_[node] = values_.size();
        values_.push_back(node);
      }
    }
  }
  for (const auto& loop : loops_) {
    uint32_t& end = blocks_[BlockId(loop[0])].loop_end;
    for (FlowGraph::Vertex inner : loop) {
      end = std::max(end, blocks_[BlockId(inner)].last);
    }
  }
}

// In SSA, one pass backwards is enough, if what is live into a loop is then
// made live all through it.
void Schedule::ComputeLiveness() {
  for (BlockId id : order_) blocks_[id].live_in = BitSet(values_.size());
  for (BlockId id : std::views::reverse(order_)) {
    BitSet live(values_.size());
    auto use = [&](NodeId value) {
      if (IsValue(value)) live.Insert(numbers_[value]);
    };
    for (BlockId to : graph_[id].successors) {
      live.InsertAll(blocks_[to].live_in);
      const size_t index = graph_.PredecessorIndex(id, to);
      for (NodeId phi : graph_[to].phis) use(graph_[phi].inputs[index]);
    }
    blocks_[id].live_out = live;
    for (NodeId node : std::views::reverse(graph_[id].nodes)) {
      if (IsValue(node)) live.Erase(numbers_[node]);
      for (NodeId input : graph_[node].inputs) use(input);
      ForEachStateValue(graph_[node], use);
    }
    for (NodeId phi : graph_[id].phis) live.Erase(numbers_[phi]);
    blocks_[id].live_in = std::move(live);
  }
  for (const auto& loop : loops_) {
    const BitSet through = blocks_[BlockId(loop[0])].live_in;
    for (FlowGraph::Vertex inner : loop) {
      blocks_[BlockId(inner)].live_in.InsertAll(through);
      blocks_[BlockId(inner)].live_out.InsertAll(through);
    }
  }
}

}  // namespace tenon::jit
