// The natives on floating-point numbers: the C library's functions, random
// numbers, and their bits.

#ifndef TENON_VM_LIBRARY_FLOATS_H_
#define TENON_VM_LIBRARY_FLOATS_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> FloatNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_FLOATS_H_
