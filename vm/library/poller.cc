#include "vm/library/poller.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "absl/time/time.h"

namespace tenon::vm {
namespace {

constexpr std::chrono::milliseconds kCheckInterval(1);
// These are reported whether or not they were asked for.
constexpr short kEndEvents = POLLERR | POLLHUP | POLLNVAL;

}  // namespace

Deadline DeadlineAfter(double seconds) {
  if (seconds >= kForever) return kNoDeadline;
  const std::chrono::duration<double> wait(seconds > 0 ? seconds : 0);
  return Clock::now() + std::chrono::ceil<Clock::duration>(wait);
}

void Poller::Add(Waiter& waiter, Deadline deadline,
                 absl::Span<const pollfd> events) {
  if (deadline != kNoDeadline) {
    waiter.timer_ = timers_.emplace(deadline, &waiter);
  }
  for (const pollfd& each : events) {
    waiter.watches_.push_back(
        watches_.emplace(each.fd, Watch{&waiter, each.events}));
  }
}

void Poller::Remove(Waiter& waiter) {
  if (waiter.timer_) timers_.erase(*waiter.timer_);
  for (Watches::iterator watch : waiter.watches_) watches_.erase(watch);
  waiter.timer_.reset();
  waiter.watches_.clear();
}

void Poller::Check() {
  if (!watches_.empty() && Clock::now() - last_poll_ >= kCheckInterval) {
    PollDescriptors(Clock::duration::zero());
  }
  WakeTimers();
}

void Poller::Wait(Clock::duration longest) {
  if (!timers_.empty()) {
    longest = std::clamp(timers_.begin()->first - Clock::now(),
                         Clock::duration::zero(), longest);
  }
  if (!watches_.empty() || longest > Clock::duration::zero()) {
    PollDescriptors(longest);
  }
  WakeTimers();
}

void Poller::Interrupt(int descriptor) { WakeWatchers(descriptor, POLLNVAL); }

void Poller::PollDescriptors(Clock::duration timeout) {
  // Each descriptor once: the system takes no more entries than can be open.
  polled_.clear();
  for (const auto& [descriptor, watch] : watches_) {
    if (polled_.empty() || polled_.back().fd != descriptor) {
      polled_.push_back({descriptor});
    }
    polled_.back().events |= watch.events;
  }
  const timespec time = absl::ToTimespec(absl::FromChrono(timeout));
  ppoll(polled_.data(), polled_.size(), &time, nullptr);
  last_poll_ = Clock::now();
  for (const pollfd& each : polled_) {
    if (each.revents != 0) WakeWatchers(each.fd, each.revents);
  }
}

void Poller::WakeWatchers(int descriptor, short events) {
  // Waking one removes all its watches, so they are gathered first.
  absl::InlinedVector<Waiter*, 4> due;
  for (auto [each, end] = watches_.equal_range(descriptor); each != end;
       ++each) {
    const Watch& watch = each->second;
    if ((events & (watch.events | kEndEvents)) != 0) {
      due.push_back(watch.waiter);
    }
  }
  for (Waiter* waiter : due) {
    if (waiter->is_listed()) wake_(*waiter);
  }
}

void Poller::WakeTimers() {
  if (timers_.empty()) return;
  const Clock::time_point now = Clock::now();
  while (!timers_.empty() && timers_.begin()->first <= now) {
    wake_(*timers_.begin()->second);
  }
}

}  // namespace tenon::vm
