#include "vm/library/tasks.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "vm/allocation.h"
#include "vm/dynamic.h"
#include "vm/library/scheduler.h"
#include "vm/library/wait_queue.h"

namespace tenon::vm {
namespace {

// It is in the heap, and so keeps its outcome alive for just as long as someone
// can ask for it.
struct Task : Object {
  static constexpr uint32_t kSlots = 4;

  bool is_done() const { return Value(done).AsBool(); }
  bool has_thrown() const { return !Value(trace).IsNull(); }

  Slot number;  // A double. Tasks are numbered as they start.
  Slot done;
  Slot value;  // The closure, and then its result or its exception.
  Slot trace;  // For an exception, a raw Buffer of the sites that it passed.
};

class Tasks final : public Resource {
 public:
  static Tasks& Of(NativeCall call) { return call.runtime.Service<Tasks>(); }

  explicit Tasks(Runtime& runtime)
      : runtime_(runtime),
        scheduler_(runtime.Service<Scheduler>()),
        shape_(runtime.shapes.AddCallableShape(Task::kSlots, {}).id) {}
  // The fibers that are left have frames of this object's functions.
  ~Tasks() override { scheduler_.EndFibers(); }

  Value Start(NativeCall call, Value closure) {
    Rooted<> rooted(runtime_.fiber, closure);
    auto* task =
        runtime_.heap.Allocate<Task>(shape_, SizeForSlots(Task::kSlots));
    task->number = Value::Double(++started_).bits();
    task->done = Value::kFalse;
    task->value = rooted.value().bits();
    task->trace = Value::kNull;
    rooted.Set(Value(task));
    scheduler_.StartNow(
        call, [](NativeCall call, Value task) { Of(call).Run(call, task); },
        rooted.value());
    return rooted.value();
  }

  bool Wait(Value value, double timeout) {
    if (ShapeOf(value) != shape_ || value.As<Task>()->is_done()) return true;
    return timeout > 0 && waiters_[value.As<Task>()->number].Wait(
                              scheduler_, DeadlineAfter(timeout));
  }

  Value Await(Value value) {
    if (ShapeOf(value) != shape_) return value;
    const Rooted<Task> task(runtime_.fiber, value);
    Wait(value, kForever);
    if (runtime_.failed()) return {};
    if (task->has_thrown()) Rethrow(*task.get());
    return Value(task->value);
  }

  bool WaitForThread(double timeout) {
    const Scheduler::Thread& thread = *scheduler_.current().thread;
    return WaitForNone(thread.tasks, timeout);
  }

  void Drain() {
    if (WaitForNone(running_, kForever) && !unawaited_.empty()) {
      Rethrow(*Value(unawaited_.begin()->second).As<Task>());
    }
  }

  void VisitRoots(RootVisitor visit) override {
    for (auto& [number, task] : unawaited_) visit(task);
  }

 private:
  void Run(NativeCall call, Value operand) {
    const Rooted<Task> task(runtime_.fiber, operand);
    Scheduler::Strand& strand = scheduler_.current();
    strand.is_task = true;
    ++strand.thread->tasks;
    ++running_;
    const Value result =
        Apply(runtime_, call.self, Value(task->value), Value(), {});
    strand.is_task = false;
    --strand.thread->tasks;
    --running_;

    if (runtime_.state.failure == Runtime::Failure::kException) {
      KeepException(task);
    } else if (!runtime_.failed()) {
      runtime_.heap.Store(task.get(), task->value, result);
    }
    if (runtime_.failed()) return;
    task->done = Value::kTrue;
    if (auto waiting = waiters_.extract(task->number)) {
      waiting.mapped().WakeAll(scheduler_);
    }
    // The one that is left may itself be waiting for the others.
    if (strand.thread->tasks <= 1) draining_.WakeAll(scheduler_);
  }

  void KeepException(const Rooted<Task>& task) {
    runtime_.heap.Store(task.get(), task->value, runtime_.Catch());
    const std::vector<const Site*>& sites = runtime_.fiber.trace;
    Buffer* trace = NewBuffer(runtime_, /*tagged=*/false, sites.size());
    if (trace == nullptr) return;
    std::ranges::transform(sites, trace->data(),
                           std::bit_cast<Slot, const Site*>);
    runtime_.heap.Store(task.get(), task->trace, Value(trace));
    unawaited_[task->number] = task.value().bits();
  }

  // The awaiting fiber's frames then follow the task's in the trace.
  void Rethrow(const Task& task) {
    unawaited_.erase(task.number);
    runtime_.Throw(Value(task.value));
    Buffer* trace = Value(task.trace).As<Buffer>();
    for (Slot site : absl::MakeSpan(trace->data(), trace->length)) {
      runtime_.AddToTrace(*std::bit_cast<const Site*>(site));
    }
  }

  // A task does not wait for itself.
  bool WaitForNone(const size_t& count, double timeout) {
    const size_t own = scheduler_.current().is_task ? 1 : 0;
    const Deadline deadline = DeadlineAfter(timeout);
    while (count > own && !HasPassed(deadline) && !runtime_.failed()) {
      draining_.Wait(scheduler_, deadline);
    }
    return count == own && !runtime_.failed();
  }

  Runtime& runtime_;
  Scheduler& scheduler_;
  const ShapeId shape_;
  double started_ = 0;
  size_t running_ = 0;
  // The keys of both are Task::number, whose bits are in the numbers' order.
  absl::flat_hash_map<Slot, WaitQueue> waiters_;
  std::map<Slot, Slot> unawaited_;  // Tasks that have thrown.
  WaitQueue draining_;
};

Value Start(NativeCall call, Value closure) {
  return Tasks::Of(call).Start(call, closure);
}

Value Await(NativeCall call, Value task) { return Tasks::Of(call).Await(task); }

bool Wait(NativeCall call, Value task, double timeout) {
  return Tasks::Of(call).Wait(task, timeout);
}

bool WaitAll(NativeCall call, double timeout) {
  return Tasks::Of(call).WaitForThread(timeout);
}

void Drain(NativeCall call) { Tasks::Of(call).Drain(); }

constexpr Native kNatives[] = {
    Bind<Start>("task.start"), Bind<Await>("task.await"),
    Bind<Wait>("task.wait"),   Bind<WaitAll>("task.wait_all"),
    Bind<Drain>("task.drain"),
};

}  // namespace

absl::Span<const Native> TaskNatives() { return kNatives; }

}  // namespace tenon::vm
