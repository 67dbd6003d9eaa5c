// The natives that reach files and directories by their paths.

#ifndef TENON_VM_LIBRARY_FILES_H_
#define TENON_VM_LIBRARY_FILES_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> FileNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_FILES_H_
