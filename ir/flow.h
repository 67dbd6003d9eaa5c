// Control flow and liveness within one function.
//
// A register is live before an instruction if some path from there reads it
// before writing it. Any instruction may take the edge to its block's handler.
// The verifier accepts a function only if nothing but parameters is live at
// its entry, so a live register always holds a value of its type; the collector
// and the deoptimizer rely on that and look at no other.

#ifndef TENON_IR_FLOW_H_
#define TENON_IR_FLOW_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/bit_set.h"
#include "base/flow_graph.h"
#include "ir/module.h"

namespace tenon::ir {

// Its vertices are the blocks. It includes the edges to handlers.
FlowGraph BuildFlowGraph(const Function& function);

class Liveness {
 public:
  // `function` must outlive this.
  Liveness(const Function& function, const FlowGraph& graph);

  const BitSet& AtEntry(BlockId block) const { return at_entry_[block]; }
  BitSet Before(InstructionId id) const;

  // Those whose values the instruction must leave alone: live after it, or in
  // its handler, other than as its own result.
  BitSet Across(InstructionId id) const;

 private:
  BitSet AtExit(BlockId block) const;
  void StepOverResult(const Block& block, InstructionId id, BitSet& live) const;
  void StepOverOperands(InstructionId id, BitSet& live) const;

  const Function& function_;
  IdVector<BlockId, BitSet> at_entry_;
  // What is live before every so many instructions, once that has been asked.
  mutable absl::flat_hash_map<uint32_t, BitSet> checkpoints_;
  bool settled_ = false;
};

}  // namespace tenon::ir

#endif  // TENON_IR_FLOW_H_
