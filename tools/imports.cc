#include "tools/imports.h"

#include <utility>
#include <vector>

#include "base/file.h"
#include "base/status.h"
#include "sema/haxe/exporter.h"
#include "sema/import/importer.h"
#include "tools/inputs.h"

namespace tenon::tools {

absl::StatusOr<ir::VerifiedModule> Import(absl::Span<const std::string> paths,
                                          const Arguments& arguments) {
  std::vector<json::Input> inputs;
  for (const std::string& path : paths) {
    TENON_ASSIGN_OR_RETURN(const Language language,
                           LanguageOf(path, arguments));
    if (language != Language::kTypedTree && paths.size() > 1) {
      return UsageError(absl::StrCat(
          path, " cannot be compiled together with the other files"));
    }
    TENON_ASSIGN_OR_RETURN(std::string text, language == Language::kTypedTree
                                                 ? ReadFile(path)
                                                 : haxe::Export(path));
    inputs.push_back({path == "-" ? "<stdin>" : path, std::move(text)});
  }
  TENON_ASSIGN_OR_RETURN(ir::Module module, json::Compile(std::move(inputs)));
  return Verify(std::move(module));
}

}  // namespace tenon::tools
