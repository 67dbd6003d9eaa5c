// What a command is, and how its arguments are read. Each command is a library,
// so that it can be a binary of its own and a part of the `tenon` driver.

#ifndef TENON_TOOLS_COMMAND_H_
#define TENON_TOOLS_COMMAND_H_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tenon::tools {

// The exit status, or a failure to report. Its code gives the status then:
// kFailedPrecondition 64, kUnavailable 74, and any other 65. One without a
// message has been reported already.
using Result = absl::StatusOr<int>;

inline absl::Status UsageError(absl::string_view message) {
  return absl::FailedPreconditionError(message);
}

struct Option {
  const char* name;
  // A placeholder such as "FILE", or the choices, as "a|b". Choices that can be
  // combined are listed as "a,b". The command line is checked against those.
  // Empty for an option that takes no value.
  absl::string_view value;
  absl::string_view help;
  char letter = 0;
};

class Arguments {
 public:
  // The last value that was given.
  std::optional<std::string> Find(const Option& option) const;
  // Whether that value is `choice`, or a list with it.
  bool Has(const Option& option, absl::string_view choice) const;

  std::vector<std::string> files;
  std::vector<std::string> for_program;  // What follows "--".
  std::map<std::string, std::string> values;
};

struct Command {
  // How many files it takes. Only kProgram may be followed by `-- ARGS`.
  enum Files : uint8_t { kNone, kOne, kSome, kProgram };

  absl::string_view name;
  absl::string_view summary;
  Files files;
  absl::Span<const Option> options;
  Result (*run)(const Arguments&);
};

// Runs a command; `argv[0]` is passed over. Returns the exit status.
int Main(const Command& command, int argc, char** argv);

// How far the main thread's stack may yet grow, in bytes.
size_t FreeStack();

}  // namespace tenon::tools

#endif  // TENON_TOOLS_COMMAND_H_
