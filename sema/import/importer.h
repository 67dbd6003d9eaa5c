// Typed-tree JSON, from any compiler, to the typed tree and to IR.
// docs/typed-tree.md gives the format.

#ifndef TENON_SEMA_IMPORT_IMPORTER_H_
#define TENON_SEMA_IMPORT_IMPORTER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/module.h"

namespace tenon::json {

struct Input {
  std::string path;
  std::string text;
};

// The inputs make one program. An error names the input, and the path of the
// value within it. The result is not verified.
absl::StatusOr<ir::Module> Compile(std::vector<Input> inputs);

}  // namespace tenon::json

#endif  // TENON_SEMA_IMPORT_IMPORTER_H_
