// Decides which fiber runs. It is a Service, so a program that never blocks and
// starts no fiber does not have one.
//
// Every fiber belongs to a thread. The fibers of one thread take turns only
// where one blocks. Threads take turns there too, and when a time slice ends;
// the fiber that was cut short is then the next of its thread to run.
//
// The scheduler has no stack of its own: the fiber that blocks picks the next,
// and waits for the system if there is none. A failure that reaches the bottom
// of any fiber is carried to the first, and ends the run from there.

#ifndef TENON_VM_LIBRARY_SCHEDULER_H_
#define TENON_VM_LIBRARY_SCHEDULER_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <list>
#include <memory>

#include "absl/types/span.h"
#include "vm/library/native_context.h"
#include "vm/library/poller.h"
#include "vm/library/ticker.h"
#include "vm/native_binding.h"

namespace tenon::vm {

class Scheduler final : public Resource {
 public:
  struct Strand;
  // All that a fiber does.
  using Body = void (*)(NativeCall call, Value operand);

  struct Thread {
    Slot identity = Value::kNull;
    std::deque<Strand*> ready;
    size_t strands = 0;
    size_t polling = 0;  // Those of them that the poller may wake.
    size_t tasks = 0;    // Those that are tasks.
    std::list<Thread>::iterator position;
  };

  // A fiber, with its native stack and its place in the schedule.
  struct Strand : Poller::Waiter {
    Strand() = default;
    explicit Strand(size_t stack_size) : context(stack_size) {}

    NativeContext context;
    std::unique_ptr<Fiber> fiber;  // Null while the runtime has it.
    Thread* thread = nullptr;
    bool is_blocked = false;
    bool is_task = false;

    Body body = nullptr;
    const Function* native = nullptr;  // That started it.
    Slot operand = Value::kNull;       // Until the body has it.
    std::list<Strand>::iterator position;
  };

  static Scheduler& Of(NativeCall call) {
    return call.runtime.Service<Scheduler>();
  }

  explicit Scheduler(Runtime& runtime);
  ~Scheduler() override { EndFibers(); }

  Strand& current() { return *current_; }

  // These make a fiber that calls `body`, or halt if the heap has no room for
  // one. The first two let the caller go on. The last runs the fiber at once,
  // and returns when that first blocks or ends.
  void StartThread(NativeCall call, Body body, Value operand, Value identity);
  void StartLater(NativeCall call, Body body, Value operand);
  void StartNow(NativeCall call, Body body, Value operand);

  // Runs other fibers until Wake, the deadline or one of the events. The caller
  // must find out which it was. May collect, and may fail.
  void Block(Deadline deadline, absl::Span<const pollfd> events = {});
  // Does nothing unless the fiber is blocked.
  void Wake(Strand& strand);
  // Wakes those that wait for a descriptor, which is about to be closed.
  void Interrupt(int descriptor) { poller_.Interrupt(descriptor); }

  // Unwinds all fibers but the first, which calls this. No guest code runs.
  void EndFibers();

  void VisitRoots(RootVisitor visit) override;

 private:
  Thread& AddThread(Value identity);
  Strand* NewStrand(NativeCall call, Body body, Value operand);
  static void Join(Strand& strand, Thread& thread);
  static void Enter(void* scheduler);
  [[noreturn]] void Finish();

  void MakeReady(Strand& strand);
  void StopPolling(Strand& strand);
  Strand& ChooseNext();
  Strand& TakeNextThread();
  Strand& TakeFirstFiber();
  void Idle();
  void EndSlice();
  void ArmIfContended();
  void HandOver(Strand& next);
  void SwitchTo(Strand& next);

  Runtime& runtime_;
  std::list<Thread> threads_;
  Strand first_;  // On the stack of the runtime's caller.
  std::list<Strand> strands_;
  std::list<Strand> spares_;  // Those that have ended, the latest first.
  Strand* current_ = &first_;
  // The threads that have a ready fiber, but for the current one.
  std::deque<Thread*> runnable_;
  size_t polling_ = 0;  // The sum over the threads.
  size_t choices_ = 0;
  bool is_idle_ = false;
  Poller poller_;
  Ticker ticker_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_SCHEDULER_H_
