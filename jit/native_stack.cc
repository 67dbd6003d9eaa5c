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

void NativeStack::ForEachFrame(
    const vm::Fiber& fiber,
    absl::FunctionRef<void(ReturnSlot, const CompiledFrame&)> visit) const {
  for (const vm::NativeFrames* run = fiber.native_frames; run != nullptr;
       run = run->outer) {
    for (auto slot = static_cast<ReturnSlot>(run->stack_pointer);
         !IsEnd(slot);) {
      const CompiledFrame frame = FrameAt(slot);
      visit(slot, frame);
      slot = CallerOf(slot, frame);
    }
  }
}

void NativeStack::Divert(const vm::Fiber& fiber) {
  ForEachFrame(fiber, [&](ReturnSlot slot, const CompiledFrame& frame) {
    if (frame.point.code->valid || frame.point.kind != Safepoint::kCall) return;
    diverted_[slot] = &frame.point;
    *slot = stubs_.leave_on_return;
  });
}

}  // namespace tenon::jit
