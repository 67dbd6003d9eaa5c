#include <algorithm>
#include <vector>

#include "jit/passes/passes.h"

namespace tenon::jit {
namespace {

void SplitCriticalEdges(Graph& graph) {
  for (BlockId from : graph.blocks()) {
    if (graph[from].successors.size() < 2) continue;
    for (BlockId& to : graph[from].successors) {
      if (graph[to].predecessors.size() < 2) continue;
      const BlockId edge = graph.AddBlock(
          std::min(graph[from].frequency, graph[to].frequency) / 2);
      graph[edge].nodes = {graph.Add({Op::kJump})};
      graph[edge].predecessors = {from};
      graph[edge].successors = {to};
      graph[to].predecessors[graph.PredecessorIndex(from, to)] = edge;
      to = edge;
    }
  }
}

// Testing again costs less than keeping a bool, for all but Equal.
void FuseConditions(Graph& graph, BlockId block) {
  NodeId previous;
  for (NodeId id : graph[block].nodes) {
    Node& node = graph[id];
    if (node.op == Op::kGuard || node.op == Op::kBranch) {
      const Node& condition = graph[node.inputs[0]];
      const bool adjacent = node.inputs[0] == previous;
      if (IsTest(condition.op) &&
          (adjacent || (condition.Repeats() && condition.op != Op::kEqual))) {
        node.test = condition.op;
        node.imm = condition.imm;
        node.aux = condition.aux;
        node.data = condition.data;
        node.inputs = condition.inputs;
      }
    }
    previous = id;
  }
}

// A frame state's Box stays in no block: the deoptimizer does the boxing.
void SinkBoxes(Graph& graph, BlockId block) {
  auto sink = [&](NodeId& input) {
    if (graph[input].op != Op::kBox) return;
    input = graph[block].nodes.emplace_back(graph.Add(graph[input]));
  };
  graph.Filter(block, [&](NodeId id) {
    if (graph[id].op == Op::kBox) return false;
    for (NodeId& input : graph[id].inputs) sink(input);
    if (graph[id].op == Op::kJump) {
      const BlockId to = graph[block].successors[0];
      const size_t index = graph.PredecessorIndex(block, to);
      for (NodeId phi : graph[to].phis) sink(graph[phi].inputs[index]);
    }
    return true;
  });
}

// A constant is old, and the latest allocation is young.
void MarkBarriers(Graph& graph, BlockId block) {
  NodeId young;
  for (NodeId id : graph[block].nodes) {
    Node& node = graph[id];
    if (node.Has(kCollects)) young = node.op == Op::kNew ? id : NodeId();
    if (!node.StoresInHeap()) continue;
    const Node& value = graph[node.inputs.back()];
    node.flag = value.rep == Rep::kTagged && value.op != Op::kConst &&
                (value.kinds & Kinds::kObject) != 0 && node.inputs[0] != young;
  }
}

// Code that calls nothing cannot overflow the stack, and its loops poll.
void DropEntryPollOfLeaf(Graph& graph) {
  for (BlockId block : graph.blocks()) {
    for (NodeId id : graph[block].nodes) {
      if (graph[id].Has(kCollects)) return;
    }
  }
  std::erase_if(graph[BlockId(0)].nodes,
                [&](NodeId id) { return graph[id].op == Op::kPoll; });
}

}  // namespace

void PrepareForMachine(Graph& graph) {
  DropEntryPollOfLeaf(graph);
  for (BlockId block : graph.blocks()) FuseConditions(graph, block);
  Clean(graph);
  SplitCriticalEdges(graph);
  for (BlockId block : graph.blocks()) {
    SinkBoxes(graph, block);
    MarkBarriers(graph, block);
  }
}

}  // namespace tenon::jit
