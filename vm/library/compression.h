// The natives for zlib's streams and checksums.

#ifndef TENON_VM_LIBRARY_COMPRESSION_H_
#define TENON_VM_LIBRARY_COMPRESSION_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> CompressionNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_COMPRESSION_H_
