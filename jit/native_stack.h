// Finds the compiled frames on the native stack, by their return addresses.

#ifndef TENON_JIT_NATIVE_STACK_H_
#define TENON_JIT_NATIVE_STACK_H_

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "jit/code.h"
#include "jit/deoptimizer.h"
#include "jit/x64/stubs.h"
#include "vm/runtime.h"

namespace tenon::jit {

class NativeStack {
 public:
  // A frame is known by where the address lies that its callee returns to.
  using ReturnSlot = const char**;

  explicit NativeStack(const x64::Stubs& stubs) : stubs_(stubs) {}

  void Register(const Code& code);
  void Unregister(const Code& code);

  // Whether the slot leads out of compiled code, and so names no frame.
  bool IsEnd(ReturnSlot slot) const { return *slot == stubs_.entered; }
  CompiledFrame FrameAt(ReturnSlot slot) const;
  static ReturnSlot CallerOf(ReturnSlot slot, const CompiledFrame& frame) {
    return slot + 1 + frame.point.code->frame_size / sizeof *slot;
  }

  void ForEachFrame(
      const vm::Fiber& fiber,
      absl::FunctionRef<void(ReturnSlot, const CompiledFrame&)> visit) const;

  // The same for one run, for as long as `visit` returns true. Returns whether
  // it came to the end.
  bool ForEachFrame(
      const vm::NativeFrames& run,
      absl::FunctionRef<bool(ReturnSlot, const CompiledFrame&)> visit) const;

  // Makes each frame of invalid code deoptimize when its call returns.
  void Divert(const vm::Runtime& runtime);
  // For a frame that is being left.
  void Pop(ReturnSlot slot) { diverted_.erase(slot); }

 private:
  const x64::Stubs& stubs_;
  absl::flat_hash_map<const char*, const Safepoint*> safepoints_;
  absl::flat_hash_map<ReturnSlot, const Safepoint*> diverted_;
};

}  // namespace tenon::jit

#endif  // TENON_JIT_NATIVE_STACK_H_
