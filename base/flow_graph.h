// The structure of a control-flow graph: order, dominators and loops.
//
// Vertices are numbered from zero, and zero is the entry. Those that the entry
// does not reach are in no order, no loop and no list of predecessors.

#ifndef TENON_BASE_FLOW_GRAPH_H_
#define TENON_BASE_FLOW_GRAPH_H_

#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"

namespace tenon {

class FlowGraph {
 public:
  using Vertex = uint32_t;
  using Edges = absl::InlinedVector<Vertex, 2>;
  static constexpr Vertex kNone = UINT32_MAX;

  explicit FlowGraph(std::vector<Edges> successors);

  // Reverse postorder: a vertex comes before all that it dominates.
  absl::Span<const Vertex> order() const { return order_; }
  bool IsReachable(Vertex v) const { return rank_[v] != kNone; }
  const Edges& successors(Vertex v) const { return successors_[v]; }
  const Edges& predecessors(Vertex v) const { return predecessors_[v]; }

  // Every cycle holds at least one back edge.
  bool IsBackEdge(Vertex from, Vertex to) const {
    return rank_[to] <= rank_[from];
  }
  bool IsLoopHeader(Vertex v) const;

  // The immediate dominator of each vertex; the entry is its own.
  std::vector<Vertex> Dominators() const;

  // Whether every loop is entered only through its header.
  bool IsReducible() const;

  // The vertices of a loop in a reducible graph, in order, `header` first.
  std::vector<Vertex> Loop(Vertex header) const;

 private:
  std::vector<Edges> successors_;
  std::vector<Edges> predecessors_;
  std::vector<Vertex> order_;
  std::vector<uint32_t> rank_;
};

}  // namespace tenon

#endif  // TENON_BASE_FLOW_GRAPH_H_
