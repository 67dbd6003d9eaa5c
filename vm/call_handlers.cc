// The handlers for calls.
//
// A dynamic call first tries the one shape that its step remembers. A site that
// has met several remembers none, so that its cache counts them fairly.

#include "vm/allocation.h"
#include "vm/conversions.h"
#include "vm/dynamic.h"
#include "vm/handlers.h"
#include "vm/interpreter.h"

namespace tenon::vm {
namespace {

using ir::Op;

// The handlers come in a version for each small count of arguments.
constexpr size_t kMany = 4;

template <size_t kCount>
[[gnu::always_inline]] inline void CopyArguments(const Step* pc,
                                                 const Frame* fp, Slot* out) {
  const absl::Span<const Argument> arguments = pc->cache->arguments;
  const size_t count = kCount == kMany ? arguments.size() : kCount;
  for (size_t i = 0; i < count; ++i) out[i] = arguments.data()[i].Read(fp);
}

template <size_t kCount>
TENON_HANDLER(CallFunction) {
  Frame* next = fp->After(pc->b);
  CopyArguments<kCount>(pc, fp, next->registers());
  TENON_ENTER(pc->cache->function, next);
}

template <size_t kCount>
TENON_HANDLER(CallVirtual) {
  const Value receiver(pc->cache->arguments[0].Read(fp));
  if (receiver.IsNull()) TENON_TAIL(Slow);
  pc->cache->NoteCallee(receiver.As()->shape);
  Function* method = runtime.shapes[receiver.As()->shape].methods[pc->a];
  if (method->native != nullptr) TENON_TAIL(Slow);
  Frame* next = fp->After(pc->b);
  CopyArguments<kCount>(pc, fp, next->registers());
  TENON_ENTER(method, next);
}

// Lays out the frame for a callee that has other types than `any`, above an
// adapter if its result must be boxed. Null if the call needs a hook.
Frame* PrepareTypedCall(Runtime& runtime, Step* pc, Frame* fp,
                        const Callable& callable, Value callee,
                        Value receiver) {
  const Function* function = callable.function;
  const absl::Span<const Argument> arguments = pc->cache->arguments;
  if (function == nullptr || function->native != nullptr ||
      callable.kind == Callable::kConstructor ||
      callable.Arity() != arguments.size()) {
    return nullptr;
  }
  Suspend(pc, fp, runtime);
  const ir::Type result = function->definition.result;
  if (!result.is_tagged()) PushAdapter(runtime.fiber, result.kind);
  Frame* next = runtime.fiber.top->Next();
  next->caller = runtime.fiber.top;
  WriteLeading(callable, callee, receiver, next->registers());
  size_t i = callable.leading;
  for (const Argument& each : arguments) {
    const std::optional<Slot> slot =
        TryCast(runtime, Value(each.Read(fp)),
                function->module.Resolve(function->definition.parameter(i)));
    if (!slot) return nullptr;
    next->registers()[i++] = *slot;
  }
  return next;
}

// Finds out what a dynamic call runs, whatever its callee and receiver are.
template <Op kOp, size_t kCount>
[[gnu::noinline]] TENON_HANDLER(CallAnything) {
  InlineCache& cache = *pc->cache;
  Value callee(fp->at(pc->a));
  // For dyn.call_on, the receiver is the operand before the arguments.
  Value receiver = kOp == Op::kDynInvoke ? callee
                   : kOp == Op::kDynCallOn
                       ? Value(cache.arguments.data()[-1].Read(fp))
                       : Value();
  ShapeId shape = ShapeOf(callee);
  const Callable* callable = nullptr;
  if constexpr (kOp == Op::kDynInvoke) {
    const Access access = cache.Lookup(runtime.shapes, shape, false);
    if (access.kind == Access::kMethod) {
      callable = access.method;
    } else if (access.kind == Access::kProperty) {
      Object* holder = receiver.As();
      callee = Value(SlotAt(holder, access.place));
    } else {
      TENON_TAIL(Slow);
    }
  }
  if (callable == nullptr) {
    cache.NoteCallee(ShapeOf(callee));
    callable = &runtime.shapes[ShapeOf(callee)].callable;
  }
  if (!callable->IsDirect(cache.arguments.size())) {
    Frame* next =
        PrepareTypedCall(runtime, pc, fp, *callable, callee, receiver);
    if (next == nullptr) TENON_TAIL(Slow);
    fp = next->caller;
    pc = fp->pc;
    TENON_ENTER(callable->function, next);
  }

  const bool cacheable =
      cache.receivers.size() + cache.callees.size() == 1 &&
      callable->kind == (kOp == Op::kDynInvoke ? Callable::kClosureMethod
                                               : Callable::kClosure);
  pc->shape = cacheable ? shape : kNoShape;
  cache.function = callable->function;
  cache.closure = callable->closure;
  if (callable->kind == Callable::kConstructor) {
    Suspend(pc, fp, runtime);
    receiver = Value(NewInstance(runtime, *callable->constructs));
  }
  Frame* next = fp->After(pc->b);
  WriteLeading(*callable, callee, receiver, next->registers());
  CopyArguments<kCount>(pc, fp, next->registers() + callable->leading);
  TENON_ENTER(callable->function, next);
}

template <Op kOp, size_t kCount>
TENON_HANDLER(CallCached) {
  const Value first(fp->at(pc->a));
  if (!first.IsObject() || first.As()->shape != pc->shape) {
    TENON_TAIL((CallAnything<kOp, kCount>));
  }
  Frame* next = fp->After(pc->b);
  Slot* out = next->registers();
  if constexpr (kOp == Op::kDynInvoke) *out++ = *pc->cache->closure;
  *out++ = first.bits();
  CopyArguments<kCount>(pc, fp, out);
  TENON_ENTER(pc->cache->function, next);
}

template <size_t kCount>
Handler ChooseCall(Op op) {
  // clang-format off
  switch (op) {
    case Op::kCall: return CallFunction<kCount>;
    case Op::kCallVirtual: return CallVirtual<kCount>;
    case Op::kDynCall: return CallCached<Op::kDynCall, kCount>;
    case Op::kDynCallOn: return CallCached<Op::kDynCallOn, kCount>;
    case Op::kDynInvoke: return CallCached<Op::kDynInvoke, kCount>;
    default: TENON_UNREACHABLE();
  }
  // clang-format on
}

}  // namespace

TENON_HANDLER(CallNative) {
  Suspend(pc, fp, runtime);
  CopyArguments<kMany>(pc, fp, runtime.arguments.data());
  const Function& function = *pc->cache->function;
  const Slot result =
      function.native(runtime, function, runtime.arguments.data());
  if (runtime.failed()) TENON_TAIL(Continue);
  fp->at(pc->result) = result;
  TENON_NEXT();
}

Handler CallHandler(Op op, size_t count) {
  constexpr Handler (*kChoosers[])(Op) = {ChooseCall<0>, ChooseCall<1>,
                                          ChooseCall<2>, ChooseCall<3>,
                                          ChooseCall<kMany>};
  return kChoosers[std::min(count, kMany)](op);
}

}  // namespace tenon::vm
