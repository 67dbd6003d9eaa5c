// Calls: finding the callee, and inlining it or calling it directly.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "jit/build/frame_builder.h"
#include "vm/allocation.h"
#include "vm/dynamic.h"
#include "vm/interpreter.h"

namespace tenon::jit {
namespace {

using vm::Callable;

// Sizes are in IR instructions that have run. A tiny callee costs about what
// its call would; a larger one must be called often enough to repay its code.
constexpr size_t kTinySize = 12;
constexpr size_t kRecursiveSize = 40;
constexpr size_t kMaxSize = 200;
constexpr float kMinFrequency = 0.05F;
constexpr size_t kMaxDepth = 10;
// The size of the graph, in nodes, at which inlining stops.
constexpr size_t kBudget = 2000;
constexpr size_t kBudgetForTiny = 3 * kBudget;

vm::Slot TakeException(vm::Runtime& runtime, void* /*data*/,
                       const vm::Slot* /*arguments*/) {
  return runtime.Catch().bits();
}

vm::Slot Instantiate(vm::Runtime& runtime, void* /*data*/,
                     const vm::Slot* arguments) {
  const auto* callable = std::bit_cast<const Callable*>(arguments[0]);
  return vm::Value(NewInstance(runtime, *callable->constructs)).bits();
}

vm::Slot CallNative(vm::Runtime& runtime, void* data,
                    const vm::Slot* arguments) {
  const auto& function = *static_cast<vm::Function*>(data);
  return function.native(runtime, function, arguments);
}

}  // namespace

// None for an instruction without a result.
NodeId FrameBuilder::Generic() {
  if (out_.is_dead()) {
    return result_type_.is_void() ? NodeId()
                                  : out_.Placeholder(RepOf(result_type_.kind));
  }
  GenericCall& call = context_.code.generic_calls.emplace_back(
      &context_.code, site_, site_->FeedbackVersion());
  const NodeId result =
      CallRuntime(context_.options.generic, &call, operands_, result_type_,
                  instruction_->op == ir::Op::kStringAt);
  return result_type_.is_void() ? NodeId() : result;
}

// In place of the instruction, whose result is the hook's.
NodeId FrameBuilder::CallHook(ir::Hook hook, vm::ShapeId shape,
                              absl::Span<const NodeId> arguments) {
  vm::Function* function =
      vm::FindHook(runtime_.shapes[shape], function_, hook);
  return function != nullptr ? Call(*function, arguments) : Generic();
}

FrameBuilder* FrameBuilder::FindCatcher() {
  for (FrameBuilder* each = this; each != nullptr; each = each->caller_) {
    const ir::BlockId block = each->handler();
    if (!block) continue;
    const bool has_run = each->bytecode_.StartOf(block)->taken[0] > 0;
    const bool fits = each->IsCovered(block) &&
                      !each->bytecode_.flow.IsLoopHeader(block.index());
    return fits && (has_run || !context_.options.prune) ? each : nullptr;
  }
  return nullptr;
}

NodeId FrameBuilder::EmitCall(Node call, ir::Type result) {
  FrameBuilder* catcher = FindCatcher();
  call.rep = RepOf(result.kind);
  call.kinds = Kinds::Of(result.kind);
  call.state = StateAfter();
  if (catcher != nullptr) call.aux |= kIsCaught;
  const NodeId value = out_.Emit(std::move(call));
  if (catcher != nullptr) {
    Assembler::Path returned =
        out_.Split(out_.Emit(Op::kFailed, Rep::kBool, {}), 0.01F);
    catcher->GoTo(catcher->handler());
    out_.Resume(std::move(returned));
  }
  return value;
}

NodeId FrameBuilder::CallRuntime(RuntimeFunction function, void* data,
                                 absl::Span<const NodeId> arguments,
                                 ir::Type result, bool changes_nothing,
                                 uint32_t traits) {
  return EmitCall({.op = Op::kCallRuntime,
                   .inputs = {arguments.begin(), arguments.end()},
                   .imm = reinterpret_cast<uintptr_t>(function),
                   .aux = traits,
                   .flag = changes_nothing,
                   .data = data},
                  result);
}

NodeId FrameBuilder::Catch() {
  return CallRuntime(TakeException, nullptr, {}, ir::kAny,
                     /*changes_nothing=*/true);
}

NodeId FrameBuilder::Call(vm::Function& callee,
                          absl::Span<const NodeId> arguments) {
  const ir::Type result = callee.definition.result;
  if (out_.is_dead()) return out_.Placeholder(RepOf(result.kind));
  NodeId value;
  if (callee.native != nullptr) {
    value =
        CallRuntime(CallNative, &callee, arguments, result, callee.reads_only);
  } else {
    const absl::string_view refusal = RefuseToInline(callee);
    if (context_.options.note_inlining) {
      context_.options.note_inlining(*site_, callee, refusal);
    }
    value = refusal.empty()
                ? FrameBuilder(context_, callee, this).BuildInline(arguments)
                : EmitCall({.op = Op::kCall,
                            .inputs = {arguments.begin(), arguments.end()},
                            .data = &callee},
                           result);
  }
  return result.is_void() ? out_.Placeholder(Rep::kNone) : value;
}

absl::string_view FrameBuilder::RefuseToInline(vm::Function& callee) {
  if (callee.definition.code.size() > 4 * kMaxSize) return "too large";
  const Profile& profile = context_.ProfileOf(callee);
  size_t depth = 0;
  size_t activations = 0;
  for (const FrameBuilder* each = this; each != nullptr; each = each->caller_) {
    ++depth;
    activations += &each->function_ == &callee ? 1 : 0;
  }
  const bool is_tiny = profile.size() <= kTinySize;
  if (!profile.is_compilable()) return "not compilable";
  if (depth > kMaxDepth) return "too deep";
  if (activations > 1) return "recursive";
  if (graph_.node_count() >= (is_tiny ? kBudgetForTiny : kBudget)) {
    return "over budget";
  }
  if (is_tiny) return "";
  if (out_.frequency() < kMinFrequency) return "cold";
  return profile.size() <= (activations > 0 ? kRecursiveSize : kMaxSize)
             ? ""
             : "too large";
}

NodeId FrameBuilder::CallVirtual() {
  const NodeId receiver = NotNull(operands_[0]);
  const uint32_t index = module_.MethodIndex(*instruction_);
  const vm::Class& declarer = *module_.classes[instruction_->class_id()];
  auto call = [&](vm::ShapeId id) {
    const vm::Shape& shape = runtime_.shapes[id];
    return Call(*(shape.Extends(declarer) ? shape.methods[index]
                                          : declarer.methods[index]),
                operands_);
  };
  if (!declarer.overridden[index]) {
    return Call(*declarer.methods[index], operands_);
  }
  const vm::InlineCache& cache = *site_->cache;
  if (out_.memory().ShapeOf(graph_, receiver) ||
      (!cache.callees.empty() && !cache.many_callees && MayGuess())) {
    return Dispatch(receiver, cache.callees, true, call);
  }
  return CallAddress(out_.Emit({Op::kLoadMethod, Rep::kI64, {receiver}, index}),
                     operands_, result_type_);
}

NodeId FrameBuilder::CallAddress(NodeId function,
                                 absl::Span<const NodeId> arguments,
                                 ir::Type result) {
  Node call = {.op = Op::kCall, .inputs = {arguments.begin(), arguments.end()}};
  call.inputs.push_back(function);
  return EmitCall(std::move(call), result);
}

NodeId FrameBuilder::CallValue(NodeId callee, NodeId receiver) {
  const vm::InlineCache& cache = *site_->cache;
  if (cache.many_callees && !out_.memory().ShapeOf(graph_, callee)) {
    return CallAnyValue(callee, receiver);
  }
  return Dispatch(callee, cache.callees, true, [&](vm::ShapeId shape) {
    return CallCallable(runtime_.shapes[shape].callable, callee, receiver);
  });
}

NodeId FrameBuilder::Invoke(const vm::Access& access) {
  switch (access.kind) {
    case vm::Access::kMethod:
      return CallCallable(*access.method, NodeId(), operands_[0]);
    case vm::Access::kMissing:
      return Generic();
    default:
      return CallValue(Get(access), operands_[0]);
  }
}

// The counterpart of vm::WriteLeading.
NodeId FrameBuilder::CallCallable(const Callable& callable, NodeId callee,
                                  NodeId receiver, NodeId address) {
  const size_t count = site_->cache->arguments.size();
  vm::Function* function = callable.function;
  if (callable.kind == Callable::kNone || callable.Arity() != count) {
    return Generic();
  }
  if (callable.kind == Callable::kConstructor) {
    receiver =
        address ? CallRuntime(Instantiate, nullptr, {address}, ir::kAny,
                              /*changes_nothing=*/true)
                : New(runtime_.shapes.InitialShape(*callable.constructs), {});
    if (function == nullptr) return receiver;
  }
  Nodes arguments = {callee, receiver};
  arguments.resize(callable.leading);
  if (callable.kind == Callable::kBound) {
    for (uint32_t i = 0; i < callable.leading; ++i) {
      arguments[i] =
          Load(callee, i, kAnyAlias, Rep::kTagged, /*constant=*/true);
    }
  } else if (callable.kind == Callable::kMethod) {
    arguments[0] = receiver;
  } else if (callable.closure != nullptr) {
    arguments[0] =
        address ? LoadWord(LoadWord(address, offsetof(Callable, closure)), 0,
                           Rep::kTagged)
                : graph_.Const(vm::Value(*callable.closure));
  }
  for (NodeId each : absl::MakeConstSpan(operands_).last(count)) {
    arguments.push_back(
        Cast(each, function->module.Resolve(
                       function->definition.parameter(arguments.size()))));
  }
  return Box(address
                 ? CallAddress(LoadWord(address, offsetof(Callable, function)),
                               arguments, function->definition.result)
                 : Call(*function, arguments));
}

}  // namespace tenon::jit
