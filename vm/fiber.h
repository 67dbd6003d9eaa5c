// A thread of guest execution: its frames, its limits and its roots.
//
// Interpreted frames lie on the fiber's own stack, each directly after its
// caller. Compiled frames and the runtime's C++ lie on a native stack. The
// running fiber is a member of the runtime, where compiled code finds it; to
// switch is to exchange that with another.

#ifndef TENON_VM_FIBER_H_
#define TENON_VM_FIBER_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "vm/bytecode.h"
#include "vm/mapping.h"
#include "vm/module.h"

namespace tenon::vm {

// The IR's registers follow it one to one, and then a few scratch slots.
struct Frame {
  static constexpr int32_t OffsetOf(size_t reg) {
    return static_cast<int32_t>(sizeof(Frame) + reg * sizeof(Slot));
  }

  Slot* registers() { return reinterpret_cast<Slot*>(this + 1); }
  Slot& at(int32_t offset) {
    return *reinterpret_cast<Slot*>(reinterpret_cast<char*>(this) + offset);
  }
  Frame* After(size_t size) {
    return reinterpret_cast<Frame*>(reinterpret_cast<char*>(this) + size);
  }
  Frame* Next() {
    return After(function != nullptr ? function->frame_size : OffsetOf(1));
  }

  Frame* caller;
  // Up to date only while the frame waits for a call or for the runtime.
  Step* pc;
  // Null in a frame that only receives a result: see interpreter.h.
  Function* function;
};

// A run of compiled frames that has called the runtime. Only the tier knows
// how to read them.
struct NativeFrames {
  NativeFrames* outer;
  void* stack_pointer;
  const Frame* below;  // The interpreted frame that they lie on.
};

class Roots;

struct Fiber {
  // Past its limit, the stack must hold the frames of one deoptimized function
  // and those of the hook that reports the overflow.
  static constexpr size_t kStackSize = size_t{16} << 20;
  static constexpr size_t kStackSlack = size_t{2} << 20;

  explicit Fiber(size_t stack_size = kStackSize)
      : stack(stack_size + kStackSlack) {
    *top = {};
  }

  Frame* Push(Function* function, Step* pc) {
    Frame* frame = top->Next();
    *frame = {top, pc, function};
    return top = frame;
  }

  void VisitRoots(RootVisitor visit);

  Mapping stack;
  // Up to date whenever the interpreter is not the one running.
  Frame* top = reinterpret_cast<Frame*>(stack.begin());
  // The native stack grows down from its start.
  uintptr_t native_stack_start = 0;
  uintptr_t native_stack_end = 0;
  NativeFrames* native_frames = nullptr;
  Roots* roots = nullptr;

  Slot exception = Value::kNull;
  std::vector<const Site*> trace;  // The frames that it has passed through.
  bool in_fault_hook = false;
  // It has not run since the last collection, and so holds nothing young.
  bool is_old = false;
};

// Keeps C++ variables up to date across collections, for as long as it is in
// scope.
class Roots {
 public:
  Roots(Fiber& fiber, absl::Span<Slot> slots)
      : fiber_(fiber),
        outer_(std::exchange(fiber.roots, this)),
        slots_(slots) {}
  Roots(const Roots&) = delete;
  ~Roots() { fiber_.roots = outer_; }

 private:
  friend struct Fiber;

  Fiber& fiber_;
  Roots* outer_;
  absl::Span<Slot> slots_;
};

// One object that is kept up to date.
template <typename T = Object>
class Rooted {
 public:
  Rooted(Fiber& fiber, Value value)
      : slot_(value.bits()), roots_(fiber, {&slot_, 1}) {}
  Rooted(Fiber& fiber, T* object) : Rooted(fiber, Value(object)) {}

  void Set(Value value) { slot_ = value.bits(); }
  Value value() const { return Value(slot_); }
  T* get() const { return value().template As<T>(); }
  T* operator->() const { return get(); }

 private:
  Slot slot_;
  Roots roots_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_FIBER_H_
