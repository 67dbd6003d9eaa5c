#include "parser/tree_printer.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/quote.h"
#include "base/walk.h"

namespace tenon::parser {
namespace {

bool IsLastChild(const Tree& tree, NodeId id) {
  return !tree.parent(id) || tree.children(tree.parent(id)).back() == id;
}

std::string Label(const Tree& tree, NodeId id) {
  return absl::StrCat(tree.KindName(id), tree.text(id).empty() ? "" : " -> ",
                      Printable(tree.text(id)));
}

}  // namespace

std::string PrintTree(const Tree& tree) {
  std::string out;
  std::string indent;
  Walk(
      tree, tree.root(),
      [&](NodeId id) {
        const bool last = IsLastChild(tree, id);
        absl::StrAppend(&out, indent, last ? "'- " : "|- ", Label(tree, id),
                        "\n");
        indent += last ? "   " : "|  ";
      },
      [&](NodeId) { indent.resize(indent.size() - 3); });
  return out;
}

std::string PrintTreeAsJson(const Tree& tree) {
  std::string out;
  Walk(
      tree, tree.root(),
      [&](NodeId id) {
        const LineColumn place = tree.tokens().place(tree.token(id));
        absl::StrAppendFormat(
            &out,
            R"({"kind":"%s","text":%s,"line":%d,"column":%d,"children":[)",
            tree.KindName(id), QuoteJson(tree.text(id)), place.line,
            place.column);
      },
      [&](NodeId id) { out += IsLastChild(tree, id) ? "]}" : "]},"; });
  return out + "\n";
}

std::string PrintTreeAsDot(const Tree& tree) {
  std::string out = "digraph tree {\n  ordering=out;\n  node [shape=box];\n";
  Walk(
      tree, tree.root(),
      [&](NodeId id) {
        absl::StrAppend(&out, "  n", id.index(),
                        " [label=", QuoteDot(Label(tree, id)), "];\n");
        if (const NodeId parent = tree.parent(id)) {
          absl::StrAppend(&out, "  n", parent.index(), " -> n", id.index(),
                          ";\n");
        }
      },
      [](NodeId) {});
  return out + "}\n";
}

}  // namespace tenon::parser
