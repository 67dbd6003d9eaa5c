// Who waits for a time or for a descriptor, and the one system call that waits
// for them all.

#ifndef TENON_VM_LIBRARY_POLLER_H_
#define TENON_VM_LIBRARY_POLLER_H_

#include <poll.h>

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/types/span.h"

namespace tenon::vm {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
inline constexpr Deadline kNoDeadline = Deadline::max();

// A time-out of this many seconds, or more, is none.
inline constexpr double kForever = 1e9;

// Now, unless `seconds` is positive.
Deadline DeadlineAfter(double seconds);
inline bool HasPassed(Deadline deadline) {
  return deadline != kNoDeadline && deadline <= Clock::now();
}

class Poller {
 public:
  class Waiter;

 private:
  struct Watch {
    Waiter* waiter;
    short events;
  };
  using Timers = std::multimap<Deadline, Waiter*>;
  using Watches = std::multimap<int, Watch>;

 public:
  class Waiter {
   public:
    bool is_listed() const { return timer_ || !watches_.empty(); }

   private:
    friend class Poller;

    std::optional<Timers::iterator> timer_;
    std::vector<Watches::iterator> watches_;
  };

  // `wake` is given each waiter whose time or event has come, and must Remove
  // it.
  explicit Poller(std::function<void(Waiter&)> wake) : wake_(std::move(wake)) {}

  void Add(Waiter& waiter, Deadline deadline, absl::Span<const pollfd> events);
  void Remove(Waiter& waiter);
  bool empty() const { return timers_.empty() && watches_.empty(); }

  // Wakes those that are due, without waiting. It is cheap enough to call
  // often, since it asks about descriptors only once in a millisecond.
  void Check();
  // Returns when it has woken one, on a signal, or after `longest`.
  void Wait(Clock::duration longest);
  // Wakes all that watch the descriptor.
  void Interrupt(int descriptor);

 private:
  void PollDescriptors(Clock::duration timeout);
  void WakeWatchers(int descriptor, short events);
  void WakeTimers();

  const std::function<void(Waiter&)> wake_;
  Timers timers_;
  Watches watches_;
  std::vector<pollfd> polled_;
  Clock::time_point last_poll_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_POLLER_H_
