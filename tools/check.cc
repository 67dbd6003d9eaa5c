#include "tools/check.h"

#include <sysexits.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/status.h"
#include "sema/lox/compiler.h"
#include "tools/dialect.h"
#include "tools/imports.h"
#include "tools/inputs.h"

namespace tenon::tools {
namespace {

namespace fs = std::filesystem;

constexpr Option kOptions[] = {kDialectOption, kLanguageOption,
                               kDiagnosticsOption};

// A file stands for itself, and a folder for the source files below it.
absl::StatusOr<std::vector<std::string>> Expand(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return std::vector{path};
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(path, error), end;
       !error && entry != end; entry.increment(error)) {
    if (LanguageOfName(entry->path().string()) == Language::kLox &&
        !entry->is_directory(error)) {
      files.push_back(entry->path().string());
    }
  }
  if (error) {
    return absl::UnavailableError("cannot read " + path + ": " +
                                  error.message());
  }
  if (files.empty()) return UsageError("there are no source files in " + path);
  std::ranges::sort(files);
  return files;
}

// A file that cannot be read does not keep the others from being checked.
Result Run(const Arguments& arguments) {
  std::deque<SourceFile> sources;
  Diagnostics diagnostics;
  absl::Status failure;
  std::vector<std::string> trees;  // They are one program.
  for (const std::string& given : arguments.files) {
    const Language language =
        LanguageOf(given, arguments).value_or(Language::kLox);
    if (language == Language::kTypedTree) {
      trees.push_back(given);
    } else if (IsImported(language)) {
      failure.Update(Import({given}, arguments).status());
    }
    if (IsImported(language)) continue;
    const absl::StatusOr<std::vector<std::string>> files = Expand(given);
    failure.Update(files.status());
    for (const std::string& path : files.value_or(std::vector<std::string>())) {
      absl::StatusOr<SourceFile> source = ReadSource(path, arguments);
      failure.Update(source.status());
      if (!source.ok()) continue;
      sema::Host host;
      lox::Analyze({&sources.emplace_back(*std::move(source)), 1},
                   {DialectOf(arguments)}, host, diagnostics);
    }
  }
  if (!trees.empty()) failure.Update(Import(trees, arguments).status());
  const int status = Report(diagnostics, arguments, EX_DATAERR);
  TENON_RETURN_IF_ERROR(failure);
  return status;
}

}  // namespace

constexpr Command kCheck = {
    "check",
    "Reports the errors in source files and folders, without running them.",
    Command::kSome, kOptions, Run};

}  // namespace tenon::tools
