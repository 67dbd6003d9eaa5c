// `tenon repl`.

#ifndef TENON_TOOLS_REPL_H_
#define TENON_TOOLS_REPL_H_

#include "tools/command.h"

namespace tenon::tools {

extern const Command kRepl;

}  // namespace tenon::tools

#endif  // TENON_TOOLS_REPL_H_
