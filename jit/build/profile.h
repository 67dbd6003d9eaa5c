// How often each block of a function has run, as far as the interpreter's
// counts of branches tell, and what that means for inlining it.

#ifndef TENON_JIT_BUILD_PROFILE_H_
#define TENON_JIT_BUILD_PROFILE_H_

#include <cstddef>

#include "vm/module.h"

namespace tenon::jit {

class Profile {
 public:
  // The function must have bytecode.
  explicit Profile(const vm::Function& function);

  // Executions for each call. One where nothing is known.
  float Frequency(ir::BlockId block) const { return frequencies_[block]; }

  // The instructions in the blocks that have run, or in all if none has.
  size_t size() const { return size_; }

  // False if a loop has several entries, or the frame is huge.
  bool is_compilable() const { return is_compilable_; }

 private:
  IdVector<ir::BlockId, float> frequencies_;
  size_t size_ = 0;
  bool is_compilable_;
};

}  // namespace tenon::jit

#endif  // TENON_JIT_BUILD_PROFILE_H_
