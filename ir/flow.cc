#include "ir/flow.h"

#include <utility>

namespace tenon::ir {

FlowGraph BuildFlowGraph(const Function& function) {
  std::vector<FlowGraph::Edges> successors;
  successors.reserve(function.blocks.size());
  for (const Block& block : function.blocks) {
    FlowGraph::Edges& edges = successors.emplace_back();
    for (BlockId target : function.code[block.last()].successors()) {
      edges.push_back(target.index());
    }
    if (block.handler) edges.push_back(block.handler.index());
  }
  return FlowGraph(std::move(successors));
}

Liveness::Liveness(const Function& function, const FlowGraph& graph)
    : function_(function),
      at_entry_(function.blocks.size(), BitSet(function.registers.size())) {
  std::vector<FlowGraph::Vertex> pending(graph.order().begin(),
                                         graph.order().end());
  std::vector<bool> is_pending(function.blocks.size(), true);
  while (!pending.empty()) {
    const BlockId block(pending.back());
    pending.pop_back();
    is_pending[block.index()] = false;
    const InstructionId first(function.blocks[block].begin);
    if (!at_entry_[block].InsertAll(Before(first))) continue;
    for (FlowGraph::Vertex from : graph.predecessors(block.index())) {
      if (!is_pending[from]) pending.push_back(from);
      is_pending[from] = true;
    }
  }
  settled_ = true;
}

BitSet Liveness::Before(InstructionId id) const {
  BitSet live = Across(id);
  StepOverOperands(id, live);
  return live;
}

BitSet Liveness::Across(InstructionId id) const {
  const BlockId block_id = function_.BlockOf(id);
  const Block& block = function_.blocks[block_id];
  constexpr uint32_t kStride = 64;
  const uint32_t next = (id.index() / kStride + 1) * kStride;
  const auto known =
      next < block.end ? checkpoints_.find(next) : checkpoints_.end();
  const bool from_exit = known == checkpoints_.end();
  BitSet live = from_exit ? AtExit(block_id) : known->second;
  for (uint32_t i = (from_exit ? block.end : next) - 1; i > id.index(); --i) {
    StepOverResult(block, InstructionId(i), live);
    StepOverOperands(InstructionId(i), live);
    if (settled_ && i % kStride == 0) checkpoints_.emplace(i, live);
  }
  StepOverResult(block, id, live);
  return live;
}

BitSet Liveness::AtExit(BlockId block_id) const {
  const Block& block = function_.blocks[block_id];
  BitSet live = block.handler ? at_entry_[block.handler]
                              : BitSet(function_.registers.size());
  for (BlockId target : function_.code[block.last()].successors()) {
    live.InsertAll(at_entry_[target]);
  }
  return live;
}

void Liveness::StepOverResult(const Block& block, InstructionId id,
                              BitSet& live) const {
  const Register result = function_.code[id].result;
  if (!result) return;
  if (block.handler && at_entry_[block.handler].Contains(result.index())) {
    return;
  }
  live.Erase(result.index());
}

void Liveness::StepOverOperands(InstructionId id, BitSet& live) const {
  for (Operand operand : function_.code[id].operands) {
    if (operand.is_register()) live.Insert(operand.reg().index());
  }
}

}  // namespace tenon::ir
