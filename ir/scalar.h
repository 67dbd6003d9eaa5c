// The one definition of what each scalar op computes. The interpreter, the
// constant folder and the slow paths of compiled code all call these.
//
// No operand is undefined behaviour, except that a divisor must not be zero.

#ifndef TENON_IR_SCALAR_H_
#define TENON_IR_SCALAR_H_

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "ir/ops.h"

namespace tenon::ir {

// The contents of a register, a field or a global. A bool or an i32 is
// extended with zeros.
using Slot = uint64_t;

template <typename T>
Slot ToSlot(T value) {
  if constexpr (sizeof(T) == sizeof(Slot)) {
    return std::bit_cast<Slot>(value);
  } else {
    return static_cast<uint32_t>(value);
  }
}

template <typename T>
T FromSlot(Slot slot) {
  if constexpr (sizeof(T) == sizeof(Slot)) {
    return std::bit_cast<T>(slot);
  } else {
    return static_cast<T>(slot);
  }
}

// Every f64 that enters from outside passes through here. Arithmetic makes no
// NaN with a payload, so the engines are free to use those bit patterns.
inline double Canonical(double value) {
  return std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value;
}

namespace scalar {

// S and U are the signed and the unsigned type of one width.
// clang-format off
#define TENON_INTEGER_EVALUATORS(T, S, U)                                      \
  inline U T##Add(U a, U b) { return a + b; }                                  \
  inline U T##Sub(U a, U b) { return a - b; }                                  \
  inline U T##Mul(U a, U b) { return a * b; }                                  \
  inline U T##Div(S a, S b) { return b == -1 ? 0 - U(a) : U(a / b); }          \
  inline S T##Rem(S a, S b) { return b == -1 ? 0 : a % b; }                    \
  inline U T##UDiv(U a, U b) { return a / b; }                                 \
  inline U T##URem(U a, U b) { return a % b; }                                 \
  inline U T##And(U a, U b) { return a & b; }                                  \
  inline U T##Or(U a, U b) { return a | b; }                                   \
  inline U T##Xor(U a, U b) { return a ^ b; }                                  \
  inline U T##Shl(U a, uint32_t b) { return a << b % (8 * sizeof a); }         \
  inline S T##Shr(S a, uint32_t b) { return a >> b % (8 * sizeof a); }         \
  inline U T##UShr(U a, uint32_t b) { return a >> b % (8 * sizeof a); }        \
  inline bool T##Eq(S a, S b) { return a == b; }                               \
  inline bool T##Lt(S a, S b) { return a < b; }                                \
  inline bool T##Le(S a, S b) { return a <= b; }                               \
  inline bool T##ULt(U a, U b) { return a < b; }                               \
  inline bool T##ULe(U a, U b) { return a <= b; }
// clang-format on
TENON_INTEGER_EVALUATORS(I32, int32_t, uint32_t)
TENON_INTEGER_EVALUATORS(I64, int64_t, uint64_t)
#undef TENON_INTEGER_EVALUATORS

inline double F64Add(double a, double b) { return a + b; }
inline double F64Sub(double a, double b) { return a - b; }
inline double F64Mul(double a, double b) { return a * b; }
inline double F64Div(double a, double b) { return a / b; }
inline double F64Rem(double a, double b) { return std::fmod(a, b); }
inline double F64Neg(double a) { return -a; }
inline double F64Abs(double a) { return std::fabs(a); }
inline double F64Sqrt(double a) { return std::sqrt(a); }
inline double F64Floor(double a) { return std::floor(a); }
inline double F64Ceil(double a) { return std::ceil(a); }
inline bool F64Eq(double a, double b) { return a == b; }
inline bool F64Lt(double a, double b) { return a < b; }
inline bool F64Le(double a, double b) { return a <= b; }

inline bool BoolNot(bool a) { return !a; }
inline bool BoolEq(bool a, bool b) { return a == b; }

// Truncates, then wraps. NaN and the infinities give zero.
inline int64_t I64FromF64(double a) {
  if (std::fabs(a) < 0x1p63) return static_cast<int64_t>(a);
  if (!std::isfinite(a)) return 0;
  const auto low = static_cast<uint64_t>(std::fmod(std::fabs(a), 0x1p64));
  return static_cast<int64_t>(a < 0 ? 0 - low : low);
}
inline int32_t I32FromBool(bool a) { return a ? 1 : 0; }
inline int32_t I32FromI64(int64_t a) { return static_cast<int32_t>(a); }
inline int32_t I32FromF64(double a) { return I32FromI64(I64FromF64(a)); }
inline int64_t I64FromI32(int32_t a) { return a; }
inline int64_t I64FromU32(uint32_t a) { return a; }
inline double F64FromI32(int32_t a) { return a; }
inline double F64FromI64(int64_t a) { return static_cast<double>(a); }

// All NaNs are one, so that the engines need not agree on the sign of any.
inline int64_t F64ToBits(double a) {
  return std::bit_cast<int64_t>(Canonical(a));
}
inline double F64FromBits(int64_t a) {
  return Canonical(std::bit_cast<double>(a));
}
inline int32_t F32ToBits(double a) {
  return std::bit_cast<int32_t>(static_cast<float>(Canonical(a)));
}
inline double F32FromBits(int32_t a) {
  return Canonical(std::bit_cast<float>(a));
}

template <typename R, typename A>
Slot Apply(R (*evaluator)(A), Slot a, Slot /*unused*/) {
  return ToSlot(evaluator(FromSlot<A>(a)));
}

template <typename R, typename A, typename B>
Slot Apply(R (*evaluator)(A, B), Slot a, Slot b) {
  return ToSlot(evaluator(FromSlot<A>(a), FromSlot<B>(b)));
}

}  // namespace scalar

// With a constant `op` this compiles to that op's evaluator alone. An op of one
// operand ignores `b`.
[[gnu::always_inline]] inline Slot Evaluate(Op op, Slot a, Slot b) {
  switch (op) {
#define TENON_CASE(name, ...) \
  case Op::k##name:           \
    return scalar::Apply(scalar::name, a, b);
    TENON_SCALAR_OPS(TENON_CASE)
#undef TENON_CASE
    default:
      TENON_UNREACHABLE();
  }
}

}  // namespace tenon::ir

#endif  // TENON_IR_SCALAR_H_
