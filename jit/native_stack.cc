#include "jit/native_stack.h"

namespace tenon::jit {

void NativeStack::Register(const Code& code) {
  for (const Safepoint& point : code.safepoints) {
    safepoints_[code.entry + point.return_offset] = &point;
  }
}

void NativeStack::Unregister(const Code& code) {
  for (const Safepoint& point : code.safepoints) {
    safepoints_.erase(code.entry + point.return_offset);
  }
}

CompiledFrame NativeStack::FrameAt(ReturnSlot slot) const {
  return {*(*slot == stubs_.leave_on_return ? diverted_.at(slot)
                                            : safepoints_.at(*slot)),
          reinterpret_cast<vm::Slot*>(slot + 1),
          x64::SavedRegisters::Below(slot).all};
}

bool NativeStack::ForEachFrame(
    const vm::NativeFrames& run,
    absl::FunctionRef<bool(ReturnSlot, const CompiledFrame&)> visit) const {
  for (auto slot = static_cast<ReturnSlot>(run.stack_pointer); !IsEnd(slot);) {
    const CompiledFrame frame = FrameAt(slot);
    if (!visit(slot, frame)) return false;
    slot = CallerOf(slot, frame);
  }
  return true;
}

void NativeStack::ForEachFrame(
    const vm::Fiber& fiber,
    absl::FunctionRef<void(ReturnSlot, const CompiledFrame&)> visit) const {
  for (const vm::NativeFrames* run = fiber.native_frames; run != nullptr;
       run = run->outer) {
    ForEachFrame(*run, [&](ReturnSlot slot, const CompiledFrame& frame) {
      visit(slot, frame);
      return true;
    });
  }
}

void NativeStack::Divert(const vm::Runtime& runtime) {
  auto divert = [&](ReturnSlot slot, const CompiledFrame& frame) {
    if (frame.point.code->valid || frame.point.kind != Safepoint::kCall) return;
    diverted_[slot] = &frame.point;
    *slot = stubs_.leave_on_return;
  };
  ForEachFrame(runtime.fiber, divert);
  for (const vm::Fiber* each : runtime.suspended) ForEachFrame(*each, divert);
}

}  // namespace tenon::jit
