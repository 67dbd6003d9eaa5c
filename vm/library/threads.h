// The natives for threads, sleeping and semaphores.

#ifndef TENON_VM_LIBRARY_THREADS_H_
#define TENON_VM_LIBRARY_THREADS_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> ThreadNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_THREADS_H_
