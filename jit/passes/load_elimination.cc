// Carries a KnownMemory through the graph. At a loop's header it forgets what
// the loop may change, so one walk is enough. A slot or a global that the loop
// writes, and whose value is known on the way in, goes round it in a phi.

#include <optional>
#include <vector>

#include "jit/known_memory.h"
#include "jit/passes/passes.h"

namespace tenon::jit {
namespace {

KnownMemory AfterEdge(const Graph& graph, KnownMemory memory, BlockId from,
                      BlockId to) {
  const Block& block = graph[from];
  if (block.successors.size() == 2 && block.successors[0] == to) {
    memory.Assume(graph, graph[block.nodes.back()].inputs[0]);
  }
  return memory;
}

// More would only be spilled.
constexpr size_t kMaxCarried = 6;

struct Carried {
  Node load;
  NodeId phi;
  BlockId header;
};

// The load that reads what the node stores.
std::optional<Node> LoadOf(const Graph& graph, const Node& node) {
  if (node.op != Op::kStore && node.op != Op::kStoreGlobal) return {};
  Node load = node;
  load.op = node.op == Op::kStore ? Op::kLoad : Op::kLoadGlobal;
  load.rep = graph[load.inputs.back()].rep;
  load.inputs.pop_back();
  // The store may be on a path that this object never takes, and then its alias
  // is wrong.
  load.aux = kAnyAlias;
  return load;
}

void EnterLoop(Graph& graph, absl::Span<const FlowGraph::Vertex> loop,
               KnownMemory& memory, std::vector<Carried>& all) {
  const BlockId header(loop[0]);
  KnownMemory before = memory;
  std::vector<Carried> carried;
  bool calls = false;
  for (FlowGraph::Vertex inner : loop) {
    for (NodeId id : graph[BlockId(inner)].nodes) {
      const Node& node = graph.ResolveInputs(id);
      memory.Forget(graph, node);
      calls |= node.Has(kClobbers);
      const std::optional<Node> load = LoadOf(graph, node);
      const NodeId first =
          load && !calls ? before.Find(graph, *load) : NodeId();
      if (!first || carried.size() == kMaxCarried) continue;
      before.Forget(graph, node);
      carried.push_back(
          {*load, graph.Add({Op::kPhi, load->rep, {first}}), header});
    }
  }
  if (calls) return;
  for (const Carried& each : carried) {
    memory.Remember(each.load, each.phi);
    all.push_back(each);
  }
}

void CloseLoop(Graph& graph, const Carried& carried,
               const IdVector<BlockId, KnownMemory>& at_end) {
  const BlockId last = graph[carried.header].predecessors[1];
  NodeId value = at_end[last].Find(graph, carried.load);
  if (!value) {
    std::vector<NodeId>& nodes = graph[last].nodes;
    nodes.insert(nodes.end() - 1, value = graph.Add(carried.load));
  }
  graph[carried.phi].inputs.push_back(value);
  graph[carried.header].phis.push_back(carried.phi);
}

}  // namespace

void EliminateLoads(Graph& graph) {
  const FlowGraph flow = graph.Flow();
  IdVector<BlockId, KnownMemory> at_end(graph.block_count());
  std::vector<Carried> carried;
  for (FlowGraph::Vertex vertex : flow.order()) {
    const BlockId block(vertex);
    KnownMemory& memory = at_end[block];
    std::vector<KnownMemory> incoming;
    for (BlockId from : graph[block].predecessors) {
      if (flow.IsBackEdge(from.index(), vertex)) continue;
      incoming.push_back(AfterEdge(graph, at_end[from], from, block));
    }
    if (incoming.size() == 1) {
      memory = std::move(incoming[0]);
    } else if (!incoming.empty()) {
      memory = KnownMemory::Merge(graph, block, incoming);
    }
    if (flow.IsLoopHeader(vertex)) {
      EnterLoop(graph, flow.Loop(vertex), memory, carried);
    }
    for (NodeId id : graph[block].nodes) {
      Node& node = graph.ResolveInputs(id);
      node.replacement = memory.Find(graph, node);
      if (!node.replacement) memory.Apply(graph, id);
    }
  }
  for (const Carried& each : carried) CloseLoop(graph, each, at_end);
  Clean(graph);
}

}  // namespace tenon::jit
