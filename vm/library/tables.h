// The natives on hash tables, which keep their entries in the order of
// insertion. Keys are equal as for any.eq, except that NaN equals itself and
// undefined is null.
//
// A table's `entries` are keys and values by turns. `used` of them have been
// filled; one that is removed, or that the collector drops from a weak table,
// has undefined for its key until the table is rebuilt. `index` has two 32-bit
// cells for each entry, and is probed linearly. The high bits of a hash choose
// the first cell. The others are kept in the cell, above the entry's number, so
// a probe seldom reads an entry in vain.
//
// If the keys are integers that are all positions in the index, it is direct:
// each key has the cell of its own number, and `direct` is the number of cells.
// Otherwise `direct` is zero.

#ifndef TENON_VM_LIBRARY_TABLES_H_
#define TENON_VM_LIBRARY_TABLES_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> TableNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_TABLES_H_
