// Programs that another compiler has typed: Haxe, and typed-tree JSON.

#ifndef TENON_TOOLS_IMPORTS_H_
#define TENON_TOOLS_IMPORTS_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "ir/verifier.h"
#include "tools/command.h"

namespace tenon::tools {

// The files make one program: several typed trees, or one .hx or .hxml.
absl::StatusOr<ir::VerifiedModule> Import(absl::Span<const std::string> paths,
                                          const Arguments& arguments);

}  // namespace tenon::tools

#endif  // TENON_TOOLS_IMPORTS_H_
