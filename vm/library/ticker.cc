#include "vm/library/ticker.h"

#include <chrono>
#include <csignal>

namespace tenon::vm {
namespace {

constexpr std::chrono::milliseconds kTimeSlice(5);

}  // namespace

void Ticker::ArmSlowly() {
  const std::lock_guard lock(mutex_);
  armed_ = true;
  changed_.notify_one();
  if (thread_.joinable()) return;
  // The thread inherits this mask, and so leaves every signal to the guest's
  // thread, whose system calls they are meant to interrupt.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void Ticker::Run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return armed_.load(); })) {
    changed_.wait_for(lock, stop, kTimeSlice, [] { return false; });
    if (stop.stop_requested()) return;
    armed_ = false;
    runtime_.Request(Runtime::kSlice);
  }
}

}  // namespace tenon::vm
