// Early returns for absl::Status and absl::StatusOr.

#ifndef TENON_BASE_STATUS_H_
#define TENON_BASE_STATUS_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace tenon {

// The status of input that is not what it should be.
template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// Puts `context` before the message of a failed status.
inline absl::Status InContext(absl::string_view context,
                              const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(context, ": ", status.message())};
}

}  // namespace tenon

#define TENON_RETURN_IF_ERROR(expression)                       \
  do {                                                          \
    if (absl::Status failure_ = (expression); !failure_.ok()) { \
      return failure_;                                          \
    }                                                           \
  } while (false)

#define TENON_CONCAT_INNER(a, b) a##b
#define TENON_CONCAT(a, b) TENON_CONCAT_INNER(a, b)
#define TENON_ASSIGN_OR_RETURN_INNER(holder, target, expression) \
  auto holder = (expression);                                    \
  if (!holder.ok()) return holder.status();                      \
  target = *std::move(holder)
#define TENON_ASSIGN_OR_RETURN(target, expression)                      \
  TENON_ASSIGN_OR_RETURN_INNER(TENON_CONCAT(result_, __LINE__), target, \
                               expression)

#endif  // TENON_BASE_STATUS_H_
