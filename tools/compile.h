// `tenon compile`.

#ifndef TENON_TOOLS_COMPILE_H_
#define TENON_TOOLS_COMPILE_H_

#include "tools/command.h"

namespace tenon::tools {

extern const Command kCompile;

}  // namespace tenon::tools

#endif  // TENON_TOOLS_COMPILE_H_
