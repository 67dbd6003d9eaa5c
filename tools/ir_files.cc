#include "tools/ir_files.h"

#include <filesystem>
#include <system_error>
#include <utility>

#include "base/file.h"
#include "base/status.h"
#include "ir/serialize.h"
#include "ir/text_parser.h"
#include "ir/text_printer.h"

namespace tenon::tools {
namespace {

absl::StatusOr<ir::VerifiedModule> Decode(absl::string_view bytes,
                                          Language language) {
  TENON_ASSIGN_OR_RETURN(ir::Module module, language == Language::kTextIr
                                                ? ir::ParseModule(bytes)
                                            : language == Language::kJsonIr
                                                ? ir::ReadJson(bytes)
                                                : ir::ReadBinary(bytes));
  return Verify(std::move(module));
}

absl::StatusOr<Language> OutputForm(const std::string& path,
                                    const Arguments& arguments) {
  const std::optional<Language> named = LanguageOfName(path);
  if (named && !IsIr(*named)) {
    return UsageError(
        absl::StrCat("the output ", path, " is named like a source file"));
  }
  std::optional<Language> asked;
  if (arguments.Has(kIrFormatOption, "binary")) asked = Language::kBinaryIr;
  if (arguments.Has(kIrFormatOption, "text")) asked = Language::kTextIr;
  if (arguments.Has(kIrFormatOption, "json")) asked = Language::kJsonIr;
  if (named && asked && named != asked) {
    return UsageError(
        absl::StrCat("--format does not match the ending of ", path));
  }
  if (named || asked) return named ? *named : *asked;
  if (path == "-") return Language::kTextIr;
  return UsageError(absl::StrCat(
      path, " does not end in .tir, .tirt or .tir.json; give --format"));
}

}  // namespace

absl::StatusOr<ir::VerifiedModule> ReadIr(const std::string& path,
                                          Language language) {
  TENON_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
  absl::StatusOr<ir::VerifiedModule> module = Decode(bytes, language);
  if (!module.ok()) return InContext(path, module.status());
  return module;
}

absl::Status WriteIr(const ir::VerifiedModule& module,
                     const Arguments& arguments) {
  const std::string path = arguments.Find(kOutputOption).value_or("-");
  for (const std::string& input : arguments.files) {
    if (std::error_code ignored;
        std::filesystem::equivalent(input, path, ignored)) {
      return UsageError(absl::StrCat("the output ", path, " is also an input"));
    }
  }
  TENON_ASSIGN_OR_RETURN(const Language form, OutputForm(path, arguments));
  return WriteFile(path, form == Language::kTextIr ? ir::PrintModule(*module)
                         : form == Language::kJsonIr
                             ? ir::WriteJson(*module)
                             : ir::WriteBinary(*module));
}

}  // namespace tenon::tools
