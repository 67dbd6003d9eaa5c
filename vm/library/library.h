// The natives beyond the core ones, for RuntimeOptions::library. Some reach
// files, processes and the network. docs/natives lists them.

#ifndef TENON_VM_LIBRARY_LIBRARY_H_
#define TENON_VM_LIBRARY_LIBRARY_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> LibraryNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_LIBRARY_H_
