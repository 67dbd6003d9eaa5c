// The natives that start other processes, and wait for them.

#ifndef TENON_VM_LIBRARY_CHILDREN_H_
#define TENON_VM_LIBRARY_CHILDREN_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> ChildNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_CHILDREN_H_
