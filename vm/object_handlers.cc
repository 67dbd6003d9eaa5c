// The handlers for globals, conversions, fields, arrays and properties.

#include "vm/arrays.h"
#include "vm/conversions.h"
#include "vm/dynamic.h"
#include "vm/handlers.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

using ir::Op;
using ir::TypeKind;

template <TypeKind kKind>
TENON_HANDLER(BoxHandler) {
  fp->at(pc->result) = Box(runtime.heap, fp->at(pc->a), kKind).bits();
  TENON_NEXT();
}

template <TypeKind kKind>
TENON_HANDLER(CastHandler) {
  const std::optional<Slot> slot =
      TryCast(runtime, Value(fp->at(pc->a)), {kKind, pc->of});
  if (!slot) TENON_TAIL(Slow);
  if (kKind > TypeKind::kAny && *slot == Value::kNull) pc->met.null = true;
  fp->at(pc->result) = *slot;
  TENON_NEXT();
}

template <TypeKind kKind>
TENON_HANDLER(IsHandler) {
  fp->at(pc->result) =
      ir::ToSlot(Is(runtime, Value(fp->at(pc->a)), {kKind, pc->of}));
  TENON_NEXT();
}

template <TypeKind kKind>
TENON_HANDLER(FieldSet) {
  const Value object(fp->at(pc->a));
  if (object.IsNull()) TENON_TAIL(Slow);
  Slot& slot = object.As()->slots()[pc->b];
  if (kKind >= TypeKind::kAny) {
    runtime.heap.Store(object.As(), slot, Value(fp->at(pc->result)));
  } else {
    slot = fp->at(pc->result);
  }
  TENON_NEXT();
}

// For an array of another kind than the site expects.
template <TypeKind kKind>
[[gnu::noinline]] TENON_HANDLER(ArrayGetOther) {
  const Value value(fp->at(pc->a));
  const Slot index = fp->at(pc->b);
  if (value.IsNull() || index >= value.As<Array>()->length) TENON_TAIL(Slow);
  const Value element = BoxedElement(runtime.heap, value.As<Array>(), index);
  const std::optional<Slot> slot = TryCast(runtime, element, {kKind, pc->of});
  if (!slot) TENON_TAIL(Slow);
  pc->met.arrays |= Met::Bit(value.As()->shape);
  fp->at(pc->result) = *slot;
  TENON_NEXT();
}

template <TypeKind kKind>
TENON_HANDLER(ArrayGet) {
  constexpr ShapeId kShape = Array::ShapeFor(kKind);
  const Value value(fp->at(pc->a));
  const Slot index = fp->at(pc->b);
  if (ShapeOf(value) != kShape) TENON_TAIL(ArrayGetOther<kKind>);
  if (index >= value.As<Array>()->length) TENON_TAIL(Slow);
  const Slot element = GetElement(value.As<Array>(), kShape, index);
  if (kKind > TypeKind::kAny && !Is(runtime, Value(element), {kKind, pc->of})) {
    TENON_TAIL(Slow);
  }
  pc->met.arrays |= Met::Bit(kShape);
  fp->at(pc->result) = element;
  TENON_NEXT();
}

template <Op kOp, TypeKind kKind>
TENON_HANDLER(ArrayPut) {
  const Value value(fp->at(pc->a));
  const ShapeId shape = ShapeOf(value);
  const bool is_byte = kKind == TypeKind::kI32 && shape == kByteArrayShape;
  if (shape != Array::ShapeFor(kKind) && !is_byte) TENON_TAIL(Slow);
  auto* array = value.As<Array>();
  const Slot index = kOp == Op::kArrayPush ? array->length : fp->at(pc->b);
  if (index >= array->length) {
    if (kOp == Op::kArraySet || index >= array->capacity()) TENON_TAIL(Slow);
    array->length = index + 1;
    pc->met.outside = true;
  }
  pc->met.arrays |= Met::Bit(shape);
  SetElement(runtime.heap, array,
             is_byte ? kByteArrayShape : Array::ShapeFor(kKind), index,
             fp->at(pc->result));
  TENON_NEXT();
}

template <TypeKind kKind>
Handler ChooseTyped(Op op) {
  // clang-format off
  switch (op) {
    case Op::kBox: return BoxHandler<kKind>;
    case Op::kCast: return CastHandler<kKind>;
    case Op::kIs: return IsHandler<kKind>;
    case Op::kFieldSet: return FieldSet<kKind>;
    case Op::kArrayGet: case Op::kArrayLoad: return ArrayGet<kKind>;
    case Op::kArraySet: return ArrayPut<Op::kArraySet, kKind>;
    case Op::kArrayStore: return ArrayPut<Op::kArrayStore, kKind>;
    case Op::kArrayPush: return ArrayPut<Op::kArrayPush, kKind>;
    default: TENON_UNREACHABLE();
  }
  // clang-format on
}

// For when the nursery is full, or the object is large or has defaults.
[[gnu::noinline]] TENON_HANDLER(NewSlowly) {
  Suspend(pc, fp, runtime);
  const Site& site = fp->function->bytecode->SiteOf(pc);
  Class& of = *fp->function->module.classes[site.instruction().class_id()];
  Object* object = NewInstance(runtime, of);
  for (size_t i = 0; i < site.operands.size(); ++i) {
    const Slot value = object->slots()[i] = site.operands[i].Read(fp);
    if (of.fields[i].type.is_tagged()) {
      runtime.heap.Store(object, object->slots()[i], Value(value));
    }
  }
  fp->at(pc->result) = Value(object).bits();
  // The shape of an open class changes as the class learns its size.
  if (!of.open && site.operands.size() == of.fields.size()) {
    pc->shape = object->shape;
    pc->b = static_cast<int32_t>(runtime.shapes[pc->shape].size);
  }
  TENON_NEXT();
}

