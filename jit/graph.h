// One compilation's SSA graph: blocks of nodes, with inlined calls flattened.
//
// Block zero is the entry. A loop's header has two predecessors: the way in,
// and then the back edge. Passes drop a node by giving it a replacement, and
// Clean (passes/passes.h) brings the rest of the graph up to date.

#ifndef TENON_JIT_GRAPH_H_
#define TENON_JIT_GRAPH_H_

#include <deque>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/flow_graph.h"
#include "jit/node.h"
#include "vm/runtime.h"

namespace tenon::jit {

struct Block {
  std::vector<NodeId> phis;
  std::vector<NodeId> nodes;  // The last one ends the block.
  absl::InlinedVector<BlockId, 2> predecessors;
  absl::InlinedVector<BlockId, 2> successors;  // A branch's true side is first.
  float frequency = 1;  // Executions for each entry of the code.
};

class Graph {
 public:
  explicit Graph(vm::Runtime& runtime) : runtime(runtime) {}

  // References to nodes and to blocks stay valid as more are added.
  Node& operator[](NodeId id) { return nodes_[id.index()]; }
  const Node& operator[](NodeId id) const { return nodes_[id.index()]; }
  Block& operator[](BlockId id) { return blocks_[id.index()]; }
  const Block& operator[](BlockId id) const { return blocks_[id.index()]; }
  size_t node_count() const { return nodes_.size(); }
  size_t block_count() const { return blocks_.size(); }
  // A block that has been removed is empty.
  IdRange<BlockId> blocks() const { return IdRange<BlockId>(blocks_.size()); }

  // Places it in no block.
  NodeId Add(Node node) {
    nodes_.push_back(std::move(node));
    return NodeId(nodes_.size() - 1);
  }
  BlockId AddBlock(float frequency) {
    blocks_.push_back({.frequency = frequency});
    return BlockId(blocks_.size() - 1);
  }
  void Connect(BlockId from, BlockId to) {
    (*this)[from].successors.push_back(to);
    (*this)[to].predecessors.push_back(from);
  }
  // Also drops the inputs of the phis for that edge.
  void Disconnect(BlockId from, BlockId to);
  size_t PredecessorIndex(BlockId from, BlockId to) const;

  // Equal constants are one node. An object must be old.
  NodeId Const(Rep rep, vm::Slot bits);
  NodeId Const(vm::Value value) { return Const(Rep::kTagged, value.bits()); }
  NodeId Bool(bool value) { return Const(Rep::kBool, value ? 1 : 0); }
  bool IsConst(NodeId id) const { return (*this)[id].op == Op::kConst; }

  // Follows replacements.
  NodeId Resolve(NodeId id) const {
    while ((*this)[id].replacement) id = (*this)[id].replacement;
    return id;
  }
  Node& ResolveInputs(NodeId id) {
    for (NodeId& input : (*this)[id].inputs) input = Resolve(input);
    return (*this)[id];
  }

  // Visits each input of the states that a node has, by reference.
  template <typename Visitor>
  void ForEachStateInput(const Node& node, Visitor visit) {
    for (NodeId state = node.state; state; state = (*this)[state].state) {
      for (NodeId& input : (*this)[state].inputs) visit(input);
    }
  }

  // Rebuilds a block's list of nodes. `visit` is given each in turn, may append
  // others before it, and returns whether to keep it.
  template <typename Visitor>
  void Filter(BlockId block, Visitor visit) {
    for (NodeId id : std::exchange((*this)[block].nodes, {})) {
      if (visit(id)) (*this)[block].nodes.push_back(id);
    }
  }

  FlowGraph Flow() const;

  // Whether an object that has this shape has it for good.
  bool IsFixed(vm::ShapeId shape) const {
    const vm::Class* owner = runtime.shapes[shape].owner;
    if (owner != nullptr) return !owner->open;
    return shape < vm::kFirstArrayShape || shape >= vm::kLastArrayShape;
  }

  uint8_t KindsOfShape(vm::ShapeId shape) const;

  vm::Runtime& runtime;
  // What each FrameState's `aux` names.
  std::vector<std::vector<ir::Register>> register_lists;

 private:
  uint8_t KindsOf(vm::Value value) const;

  std::deque<Node> nodes_;
  std::deque<Block> blocks_;
  absl::flat_hash_map<std::pair<Rep, vm::Slot>, NodeId> constants_;
};

}  // namespace tenon::jit

#endif  // TENON_JIT_GRAPH_H_
