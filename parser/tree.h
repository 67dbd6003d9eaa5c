// The syntax tree of every language: one node type, in a flat array.
//
// A node has a kind, the token that it stands for, its children in source
// order and its parent. Children come before their parent in the array, and
// the root is last. What a tree means is kept beside it, in tables that are
// indexed by NodeId.

#ifndef TENON_PARSER_TREE_H_
#define TENON_PARSER_TREE_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "base/id.h"
#include "lexer/token_buffer.h"

namespace tenon::parser {

using NodeId = Id<struct NodeTag>;
using NodeKind = uint8_t;

// Stands where the parser found nothing that it could use.
inline constexpr NodeKind kErrorNode = 0;

class Tree {
 public:
  // `kind_names` is indexed by NodeKind, and must outlive the tree.
  Tree(lexer::TokenBuffer tokens,
       absl::Span<const absl::string_view> kind_names)
      : tokens_(std::move(tokens)), kind_names_(kind_names) {
    nodes_.reserve(tokens_.size());
    children_.reserve(tokens_.size());
  }

  NodeId Add(NodeKind kind, lexer::TokenId token,
             absl::Span<const NodeId> children) {
    const NodeId id =
        nodes_.Add({token, NodeId(), static_cast<uint32_t>(children_.size()),
                    static_cast<uint32_t>(children.size()), kind});
    for (NodeId child : children) {
      nodes_[child].parent = id;
      children_.push_back(child);
    }
    return id;
  }

  const lexer::TokenBuffer& tokens() const { return tokens_; }
  size_t size() const { return nodes_.size(); }
  NodeId root() const { return NodeId(nodes_.size() - 1); }

  NodeKind kind(NodeId id) const { return nodes_[id].kind; }
  absl::string_view KindName(NodeId id) const { return kind_names_[kind(id)]; }
  lexer::TokenId token(NodeId id) const { return nodes_[id].token; }
  absl::string_view text(NodeId id) const { return tokens_.text(token(id)); }
  Span span(NodeId id) const { return tokens_.span(token(id)); }

  // None for the root.
  NodeId parent(NodeId id) const { return nodes_[id].parent; }
  absl::Span<const NodeId> children(NodeId id) const {
    return {children_.data() + nodes_[id].first_child, nodes_[id].child_count};
  }
  NodeId child(NodeId id, size_t index) const { return children(id)[index]; }

 private:
  struct Node {
    lexer::TokenId token;
    NodeId parent;
    uint32_t first_child;
    uint32_t child_count;
    NodeKind kind;
  };
  static_assert(sizeof(Node) == 20);

  lexer::TokenBuffer tokens_;
  absl::Span<const absl::string_view> kind_names_;
  IdVector<NodeId, Node> nodes_;
  std::vector<NodeId> children_;
};

}  // namespace tenon::parser

#endif  // TENON_PARSER_TREE_H_
