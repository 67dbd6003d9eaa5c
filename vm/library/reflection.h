// Natives that look into objects, into the calling module, and up the stack.

#ifndef TENON_VM_LIBRARY_REFLECTION_H_
#define TENON_VM_LIBRARY_REFLECTION_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> ReflectionNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_REFLECTION_H_
