// What the parsers of all languages share: a token cursor, error recovery, a
// bound on nesting, and expressions by precedence climbing.
//
// After a syntax error the parser is panicking: Peek() answers kEndOfFile and
// further errors are dropped, so every rule returns promptly with a whole, if
// partly empty, tree. The language calls Recover() where it can start afresh.

#ifndef TENON_PARSER_PARSER_H_
#define TENON_PARSER_PARSER_H_

#include <cstdint>
#include <utility>

#include "absl/strings/string_view.h"
#include "base/diagnostic.h"
#include "parser/tree.h"

namespace tenon::parser {

class Parser {
 public:
  // A language's expressions, as one Rule for each kind of token.
  struct Rule {
    // What the token does at the start of an expression. It is a leaf or a
    // prefix operator of kind `prefix_kind`, unless `prefix` parses it.
    NodeKind prefix_kind = kErrorNode;
    uint8_t operand_precedence = 0;  // Zero for a leaf.
    NodeId (*prefix)(Parser&, lexer::TokenId) = nullptr;

    // What it does after an operand. It is a binary operator of kind
    // `infix_kind`, unless `infix` parses it.
    uint8_t precedence = 0;  // Higher binds tighter; zero ends the expression.
    NodeKind infix_kind = kErrorNode;
    bool right_associative = false;
    NodeId (*infix)(Parser&, NodeId left, lexer::TokenId) = nullptr;
  };

  // `rules` is indexed by TokenKind, and must outlive the parser.
  Parser(Tree tree, absl::Span<const Rule> rules, Diagnostics& diagnostics)
      : tree_(std::move(tree)), rules_(rules), diagnostics_(diagnostics) {}

  // Parses an expression whose operators have at least this precedence.
  NodeId ParseExpression(uint8_t precedence = 1);

  lexer::TokenId current() const { return current_; }
  lexer::TokenKind Peek() const {
    return panicking_ ? lexer::kEndOfFile : tree_.tokens().kind(current_);
  }
  bool AtEnd() const { return Peek() == lexer::kEndOfFile; }

  // Returns the current token and, unless AtEnd(), moves past it.
  lexer::TokenId Advance() {
    return std::exchange(current_,
                         lexer::TokenId(current_.index() + (AtEnd() ? 0 : 1)));
  }
  bool Accept(lexer::TokenKind kind) {
    if (Peek() != kind) return false;
    Advance();
    return true;
  }
  // Advance(), or a syntax error that says "expected `what`".
  lexer::TokenId Expect(lexer::TokenKind kind, absl::string_view what) {
    if (Peek() != kind) Fail(DiagnosticKind::kExpected, what);
    return Advance();
  }

  NodeId Add(NodeKind kind, lexer::TokenId token,
             absl::Span<const NodeId> children = {});

  // Reports an error that does not confuse the parser.
  void Report(DiagnosticKind kind, lexer::TokenId token,
              absl::string_view argument = "");
  // Reports an error at the current token, and panics.
  void Fail(DiagnosticKind kind, absl::string_view argument);

  // Ends a panic. Returns whether there was one, and so whether the caller
  // should skip to the start of a construct. Too deep a nesting is final.
  bool Recover() { return !too_deep_ && std::exchange(panicking_, false); }

  // Held by each rule that can recurse.
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : parser_(parser) {
      parser.CheckNesting(++parser.depth_);
    }
    Nesting(const Nesting&) = delete;
    ~Nesting() { --parser_.depth_; }

   private:
    Parser& parser_;
  };

  const Tree& tree() const { return tree_; }
  Tree Finish() && { return std::move(tree_); }

 private:
  NodeId ParseOperand();
  void CheckNesting(int depth);

  Tree tree_;
  absl::Span<const Rule> rules_;
  Diagnostics& diagnostics_;
  lexer::TokenId current_{0};
  int depth_ = 0;
  // How deep later phases recurse below each node.
  IdVector<NodeId, int> heights_;
  bool panicking_ = false;
  bool too_deep_ = false;
};

}  // namespace tenon::parser

#endif  // TENON_PARSER_PARSER_H_
