#include "jit/build/profile.h"

#include <algorithm>

#include "base/limits.h"

namespace tenon::jit {

Profile::Profile(const vm::Function& function)
    : frequencies_(function.definition.blocks.size(), 0) {
  const ir::Function& source = function.definition;
  const FlowGraph& flow = function.bytecode->flow;
  is_compilable_ =
      source.registers.size() <= kMaxArguments && flow.IsReducible();

  // Counts start at branches and flow forwards. Until the first branch there
  // are none, and a block runs once for each call.
  IdVector<ir::BlockId, float>& counts = frequencies_;
  IdVector<ir::BlockId, bool> counted(source.blocks.size(), false);
  float calls = 0;
  bool has_run = false;
  for (FlowGraph::Vertex vertex : flow.order()) {
    const ir::BlockId block(vertex);
    const vm::Site& last =
        function.bytecode->sites[source.blocks[block].last()];
    const absl::Span<const ir::BlockId> targets =
        last.instruction().successors();
    const vm::Site& first =
        function.bytecode->sites[ir::InstructionId(source.blocks[block].begin)];
    if (first.instruction().op == ir::Op::kCatch) {
      counts[block] = static_cast<float>(first.step->taken[0]);
      counted[block] = true;
    }
    const bool branches = targets.size() == 2;
    auto taken = [&](size_t i) {
      return static_cast<float>(last.step->taken[i]);
    };
    if (branches) {
      counts[block] = taken(0) + taken(1);
      counted[block] = true;
      has_run |= counts[block] > 0;
    }
    if (targets.empty()) calls += counts[block];
    for (size_t i = 0; i < targets.size(); ++i) {
      if (flow.IsBackEdge(vertex, targets[i].index())) continue;
      counts[targets[i]] += branches ? taken(i) : counts[block];
      counted[targets[i]] = counted[targets[i]] || counted[block];
    }
  }
  for (FlowGraph::Vertex vertex : flow.order()) {
    const ir::BlockId block(vertex);
    frequencies_[block] =
        has_run && counted[block] ? counts[block] / std::max(calls, 1.0F) : 1;
    if (frequencies_[block] > 0) {
      size_ += source.blocks[block].end - source.blocks[block].begin;
    }
  }
}

}  // namespace tenon::jit
