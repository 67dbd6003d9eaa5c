// Rewrite rules that look at one node and its inputs. The graph builder applies
// them as it goes, and value numbering applies them again. Each only
// simplifies, so they cannot cycle.

#ifndef TENON_JIT_SIMPLIFIER_H_
#define TENON_JIT_SIMPLIFIER_H_

#include <optional>

#include "jit/graph.h"

namespace tenon::jit {

// Gives a node that has the same value, if it finds one. Otherwise it may have
// improved `node` in place. The inputs must be resolved.
NodeId Simplify(Graph& graph, Node& node);

// Whether the node's check is certain to fail.
bool AlwaysExits(const Graph& graph, const Node& node);

// The shape of an object that is known and cannot change.
std::optional<vm::ShapeId> FixedShapeOf(const Graph& graph, NodeId object);

}  // namespace tenon::jit

#endif  // TENON_JIT_SIMPLIFIER_H_
