#include "jit/observers.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/quote.h"
#include "ir/text_printer.h"
#include "jit/graph_printer.h"

namespace tenon::jit {
namespace {

std::string NameOf(const vm::Function& function) {
  return "@" + ir::PrintName(function.definition.name);
}

std::string NameOf(const Code& code) {
  return absl::StrCat(
      NameOf(code.function),
      code.loop ? absl::StrCat(", loop b", code.loop.index()) : "");
}

std::string PlaceOf(const vm::Site& site) {
  const ir::Position& position = site.instruction().position;
  if (!position.file) return NameOf(*site.function);
  return absl::StrFormat(
      "%s (%s:%d:%d)", NameOf(*site.function),
      Printable(site.function->module.definition().files[position.file]),
      position.line, position.column);
}

}  // namespace

void Observers::OnGraph(const Code& code, const Graph& optimized) const {
  if (graph) {
    graph(absl::StrCat("# ", NameOf(code), "\n", PrintGraph(optimized, false)));
  }
  if (graphviz) graphviz(PrintGraphviz(optimized, NameOf(code)));
}

void Observers::OnCode(const Code& code, absl::string_view listing,
                       double seconds) const {
  if (assembly) assembly(absl::StrCat("# ", NameOf(code), "\n", listing));
  if (perf_map) {
    perf_map(absl::StrFormat("%x %x %s\n",
                             reinterpret_cast<uintptr_t>(code.entry), code.size,
                             NameOf(code)));
  }
  if (tiering) {
    tiering(absl::StrFormat("tier: compiled %s: %d bytes in %.2f ms\n",
                            NameOf(code), code.size, 1e3 * seconds));
  }
}

void Observers::OnRefusal(const Code& code) const {
  if (tiering) {
    tiering(absl::StrCat("tier: ", NameOf(code), " stays interpreted\n"));
  }
}

void Observers::OnDiscard(const Code& code) const {
  if (tiering) tiering(absl::StrCat("tier: discarded ", NameOf(code), "\n"));
}

void Observers::OnCall(const vm::Site& site, const vm::Function& callee,
                       absl::string_view refusal) const {
  if (inlining) {
    inlining(absl::StrCat("inline: ", NameOf(callee), " in ", PlaceOf(site),
                          ": ", refusal.empty() ? "inlined" : refusal, "\n"));
  }
}

void Observers::OnExit(const Safepoint& point, bool for_exception) const {
  if (!exits) return;
  const vm::Site& site = *point.frames[0].site;
  const char* cause = for_exception ? "an exception"
                      : point.kind == Safepoint::kCall
                          ? "the code was discarded"
                      : point.speculative ? "a wrong guess"
                                          : "a rare case";
  exits(absl::StrCat("deopt: left ", NameOf(*point.code), " at ",
                     Info(site.instruction().op).spelling, " in ",
                     PlaceOf(site), ": ", cause, "\n"));
}

}  // namespace tenon::jit
