// The safety boundary. The engines check nothing that is proved here: that
// every index is in range, every operand has its type, every register is
// written before it is read, and every override and hook has its signature.

#ifndef TENON_IR_VERIFIER_H_
#define TENON_IR_VERIFIER_H_

#include <utility>

#include "absl/status/statusor.h"
#include "ir/module.h"

namespace tenon::ir {

// A module that Verify has accepted. The engines take nothing else.
class VerifiedModule {
 public:
  const Module& operator*() const { return module_; }
  const Module* operator->() const { return &module_; }

 private:
  friend absl::StatusOr<VerifiedModule> Verify(Module module);
  explicit VerifiedModule(Module module) : module_(std::move(module)) {}

  Module module_;
};

// Takes any Module at all. The error names the first fault and where it is.
absl::StatusOr<VerifiedModule> Verify(Module module);

}  // namespace tenon::ir

#endif  // TENON_IR_VERIFIER_H_
