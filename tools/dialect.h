// The option of every command that reads Lox.

#ifndef TENON_TOOLS_DIALECT_H_
#define TENON_TOOLS_DIALECT_H_

#include "parser/lox/parser.h"
#include "tools/command.h"

namespace tenon::tools {

inline constexpr Option kDialectOption = {
    "dialect", "standard|relaxed",
    "Relaxed Lox has top-level return, shadowing, and `if x { }`."};

inline lox::Dialect DialectOf(const Arguments& arguments) {
  return arguments.Has(kDialectOption, "relaxed") ? lox::Dialect::kRelaxed
                                                  : lox::Dialect::kStandard;
}

}  // namespace tenon::tools

#endif  // TENON_TOOLS_DIALECT_H_
