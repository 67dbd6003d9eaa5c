// Whole files in and out. The path "-" is standard input or output.

#ifndef TENON_BASE_FILE_H_
#define TENON_BASE_FILE_H_

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tenon {

// Every failure has the code kUnavailable, and names the path and the cause.
absl::StatusOr<std::string> ReadFile(const std::string& path);

// Replaces a regular file in one step, so a failure leaves the old one intact.
absl::Status WriteFile(const std::string& path, absl::string_view bytes);

}  // namespace tenon

#endif  // TENON_BASE_FILE_H_
