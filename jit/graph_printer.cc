#include "jit/graph_printer.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "ir/text_printer.h"
#include "vm/conversions.h"
#include "vm/strings.h"

namespace tenon::jit {
namespace {

class Printer {
 public:
  Printer(const Graph& graph, bool with_states)
      : graph_(graph), with_states_(with_states), flow_(graph.Flow()) {
    for (FlowGraph::Vertex vertex : flow_.order()) {
      blocks_.emplace(BlockId(vertex), blocks_.size());
      ForEachNode(BlockId(vertex), [&](NodeId id) {
        if (graph_[id].rep != Rep::kNone) values_.emplace(id, values_.size());
      });
    }
  }

  std::string Text() {
    std::string text;
    for (FlowGraph::Vertex vertex : flow_.order()) {
      text += TextOf(BlockId(vertex));
    }
    return text;
  }

  std::string Graphviz(absl::string_view title) {
    auto quote = [](absl::string_view text) {
      return absl::StrCat(
          "\"",
          absl::StrReplaceAll(
              text,
              {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}, {"\n", "\\l"}}),
          "\"");
    };
    std::string text =
        absl::StrCat("digraph {\n  label=", quote(title),
                     ";\n  node [shape=box, fontname=monospace];\n");
    for (FlowGraph::Vertex vertex : flow_.order()) {
      const BlockId block(vertex);
      absl::StrAppend(&text, "  ", Name(block),
                      " [label=", quote(TextOf(block)), "];\n");
      for (BlockId to : graph_[block].successors) {
        absl::StrAppend(&text, "  ", Name(block), " -> ", Name(to), ";\n");
      }
    }
    return text + "}\n";
  }

 private:
  template <typename Visitor>
  void ForEachNode(BlockId block, Visitor visit) const {
    for (NodeId id : graph_[block].phis) visit(id);
    for (NodeId id : graph_[block].nodes) visit(id);
  }

  std::string TextOf(BlockId block) {
    out_ = Name(block) + ":\n";
    ForEachNode(block, [&](NodeId id) { Print(id, graph_[block]); });
    return out_;
  }

  std::string Name(BlockId id) { return absl::StrCat("b", blocks_[id]); }

  std::string Name(NodeId id) {
    const Node& node = graph_[id];
    if (node.op == Op::kConst) return Constant(node);
    if (node.op == Op::kBox && !values_.contains(id)) {
      return absl::StrCat("box(", Name(node.inputs[0]), ")");
    }
    return absl::StrCat("v", values_.emplace(id, values_.size()).first->second);
  }

  std::string Constant(const Node& node) const {
    switch (node.rep) {
      case Rep::kBool:
        return ir::PrintConstant(node.imm != 0);
      case Rep::kI32:
        return ir::PrintConstant(ir::FromSlot<int32_t>(node.imm));
      case Rep::kI64:
        return ir::PrintConstant(ir::FromSlot<int64_t>(node.imm));
      case Rep::kF64:
        return ir::PrintConstant(ir::FromSlot<double>(node.imm));
      default:
        break;
    }
    const vm::Value value(node.imm);
    if (IsString(value)) {
      return ir::PrintConstant(ToUtf8(value.As<vm::String>()));
    }
    return absl::StrCat("<", vm::Describe(graph_.runtime, value), ">");
  }

  std::string ShapeName(vm::ShapeId id) const {
    const vm::Shape& shape = graph_.runtime.shapes[id];
    if (shape.owner == nullptr) return absl::StrCat("#", id);
    return absl::StrCat(
        ir::PrintName(shape.owner->name),
        shape.owner->open ? absl::StrCat("+", shape.property_count) : "");
  }

  std::string Immediate(Op op, const Node& node) const {
    switch (op) {
      case Op::kParam:
      case Op::kLoad:
      case Op::kStore:
      case Op::kLoadMethod:
        return absl::StrCat("[", node.imm, "]");
      case Op::kHasShape:
      case Op::kNew:
      case Op::kStoreShape:
      case Op::kObjectState:
        return " " + ShapeName(node.imm);
      case Op::kIsInstance:
        return " " + ir::PrintName(static_cast<vm::Class*>(node.data)->name);
      case Op::kLoadGlobal:
      case Op::kStoreGlobal:
        return " @" + ir::PrintName(static_cast<vm::Global*>(node.data)->name);
      case Op::kCall:
        if (node.data == nullptr) return "";
        return " @" +
               ir::PrintName(
                   static_cast<vm::Function*>(node.data)->definition.name);
      case Op::kFrameState: {
        const auto& site = *static_cast<vm::Site*>(node.data);
        return absl::StrCat(" @", ir::PrintName(site.function->definition.name),
                            ":", site.id.index());
      }
      default:
        return "";
    }
  }

  std::string Describe(const Node& node, absl::Span<const BlockId> targets) {
    std::string text(SpellingOf(node.op));
    if (node.op == Op::kGuard && !node.flag) text += " not";
    const bool fused = node.test != Op::kConst;
    if (fused) absl::StrAppend(&text, " ", SpellingOf(node.test));
    text += Immediate(fused ? node.test : node.op, node);
    std::vector<std::string> items;
    for (NodeId input : node.inputs) items.push_back(Name(input));
    for (BlockId target : targets) items.push_back(Name(target));
    absl::StrAppend(&text, items.empty() ? "" : " ",
                    absl::StrJoin(items, ", "));
    return node.StoresInHeap() && node.flag ? text + " with barrier" : text;
  }

  void Print(NodeId id, const Block& block) {
    const Node& node = graph_[id];
    out_ += "  ";
    if (node.rep != Rep::kNone) {
      absl::StrAppend(&out_, Name(id), ": ",
                      ir::kTypeNames[static_cast<int>(node.rep)], " = ");
    }
    out_ +=
        Describe(node, node.Has(kEnds) ? absl::MakeConstSpan(block.successors)
                                       : absl::Span<const BlockId>());
    for (NodeId state = node.state; state && with_states_;
         state = graph_[state].state) {
      absl::StrAppend(&out_, " {", Describe(graph_[state], {}), "}");
    }
    out_ += "\n";
  }

  const Graph& graph_;
  const bool with_states_;
  const FlowGraph flow_;
  absl::flat_hash_map<BlockId, size_t> blocks_;
  absl::flat_hash_map<NodeId, size_t> values_;
  std::string out_;
};

}  // namespace

std::string PrintGraph(const Graph& graph, bool with_states) {
  return Printer(graph, with_states).Text();
}

std::string PrintGraphviz(const Graph& graph, absl::string_view title) {
  return Printer(graph, false).Graphviz(title);
}

}  // namespace tenon::jit
