// Dynamic ops on objects of any shape. A helper finds the property or the
// callee for the usual cases, so that the call itself is still a direct one.

#include <algorithm>
#include <cstddef>
#include <functional>

#include "jit/build/frame_builder.h"
#include "vm/conversions.h"
#include "vm/dynamic.h"

namespace tenon::jit {
namespace {

using vm::Access;
using vm::Callable;
using vm::Slot;
using vm::Value;

// How many signatures one call is compiled for.
constexpr size_t kMaxSignatures = 4;

vm::InlineCache& AsCache(Slot cache) {
  return *std::bit_cast<vm::InlineCache*>(cache);
}

const Access& Find(Slot object, Slot cache, vm::Runtime& runtime) {
  return runtime.shapes.Lookup(ShapeOf(Value(object)), AsCache(cache).key,
                               false);
}

// Gives undefined where the runtime must be asked.
Slot FindProperty(Slot object, Slot cache, vm::Runtime& runtime) {
  const Access& access = Find(object, cache, runtime);
  vm::Object* holder = Value(object).As();
  if (access.kind == Access::kProperty) return SlotAt(holder, access.place);
  if (access.kind != Access::kField) return Value::kUndefined;
  const uint32_t slot = access.place.slot;
  const ir::TypeKind kind =
      runtime.shapes[access.shape].owner->fields[slot].type.kind;
  return kind == ir::TypeKind::kI64
             ? Value::kUndefined
             : vm::BoxImmediate(holder->slots()[slot], kind).bits();
}

const Callable kNotCallable;

// These two give the address of a Callable whose signature is set.
Slot FindCallee(Slot callee, Slot /*cache*/, vm::Runtime& runtime) {
  const Callable& callable = runtime.shapes[ShapeOf(Value(callee))].callable;
  SignatureOf(callable);
  return reinterpret_cast<uintptr_t>(&callable);
}

Slot FindMethod(Slot object, Slot cache, vm::Runtime& runtime) {
  const Access& access = Find(object, cache, runtime);
  const Callable* callable =
      access.kind == Access::kMethod ? access.method : &kNotCallable;
  SignatureOf(*callable);
  return reinterpret_cast<uintptr_t>(callable);
}

Slot StoreProperty(vm::Runtime& runtime, void* site, const Slot* arguments) {
  SetProperty(runtime, *static_cast<vm::Site*>(site), Value(arguments[0]),
              Value(arguments[1]));
  return 0;
}

using Samples = std::vector<const Callable*>;

void AddSample(const Callable& callable, Samples& samples) {
  const void* signature = SignatureOf(callable);
  if (signature != nullptr && samples.size() < kMaxSignatures &&
      std::ranges::count(samples, signature, &Callable::signature) == 0) {
    samples.push_back(&callable);
  }
}

}  // namespace

NodeId FrameBuilder::LookUp(Helper helper, NodeId object, Rep rep) {
  return out_.Emit({.op = Op::kLookUp,
                    .rep = rep,
                    .inputs = {object},
                    .imm = reinterpret_cast<uintptr_t>(helper),
                    .data = site_->cache.get()});
}

NodeId FrameBuilder::LoadWord(NodeId address, size_t offset, Rep rep) {
  return out_.Emit({Op::kLoadWord, rep, {address}, offset});
}

// Calls what is at `address` if its signature is that of one of the samples.
NodeId FrameBuilder::CallLike(absl::Span<const Callable* const> samples,
                              NodeId address, NodeId callee, NodeId receiver,
                              absl::FunctionRef<NodeId()> otherwise) {
  if (samples.empty()) return otherwise();
  const Callable& sample = *samples.front();
  const NodeId fits = out_.Emit(
      Op::kI64Eq, Rep::kBool,
      {LoadWord(address, offsetof(Callable, signature)),
       graph_.Const(Rep::kI64, reinterpret_cast<uintptr_t>(sample.signature))});
  return Choose(
      fits, 0.9F,
      [&] { return CallCallable(sample, callee, receiver, address); },
      [&] {
        return CallLike(samples.subspan(1), address, callee, receiver,
                        otherwise);
      });
}

NodeId FrameBuilder::CallAnyValue(NodeId callee, NodeId receiver) {
  Samples samples;
  for (const Case& each : site_->cache->callees) {
    if (each.shape != vm::kNoShape) {
      AddSample(runtime_.shapes[each.shape].callable, samples);
    }
  }
  return CallLike(samples, LookUp(FindCallee, callee, Rep::kI64), callee,
                  receiver, [&] { return Generic(); });
}

NodeId FrameBuilder::InvokeOnAnyShape() {
  const vm::InlineCache& cache = *site_->cache;
  const NodeId object = operands_[0];
  Samples samples;
  for (const auto& each : cache.receivers) {
    if (each.access.kind == Access::kMethod) {
      AddSample(*each.access.method, samples);
    }
  }
  return CallLike(
      samples, LookUp(FindMethod, object, Rep::kI64), NodeId(), object, [&] {
        if (cache.callees.empty()) return Generic();
        return WithAnyProperty(
            [&](NodeId callee) { return CallAnyValue(callee, object); });
      });
}

NodeId FrameBuilder::WithAnyProperty(absl::FunctionRef<NodeId(NodeId)> use) {
  const NodeId value = LookUp(FindProperty, operands_[0], Rep::kTagged);
  return Choose(
      out_.Emit(Op::kSame, Rep::kBool,
                {value, graph_.Const(Value::Undefined())}),
      0.1F, [&] { return Generic(); }, [&] { return use(value); });
}

NodeId FrameBuilder::AnyShape() {
  // Until the cache is full, the runtime is asked so that it learns.
  if (site_->cache == nullptr || !site_->cache->many_receivers) {
    return Generic();
  }
  switch (instruction_->op) {
    case ir::Op::kDynGet:
      return WithAnyProperty(std::identity());
    case ir::Op::kDynSet:
      CallRuntime(StoreProperty, site_, operands_, ir::kVoid,
                  /*changes_nothing=*/false);
      return {};
    case ir::Op::kDynInvoke:
      return InvokeOnAnyShape();
    default:
      return Generic();
  }
}

}  // namespace tenon::jit
