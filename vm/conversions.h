// Between typed slots and `any`, and the equality of two `any`.

#ifndef TENON_VM_CONVERSIONS_H_
#define TENON_VM_CONVERSIONS_H_

#include <optional>
#include <string>

#include "vm/runtime.h"
#include "vm/value.h"

namespace tenon::vm {

inline Slot DefaultOf(ir::TypeKind kind) {
  return kind >= ir::TypeKind::kAny ? Value::kNull : 0;
}

// For every kind but i64. Void gives undefined.
inline Value BoxImmediate(Slot slot, ir::TypeKind kind) {
  switch (kind) {
    case ir::TypeKind::kVoid:
      return Value::Undefined();
    case ir::TypeKind::kBool:
      return Value::Bool(slot != 0);
    case ir::TypeKind::kI32:
      return Value::Int(ir::FromSlot<int32_t>(slot));
    case ir::TypeKind::kF64:
      return Value::Double(ir::FromSlot<double>(slot));
    default:
      return Value(slot);
  }
}

// These never collect.
Value BoxI64(Heap& heap, Slot slot);
inline Value Box(Heap& heap, Slot slot, ir::TypeKind kind) {
  return kind == ir::TypeKind::kI64 ? BoxI64(heap, slot)
                                    : BoxImmediate(slot, kind);
}

// The op `is`. Null is of no type but `any`.
bool Is(const Runtime& runtime, Value value, Type type);

// The op `cast`, or nothing if the value does not fit. Null fits a reference.
std::optional<Slot> TryCastSlowly(const Runtime& runtime, Value value,
                                  Type type);
[[gnu::always_inline]] inline std::optional<Slot> TryCast(
    const Runtime& runtime, Value value, Type type) {
  if (type.kind == ir::TypeKind::kAny) return value.bits();
  if (type.kind == ir::TypeKind::kI32 && value.IsInt()) {
    return ir::ToSlot(value.AsInt());
  }
  return TryCastSlowly(runtime, value, type);
}
// The value if it fits, and otherwise what the `cast` hook of `function` gives
// for it. If that does not fit either, it raises a fault. May collect.
Value Coerce(Runtime& runtime, const Function& function, Value value,
             Type type);

// Coerce, and then TryCast.
Slot Cast(Runtime& runtime, const Function& function, Value value, Type type);

// The op any.eq for two different objects.
bool HaveEqualContent(Heap& heap, Object* a, Object* b);

// The op any.eq. Never collects.
inline bool Equal(Heap& heap, Value a, Value b) {
  if (a.IsNumber() && b.IsNumber()) return a.AsNumber() == b.AsNumber();
  if (a.bits() == b.bits()) return true;
  return a.IsObject() && b.IsObject() &&
         ((a.As()->flags | b.As()->flags) & Object::kComparedByContent) != 0 &&
         HaveEqualContent(heap, a.As(), b.As());
}

// A few words on a value, for a message.
std::string Describe(const Runtime& runtime, Value value);

}  // namespace tenon::vm

#endif  // TENON_VM_CONVERSIONS_H_
