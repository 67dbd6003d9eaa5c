// The natives between strings and arrays: of UTF-8 bytes, of UTF-16 bytes, and
// of code units, which is how a long string is built.

#ifndef TENON_VM_LIBRARY_ENCODINGS_H_
#define TENON_VM_LIBRARY_ENCODINGS_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> EncodingNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_ENCODINGS_H_
