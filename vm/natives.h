// The runtime's named functions. With the op table, they are all that a module
// may assume of the runtime. docs/ir.md lists them.

#ifndef TENON_VM_NATIVES_H_
#define TENON_VM_NATIVES_H_

#include "absl/status/statusor.h"
#include "ir/module.h"
#include "vm/module.h"

namespace tenon::vm {

// Fails unless there is a native with the declaration's name and signature.
absl::StatusOr<NativeFunction> FindNative(const ir::Function& declaration);

}  // namespace tenon::vm

#endif  // TENON_VM_NATIVES_H_
