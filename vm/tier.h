// What the runtime needs of a compiler for hot code. The runtime works without
// one, and links none.

#ifndef TENON_VM_TIER_H_
#define TENON_VM_TIER_H_

#include "ir/module.h"
#include "vm/heap.h"
#include "vm/module.h"

namespace tenon::vm {

class Tier {
 public:
  virtual ~Tier() = default;

  // Sets the function's `entry` and `is_compiled`, unless it cannot compile it.
  // May collect.
  virtual void Compile(Function& function) = 0;

  // Code for the loop at `header`, for a frame that is about to enter it. Its
  // arguments are the registers that are live there, and its result is the
  // function's. Null if there can be none. May collect.
  virtual const void* LoopEntry(Frame& frame, ir::BlockId header) = 0;

  // Runs code on Runtime::arguments, in place of a frame of `function` that has
  // just been popped. If the code gives up, it pushes frames for the
  // interpreter to continue.
  virtual Slot Run(const void* entry, const Function& function) = 0;

  // `global` was a constant until now.
  virtual void Invalidate(const Global& global) = 0;

  // As Runtime::VisitCalls, for one run. Returns whether it came to the end.
  virtual bool VisitSites(const NativeFrames& run,
                          absl::FunctionRef<bool(const Site&)> visit) = 0;

  // As in Heap::Client, for one fiber.
  virtual void VisitRoots(const Fiber& fiber, RootVisitor visit, bool full) = 0;
  virtual void ForgetDead() = 0;
};

}  // namespace tenon::vm

#endif  // TENON_VM_TIER_H_
