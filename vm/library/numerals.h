// The natives that write integers as text, and read numbers from it.

#ifndef TENON_VM_LIBRARY_NUMERALS_H_
#define TENON_VM_LIBRARY_NUMERALS_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> NumeralNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_NUMERALS_H_
