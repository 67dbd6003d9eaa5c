// Gathers the samples of a runtime (see vm/sampling.h), and reports on them.

#ifndef TENON_TOOLS_PROFILE_H_
#define TENON_TOOLS_PROFILE_H_

#include <atomic>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "vm/bytecode.h"

namespace tenon::tools {

class Profile {
 public:
  // The milliseconds of each stack of function names, outermost first.
  using Stacks = std::map<std::vector<std::string>, uint64_t>;

  // Meanwhile, it adds one to `ticks` for each millisecond of the calling
  // thread's processor time.
  void Start(std::atomic<uint32_t>& ticks);
  void Stop() { timer_ = {}; }

  void Add(absl::Span<const vm::Site* const> calls, uint32_t ticks);

  // The functions and the lines that took the most time.
  std::string Tables() const;
  const Stacks& stacks() const { return stacks_; }

 private:
  Stacks stacks_;
  absl::flat_hash_map<std::string, uint64_t> lines_;
  std::jthread timer_;
};

}  // namespace tenon::tools

#endif  // TENON_TOOLS_PROFILE_H_
