#include "parser/parser.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/limits.h"

namespace tenon::parser {

NodeId Parser::ParseExpression(uint8_t precedence) {
  const Nesting nesting(*this);
  NodeId left = ParseOperand();
  while (rules_[Peek()].precedence >= precedence) {
    const Rule& rule = rules_[Peek()];
    const lexer::TokenId token = Advance();
    if (rule.infix != nullptr) {
      left = rule.infix(*this, left, token);
    } else {
      const NodeId right =
          ParseExpression(rule.precedence + (rule.right_associative ? 0 : 1));
      // Later phases loop down the left side of a chain of operators.
      --heights_[left];
      left = Add(rule.infix_kind, token, {left, right});
    }
  }
  return left;
}

NodeId Parser::ParseOperand() {
  const Rule& rule = rules_[Peek()];
  if (rule.prefix != nullptr) return rule.prefix(*this, Advance());
  if (rule.prefix_kind == kErrorNode) {
    Fail(DiagnosticKind::kExpected, "expression");
  }
  const lexer::TokenId token = Advance();
  if (rule.operand_precedence == 0) return Add(rule.prefix_kind, token);
  return Add(rule.prefix_kind, token,
             {ParseExpression(rule.operand_precedence)});
}

NodeId Parser::Add(NodeKind kind, lexer::TokenId token,
                   absl::Span<const NodeId> children) {
  int height = 0;
  for (NodeId child : children) height = std::max(height, heights_[child] + 1);
  CheckNesting(height);
  heights_.Add(height);
  return tree_.Add(kind, token, children);
}

void Parser::Report(DiagnosticKind kind, lexer::TokenId token,
                    absl::string_view argument) {
  const lexer::TokenBuffer& tokens = tree_.tokens();
  if (panicking_ || tokens.kind(token) == lexer::kInvalid) return;
  diagnostics_.Report(kind, tokens.source(), tokens.span(token), argument);
}

void Parser::Fail(DiagnosticKind kind, absl::string_view argument) {
  Report(kind, current_, argument);
  panicking_ = true;
}

void Parser::CheckNesting(int depth) {
  if (depth <= kMaxNesting || panicking_) return;
  Fail(DiagnosticKind::kTooDeep, absl::StrCat(kMaxNesting));
  too_deep_ = true;
}

}  // namespace tenon::parser
