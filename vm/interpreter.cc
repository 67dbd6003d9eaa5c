#include "vm/interpreter.h"

#include <algorithm>
#include <limits>

#include "vm/conversions.h"
#include "vm/dispatch.h"
#include "vm/execute.h"
#include "vm/generator.h"

namespace tenon::vm {
namespace {

constexpr int32_t kNever = std::numeric_limits<int32_t>::max();

TENON_HANDLER(LeaveBoundary) {
  runtime.fiber.top = fp->caller;
  return fp->at(pc[-1].result);
}

TENON_HANDLER(LeaveAdapter) {
  TENON_RETURN(
      Box(runtime.heap, fp->registers()[0], static_cast<ir::TypeKind>(pc->a))
          .bits());
}

// The code of the frames without a function: a stand-in for the call that they
// wait for, and what they do with its result.
constexpr Step kReceive = {.result = Frame::OffsetOf(0)};
constexpr Step kBoundary[] = {kReceive, {LeaveBoundary}};
constexpr Step kAdapters[][2] = {{kReceive, {.run = LeaveAdapter, .a = 0}},
                                 {kReceive, {.run = LeaveAdapter, .a = 1}},
                                 {kReceive, {.run = LeaveAdapter, .a = 2}},
                                 {kReceive, {.run = LeaveAdapter, .a = 3}},
                                 {kReceive, {.run = LeaveAdapter, .a = 4}}};

// Finds the handler for the runtime's failure, from `fp` outwards.
TENON_HANDLER(Unwind) {
  for (; fp->pc != kBoundary; fp = fp->caller) {
    if (fp->function == nullptr) continue;
    Bytecode& bytecode = *fp->function->bytecode;
    const Site& site = bytecode.SiteOf(fp->pc);
    runtime.AddToTrace(site);
    if (const ir::BlockId handler = runtime.HandlerAt(site)) {
      TENON_GO_TO(bytecode.StartOf(handler));
    }
  }
  runtime.fiber.top = fp->caller;
  return 0;
}

// Runs compiled code in place of the frame, and leaves the fiber ready for
// Continue.
void Replace(Frame* fp, Runtime& runtime, const void* entry) {
  Frame* caller = runtime.fiber.top = fp->caller;
  const Slot result = runtime.tier()->Run(entry, *fp->function);
  if (runtime.fiber.top != caller || runtime.failed()) return;
  caller->at(caller->pc->result) = result;
  ++caller->pc;
}

void Enter(Frame* fp, Runtime& runtime) {
  Function& function = *fp->function;
  Prepare(runtime, function);
  if (runtime.IsStackFull(fp->Next())) {
    runtime.fiber.top = fp->caller;
    return runtime.Raise(function, Fault::kStack, "Stack overflow.");
  }
  Suspend(function.start, fp, runtime);
  runtime.Poll();
  if (runtime.failed() || function.budget > 0) return;
  if (!function.is_compiled && runtime.tier() != nullptr) {
    runtime.tier()->Compile(function);
  }
  function.budget = function.is_compiled ? 0 : kNever;
  if (!function.is_compiled) return;
  std::copy_n(fp->registers(), function.definition.parameter_count,
              runtime.arguments.data());
  Replace(fp, runtime, function.entry);
}

// The first time that a loop is hot, it only asks for its function to be
// compiled at the next call. If that call comes soon, one compilation does.
void TakeBackEdge(Step* pc, Frame* fp, Runtime& runtime) {
  Suspend(pc, fp, runtime);
  runtime.Poll();
  if (runtime.failed()) return;
  const ir::BlockId header(pc->b);
  const void* entry = nullptr;
  if (pc->budget >= 0) {
    // Only an interrupt brought us here.
  } else if (runtime.tier() == nullptr) {
    pc->budget = kNever;
  } else if (std::exchange(pc->a, 1) == 0) {
    fp->function->budget = 0;
    pc->budget = runtime.options().hot_iterations;
  } else if (!runtime.IsStackFull(fp)) {
    entry = runtime.tier()->LoopEntry(*fp, header);
    pc->budget = entry != nullptr ? 0 : kNever;
  }
  if (entry == nullptr) {
    fp->pc = Displace(pc, pc->result);
    return;
  }
  Slot* argument = runtime.arguments.data();
  fp->function->bytecode->liveness().AtEntry(header).ForEach(
      [&](uint32_t reg) { *argument++ = fp->registers()[reg]; });
  Replace(fp, runtime, entry);
}

}  // namespace

TENON_HANDLER(Continue) {
  fp = runtime.fiber.top;
  if (runtime.failed()) TENON_TAIL(Unwind);
  if (fp->pc == nullptr) TENON_TAIL(EnterSlowly);
  TENON_GO_TO(fp->pc);
}

[[gnu::noinline]] TENON_HANDLER(Slow) {
  Suspend(pc, fp, runtime);
  Site& site = fp->function->bytecode->SiteOf(pc);
  Slot* operand = runtime.arguments.data();
  for (const Argument& each : site.operands) *operand++ = each.Read(fp);
  const Slot result = Execute(runtime, site, runtime.arguments.data());
  if (runtime.failed()) TENON_TAIL(Unwind);
  if (site.instruction().result) fp->at(pc->result) = result;
  TENON_NEXT();
}

[[gnu::noinline]] TENON_HANDLER(EnterSlowly) {
  Enter(fp, runtime);
  TENON_TAIL(Continue);
}

[[gnu::noinline]] TENON_HANDLER(LoopSlowly) {
  TakeBackEdge(pc, fp, runtime);
  TENON_TAIL(Continue);
}

Slot Call(Runtime& runtime, Function& function,
          absl::Span<const Slot> arguments) {
  if (function.native != nullptr) {
    return function.native(runtime, function, arguments.data());
  }
  PushBoundary(runtime.fiber);
  std::ranges::copy(arguments,
                    runtime.fiber.Push(&function, nullptr)->registers());
  --function.budget;
  return Resume(runtime);
}

// The interpreter never writes to these steps.
void PushBoundary(Fiber& fiber) {
  fiber.Push(nullptr, const_cast<Step*>(kBoundary));
}

void PushAdapter(Fiber& fiber, ir::TypeKind result) {
  fiber.Push(nullptr, const_cast<Step*>(kAdapters[static_cast<int>(result)]));
}

Slot Resume(Runtime& runtime) { return Continue(nullptr, nullptr, runtime); }

Bytecode& Prepare(Runtime& runtime, Function& function) {
  if (function.bytecode == nullptr) {
    GenerateBytecode(runtime, function);
    Cool(runtime, function, ir::BlockId());
  }
  return *function.bytecode;
}

void Cool(const Runtime& runtime, Function& function, ir::BlockId header) {
  if (!header) function.budget = runtime.options().hot_calls;
  for (Step* loop : function.bytecode->loops) {
    if (header && ir::BlockId(loop->b) != header) continue;
    loop->budget = runtime.options().hot_iterations;
  }
}

}  // namespace tenon::vm
