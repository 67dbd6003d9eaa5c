// `tenon check`.

#ifndef TENON_TOOLS_CHECK_H_
#define TENON_TOOLS_CHECK_H_

#include "tools/command.h"

namespace tenon::tools {

extern const Command kCheck;

}  // namespace tenon::tools

#endif  // TENON_TOOLS_CHECK_H_
