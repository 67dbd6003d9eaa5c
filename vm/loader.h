// Brings a verified module into a runtime: binds its natives, lays out its
// classes and finds its globals. It makes no bytecode and runs nothing.

#ifndef TENON_VM_LOADER_H_
#define TENON_VM_LOADER_H_

#include "absl/status/statusor.h"
#include "ir/verifier.h"
#include "vm/runtime.h"

namespace tenon::vm {

class Loader {
 public:
  explicit Loader(Runtime& runtime) : runtime_(runtime) {}

  // A failure leaves the runtime as it was.
  absl::StatusOr<Module*> Load(ir::VerifiedModule definition);

 private:
  absl::Status AddFunction(Module& module, const ir::Function& definition);
  void AddClass(Module& module, ir::ClassId id);
  absl::Status CheckShared(const ir::Global& definition);
  Global& AddGlobal(Module& module, const ir::Global& definition);

  Runtime& runtime_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_LOADER_H_
