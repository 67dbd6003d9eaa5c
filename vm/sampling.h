// How a profile is taken.
//
// A timer adds to Runtime::State::ticks. If the runtime has a sampler, both
// engines test that after the code of each source line, and charge the ticks to
// the calls that are under way. So the time of a native or a collection counts
// for the line that caused it, and compiled code runs on undisturbed.

#ifndef TENON_VM_SAMPLING_H_
#define TENON_VM_SAMPLING_H_

#include "vm/runtime.h"

#include <vector>

namespace tenon::vm {

// Whether a test follows this instruction, which is not the last of its block.
// Code without positions has none, and so counts for its caller.
inline bool EndsLine(const ir::Function& function, ir::InstructionId id) {
  const ir::Instruction& next =
      function.code[ir::InstructionId(id.index() + 1)];
  const ir::Position& position = function.code[id].position;
  return position.file &&
         (Info(next.op).Has(ir::kEnds) || next.position.line != position.line);
}

// Never collects.
inline void TakeSample(Runtime& runtime) {
  constexpr size_t kMaxCalls = 256;
  std::vector<const Site*> calls;
  runtime.VisitCalls([&](const Site& site) {
    calls.push_back(&site);
    return calls.size() < kMaxCalls;
  });
  runtime.options().sampler(calls, runtime.state.ticks.exchange(0));
}

}  // namespace tenon::vm

#endif  // TENON_VM_SAMPLING_H_
