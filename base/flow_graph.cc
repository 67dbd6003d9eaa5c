#include "base/flow_graph.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"

namespace tenon {

FlowGraph::FlowGraph(std::vector<Edges> successors)
    : successors_(std::move(successors)),
      predecessors_(successors_.size()),
      rank_(successors_.size(), kNone) {
  // Successors are searched last to first, which orders them first to last.
  std::vector<std::pair<Vertex, size_t>> path = {{0, successors_[0].size()}};
  rank_[0] = 0;
  while (!path.empty()) {
    auto& [vertex, remaining] = path.back();
    if (remaining == 0) {
      order_.push_back(vertex);
      path.pop_back();
      continue;
    }
    const Vertex next = successors_[vertex][--remaining];
    predecessors_[next].push_back(vertex);
    if (rank_[next] == kNone) {
      rank_[next] = 0;
      path.emplace_back(next, successors_[next].size());
    }
  }
  std::ranges::reverse(order_);
  for (uint32_t i = 0; i < order_.size(); ++i) rank_[order_[i]] = i;
}

bool FlowGraph::IsLoopHeader(Vertex v) const {
  return std::ranges::any_of(predecessors_[v],
                             [&](Vertex from) { return IsBackEdge(from, v); });
}

// The iterative method of Cooper, Harvey and Kennedy.
std::vector<FlowGraph::Vertex> FlowGraph::Dominators() const {
  std::vector<Vertex> dominator(successors_.size(), kNone);
  dominator[0] = 0;
  auto meet = [&](Vertex a, Vertex b) {
    while (a != b) {
      Vertex& later = rank_[a] > rank_[b] ? a : b;
      later = dominator[later];
    }
    return a;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (Vertex vertex : order().subspan(1)) {
      Vertex best = kNone;
      for (Vertex from : predecessors_[vertex]) {
        if (dominator[from] == kNone) continue;
        best = best == kNone ? from : meet(best, from);
      }
      changed |= std::exchange(dominator[vertex], best) != best;
    }
  }
  return dominator;
}

bool FlowGraph::IsReducible() const {
  const std::vector<Vertex> dominator = Dominators();
  for (Vertex header : order_) {
    for (Vertex from : predecessors_[header]) {
      if (!IsBackEdge(from, header)) continue;
      while (rank_[from] > rank_[header]) from = dominator[from];
      if (from != header) return false;
    }
  }
  return true;
}

std::vector<FlowGraph::Vertex> FlowGraph::Loop(Vertex header) const {
  std::vector<Vertex> loop = {header};
  absl::flat_hash_set<Vertex> seen = {header};
  for (size_t i = 0; i < loop.size(); ++i) {
    for (Vertex from : predecessors_[loop[i]]) {
      if (rank_[from] > rank_[header] && seen.insert(from).second) {
        loop.push_back(from);
      }
    }
  }
  std::ranges::sort(loop, {}, [&](Vertex v) { return rank_[v]; });
  return loop;
}

}  // namespace tenon
