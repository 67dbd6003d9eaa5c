// `tenon run`.

#ifndef TENON_TOOLS_RUN_H_
#define TENON_TOOLS_RUN_H_

#include "tools/command.h"

namespace tenon::tools {

extern const Command kRun;

}  // namespace tenon::tools

#endif  // TENON_TOOLS_RUN_H_
