#include "sema/lower/operators.h"

#include <algorithm>

namespace tenon::sema {
namespace {

using enum ir::Op;

// A row for each binary Operator; a column for i32, i64, f64 and any. Operands
// that are no integers become i32 for a bitwise operator.
constexpr ir::Op kBinary[][4] = {
    {kI32Add, kI64Add, kF64Add, kDynAdd},
    {kI32Sub, kI64Sub, kF64Sub, kDynSub},
    {kI32Mul, kI64Mul, kF64Mul, kDynMul},
    {kI32Div, kI64Div, kF64Div, kDynDiv},
    {kI32Rem, kI64Rem, kF64Rem, kDynRem},
    {kI32And, kI64And},
    {kI32Or, kI64Or},
    {kI32Xor, kI64Xor},
    {kI32Shl, kI64Shl},
    {kI32Shr, kI64Shr},
    {kI32UShr, kI64UShr},
    {kI32Eq, kI64Eq, kF64Eq, kAnyEq},
    {kI32Eq, kI64Eq, kF64Eq, kAnyEq},
    {kI32Lt, kI64Lt, kF64Lt, kDynLt},
    {kI32Le, kI64Le, kF64Le, kDynLe},
    {kI32Lt, kI64Lt, kF64Lt, kDynGt},
    {kI32Le, kI64Le, kF64Le, kDynGe},
};
static_assert(std::size(kBinary) == static_cast<size_t>(Operator::kNegate));

}  // namespace

Selection SelectBinary(Operator op, ir::Type left, ir::Type right) {
  const ir::Op* row = kBinary[static_cast<int>(op)];
  if (IsBitwise(op)) {
    const bool wide = left == ir::kI64 || (right == ir::kI64 && !IsShift(op));
    return {row[wide ? 1 : 0]};
  }
  if (left.is_number() && right.is_number()) {
    const ir::TypeKind wider = std::max(left.kind, right.kind);
    return {row[static_cast<int>(wider) - static_cast<int>(ir::TypeKind::kI32)],
            op == Operator::kGreater || op == Operator::kGreaterOrEqual};
  }
  if (op == Operator::kAdd && left == ir::kString && right == ir::kString) {
    return {kStringConcat};
  }
  if (row[3] == kAnyEq && left == ir::kBool && right == ir::kBool) {
    return {kBoolEq};
  }
  return {row[3]};
}

ir::Op StoreFor(ir::Op load) {
  // clang-format off
  switch (load) {
    case kFieldGet: return kFieldSet;
    case kArrayGet: return kArraySet;
    case kArrayLoad: return kArrayStore;
    case kDynGet: return kDynSet;
    default: TENON_UNREACHABLE();
  }
  // clang-format on
}

std::optional<ir::Op> SelectConversion(ir::Type from, ir::Type to) {
  for (ir::Op op : {kI32FromBool, kI32FromI64, kI32FromF64, kI64FromI32,
                    kI64FromF64, kF64FromI32, kF64FromI64}) {
    const ir::RowTypes& types = Info(op).types;
    if (types.operands[0] == from && types.result == to) return op;
  }
  return std::nullopt;
}

}  // namespace tenon::sema
