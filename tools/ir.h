// `tenon ir`.

#ifndef TENON_TOOLS_IR_H_
#define TENON_TOOLS_IR_H_

#include "tools/command.h"

namespace tenon::tools {

extern const Command kIr;

}  // namespace tenon::tools

#endif  // TENON_TOOLS_IR_H_
