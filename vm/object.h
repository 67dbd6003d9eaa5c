// How objects lie in the heap.
//
// Every object is an 8-byte header and at least one 8-byte slot. The header's
// shape says how large the object is, which slots the collector must follow,
// and what the slots mean.

#ifndef TENON_VM_OBJECT_H_
#define TENON_VM_OBJECT_H_

#include <algorithm>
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
  kWeakBufferShape,
  kTableShape,
  kResourceShape,
  // Arrays: of bytes, and then of each element kind in the order of
  // ir::TypeKind.
  kByteArrayShape,
  kFirstArrayShape = kByteArrayShape,
  kLastArrayShape = kFirstArrayShape + 5,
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

  static constexpr int kFlagsOffset = sizeof(ShapeId);

  Slot* slots() { return reinterpret_cast<Slot*>(this + 1); }
  const Slot* slots() const { return reinterpret_cast<const Slot*>(this + 1); }
  bool Has(Flag flag) const { return (flags & flag) != 0; }

  bool IsString() const { return shape >= kLatin1Shape && shape <= kRopeShape; }
  bool IsArray() const {
    return shape >= kFirstArrayShape && shape <= kLastArrayShape;
  }

  ShapeId shape;
  uint32_t flags : 8;
  uint32_t identity : 24;  // Zero until Heap::IdentityHash is asked.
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
  uint32_t hash;  // Of a flat string. Zero until it is asked for.
};
static_assert(sizeof(String) == 16);

// A concatenation. Once flattened, `left` is all of it and `right` is null.
struct Rope : String {
  Slot left;
  Slot right;
};

// The string itself, or what its rope was flattened to. Null if it has not
// been.
inline const String* FlatText(const String* string) {
  if (string->shape != kRopeShape) return string;
  const auto* rope = static_cast<const Rope*>(string);
  return Value(rope->right).IsNull() ? Value(rope->left).As<String>() : nullptr;
}

// Storage for an array's elements, or for properties that an object has no
// room for. A tagged one is filled with null.
//
// A weak one holds keys and values by turns. It keeps a value alive only for as
// long as its key is, and then the collector sets both to undefined.
struct Buffer : Object {
  static constexpr size_t kLengthSlot = 0;
  Slot* data() { return reinterpret_cast<Slot*>(this + 1); }

  Slot length;  // In slots.
};

// Its shape changes if it has to widen to take an element.
struct Array : Object {
  static constexpr size_t kLengthSlot = 0;
  static constexpr size_t kBufferSlot = 1;

  // Every reference type is kept as `any`.
  static constexpr ShapeId ShapeFor(ir::TypeKind kind) {
    return kFirstArrayShape +
           static_cast<ShapeId>(std::min(kind, ir::TypeKind::kAny));
  }
  // A byte is read as an i32, and a store keeps the low eight bits.
  static constexpr ir::TypeKind KindOf(ShapeId shape) {
    return shape == kByteArrayShape
               ? ir::TypeKind::kI32
               : static_cast<ir::TypeKind>(shape - kFirstArrayShape);
  }
  // A bool takes four bytes.
  static constexpr size_t ElementSize(ShapeId shape) {
    if (shape == kByteArrayShape) return 1;
    return KindOf(shape) <= ir::TypeKind::kI32 ? 4 : sizeof(Slot);
  }

  ir::TypeKind kind() const { return KindOf(shape); }
  Buffer* storage() const { return Value(buffer).As<Buffer>(); }
  size_t capacity() const {
    return storage()->length * (sizeof(Slot) / ElementSize(shape));
  }
  template <typename T>
  T* data() const {
    return reinterpret_cast<T*>(storage()->data());
  }

  Slot length;
  Slot buffer;
};

// A hash table. vm/library/tables.cc gives its slots their meaning.
struct Table : Object {
  Slot entries;  // Tagged.
  Slot index;    // Tagged.
  Slot used;
  Slot direct;
};

inline bool IsArray(Value value) {
  return value.IsObject() && value.As()->IsArray();
}

inline bool IsString(Value value) {
  return value.IsObject() && value.As()->IsString();
}

// kNoShape for a value that is not an object.
inline ShapeId ShapeOf(Value value) {
  return value.IsObject() ? value.As()->shape : kNoShape;
}

}  // namespace tenon::vm

#endif  // TENON_VM_OBJECT_H_
