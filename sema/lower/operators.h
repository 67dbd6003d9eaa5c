// Which IR op an operator of the typed tree is, for operands of a given type.

#ifndef TENON_SEMA_LOWER_OPERATORS_H_
#define TENON_SEMA_LOWER_OPERATORS_H_

#include <optional>

#include "ir/ops.h"
#include "sema/typed_tree.h"

namespace tenon::sema {

struct Selection {
  ir::Op op;
  bool swapped = false;  // The op takes them the other way round.
};

// For a binary operator. kNotEqual selects as kEqual does.
Selection SelectBinary(Operator op, ir::Type left, ir::Type right);

// The op that writes what `load` reads.
ir::Op StoreFor(ir::Op load);

// The op between two of bool, i32, i64 and f64, if there is one.
std::optional<ir::Op> SelectConversion(ir::Type from, ir::Type to);

}  // namespace tenon::sema

#endif  // TENON_SEMA_LOWER_OPERATORS_H_
