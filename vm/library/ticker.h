// Ends a time slice: requests Runtime::kSlice a moment after it is armed.
//
// It is a thread of the system, and not a signal, because a signal's handler
// would belong to the whole process. The thread starts when first needed.

#ifndef TENON_VM_LIBRARY_TICKER_H_
#define TENON_VM_LIBRARY_TICKER_H_

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>

#include "vm/runtime.h"

namespace tenon::vm {

class Ticker {
 public:
  explicit Ticker(Runtime& runtime) : runtime_(runtime) {}

  // It fires once. To arm it again before that does nothing.
  void Arm() {
    if (!armed_) ArmSlowly();
  }

 private:
  void ArmSlowly();
  void Run(const std::stop_token& stop);

  Runtime& runtime_;
  std::atomic<bool> armed_ = false;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::jthread thread_;  // Last, so that it stops before the rest goes.
};

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_TICKER_H_
