// A native stack and the registers that go with it: the half of a fiber that
// C++ and compiled code run on.

#ifndef TENON_VM_LIBRARY_NATIVE_CONTEXT_H_
#define TENON_VM_LIBRARY_NATIVE_CONTEXT_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "boost/context/detail/fcontext.hpp"
#include "vm/mapping.h"

namespace tenon::vm {

// It uses the bare switch of Boost.Context, since that library's own fiber
// class ends a stack by throwing, and does not tell AddressSanitizer.
class NativeContext {
 public:
  using Entry = void (*)(void* argument);

  // Stands for the stack that the caller is on.
  NativeContext() = default;
  // Has a stack of its own, with a guard page. Pages are committed as they are
  // touched.
  explicit NativeContext(size_t stack_size);
  NativeContext(const NativeContext&) = delete;
  ~NativeContext() { Clean(); }

  // The next switch to it calls `entry` on an empty stack. That must not
  // return, but end with Leave.
  void Prepare(Entry entry, void* argument);

  // Both are for the running context. Switch returns when another switches
  // back.
  void Switch(NativeContext& to);
  [[noreturn]] void Leave(NativeContext& to);

  // Of a stack of its own, which grows down from the start.
  uintptr_t stack_start() const { return stack_end() + size_; }
  uintptr_t stack_end() const { return reinterpret_cast<uintptr_t>(bottom_); }

 private:
  using Transfer = boost::context::detail::transfer_t;

  static void Enter(Transfer transfer);
  Transfer Jump(NativeContext& to, void** sanitizer_state);
  static NativeContext& Arrive(Transfer transfer, void* sanitizer_state);
  void Clean();

  std::optional<Mapping> stack_;
  const void* bottom_ = nullptr;
  size_t size_ = 0;
  boost::context::detail::fcontext_t saved_ = nullptr;
  NativeContext* destination_ = nullptr;  // Of the last switch from here.
  Entry entry_ = nullptr;
  void* argument_ = nullptr;
};

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_NATIVE_CONTEXT_H_
