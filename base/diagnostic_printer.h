// Lays diagnostics out for people and for programs.

#ifndef TENON_BASE_DIAGNOSTIC_PRINTER_H_
#define TENON_BASE_DIAGNOSTIC_PRINTER_H_

#include <cstdint>
#include <string>

#include "absl/types/span.h"
#include "base/diagnostic.h"

namespace tenon {

enum class DiagnosticFormat : uint8_t {
  kText,        // path:line:column, the source line and a caret
  kColourText,  // the same, with ANSI colours
  kBook,        // as in Crafting Interpreters
  kJson,        // one array
  kSarif,       // one SARIF 2.1.0 log
};

std::string PrintDiagnostics(absl::Span<const Diagnostic> diagnostics,
                             DiagnosticFormat format);

}  // namespace tenon

#endif  // TENON_BASE_DIAGNOSTIC_PRINTER_H_
