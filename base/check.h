// Checks for Tenon's own bugs. A user's mistake is never a failed check: it is
// a diagnostic or an absl::Status.

#ifndef TENON_BASE_CHECK_H_
#define TENON_BASE_CHECK_H_

#include <cstdio>
#include <cstdlib>

namespace tenon {

#ifdef TENON_DEBUG
inline constexpr bool kDebug = true;
#else
inline constexpr bool kDebug = false;
#endif

[[noreturn, gnu::cold]] inline void CheckFailed(const char* file, int line,
                                                const char* condition) {
  std::fprintf(stderr, "%s:%d: internal error: %s\n", file, line, condition);
  std::abort();
}

}  // namespace tenon

#define TENON_CHECK(condition) \
  ((condition) ? void() : ::tenon::CheckFailed(__FILE__, __LINE__, #condition))

// For hot paths: checked only under --config=asan.
#define TENON_DCHECK(condition) TENON_CHECK(!::tenon::kDebug || (condition))

#define TENON_UNREACHABLE() \
  ::tenon::CheckFailed(__FILE__, __LINE__, "unreachable")

#endif  // TENON_BASE_CHECK_H_
