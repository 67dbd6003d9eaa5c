#include "vm/library/threads.h"

#include <algorithm>
#include <memory>

#include "vm/dynamic.h"
#include "vm/library/scheduler.h"
#include "vm/library/wait_queue.h"

namespace tenon::vm {
namespace {

void CallJob(NativeCall call, Value job) {
  Apply(call.runtime, call.self, job, Value(), {});
}

void StartThread(NativeCall call, Value job, Value identity) {
  Scheduler::Of(call).StartThread(call, CallJob, job, identity);
}

Value CurrentThread(NativeCall call) {
  return Value(Scheduler::Of(call).current().thread->identity);
}

void StartFiber(NativeCall call, Value job) {
  Scheduler::Of(call).StartLater(call, CallJob, job);
}

void Sleep(NativeCall call, double seconds) {
  Scheduler::Of(call).Block(DeadlineAfter(seconds));
}

// A release goes straight to the fiber that has waited longest, so none can be
// passed over.
struct Semaphore final : Resource {
  int64_t count = 0;
  WaitQueue waiters;
};

Value NewSemaphore(NativeCall call, int32_t count) {
  auto semaphore = std::make_unique<Semaphore>();
  semaphore->count = std::max(count, 0);
  return NewResource(call.runtime, std::move(semaphore), sizeof(Semaphore));
}

bool Acquire(NativeCall call, Semaphore* semaphore, double timeout) {
  if (semaphore->count > 0) {
    --semaphore->count;
    return true;
  }
  return timeout > 0 &&
         semaphore->waiters.Wait(Scheduler::Of(call), DeadlineAfter(timeout));
}

void Release(NativeCall call, Semaphore* semaphore) {
  if (!semaphore->waiters.WakeOne(Scheduler::Of(call))) ++semaphore->count;
}

constexpr Native kNatives[] = {
    Bind<StartThread>("thread.start"),
    Bind<CurrentThread>("thread.current", Native::kReadsOnly),
    Bind<StartFiber>("fiber.start"),
    Bind<Sleep>("fiber.sleep"),
    Bind<NewSemaphore>("semaphore.new", Native::kReadsOnly),
    Bind<Acquire>("semaphore.acquire"),
    Bind<Release>("semaphore.release"),
};

}  // namespace

absl::Span<const Native> ThreadNatives() { return kNatives; }

}  // namespace tenon::vm
