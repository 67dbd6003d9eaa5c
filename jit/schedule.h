// The order of the blocks for register allocation, and what is live where.
//
// Each block comes after those that lead to it, back edges aside, and the
// blocks of a loop are together.

#ifndef TENON_JIT_SCHEDULE_H_
#define TENON_JIT_SCHEDULE_H_

#include <cstdint>
#include <vector>

#include "base/bit_set.h"
#include "jit/graph.h"

namespace tenon::jit {

class Schedule {
 public:
  struct BlockInfo {
    // Positions number the phis of a block, as one, and then each of its nodes.
    uint32_t first = 0;
    uint32_t last = 0;
    BlockId loop;  // The header of the innermost loop that it is in.
    uint32_t depth = 0;
    BitSet live_in;  // Without its phis.
    BitSet live_out;

    // For a header: where the loop ends, and whether it calls on a usual path.
    uint32_t loop_end = 0;
    bool loop_calls = false;
  };

  // The graph has been through PrepareForMachine.
  explicit Schedule(const Graph& graph);

  const std::vector<BlockId>& order() const { return order_; }
  const BlockInfo& operator[](BlockId id) const { return blocks_[id]; }

  // Values are the nodes in blocks that have a result, numbered densely for the
  // sets above.
  bool IsValue(NodeId id) const { return numbers_[id] != kNoValue; }
  uint32_t NumberOf(NodeId id) const { return numbers_[id]; }
  NodeId ValueOf(uint32_t number) const { return values_[number]; }
  size_t value_count() const { return values_.size(); }

  // The values that a node's states keep alive.
  template <typename Visitor>
  void ForEachStateValue(const Node& node, Visitor visit) const {
    for (NodeId state = node.state; state; state = graph_[state].state) {
      for (NodeId input : graph_[state].inputs) {
        if (graph_[input].op == Op::kBox) input = graph_[input].inputs[0];
        if (IsValue(input)) visit(input);
      }
    }
  }

 private:
  static constexpr uint32_t kNoValue = UINT32_MAX;

  void FindLoops(const FlowGraph& flow);
  void Order(const FlowGraph& flow);
  void Number();
  void ComputeLiveness();

  const Graph& graph_;
  std::vector<BlockId> order_;
  IdVector<BlockId, BlockInfo> blocks_;
  IdVector<NodeId, uint32_t> numbers_;
  std::vector<NodeId> values_;
  std::vector<std::vector<FlowGraph::Vertex>> loops_;  // Outer ones first.
};

}  // namespace tenon::jit

#endif  // TENON_JIT_SCHEDULE_H_
