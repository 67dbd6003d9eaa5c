// Dynamic ops on objects of any shape. A helper finds the slot or the callee
// for the usual cases, and its answer is kept by shape, so that the access or
// the call itself is still a direct one.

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

// Void unless the access is of one of the object's own slots.
vm::Type TypeOf(const vm::ShapeTable& shapes, const Access& access) {
  if (access.kind == Access::kField) {
    return shapes[access.shape].owner->fields[access.place.slot].type;
  }
  const bool fits =
      access.kind == Access::kProperty && access.place.is_inline();
  return {fits ? ir::TypeKind::kAny : ir::TypeKind::kVoid};
}

// Gives undefined where the runtime must be asked.
Slot FindProperty(Slot object, Slot cache, vm::Runtime& runtime) {
  const Access& access =
      runtime.shapes.Lookup(ShapeOf(Value(object)),
                            std::bit_cast<vm::InlineCache*>(cache)->key, false);
  vm::Object* holder = Value(object).As();
  if (access.kind == Access::kProperty) return SlotAt(holder, access.place);
  if (access.kind != Access::kField) return Value::kUndefined;
  const ir::TypeKind kind = TypeOf(runtime.shapes, access).kind;
  return kind == ir::TypeKind::kI64
             ? Value::kUndefined
             : vm::BoxImmediate(SlotAt(holder, access.place), kind).bits();
}

template <auto kFind>
Slot Memoize(Slot value, Slot data, vm::Runtime& runtime) {
  auto& memo = *std::bit_cast<ShapeMemo*>(data);
  const vm::ShapeId shape = ShapeOf(Value(value));
  ShapeMemo::Entry& entry = memo.entries[shape % ShapeMemo::kSize];
  entry = {shape, kFind(runtime.shapes, shape, memo)};
  return entry.answer;
}

// The slot's offset, or zero.
template <bool kForStore>
Slot FindSlot(vm::ShapeTable& shapes, vm::ShapeId shape,
              const ShapeMemo& memo) {
  const Access& access = shapes.Lookup(shape, memo.key, kForStore);
  const vm::Type type = TypeOf(shapes, access);
  const bool fits = kForStore
                        ? type.kind == memo.type.kind && type.of == memo.type.of
                        : RepOf(type.kind) == RepOf(memo.type.kind);
  return fits ? sizeof(vm::Object) + sizeof(Slot) * access.place.slot : 0;
}

// These two give the address of a Callable whose signature is set.
Slot FindCallee(vm::ShapeTable& shapes, vm::ShapeId shape,
                const ShapeMemo& /*memo*/) {
  SignatureOf(shapes[shape].callable);
  return reinterpret_cast<uintptr_t>(&shapes[shape].callable);
}

Slot FindMethod(vm::ShapeTable& shapes, vm::ShapeId shape,
                const ShapeMemo& memo) {
  static const Callable kNotCallable;
  const Access& access = shapes.Lookup(shape, memo.key, false);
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

NodeId FrameBuilder::LookUpByShape(Helper helper, NodeId value, vm::Type type) {
  ShapeMemo& memo = context_.code.memos.emplace_back();
  memo.key = site_->cache->key;
  memo.type = type;
  return out_.Emit({.op = Op::kLookUp,
                    .rep = Rep::kI64,
                    .inputs = {value},
                    .imm = reinterpret_cast<uintptr_t>(helper),
                    .flag = true,
                    .data = &memo});
}

// Reaches the slots that have the type of the first one that the site met.
NodeId FrameBuilder::WithSlot(Helper find,
                              absl::FunctionRef<NodeId(NodeId, vm::Type)> use,
                              absl::FunctionRef<NodeId()> otherwise) {
  for (const auto& each : site_->cache->receivers) {
    const vm::Type type = TypeOf(runtime_.shapes, each.access);
    if (type.kind == ir::TypeKind::kVoid) continue;
    const NodeId offset = LookUpByShape(find, operands_[0], type);
    return Choose(
        out_.Emit(Op::kI64Eq, Rep::kBool, {offset, graph_.Const(Rep::kI64, 0)}),
        0.1F, otherwise, [&] { return use(offset, type); });
  }
  return otherwise();
}

NodeId FrameBuilder::GetFromAnyShape() {
  return WithSlot(
      Memoize<FindSlot<false>>,
      [&](NodeId offset, vm::Type type) {
        return Box(
            out_.Emit(Op::kLoadAt, RepOf(type.kind), {operands_[0], offset}));
      },
      [&] { return WithAnyProperty(std::identity()); });
}

NodeId FrameBuilder::SetOnAnyShape() {
  return WithSlot(
      Memoize<FindSlot<true>>,
      [&](NodeId offset, vm::Type type) {
        out_.Emit({.op = Op::kStoreAt,
                   .inputs = {operands_[0], offset, Cast(operands_[1], type)},
                   .aux = site_->cache->key.index()});
        return NodeId();
      },
      [&] {
        CallRuntime(StoreProperty, site_, operands_, ir::kVoid,
                    /*changes_nothing=*/false);
        return NodeId();
      });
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
    AddSample(runtime_.shapes[each.shape].callable, samples);
  }
  return CallLike(samples, LookUpByShape(Memoize<FindCallee>, callee), callee,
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
  return CallLike(samples, LookUpByShape(Memoize<FindMethod>, object), NodeId(),
                  object, [&] {
                    if (cache.callees.empty()) return Generic();
                    return WithAnyProperty([&](NodeId callee) {
                      return CallAnyValue(callee, object);
                    });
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
      return GetFromAnyShape();
    case ir::Op::kDynSet:
      return SetOnAnyShape();
    case ir::Op::kDynInvoke:
      return InvokeOnAnyShape();
    default:
      return Generic();
  }
}

}  // namespace tenon::jit
