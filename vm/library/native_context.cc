#include "vm/library/native_context.h"

#include <sys/mman.h>

#include "base/check.h"
#include "base/out_of_memory.h"

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define TENON_IF_SANITIZED(...) __VA_ARGS__
#else
#define TENON_IF_SANITIZED(...)
#endif

namespace tenon::vm {
namespace {

constexpr size_t kGuardSize = 4096;
// MADV_GUARD_INSTALL, from Linux 6.13 on. Unlike mprotect it does not split the
// mapping, and a process may have only some 65,000 of those.
constexpr int kInstallGuard = 102;

}  // namespace

NativeContext::NativeContext(size_t stack_size)
    : stack_(std::in_place, kGuardSize + stack_size),
      bottom_(stack_->begin() + kGuardSize),
      size_(stack_size) {
  madvise(stack_->begin(), stack_->size(), MADV_NOHUGEPAGE);
  if (madvise(stack_->begin(), kGuardSize, kInstallGuard) != 0 &&
      mprotect(stack_->begin(), kGuardSize, PROT_NONE) != 0) {
    ExitOutOfMemory();
  }
}

void NativeContext::Prepare(Entry entry, void* argument) {
  Clean();
  entry_ = entry;
  argument_ = argument;
  saved_ = boost::context::detail::make_fcontext(stack_->end(), size_, Enter);
}

void NativeContext::Switch(NativeContext& to) {
  void* sanitizer_state = nullptr;
  const Transfer transfer = Jump(to, &sanitizer_state);
  Arrive(transfer, sanitizer_state);
}

void NativeContext::Leave(NativeContext& to) {
  Jump(to, nullptr);
  TENON_UNREACHABLE();
}

void NativeContext::Enter(Transfer transfer) {
  const NativeContext& self = Arrive(transfer, nullptr);
  self.entry_(self.argument_);
  TENON_UNREACHABLE();
}

// On leaving for good, the sanitizer frees the memory in which it would keep
// this function's variables.
[[clang::no_sanitize("address")]] NativeContext::Transfer NativeContext::Jump(
    NativeContext& to, [[maybe_unused]] void** sanitizer_state) {
  destination_ = &to;
  TENON_IF_SANITIZED(
      __sanitizer_start_switch_fiber(sanitizer_state, to.bottom_, to.size_));
  return boost::context::detail::jump_fcontext(to.saved_, this);
}

// Gives the context that has been reached.
NativeContext& NativeContext::Arrive(Transfer transfer,
                                     [[maybe_unused]] void* sanitizer_state) {
  auto& from = *static_cast<NativeContext*>(transfer.data);
  from.saved_ = transfer.fctx;
  TENON_IF_SANITIZED(__sanitizer_finish_switch_fiber(
      sanitizer_state, &from.bottom_, &from.size_));
  return *from.destination_;
}

// The frames that never returned have left their red zones on the stack.
void NativeContext::Clean() {
  if (!stack_ || saved_ == nullptr) return;
  TENON_IF_SANITIZED(__asan_unpoison_memory_region(
      saved_, stack_->end() - static_cast<char*>(saved_)));
}

}  // namespace tenon::vm
