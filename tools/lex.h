// `tenon lex`.

#ifndef TENON_TOOLS_LEX_H_
#define TENON_TOOLS_LEX_H_

#include "tools/command.h"

namespace tenon::tools {

extern const Command kLex;

}  // namespace tenon::tools

#endif  // TENON_TOOLS_LEX_H_
