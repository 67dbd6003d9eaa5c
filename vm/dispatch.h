// What the interpreter's handlers share.
//
// A handler ends by tail-calling another, so its three arguments stay in
// machine registers. To keep it so, a fast path calls no function: it
// tail-calls Slow, which does the whole instruction over again.

#ifndef TENON_VM_DISPATCH_H_
#define TENON_VM_DISPATCH_H_

#include "vm/runtime.h"

#define TENON_HANDLER(name) \
  Slot name([[maybe_unused]] Step* pc, Frame* fp, Runtime& runtime)
#define TENON_TAIL(handler) [[clang::musttail]] return handler(pc, fp, runtime)

#define TENON_GO_TO(step) \
  do {                    \
    pc = (step);          \
    TENON_TAIL(pc->run);  \
  } while (false)
#define TENON_NEXT() TENON_GO_TO(pc + 1)

// Starts `callee` in the frame `next`, whose arguments are in place.
#define TENON_ENTER(callee, next)                                              \
  do {                                                                         \
    Function* function_ = (callee);                                            \
    fp->pc = pc;                                                               \
    (next)->caller = fp;                                                       \
    fp = (next);                                                               \
    fp->function = function_;                                                  \
    if (--function_->budget < 0 ||                                             \
        IsPastLimit(runtime, fp->After(function_->frame_size))) [[unlikely]] { \
      TENON_TAIL(EnterSlowly);                                                 \
    }                                                                          \
    TENON_GO_TO(function_->start);                                             \
  } while (false)

// Gives `value` to the caller's current step.
#define TENON_RETURN(value)      \
  do {                           \
    const Slot value_ = (value); \
    fp = fp->caller;             \
    pc = fp->pc;                 \
    fp->at(pc->result) = value_; \
    TENON_NEXT();                \
  } while (false)

namespace tenon::vm {

inline Step* Displace(Step* pc, int32_t bytes) {
  return reinterpret_cast<Step*>(reinterpret_cast<char*>(pc) + bytes);
}

inline bool IsPastLimit(const Runtime& runtime, const Frame* end) {
  return reinterpret_cast<uintptr_t>(end) >
         runtime.state.frame_limit.load(std::memory_order_relaxed);
}

// Comes before anything that may collect, fail or call.
inline void Suspend(Step* pc, Frame* fp, Runtime& runtime) {
  fp->pc = pc;
  runtime.fiber.top = fp;
}

// Goes on with the fiber's top frame, as Resume does.
TENON_HANDLER(Continue);
// Does the step's instruction through Execute.
TENON_HANDLER(Slow);
// Starts the function of a new frame. It ignores `pc`.
TENON_HANDLER(EnterSlowly);
// Takes the back edge at `pc`, and sees to interrupts and to hot loops.
TENON_HANDLER(LoopSlowly);

}  // namespace tenon::vm

#endif  // TENON_VM_DISPATCH_H_
