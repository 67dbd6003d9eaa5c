// `tenon parse`.

#ifndef TENON_TOOLS_PARSE_H_
#define TENON_TOOLS_PARSE_H_

#include "tools/command.h"

namespace tenon::tools {

extern const Command kParse;

}  // namespace tenon::tools

#endif  // TENON_TOOLS_PARSE_H_
