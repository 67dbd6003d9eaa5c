#include "jit/build/assembler.h"

#include <algorithm>
#include <utility>

#include "jit/simplifier.h"

namespace tenon::jit {

NodeId Assembler::Placeholder(Rep rep) {
  return graph_.Const(rep, rep == Rep::kTagged ? vm::Value::kNull : 0);
}

NodeId Assembler::Emit(Node node) {
  const Rep rep = node.rep;
  if (is_dead()) return Placeholder(rep);
  if (const NodeId simpler = Simplify(graph_, node)) return simpler;
  if (const NodeId known = path_.memory.Find(graph_, node)) return known;
  if (AlwaysExits(graph_, node)) {
    node = {
        .op = Op::kExit, .speculative = node.speculative, .state = node.state};
  }
  const NodeId id = graph_.Add(std::move(node));
  graph_[path_.block].nodes.push_back(id);
  if (graph_[id].Has(kEnds)) {
    path_ = {};
    return Placeholder(rep);
  }
  path_.memory.Apply(graph_, id);
  return id;
}

Assembler::Path Assembler::Split(NodeId condition, float probability) {
  if (is_dead() || condition == graph_.Bool(true)) return {};
  if (condition == graph_.Bool(false)) return std::exchange(path_, {});
  const BlockId from = path_.block;
  const float total = frequency();
  graph_[from].nodes.push_back(
      graph_.Add({Op::kBranch, Rep::kNone, {condition}}));
  path_.block = graph_.AddBlock(total * probability);
  Path other = {graph_.AddBlock(total * (1 - probability)), path_.memory};
  graph_.Connect(from, path_.block);
  graph_.Connect(from, other.block);
  path_.memory.Assume(graph_, condition);
  return other;
}

void Assembler::JumpTo(BlockId from, BlockId to) {
  graph_[from].nodes.push_back(graph_.Add({Op::kJump}));
  graph_.Connect(from, to);
}

void Assembler::Goto(Label& label, std::vector<NodeId> values) {
  if (is_dead()) return;
  label.edges.emplace_back(std::exchange(path_, {}), std::move(values));
}

std::vector<NodeId> Assembler::Bind(Label& label) {
  TENON_DCHECK(is_dead());
  auto edges = std::exchange(label.edges, {});
  if (edges.empty()) return {};
  const BlockId merge = graph_.AddBlock(0);
  path_ = {merge, std::move(edges[0].first.memory)};
  for (size_t i = 0; i < edges.size(); ++i) {
    const Path& from = edges[i].first;
    JumpTo(from.block, merge);
    graph_[merge].frequency += graph_[from.block].frequency;
    if (i > 0) path_.memory.Intersect(from.memory);
  }
  std::vector<NodeId> values = edges[0].second;
  for (size_t i = 0; i < values.size(); ++i) {
    auto agrees = [&](const auto& edge) { return edge.second[i] == values[i]; };
    if (std::ranges::all_of(edges, agrees)) continue;
    Node phi = {.op = Op::kPhi, .rep = graph_[values[i]].rep, .kinds = 0};
    for (const auto& edge : edges) {
      phi.kinds |= graph_[phi.inputs.emplace_back(edge.second[i])].kinds;
    }
    values[i] = graph_[merge].phis.emplace_back(graph_.Add(std::move(phi)));
  }
  return values;
}

BlockId Assembler::BeginLoop(std::vector<NodeId>& values,
                             const std::vector<bool>& varies) {
  const BlockId header = graph_.AddBlock(frequency());
  JumpTo(std::exchange(path_.block, header), header);
  path_.memory.ForgetChangeable();
  for (size_t i = 0; i < values.size(); ++i) {
    if (!varies[i]) continue;
    values[i] = graph_[header].phis.emplace_back(
        graph_.Add({Op::kPhi, graph_[values[i]].rep, {values[i]}}));
  }
  return header;
}

void Assembler::EndLoop(BlockId header, absl::Span<const NodeId> values) {
  if (is_dead()) return;
  JumpTo(std::exchange(path_, {}).block, header);
  for (size_t i = 0; i < values.size(); ++i) {
    graph_[graph_[header].phis[i]].inputs.push_back(values[i]);
  }
}

}  // namespace tenon::jit
