// A profile as a picture.

#ifndef TENON_TOOLS_FLAME_GRAPH_H_
#define TENON_TOOLS_FLAME_GRAPH_H_

#include <string>

#include "tools/profile.h"

namespace tenon::tools {

// SVG without scripts: a bar for each call, as wide as its time, below its
// caller.
std::string FlameGraph(const Profile::Stacks& stacks);

}  // namespace tenon::tools

#endif  // TENON_TOOLS_FLAME_GRAPH_H_
