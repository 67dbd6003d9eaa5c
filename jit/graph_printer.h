// The graph as text, for people and for the passes' tests.

#ifndef TENON_JIT_GRAPH_PRINTER_H_
#define TENON_JIT_GRAPH_PRINTER_H_

#include <string>

#include "jit/graph.h"

namespace tenon::jit {

// Blocks and values are numbered afresh in the order of printing, and no
// address is shown, so the text depends on the graph alone.
std::string PrintGraph(const Graph& graph, bool with_states);

// The same blocks, as a digraph.
std::string PrintGraphviz(const Graph& graph, absl::string_view title);

}  // namespace tenon::jit

#endif  // TENON_JIT_GRAPH_PRINTER_H_
