// IR to and from files, in each of its three forms.

#ifndef TENON_TOOLS_IR_FILES_H_
#define TENON_TOOLS_IR_FILES_H_

#include <string>

#include "ir/verifier.h"
#include "tools/inputs.h"

namespace tenon::tools {

inline constexpr Option kOutputOption = {
    "output", "FILE",
    "Where to write: .tir is binary, .tirt text and .tir.json protobuf's JSON.",
    'o'};
inline constexpr Option kIrFormatOption = {
    "format", "binary|text|json",
    "The form to write, if the output's name does not say."};

absl::StatusOr<ir::VerifiedModule> ReadIr(const std::string& path,
                                          Language language);

// Writes as the two options above say, and by default text to standard output.
absl::Status WriteIr(const ir::VerifiedModule& module,
                     const Arguments& arguments);

}  // namespace tenon::tools

#endif  // TENON_TOOLS_IR_FILES_H_
