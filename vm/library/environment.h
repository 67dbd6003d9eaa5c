// The natives for what the process is given: arguments, variables and clocks.

#ifndef TENON_VM_LIBRARY_ENVIRONMENT_H_
#define TENON_VM_LIBRARY_ENVIRONMENT_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> EnvironmentNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_ENVIRONMENT_H_
