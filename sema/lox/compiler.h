// The Lox front end, from source text to IR.

#ifndef TENON_SEMA_LOX_COMPILER_H_
#define TENON_SEMA_LOX_COMPILER_H_

#include <optional>

#include "absl/types/span.h"
#include "base/diagnostic.h"
#include "base/source.h"
#include "ir/module.h"
#include "sema/lox/options.h"
#include "sema/typed_tree.h"

namespace tenon::lox {

// The files are one program, and run in order. Both functions give nothing if
// they report an error.
std::optional<sema::TypedTree> Analyze(absl::Span<const SourceFile> sources,
                                       const Options& options, sema::Host& host,
                                       Diagnostics& diagnostics);

// The module includes the prelude.
std::optional<ir::Module> Compile(absl::Span<const SourceFile> sources,
                                  const Options& options,
                                  Diagnostics& diagnostics);

}  // namespace tenon::lox

#endif  // TENON_SEMA_LOX_COMPILER_H_
