// Dynamic ops on objects of any shape. A helper finds the property or the
// callee for the usual cases, so that the call itself is still a direct one.

#include <cstddef>

#include "jit/build/frame_builder.h"
#include "vm/conversions.h"
#include "vm/dynamic.h"

namespace tenon::jit {
namespace {

using vm::Access;
using vm::Callable;
using vm::Slot;
using vm::Value;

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

// The address of a Function with the signature of the cache's `method`, or
// zero.
Slot FindTypedMethod(Slot object, Slot cache, vm::Runtime& runtime) {
  const Access& access = Find(object, cache, runtime);
  if (access.kind != Access::kMethod ||
      access.method->kind != Callable::kMethod)
    return 0;
  vm::Function& found = *access.method->function;
  const bool fits =
      found.native == nullptr &&
      found.module.SignatureOf(found) == AsCache(cache).method->signature;
  return fits ? reinterpret_cast<uintptr_t>(&found) : 0;
}

// These give the address of a Callable, or zero where the runtime must be
// asked.
Slot IfDirect(const Callable& callable, Callable::Kind kind, Slot cache) {
  const bool direct = callable.kind == kind &&
                      callable.IsDirect(AsCache(cache).arguments.size());
  return direct ? reinterpret_cast<uintptr_t>(&callable) : 0;
}

Slot FindMethod(Slot object, Slot cache, vm::Runtime& runtime) {
  const Access& access = Find(object, cache, runtime);
  return access.kind == Access::kMethod
             ? IfDirect(*access.method, Callable::kClosureMethod, cache)
             : 0;
}

Slot FindClosure(Slot callee, Slot cache, vm::Runtime& runtime) {
  return IfDirect(runtime.shapes[ShapeOf(Value(callee))].callable,
                  Callable::kClosure, cache);
}

}  // namespace

NodeId FrameBuilder::LookUp(Helper helper, Rep rep) {
  return out_.Emit({.op = Op::kLookUp,
                    .rep = rep,
                    .inputs = {operands_[0]},
                    .imm = reinterpret_cast<uintptr_t>(helper),
                    .data = site_->cache.get()});
}

NodeId FrameBuilder::LoadWord(NodeId address, size_t offset, Rep rep) {
  return out_.Emit({Op::kLoadWord, rep, {address}, offset});
}

// The implementations of an interface mostly share a signature.
NodeId FrameBuilder::InvokeTyped(vm::Function& sample) {
  sample.module.SignatureOf(sample);
  const NodeId function = LookUp(FindTypedMethod, Rep::kI64);
  return Choose(
      out_.Emit(Op::kI64Eq, Rep::kBool, {function, graph_.Const(Rep::kI64, 0)}),
      0.01F, [&] { return Generic(); },
      [&] {
        Nodes arguments = operands_;
        for (size_t i = 1; i < arguments.size(); ++i) {
          arguments[i] =
              Cast(arguments[i],
                   sample.module.Resolve(sample.definition.parameter(i)));
        }
        const ir::Type result = sample.definition.result;
        return Box(CallAddress(function, arguments, result));
      });
}

NodeId FrameBuilder::AnyShape() {
  const ir::Op op = instruction_->op;
  if (site_->cache == nullptr) return Generic();
  const vm::InlineCache& cache = *site_->cache;
  const bool invokes = op == ir::Op::kDynInvoke;
  auto in_general = [&] { return Generic(); };
  // Until the cache is full, the runtime is asked so that it learns.
  if (op == ir::Op::kDynGet && cache.many_receivers) {
    const NodeId value = LookUp(FindProperty, Rep::kTagged);
    return Choose(out_.Emit(Op::kSame, Rep::kBool,
                            {value, graph_.Const(Value::Undefined())}),
                  0.1F, in_general, [&] { return value; });
  }
  if (invokes ? !cache.many_receivers
              : op != ir::Op::kDynCall || !cache.many_callees) {
    return Generic();
  }
  if (invokes && cache.method != nullptr) return InvokeTyped(*cache.method);
  const NodeId callable = LookUp(invokes ? FindMethod : FindClosure, Rep::kI64);

  return Choose(
      out_.Emit(Op::kI64Eq, Rep::kBool, {callable, graph_.Const(Rep::kI64, 0)}),
      0.1F, in_general, [&] {
        Nodes arguments = operands_;
        if (invokes) {
          arguments.insert(
              arguments.begin(),
              LoadWord(LoadWord(callable, offsetof(Callable, closure)), 0,
                       Rep::kTagged));
        }
        return CallAddress(LoadWord(callable, offsetof(Callable, function)),
                           arguments, ir::kAny);
      });
}

}  // namespace tenon::jit
