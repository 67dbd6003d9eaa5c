// The text form of the IR, which text_parser.h reads back without loss.

#ifndef TENON_IR_TEXT_PRINTER_H_
#define TENON_IR_TEXT_PRINTER_H_

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "ir/module.h"

namespace tenon::ir {

// Whether a name may hold this character without being quoted.
inline bool IsNameCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '$';
}

// The module's indices must be in range.
std::string PrintModule(const Module& module);

std::string PrintName(absl::string_view name);
std::string PrintType(const Module& module, Type type);
std::string PrintConstant(const Constant& constant);

}  // namespace tenon::ir

#endif  // TENON_IR_TEXT_PRINTER_H_
