// The natives for tasks: fibers that have a result, which can be awaited.

#ifndef TENON_VM_LIBRARY_TASKS_H_
#define TENON_VM_LIBRARY_TASKS_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> TaskNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_TASKS_H_
