// The natives that take strings apart, search them and put them together. They
// count in code units.

#ifndef TENON_VM_LIBRARY_SUBSTRINGS_H_
#define TENON_VM_LIBRARY_SUBSTRINGS_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> SubstringNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_SUBSTRINGS_H_
