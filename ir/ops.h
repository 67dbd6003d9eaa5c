// The op table, and the table of hooks. docs/ir.md says what each op does.
//
// To add a scalar op, give it a row here, an evaluator in scalar.h and an
// encoding in the JIT. The verifier, the text form, the interpreter, the
// constant folder and the test that compares the engines follow from the row.

#ifndef TENON_IR_OPS_H_
#define TENON_IR_OPS_H_

#include <array>
#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "ir/type.h"

// X(name, spelling, result, operands, immediate, flags)
// clang-format off
#define TENON_INTEGER_OPS(X, T, t)                                             \
  X(T##Add,  t ".add",  T,    (T, T),   None, kCommutes)                       \
  X(T##Sub,  t ".sub",  T,    (T, T),   None, 0)                               \
  X(T##Mul,  t ".mul",  T,    (T, T),   None, kCommutes)                       \
  X(T##Div,  t ".div",  T,    (T, T),   None, kDivides)                        \
  X(T##Rem,  t ".rem",  T,    (T, T),   None, kDivides)                        \
  X(T##UDiv, t ".udiv", T,    (T, T),   None, kDivides)                        \
  X(T##URem, t ".urem", T,    (T, T),   None, kDivides)                        \
  X(T##And,  t ".and",  T,    (T, T),   None, kCommutes)                       \
  X(T##Or,   t ".or",   T,    (T, T),   None, kCommutes)                       \
  X(T##Xor,  t ".xor",  T,    (T, T),   None, kCommutes)                       \
  X(T##Shl,  t ".shl",  T,    (T, I32), None, 0)                               \
  X(T##Shr,  t ".shr",  T,    (T, I32), None, 0)                               \
  X(T##UShr, t ".ushr", T,    (T, I32), None, 0)                               \
  X(T##Eq,   t ".eq",   Bool, (T, T),   None, kCommutes)                       \
  X(T##Lt,   t ".lt",   Bool, (T, T),   None, 0)                               \
  X(T##Le,   t ".le",   Bool, (T, T),   None, 0)                               \
  X(T##ULt,  t ".ult",  Bool, (T, T),   None, 0)                               \
  X(T##ULe,  t ".ule",  Bool, (T, T),   None, 0)

// Functions of their operands alone.
#define TENON_SCALAR_OPS(X)                                                    \
  TENON_INTEGER_OPS(X, I32, "i32")                                             \
  TENON_INTEGER_OPS(X, I64, "i64")                                             \
  X(F64Add,      "f64.add",       F64,  (F64, F64),   None, kCommutes)         \
  X(F64Sub,      "f64.sub",       F64,  (F64, F64),   None, 0)                 \
  X(F64Mul,      "f64.mul",       F64,  (F64, F64),   None, kCommutes)         \
  X(F64Div,      "f64.div",       F64,  (F64, F64),   None, 0)                 \
  X(F64Rem,      "f64.rem",       F64,  (F64, F64),   None, 0)                 \
  X(F64Neg,      "f64.neg",       F64,  (F64),        None, 0)                 \
  X(F64Abs,      "f64.abs",       F64,  (F64),        None, 0)                 \
  X(F64Sqrt,     "f64.sqrt",      F64,  (F64),        None, 0)                 \
  X(F64Floor,    "f64.floor",     F64,  (F64),        None, 0)                 \
  X(F64Ceil,     "f64.ceil",      F64,  (F64),        None, 0)                 \
  X(F64Eq,       "f64.eq",        Bool, (F64, F64),   None, kCommutes)         \
  X(F64Lt,       "f64.lt",        Bool, (F64, F64),   None, 0)                 \
  X(F64Le,       "f64.le",        Bool, (F64, F64),   None, 0)                 \
  X(BoolNot,     "bool.not",      Bool, (Bool),       None, 0)                 \
  X(BoolEq,      "bool.eq",       Bool, (Bool, Bool), None, kCommutes)         \
  X(I32FromBool, "i32.from_bool", I32,  (Bool),       None, 0)                 \
  X(I32FromI64,  "i32.from_i64",  I32,  (I64),        None, 0)                 \
  X(I32FromF64,  "i32.from_f64",  I32,  (F64),        None, 0)                 \
  X(I64FromI32,  "i64.from_i32",  I64,  (I32),        None, 0)                 \
  X(I64FromU32,  "i64.from_u32",  I64,  (I32),        None, 0)                 \
  X(I64FromF64,  "i64.from_f64",  I64,  (F64),        None, 0)                 \
  X(F64FromI32,  "f64.from_i32",  F64,  (I32),        None, 0)                 \
  X(F64FromI64,  "f64.from_i64",  F64,  (I64),        None, 0)                 \
  X(F64ToBits,   "f64.to_bits",   I64,  (F64),        None, 0)                 \
  X(F64FromBits, "f64.from_bits", F64,  (I64),        None, 0)                 \
  X(F32ToBits,   "f32.to_bits",   I32,  (F64),        None, 0)                 \
  X(F32FromBits, "f32.from_bits", F64,  (I32),        None, 0)

// Where a row says Varies, signature.h derives the types from the immediate or
// from the registers.
#define TENON_OTHER_OPS(X)                                                     \
  X(Move,         "move",          Varies, (Varies),         None,   0)        \
  X(Box,          "box",           Any,    (Varies),         None,   0)        \
  X(Cast,         "cast",          Varies, (Any),            None,   kThrows)  \
  X(Is,           "is",            Bool,   (Any),            Type,   0)        \
  X(AnyEq,        "any.eq",        Bool,   (Any, Any),       None,   0)        \
  X(AnyTest,      "any.test",      Bool,   (Any),            None,   0)        \
  X(Function,     "function",      Any,    (),             Function, 0)        \
  X(GlobalGet,    "global.get",    Varies, (),               Global, kThrows)  \
  X(GlobalSet,    "global.set",    Void,   (Varies),         Global, kThrows)  \
  X(GlobalDefine, "global.define", Void,   (Varies),         Global, 0)        \
  X(New,          "new",           Varies, (),               Class,  kList)    \
  X(FieldGet,     "field.get",     Varies, (Varies),         Field,  kThrows)  \
  X(FieldSet,     "field.set",     Void,   (Varies, Varies), Field,  kThrows)  \
  X(ArrayNew,     "array.new",     Array,  (I32),            Type,   kThrows)  \
  X(ArrayLength,  "array.length",  I32,    (Array),          None,   kThrows)  \
  X(ArrayGet,     "array.get",     Varies, (Array, I32),     None,   kThrows)  \
  X(ArraySet,     "array.set",     Void, (Array, I32, Varies), None, kThrows)  \
  X(ArrayPush,    "array.push",    Void,   (Array, Varies),  None,   kThrows)  \
  X(ArrayLoad,    "array.load",    Varies, (Array, I32),     None,   kThrows)  \
  X(ArrayStore,   "array.store",   Void, (Array, I32, Varies), None, kThrows)  \
  X(ArrayDrop,    "array.drop",    Void,   (Array),          None,   kThrows)  \
  X(StringLength, "string.length", I32,    (String),         None,   kThrows)  \
  X(StringAt,     "string.at",     I32,    (String, I32),    None,   kThrows)  \
  X(StringConcat, "string.concat", String, (String, String), None,   kThrows)  \
  X(Call,         "call",          Varies, (),             Function, kCalls)   \
  X(CallVirtual,  "call.virtual",  Varies, (),               Method, kCalls)   \
  X(DynAdd,       "dyn.add",       Any,    (Any, Any),       None,   kThrows)  \
  X(DynSub,       "dyn.sub",       Any,    (Any, Any),       None,   kThrows)  \
  X(DynMul,       "dyn.mul",       Any,    (Any, Any),       None,   kThrows)  \
  X(DynDiv,       "dyn.div",       Any,    (Any, Any),       None,   kThrows)  \
  X(DynRem,       "dyn.rem",       Any,    (Any, Any),       None,   kThrows)  \
  X(DynNeg,       "dyn.neg",       Any,    (Any),            None,   kThrows)  \
  X(DynLt,        "dyn.lt",        Bool,   (Any, Any),       None,   kThrows)  \
  X(DynLe,        "dyn.le",        Bool,   (Any, Any),       None,   kThrows)  \
  X(DynGt,        "dyn.gt",        Bool,   (Any, Any),       None,   kThrows)  \
  X(DynGe,        "dyn.ge",        Bool,   (Any, Any),       None,   kThrows)  \
  X(DynGet,       "dyn.get",       Any,    (Any),            Name,   kThrows)  \
  X(DynSet,       "dyn.set",       Void,   (Any, Any),       Name,   kThrows)  \
  X(DynCall,      "dyn.call",      Any,    (Any),            None,   kCalls)   \
  X(DynCallOn,    "dyn.call_on",   Any,    (Any, Any),       None,   kCalls)   \
  X(DynInvoke,    "dyn.invoke",    Any,    (Any),            Name,   kCalls)   \
  X(Catch,        "catch",         Any,    (),               None,   0)        \
  X(Jump,         "jump",          Void,   (),               Target, kEnds)    \
  X(Branch,       "branch",        Void,   (Bool),          Targets, kEnds)    \
  X(Return,       "return",        Void,   (),          None, kEnds | kList)   \
  X(Rethrow,      "rethrow",       Void,   (Any),     None, kEnds | kThrows)   \
  X(Throw,        "throw",         Void,   (Any),     None, kEnds | kThrows)

#define TENON_OPS(X) TENON_SCALAR_OPS(X) TENON_OTHER_OPS(X)

// The functions by which a language gives meaning to what the engines do not
// know. X(name, spelling, result, parameters)
#define TENON_HOOKS(X)                                                         \
  X(Add,     "add",     Any,  (Any, Any))                                      \
  X(Sub,     "sub",     Any,  (Any, Any))                                      \
  X(Mul,     "mul",     Any,  (Any, Any))                                      \
  X(Div,     "div",     Any,  (Any, Any))                                      \
  X(Rem,     "rem",     Any,  (Any, Any))                                      \
  X(Neg,     "neg",     Any,  (Any))                                           \
  X(Lt,      "lt",      Bool, (Any, Any))                                      \
  X(Le,      "le",      Bool, (Any, Any))                                      \
  X(Gt,      "gt",      Bool, (Any, Any))                                      \
  X(Ge,      "ge",      Bool, (Any, Any))                                      \
  X(Get,     "get",     Any,  (Any, String))                                   \
  X(Set,     "set",     Void, (Any, String, Any))                              \
  X(Call,    "call",    Any,  (Any, Any, Array))                               \
  X(Arity,   "arity",   Any,  (Any, Any, Array, I32))                          \
  X(Unbound, "unbound", Void, (String))                                        \
  X(Cast,    "cast",    Any,  (Any, String))                                   \
  X(Report,  "report",  String, (Any))                                         \
  X(Fault,   "fault",   Any,  (String, String, Any, Any))
// clang-format on

namespace tenon::ir {

#define TENON_ENUMERATOR(name, ...) k##name,
enum class Op : uint8_t { TENON_OPS(TENON_ENUMERATOR) };
enum class Hook : uint8_t { TENON_HOOKS(TENON_ENUMERATOR) };
#undef TENON_ENUMERATOR

#define TENON_ONE(...) +1
inline constexpr int kScalarOpCount = TENON_SCALAR_OPS(TENON_ONE);
inline constexpr int kOpCount = TENON_OPS(TENON_ONE);
inline constexpr int kHookCount = TENON_HOOKS(TENON_ONE);
#undef TENON_ONE

// What an instruction names besides its operands.
enum class Immediate : uint8_t {
  kNone,
  kFunction,
  kGlobal,
  kClass,
  kField,
  kMethod,
  kName,
  kType,
  kTarget,
  kTargets,
};

enum OpFlags : uint8_t {
  kCommutes = 1 << 0,
  kThrows = 1 << 1,
  kByZero = 1 << 2,  // It faults if its second operand is zero.
  kList = 1 << 3,    // More operands may follow those of the row.
  kEnds = 1 << 4,    // It ends a block.
  kDivides = kThrows | kByZero,
  kCalls = kThrows | kList,
};

// The types that a row gives. None stands for Varies.
struct RowTypes {
  std::optional<Type> result;
  uint8_t count;
  std::array<std::optional<Type>, 4> operands;
};

struct OpInfo {
  bool Has(OpFlags flag) const { return (flags & flag) == flag; }

  absl::string_view spelling;
  RowTypes types;
  Immediate immediate;
  uint8_t flags;
};

struct HookInfo {
  absl::string_view spelling;
  RowTypes types;
};

const OpInfo& Info(Op op);
const HookInfo& Info(Hook hook);
std::optional<Op> FindOp(absl::string_view spelling);
std::optional<Hook> FindHook(absl::string_view spelling);

constexpr bool IsScalar(Op op) { return static_cast<int>(op) < kScalarOpCount; }

// Whether a class may have this hook too, in place of the module's.
constexpr bool IsClassHook(Hook hook) {
  return hook == Hook::kGet || hook == Hook::kSet || hook == Hook::kCall;
}

}  // namespace tenon::ir

#endif  // TENON_IR_OPS_H_
