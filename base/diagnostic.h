// What a phase has to say about the user's program. Phases collect
// diagnostics and go on; diagnostic_printer.h lays them out.

#ifndef TENON_BASE_DIAGNOSTIC_H_
#define TENON_BASE_DIAGNOSTIC_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/diagnostic_kinds.h"
#include "base/source.h"

namespace tenon {

struct DiagnosticInfo {
  absl::string_view code;
  absl::string_view message;
  absl::string_view book_message;
};

// Indexed by DiagnosticKind.
absl::Span<const DiagnosticInfo> AllDiagnostics();

// A call that was under way when a run-time error happened.
struct StackEntry {
  std::string function;  // Empty for a file's top-level code.
  std::string path;
  LineColumn place;

  bool operator==(const StackEntry&) const = default;
};

struct Diagnostic {
  const DiagnosticInfo& info() const {
    return AllDiagnostics()[static_cast<size_t>(kind)];
  }
  std::string Message() const;

  DiagnosticKind kind;
  std::string argument;
  std::string path;
  LineColumn place;  // Line zero if unknown.
  // The text that is at fault. Null if it is not at hand; otherwise it must
  // outlive the diagnostic.
  const SourceFile* source = nullptr;
  Span span;
  std::vector<StackEntry> stack;  // Innermost first.
};

class Diagnostics {
 public:
  void Report(DiagnosticKind kind, const SourceFile& source, Span span,
              absl::string_view argument = "");
  void Add(Diagnostic diagnostic) { all_.push_back(std::move(diagnostic)); }

  // Puts the diagnostics from index `first` on into source order.
  void SortFrom(size_t first);

  bool empty() const { return all_.empty(); }
  size_t size() const { return all_.size(); }
  absl::Span<const Diagnostic> all() const { return all_; }

 private:
  std::vector<Diagnostic> all_;
};

}  // namespace tenon

#endif  // TENON_BASE_DIAGNOSTIC_H_
