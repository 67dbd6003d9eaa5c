// What the optimizing tier tells those who ask, as text.

#ifndef TENON_JIT_OBSERVERS_H_
#define TENON_JIT_OBSERVERS_H_

#include <functional>

#include "absl/strings/string_view.h"
#include "jit/code.h"
#include "jit/graph.h"

namespace tenon::jit {

// Each that is set is given whole lines.
struct Observers {
  using Sink = std::function<void(absl::string_view)>;

  void OnGraph(const Code& code, const Graph& optimized) const;
  void OnCode(const Code& code, absl::string_view listing,
              double seconds) const;
  void OnRefusal(const Code& code) const;
  void OnDiscard(const Code& code) const;
  void OnCall(const vm::Site& site, const vm::Function& callee,
              absl::string_view refusal) const;
  void OnExit(const Safepoint& point, bool for_exception) const;

  Sink graph;
  Sink graphviz;
  Sink assembly;
  Sink perf_map;  // In the format of Linux perf's /tmp/perf-PID.map.
  Sink tiering;
  Sink inlining;
  Sink exits;
};

}  // namespace tenon::jit

#endif  // TENON_JIT_OBSERVERS_H_
