// The natives that read and write a Stream of any kind.

#ifndef TENON_VM_LIBRARY_STREAMS_H_
#define TENON_VM_LIBRARY_STREAMS_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> StreamNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_STREAMS_H_
