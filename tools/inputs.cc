#include "tools/inputs.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "absl/strings/match.h"
#include "base/diagnostic_printer.h"
#include "base/file.h"
#include "base/status.h"

namespace tenon::tools {
namespace {

bool WantsColour() {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || absl::string_view(terminal) != "dumb");
}

DiagnosticFormat FormatOf(const Arguments& arguments) {
  if (arguments.Has(kDiagnosticsOption, "json")) return DiagnosticFormat::kJson;
  if (arguments.Has(kDiagnosticsOption, "sarif")) {
    return DiagnosticFormat::kSarif;
  }
  if (arguments.Has(kDiagnosticsOption, "book")) return DiagnosticFormat::kBook;
  return WantsColour() ? DiagnosticFormat::kColourText
                       : DiagnosticFormat::kText;
}

}  // namespace

std::optional<Language> LanguageOfName(absl::string_view path) {
  constexpr absl::string_view kEndings[] = {
      ".tir", ".tirt", ".tir.json", ".lox", ".hx", ".hxml", ".json"};
  for (size_t i = 0; i < std::size(kEndings); ++i) {
    if (absl::EndsWithIgnoreCase(path, kEndings[i])) {
      return static_cast<Language>(i);
    }
  }
  return std::nullopt;
}

absl::StatusOr<Language> LanguageOf(const std::string& path,
                                    const Arguments& arguments) {
  for (const std::string& name :
       {path, "." + arguments.Find(kLanguageOption).value_or("")}) {
    if (const std::optional<Language> language = LanguageOfName(name)) {
      return *language;
    }
  }
  // A file that cannot be read has a worse fault than its name.
  if (path != "-") TENON_RETURN_IF_ERROR(ReadFile(path).status());
  return UsageError(absl::StrCat("cannot tell the language of ",
                                 path == "-" ? "standard input" : path,
                                 "; give --lang"));
}

absl::StatusOr<SourceFile> ReadSource(const std::string& path,
                                      const Arguments& arguments) {
  TENON_ASSIGN_OR_RETURN(const Language language, LanguageOf(path, arguments));
  if (IsIr(language)) {
    return UsageError(absl::StrCat(path, " is IR, which 'tenon ir' reads"));
  }
  if (IsImported(language)) {
    return UsageError(
        absl::StrCat("expected Lox source, which ", path, " is not"));
  }
  TENON_ASSIGN_OR_RETURN(std::string text, ReadFile(path));
  return SourceFile(path == "-" ? "<stdin>" : path, std::move(text));
}

int Report(const Diagnostics& diagnostics, const Arguments& arguments,
           int failure) {
  const DiagnosticFormat format = FormatOf(arguments);
  // A program that reads the report expects a document even if it is empty.
  if (!diagnostics.empty() || format >= DiagnosticFormat::kJson) {
    const std::string text = PrintDiagnostics(diagnostics.all(), format);
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stderr);
  }
  return diagnostics.empty() ? 0 : failure;
}

}  // namespace tenon::tools
