#include "sema/lox/compiler.h"

#include "ir/text_parser.h"
#include "sema/lower/lower.h"
#include "sema/lox/resolver.h"
#include "sema/lox/translator.h"

namespace tenon::lox {
namespace {

constexpr absl::string_view kPrelude =
#include "stdlib/lox/prelude.tirt.inc"
    ;

}  // namespace

std::optional<sema::TypedTree> Analyze(absl::Span<const SourceFile> sources,
                                       const Options& options, sema::Host& host,
                                       Diagnostics& diagnostics) {
  const size_t at_start = diagnostics.size();
  sema::TypedTree out;
  for (const SourceFile& source : sources) {
    const size_t earlier = diagnostics.size();
    const parser::Tree tree = Parse(source, options.dialect, diagnostics);
    if (diagnostics.size() > earlier) continue;
    const Resolution resolution =
        Resolve(tree, options.dialect, host, diagnostics);
    if (diagnostics.size() == at_start) {
      Translate(tree, resolution, options, host, out);
    }
  }
  if (diagnostics.size() > at_start) return std::nullopt;
  AddEntry(options, host, out);
  return out;
}

std::optional<ir::Module> Compile(absl::Span<const SourceFile> sources,
                                  const Options& options,
                                  Diagnostics& diagnostics) {
  sema::Host host;
  const std::optional<sema::TypedTree> tree =
      Analyze(sources, options, host, diagnostics);
  if (!tree) return std::nullopt;
  return Lower(host, *tree, ir::ParseModule(kPrelude).value());
}

}  // namespace tenon::lox
