#include "vm/library/scheduler.h"

#include <sys/mman.h>

#include <utility>

#include "vm/allocation.h"

namespace tenon::vm {
namespace {

constexpr size_t kNativeStackSize = size_t{8} << 20;
// What a shallow fiber takes, with its page tables. It counts toward the heap's
// limit.
constexpr size_t kFiberCost = 32 << 10;
constexpr size_t kMaxSpares = 256;
// Fibers that keep one another busy must not starve those that wait for the
// system.
constexpr size_t kChoicesPerCheck = 64;
// A request from another thread of the system interrupts no system call.
constexpr std::chrono::milliseconds kLongestIdle(100);

}  // namespace

Scheduler::Scheduler(Runtime& runtime)
    : runtime_(runtime),
      poller_([this](Poller::Waiter& waiter) {
        Wake(static_cast<Strand&>(waiter));
      }),
      ticker_(runtime) {
  Join(first_, AddThread(Value::Null()));
  runtime.on_slice = [this] { EndSlice(); };
}

void Scheduler::StartThread(NativeCall call, Body body, Value operand,
                            Value identity) {
  const Rooted<> rooted_identity(runtime_.fiber, identity);
  Strand* strand = NewStrand(call, body, operand);
  if (strand == nullptr) return;
  Join(*strand, AddThread(rooted_identity.value()));
  MakeReady(*strand);
}

void Scheduler::StartLater(NativeCall call, Body body, Value operand) {
  Strand* strand = NewStrand(call, body, operand);
  if (strand == nullptr) return;
  Join(*strand, *current_->thread);
  MakeReady(*strand);
}

void Scheduler::StartNow(NativeCall call, Body body, Value operand) {
  Strand* strand = NewStrand(call, body, operand);
  if (strand == nullptr) return;
  Join(*strand, *current_->thread);
  current_->thread->ready.push_front(current_);
  SwitchTo(*strand);
}

Scheduler::Thread& Scheduler::AddThread(Value identity) {
  Thread& thread = threads_.emplace_front();
  thread.identity = identity.bits();
  thread.position = threads_.begin();
  return thread;
}

Scheduler::Strand* Scheduler::NewStrand(NativeCall call, Body body,
                                        Value operand) {
  const Rooted<> rooted_operand(runtime_.fiber, operand);
  if (!spares_.empty()) {
    strands_.splice(strands_.begin(), spares_, spares_.begin());
  } else if (Reserve(runtime_, 0, kFiberCost)) {
    runtime_.heap.AddExternal(kFiberCost);
    Strand& made = strands_.emplace_front(kNativeStackSize);
    made.position = strands_.begin();
    made.fiber = std::make_unique<Fiber>();
    made.fiber->native_stack_start = made.context.stack_start();
    made.fiber->native_stack_end = made.context.stack_end();
    madvise(made.fiber->stack.begin(), made.fiber->stack.size(),
            MADV_NOHUGEPAGE);
  } else {
    return nullptr;
  }
  Strand& strand = strands_.front();
  strand.body = body;
  strand.native = &call.self;
  strand.operand = rooted_operand.value().bits();
  strand.context.Prepare(Enter, this);
  runtime_.suspended.insert(strand.fiber.get());
  return &strand;
}

void Scheduler::Join(Strand& strand, Thread& thread) {
  strand.thread = &thread;
  ++thread.strands;
}

void Scheduler::Enter(void* scheduler) {
  Scheduler& self = *static_cast<Scheduler*>(scheduler);
  Strand& strand = *self.current_;
  const Value operand(std::exchange(strand.operand, Value::kNull));
  if (!self.runtime_.failed()) {
    strand.body({self.runtime_, *strand.native}, operand);
    if (self.runtime_.failed()) self.runtime_.Escalate(*strand.native);
  }
  self.Finish();
}

void Scheduler::Finish() {
  Strand& ended = *current_;
  Strand& next = ChooseNext();
  HandOver(next);
  runtime_.suspended.erase(ended.fiber.get());
  if (--ended.thread->strands == 0) threads_.erase(ended.thread->position);
  // It is still on its own stack, so the one to free must be another.
  if (spares_.size() == kMaxSpares) {
    spares_.pop_back();
    runtime_.heap.RemoveExternal(kFiberCost);
  }
  spares_.splice(spares_.begin(), strands_, ended.position);
  ended.context.Leave(next.context);
}

void Scheduler::Block(Deadline deadline, absl::Span<const pollfd> events) {
  current_->is_blocked = true;
  poller_.Add(*current_, deadline, events);
  if (current_->is_listed()) {
    ++current_->thread->polling;
    ++polling_;
  }
  SwitchTo(ChooseNext());
}

void Scheduler::Wake(Strand& strand) {
  if (!std::exchange(strand.is_blocked, false)) return;
  StopPolling(strand);
  MakeReady(strand);
}

void Scheduler::StopPolling(Strand& strand) {
  if (!strand.is_listed()) return;
  poller_.Remove(strand);
  --strand.thread->polling;
  --polling_;
}

void Scheduler::MakeReady(Strand& strand) {
  Thread& thread = *strand.thread;
  if (thread.ready.empty() && &thread != current_->thread) {
    runnable_.push_back(&thread);
    if (!is_idle_) ticker_.Arm();
  }
  thread.ready.push_back(&strand);
}

// A thread keeps its turn for as long as one of its fibers is ready.
Scheduler::Strand& Scheduler::ChooseNext() {
  std::deque<Strand*>& ready = current_->thread->ready;
  while (!runtime_.failed()) {
    if (++choices_ % kChoicesPerCheck == 0) poller_.Check();
    if (!ready.empty()) {
      Strand& next = *ready.front();
      ready.pop_front();
      return next;
    }
    if (!runnable_.empty()) return TakeNextThread();
    Idle();
  }
  return TakeFirstFiber();
}

Scheduler::Strand& Scheduler::TakeNextThread() {
  Thread& thread = *runnable_.front();
  runnable_.pop_front();
  Strand& next = *thread.ready.front();
  thread.ready.pop_front();
  return next;
}

// Out of turn, whatever it is waiting for.
Scheduler::Strand& Scheduler::TakeFirstFiber() {
  Wake(first_);
  std::erase(first_.thread->ready, &first_);
  Thread* leaving = current_->thread;
  if (leaving != first_.thread) {
    std::erase(runnable_, first_.thread);
    if (!leaving->ready.empty()) runnable_.push_back(leaving);
  }
  return first_;
}

void Scheduler::Idle() {
  if (poller_.empty()) {
    return runtime_.Halt(
        "Deadlock: every thread and task is waiting for another.");
  }
  // Whoever is to end the wait may be waiting for this output.
  if (Console* console = runtime_.options().console) console->Flush();
  is_idle_ = true;
  poller_.Wait(kLongestIdle);
  runtime_.Poll();
  is_idle_ = false;
}

void Scheduler::EndSlice() {
  if (is_idle_) return;
  poller_.Check();
  if (runnable_.empty()) return ArmIfContended();
  current_->thread->ready.push_front(current_);
  runnable_.push_back(current_->thread);
  SwitchTo(TakeNextThread());
}

// A thread that waits for the system counts too: only an interrupt lets the
// scheduler see that its wait is over.
void Scheduler::ArmIfContended() {
  if (!runnable_.empty() || polling_ > current_->thread->polling) ticker_.Arm();
}

// All of a switch but that of the native stack.
void Scheduler::HandOver(Strand& next) {
  if (&next != current_) {
    runtime_.Exchange(*next.fiber);
    current_->fiber = std::move(next.fiber);
    current_ = &next;
  }
  if (!runtime_.failed()) ArmIfContended();
}

void Scheduler::SwitchTo(Strand& next) {
  Strand& from = *current_;
  HandOver(next);
  if (&next != &from) from.context.Switch(next.context);
}

void Scheduler::EndFibers() {
  runtime_.on_slice = nullptr;
  runnable_.clear();
  for (Thread& thread : threads_) thread.ready.clear();
  runtime_.Exit(0);
  while (!strands_.empty()) {
    Strand& strand = strands_.front();
    strand.is_blocked = false;
    StopPolling(strand);
    SwitchTo(strand);
  }
  runtime_.Catch();
}

void Scheduler::VisitRoots(RootVisitor visit) {
  for (Thread& thread : threads_) {
    visit(thread.identity);
    for (Strand* strand : thread.ready) visit(strand->operand);
  }
}

}  // namespace tenon::vm
