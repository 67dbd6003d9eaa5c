// Reads the IR's text form, which docs/ir.md describes.

#ifndef TENON_IR_TEXT_PARSER_H_
#define TENON_IR_TEXT_PARSER_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "ir/module.h"

namespace tenon::ir {

// The result is not verified. An error names its line and column.
absl::StatusOr<Module> ParseModule(absl::string_view text);

}  // namespace tenon::ir

#endif  // TENON_IR_TEXT_PARSER_H_
