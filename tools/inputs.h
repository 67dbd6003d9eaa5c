// The files that a command is given, and the report on them.

#ifndef TENON_TOOLS_INPUTS_H_
#define TENON_TOOLS_INPUTS_H_

#include <cstdint>
#include <string>

#include "base/diagnostic.h"
#include "tools/command.h"

namespace tenon::tools {

inline constexpr Option kLanguageOption = {
    "lang", "lox|json|tir|tirt|tir.json",
    "What the files hold, if their names do not say. The file - is standard "
    "input."};
inline constexpr Option kDiagnosticsOption = {
    "diagnostics", "text|json|sarif|book",
    "How errors are written to standard error."};

enum class Language : uint8_t {
  kBinaryIr,
  kTextIr,
  kJsonIr,
  kLox,
  kHaxe,
  kHxml,
  kTypedTree
};

constexpr bool IsIr(Language language) { return language <= Language::kJsonIr; }
// Whether another compiler types it.
constexpr bool IsImported(Language language) {
  return language >= Language::kHaxe;
}

// By the end of the name alone.
std::optional<Language> LanguageOfName(absl::string_view path);
absl::StatusOr<Language> LanguageOf(const std::string& path,
                                    const Arguments& arguments);

// Fails unless the file is in a language that Tenon parses itself.
absl::StatusOr<SourceFile> ReadSource(const std::string& path,
                                      const Arguments& arguments);

// Writes the diagnostics to standard error. Returns 0 if there are none, and
// otherwise `failure`.
int Report(const Diagnostics& diagnostics, const Arguments& arguments,
           int failure);

}  // namespace tenon::tools

#endif  // TENON_TOOLS_INPUTS_H_
