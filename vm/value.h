// An `any`: a value that describes itself, in 64 bits.
//
//   0000 pppp pppp pppp   a heap object; aligned, so bit 1 is clear
//   0000 0000 0000 000x   null, undefined, false, true; bit 1 is set
//   0002 .... to fffa ... a double, with 2^49 added to its bits
//   fffe 0000 iiii iiii   an int32
//
// A typed reference is held in the same way, so it is an `any` as it stands.
// No program can tell the int32 1 from the double 1.0. An i64 is a heap object.

#ifndef TENON_VM_VALUE_H_
#define TENON_VM_VALUE_H_

#include <bit>
#include <cstdint>

#include "ir/scalar.h"

namespace tenon::vm {

using ir::Slot;
struct Object;

class Value {
 public:
  static constexpr Slot kNumberTag = 0xfffe'0000'0000'0000;
  static constexpr Slot kDoubleOffset = -kNumberTag;
  // A double's own bits are below this.
  static constexpr Slot kDoubleEnd = kNumberTag - kDoubleOffset;
  static constexpr Slot kNotObjectMask = kNumberTag | 2;
  static constexpr Slot kNull = 0x2;
  static constexpr Slot kFalse = 0x6;
  static constexpr Slot kTrue = 0x7;
  static constexpr Slot kUndefined = 0xa;

  constexpr Value() = default;
  constexpr explicit Value(Slot bits) : bits_(bits) {}
  // A null pointer gives null.
  explicit Value(const Object* object)
      : bits_(object == nullptr ? kNull : reinterpret_cast<Slot>(object)) {}

  static constexpr Value Null() { return Value(kNull); }
  static constexpr Value Undefined() { return Value(kUndefined); }
  static constexpr Value Bool(bool b) { return Value(b ? kTrue : kFalse); }
  static constexpr Value Int(int32_t i) {
    return Value(kNumberTag | static_cast<uint32_t>(i));
  }
  // A NaN must be canonical: see ir::Canonical.
  static constexpr Value Double(double d) {
    return Value(std::bit_cast<Slot>(d) + kDoubleOffset);
  }

  constexpr Slot bits() const { return bits_; }

  bool IsNull() const { return bits_ == kNull; }
  bool IsUndefined() const { return bits_ == kUndefined; }
  bool IsBool() const { return (bits_ | 1) == kTrue; }
  bool IsInt() const { return bits_ >= kNumberTag; }
  bool IsNumber() const { return (bits_ & kNumberTag) != 0; }
  bool IsDouble() const { return bits_ - kDoubleOffset < kDoubleEnd; }
  bool IsObject() const { return (bits_ & kNotObjectMask) == 0; }

  // The op any.test: false for null, undefined and false.
  bool Test() const { return bits_ == kTrue || bits_ > kUndefined; }

  bool AsBool() const { return bits_ == kTrue; }
  int32_t AsInt() const { return static_cast<int32_t>(bits_); }
  // Gives a NaN for every value that is not a double.
  double AsDouble() const {
    return std::bit_cast<double>(bits_ - kDoubleOffset);
  }
  double AsNumber() const { return IsInt() ? AsInt() : AsDouble(); }
  template <typename T = Object>
  T* As() const {
    return std::bit_cast<T*>(bits_);
  }

 private:
  Slot bits_ = kNull;
};

}  // namespace tenon::vm

#endif  // TENON_VM_VALUE_H_
