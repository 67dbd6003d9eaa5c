// The runtime's named functions: the core ones here, and the rest in library/.
// With the op table, they are all that a module may assume of the runtime.
// docs/ir.md lists them.

#ifndef TENON_VM_NATIVES_H_
#define TENON_VM_NATIVES_H_

#include "absl/status/statusor.h"
#include "ir/module.h"
#include "vm/native_binding.h"

namespace tenon::vm {

// Fails unless there is a native with the declaration's name and signature.
absl::StatusOr<const Native*> FindNative(const ir::Function& declaration,
                                         absl::Span<const Native> library);

}  // namespace tenon::vm

#endif  // TENON_VM_NATIVES_H_
