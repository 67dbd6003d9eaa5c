// The types of registers, fields, globals and array elements.

#ifndef TENON_IR_TYPE_H_
#define TENON_IR_TYPE_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "base/id.h"

namespace tenon::ir {

using ClassId = Id<struct ClassTag>;

// The numbers are those of ir.proto.
enum class TypeKind : uint8_t {
  kVoid,
  kBool,
  kI32,
  kI64,
  kF64,
  kAny,
  // References. Each may be null, and is also an `any` as it stands.
  kString,
  kArray,
  kObject,
};

// Indexed by TypeKind. An object type is spelled as its class.
inline constexpr absl::string_view kTypeNames[] = {
    "void", "bool", "i32", "i64", "f64", "any", "string", "array"};

struct Type {
  static constexpr Type Object(ClassId id) { return {TypeKind::kObject, id}; }

  bool is_void() const { return kind == TypeKind::kVoid; }
  bool is_number() const {
    return kind >= TypeKind::kI32 && kind <= TypeKind::kF64;
  }
  bool is_reference() const { return kind > TypeKind::kAny; }
  // Whether a value of this type describes itself, so that it may point into
  // the heap.
  bool is_tagged() const { return kind >= TypeKind::kAny; }
  bool operator==(const Type&) const = default;

  template <typename H>
  friend H AbslHashValue(H state, Type type) {
    return H::combine(std::move(state), type.kind, type.class_id);
  }

  TypeKind kind = TypeKind::kVoid;
  ClassId class_id;  // For kObject.
};

inline constexpr Type kVoid{TypeKind::kVoid};
inline constexpr Type kBool{TypeKind::kBool};
inline constexpr Type kI32{TypeKind::kI32};
inline constexpr Type kI64{TypeKind::kI64};
inline constexpr Type kF64{TypeKind::kF64};
inline constexpr Type kAny{TypeKind::kAny};
inline constexpr Type kString{TypeKind::kString};
inline constexpr Type kArray{TypeKind::kArray};

}  // namespace tenon::ir

#endif  // TENON_IR_TYPE_H_
