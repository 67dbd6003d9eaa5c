// The natives on ranges of arrays. An array keeps its kind of element unless it
// is given one that does not fit, and then it widens as for a store.

#ifndef TENON_VM_LIBRARY_ARRAY_RANGES_H_
#define TENON_VM_LIBRARY_ARRAY_RANGES_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> ArrayRangeNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_ARRAY_RANGES_H_
