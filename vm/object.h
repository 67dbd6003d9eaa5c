// How objects lie in the heap.
//
// Every object is an 8-byte header and at least one 8-byte slot. The header's
// shape says how large the object is, which slots the collector must follow,
// and what the slots mean.

#ifndef TENON_VM_OBJECT_H_
#define TENON_VM_OBJECT_H_

#include <cstddef>
#include <cstdint>

#include "ir/type.h"
#include "vm/value.h"

namespace tenon::vm {

// An index into the runtime's table of shapes. A plain integer, since compiled
// code compares it.
using ShapeId = uint32_t;

enum BuiltinShape : ShapeId {
  // No live object has this, so an empty cache holds it. The collector leaves
  // it behind in an object that it has moved.
  kNoShape,
  kLatin1Shape,
  kUtf16Shape,
  kRopeShape,
  kI64Shape,
  kTaggedBufferShape,
  kRawBufferShape,
  // Arrays, one for each element kind in the order of ir::TypeKind.
  kFirstArrayShape,
  kLastArrayShape = kFirstArrayShape + 4,
  kBuiltinShapeCount,
};

struct alignas(8) Object {
  enum Flag : uint8_t {
    kOld = 1 << 0,
    kMarked = 1 << 1,  // Its sense flips with each full collection.
    kLarge = 1 << 2,
    // It may equal another object. It is a string that is not interned, or else
    // its one slot is all that counts. So two that are equal agree in the first
    // 32 bits after the header.
    kComparedByContent = 1 << 3,
    kWide = 1 << 4,  // A string with a code unit beyond Latin-1.
  };

  Slot* slots() { return reinterpret_cast<Slot*>(this + 1); }
  const Slot* slots() const { return reinterpret_cast<const Slot*>(this + 1); }
  bool Has(Flag flag) const { return (flags & flag) != 0; }

  bool IsString() const { return shape >= kLatin1Shape && shape <= kRopeShape; }
  bool IsArray() const {
    return shape >= kFirstArrayShape && shape <= kLastArrayShape;
  }

  ShapeId shape;
  uint8_t flags;
  uint8_t spare[3];  // Zero. Room for an identity hash.
};
static_assert(sizeof(Object) == 8);

constexpr size_t SizeForSlots(size_t count) {
  return sizeof(Object) + sizeof(Slot) * (count == 0 ? 1 : count);
}

// Immutable. A flat string's code units follow it.
struct String : Object {
  static constexpr size_t SizeFor(size_t length, bool wide) {
    return (sizeof(String) + (wide ? 2 * length : length) + 7) & ~size_t{7};
  }
  template <typename Unit>
  Unit* units() {
    return reinterpret_cast<Unit*>(this + 1);
  }
  template <typename Unit>
  const Unit* units() const {
    return reinterpret_cast<const Unit*>(this + 1);
  }

  uint32_t length;
};
static_assert(sizeof(String) == 16);

// A concatenation. Once flattened, `left` is all of it and `right` is null.
struct Rope : String {
  Slot left;
  Slot right;
};

// Storage for an array's elements, or for properties that an object has no
// room for. A tagged one is filled with null.
struct Buffer : Object {
  static constexpr size_t kLengthSlot = 0;
  Slot* data() { return reinterpret_cast<Slot*>(this + 1); }

  Slot length;  // In slots.
};

struct Array : Object {
  static constexpr size_t kLengthSlot = 0;
  static constexpr size_t kBufferSlot = 1;

  // Every reference type is kept as `any`.
  static constexpr ShapeId ShapeFor(ir::TypeKind kind) {
    return kind >= ir::TypeKind::kAny
               ? kLastArrayShape
               : kFirstArrayShape + static_cast<ShapeId>(kind) - 1;
  }
  // Elements of these kinds take four bytes; the others take a slot.
  static constexpr bool IsNarrow(ir::TypeKind kind) {
    return kind <= ir::TypeKind::kI32;
  }

  ir::TypeKind kind() const {
    return static_cast<ir::TypeKind>(shape - kFirstArrayShape + 1);
  }
  Buffer* storage() const { return Value(buffer).As<Buffer>(); }
  size_t capacity() const {
    return storage()->length * (IsNarrow(kind()) ? 2 : 1);
  }

  Slot length;
  Slot buffer;
};

inline bool IsString(Value value) {
  return value.IsObject() && value.As()->IsString();
}

// kNoShape for a value that is not an object.
inline ShapeId ShapeOf(Value value) {
  return value.IsObject() ? value.As()->shape : kNoShape;
}

}  // namespace tenon::vm

#endif  // TENON_VM_OBJECT_H_
