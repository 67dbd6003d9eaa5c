#include "jit/graph.h"

#include <algorithm>

namespace tenon::jit {

uint8_t Graph::KindsOfShape(vm::ShapeId shape) const {
  if (shape <= vm::kRopeShape) return Kinds::kString;
  return runtime.shapes[shape].flags == vm::Object::kComparedByContent
             ? Kinds::kContent
             : Kinds::kOther;
}

uint8_t Graph::KindsOf(vm::Value value) const {
  if (value.IsObject()) return KindsOfShape(value.As()->shape);
  if (value.IsNumber()) return Kinds::kNumber;
  if (value.IsBool()) return Kinds::kBool;
  return value.IsNull() ? Kinds::kNull : Kinds::kUndefined;
}

size_t Graph::PredecessorIndex(BlockId from, BlockId to) const {
  const auto& predecessors = (*this)[to].predecessors;
  return std::ranges::find(predecessors, from) - predecessors.begin();
}

void Graph::Disconnect(BlockId from, BlockId to) {
  const size_t index = PredecessorIndex(from, to);
  auto erase = [](auto& list, size_t i) { list.erase(list.begin() + i); };
  erase((*this)[to].predecessors, index);
  for (NodeId phi : (*this)[to].phis) erase((*this)[phi].inputs, index);
  auto& successors = (*this)[from].successors;
  successors.erase(std::ranges::find(successors, to));
}

NodeId Graph::Const(Rep rep, vm::Slot bits) {
  NodeId& id = constants_[{rep, bits}];
  if (!id) {
    id = Add({.op = Op::kConst, .rep = rep, .imm = bits});
    if (rep == Rep::kTagged) {
      TENON_CHECK(!runtime.heap.IsYoung(vm::Value(bits)));
      (*this)[id].kinds = KindsOf(vm::Value(bits));
    }
  }
  return id;
}

FlowGraph Graph::Flow() const {
  std::vector<FlowGraph::Edges> edges(blocks_.size());
  for (size_t i = 0; i < blocks_.size(); ++i) {
    for (BlockId to : blocks_[i].successors) edges[i].push_back(to.index());
  }
  return FlowGraph(std::move(edges));
}

}  // namespace tenon::jit