[[gnu::noinline]] TENON_HANDLER(DynGetMiss) {
  const Value object(fp->at(pc->a));
  const Access access =
      pc->cache->Lookup(runtime.shapes, ShapeOf(object), false);
  if (access.kind != Access::kProperty) TENON_TAIL(Slow);
  if (access.place.is_inline()) {
    pc->shape = access.shape;
    pc->b = static_cast<int32_t>(access.place.slot);
  }
  Object* holder = object.As();
  fp->at(pc->result) = SlotAt(holder, access.place);
  TENON_NEXT();
}

[[gnu::noinline]] TENON_HANDLER(DynSetMiss) {
  const Value object(fp->at(pc->a));
  const Access access =
      pc->cache->Lookup(runtime.shapes, ShapeOf(object), true);
  const bool adds = access.kind == Access::kAdd;
  if (!adds && access.kind != Access::kProperty) TENON_TAIL(Slow);
  const ShapeId next = adds ? access.next->id : access.shape;
  if (access.place.is_inline()) {
    pc->shape = access.shape;
    pc->b = static_cast<int32_t>(access.place.slot);
    pc->cache->next_shape = next;
  }
  Object* holder = object.As();
  holder->shape = next;
  Slot& slot = SlotAt(holder, access.place);
  runtime.heap.Store(holder, slot, Value(fp->at(pc->result)));
  TENON_NEXT();
}

}  // namespace

Handler TypedHandler(Op op, TypeKind kind) {
  // clang-format off
  switch (kind) {
    case TypeKind::kBool: return ChooseTyped<TypeKind::kBool>(op);
    case TypeKind::kI32: return ChooseTyped<TypeKind::kI32>(op);
    case TypeKind::kI64: return ChooseTyped<TypeKind::kI64>(op);
    case TypeKind::kF64: return ChooseTyped<TypeKind::kF64>(op);
    case TypeKind::kAny: return ChooseTyped<TypeKind::kAny>(op);
    case TypeKind::kString: return ChooseTyped<TypeKind::kString>(op);
    case TypeKind::kArray: return ChooseTyped<TypeKind::kArray>(op);
    case TypeKind::kObject: return ChooseTyped<TypeKind::kObject>(op);
    default: TENON_UNREACHABLE();
  }
  // clang-format on
}

TENON_HANDLER(GlobalGet) {
  if (!pc->global->defined) TENON_TAIL(Slow);
  fp->at(pc->result) = pc->global->value;
  TENON_NEXT();
}

TENON_HANDLER(GlobalSet) {
  if (!pc->global->IsVariable()) TENON_TAIL(Slow);
  pc->global->value = fp->at(pc->result);
  TENON_NEXT();
}

TENON_HANDLER(New) {
  Object* object = pc->shape == kNoShape
                       ? nullptr
                       : runtime.heap.TryAllocate(pc->shape, pc->b);
  if (object == nullptr) TENON_TAIL(NewSlowly);
  Slot* slot = object->slots();
  for (const Argument& each : pc->cache->arguments) *slot++ = each.Read(fp);
  fp->at(pc->result) = Value(object).bits();
  TENON_NEXT();
}

TENON_HANDLER(FieldGet) {
  const Value object(fp->at(pc->a));
  if (object.IsNull()) TENON_TAIL(Slow);
  fp->at(pc->result) = object.As()->slots()[pc->b];
  TENON_NEXT();
}

TENON_HANDLER(Length) {
  const Value object(fp->at(pc->a));
  if (object.IsNull()) TENON_TAIL(Slow);
  fp->at(pc->result) = object.As()->IsString() ? object.As<String>()->length
                                               : object.As<Array>()->length;
  TENON_NEXT();
}

TENON_HANDLER(StringAt) {
  const Value string(fp->at(pc->a));
  const Slot index = fp->at(pc->b);
  if (string.IsNull()) TENON_TAIL(Slow);
  if (string.As()->shape == kRopeShape) pc->seen.others = true;
  const String* flat = FlatText(string.As<String>());
  if (flat == nullptr || index >= flat->length) TENON_TAIL(Slow);
  fp->at(pc->result) = UnitAt(flat, index);
  TENON_NEXT();
}

TENON_HANDLER(DynGet) {
  const Value object(fp->at(pc->a));
  if (!object.IsObject() || object.As()->shape != pc->shape) [[unlikely]] {
    TENON_TAIL(DynGetMiss);
  }
  fp->at(pc->result) = object.As()->slots()[pc->b];
  TENON_NEXT();
}

TENON_HANDLER(DynSet) {
  const Value value(fp->at(pc->a));
  if (!value.IsObject() || value.As()->shape != pc->shape) [[unlikely]] {
    TENON_TAIL(DynSetMiss);
  }
  Object* object = value.As();
  object->shape = pc->cache->next_shape;
  runtime.heap.Store(object, object->slots()[pc->b], Value(fp->at(pc->result)));
  TENON_NEXT();
}

}  // namespace tenon::vm
