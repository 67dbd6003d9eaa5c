#include "parser/lox/parser.h"

#include <array>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "lexer/lox/lexer.h"
#include "parser/parser.h"

namespace tenon::lox {
namespace {

using lexer::TokenId;
using parser::NodeId;
using parser::Parser;

constexpr absl::string_view kKindNames[] = {
#define TENON_NAME(name) #name,
    TENON_LOX_NODES(TENON_NAME)
#undef TENON_NAME
};

// The language's own limit on parameters and arguments.
constexpr size_t kMaxArity = 255;

enum Precedence : uint8_t {
  kAssignment = 1,
  kOr,
  kAnd,
  kEquality,
  kComparison,
  kTerm,
  kFactor,
  kUnary,
  kPostfix,
};

// Parses `item, item, ...` up to a ')', which it leaves.
template <typename Nodes, typename Item>
void ParseList(Parser& in, absl::string_view what, Nodes& nodes, Item item) {
  if (in.Peek() == Token::kRightParen) return;
  size_t count = 0;
  do {
    if (count++ == kMaxArity) {
      in.Report(DiagnosticKind::kTooMany, in.current(), what);
    }
    nodes.push_back(item());
  } while (in.Accept(Token::kComma));
}

NodeId ParseGroup(Parser& in, TokenId open) {
  const NodeId inner = in.ParseExpression();
  in.Expect(Token::kRightParen, "')' after expression");
  return in.Add(Syntax::kGroup, open, {inner});
}

NodeId ParseSuper(Parser& in, TokenId keyword) {
  in.Expect(Token::kDot, "'.' after 'super'");
  const TokenId name = in.Expect(Token::kIdentifier, "superclass method name");
  return in.Add(Syntax::kSuper, keyword, {in.Add(Syntax::kName, name)});
}

NodeId ParseCall(Parser& in, NodeId callee, TokenId open) {
  absl::InlinedVector<NodeId, 6> children = {callee};
  ParseList(in, "arguments", children, [&] { return in.ParseExpression(); });
  in.Expect(Token::kRightParen, "')' after arguments");
  return in.Add(Syntax::kCall, open, children);
}

NodeId ParseProperty(Parser& in, NodeId object, TokenId /*dot*/) {
  const TokenId name = in.Expect(Token::kIdentifier, "property name after '.'");
  return in.Add(Syntax::kProperty, name, {object});
}

NodeId ParseAssignment(Parser& in, NodeId target, TokenId equal) {
  const parser::NodeKind kind = in.tree().kind(target);
  if (kind != Syntax::kVariable && kind != Syntax::kProperty) {
    in.Report(DiagnosticKind::kInvalidAssignment, equal);
  }
  return in.Add(Syntax::kAssign, equal, {target, in.ParseExpression()});
}

constexpr auto kRules = [] {
  std::array<Parser::Rule, Token::kCount> rules;
  for (auto token : {Token::kNumber, Token::kString, Token::kTrue,
                     Token::kFalse, Token::kNil}) {
    rules[token].prefix_kind = Syntax::kLiteral;
  }
  rules[Token::kIdentifier].prefix_kind = Syntax::kVariable;
  rules[Token::kThis].prefix_kind = Syntax::kThis;
  rules[Token::kSuper].prefix = ParseSuper;
  rules[Token::kLeftParen] = {
      .prefix = ParseGroup, .precedence = kPostfix, .infix = ParseCall};
  rules[Token::kDot] = {.precedence = kPostfix, .infix = ParseProperty};
  rules[Token::kEqual] = {.precedence = kAssignment, .infix = ParseAssignment};
  rules[Token::kBang] = rules[Token::kMinus] = {Syntax::kUnary, kUnary};

  auto binary = [&](Syntax::Kind kind, Precedence precedence, auto... tokens) {
    ((rules[tokens].infix_kind = kind, rules[tokens].precedence = precedence),
     ...);
  };
  binary(Syntax::kLogical, kOr, Token::kOr);
  binary(Syntax::kLogical, kAnd, Token::kAnd);
  binary(Syntax::kBinary, kEquality, Token::kEqualEqual, Token::kBangEqual);
  binary(Syntax::kBinary, kComparison, Token::kLess, Token::kLessEqual,
         Token::kGreater, Token::kGreaterEqual);
  binary(Syntax::kBinary, kTerm, Token::kPlus, Token::kMinus);
  binary(Syntax::kBinary, kFactor, Token::kStar, Token::kSlash);
  return rules;
}();

class StatementParser {
 public:
  StatementParser(Parser& in, Dialect dialect) : in_(in), dialect_(dialect) {}

  void ParseProgram() {
    std::vector<NodeId> declarations;
    while (!in_.AtEnd()) declarations.push_back(ParseDeclaration(false));
    in_.Add(Syntax::kProgram, in_.current(), declarations);
  }

 private:
  NodeId ParseDeclaration(bool in_block) {
    const TokenId first = in_.current();
    NodeId node;
    if (in_.Accept(Token::kClass)) {
      node = ParseClass();
    } else if (in_.Accept(Token::kFun)) {
      node = ParseFunction(Syntax::kFunction);
    } else if (in_.Accept(Token::kVar)) {
      node = ParseVar();
    } else {
      node = ParseStatement();
    }
    if (in_.Recover()) Synchronize(first, in_block);
    return node;
  }

  // Skips what is left of the broken declaration that began at `first`,
  // including the rest of any braces that it opened.
  void Synchronize(TokenId first, bool in_block) {
    int depth = 0;
    auto track = [&](lexer::TokenKind kind) {
      if (kind == Token::kLeftBrace) ++depth;
      if (kind == Token::kRightBrace && depth > 0) --depth;
    };
    for (uint32_t i = first.index(); i < in_.current().index(); ++i) {
      track(in_.tree().tokens().kind(TokenId(i)));
    }
    for (bool skipped = false; !in_.AtEnd(); skipped = true) {
      const lexer::TokenKind kind = in_.Peek();
      if (depth == 0 && in_block && kind == Token::kRightBrace) return;
      if (depth == 0 && skipped && StartsStatement(kind)) return;
      track(kind);
      in_.Advance();
      if (depth > 0) continue;
      if (kind == Token::kSemicolon) return;
      if (kind == Token::kRightBrace && !ContinuesStatement(in_.Peek())) return;
    }
  }

  static bool ContinuesStatement(lexer::TokenKind kind) {
    return kind == Token::kSemicolon || kind == Token::kRightParen ||
           kind == Token::kComma || kind == Token::kElse;
  }

  static bool StartsStatement(lexer::TokenKind kind) {
    return kind == Token::kClass || kind == Token::kFun ||
           kind == Token::kVar || kind == Token::kFor || kind == Token::kIf ||
           kind == Token::kWhile || kind == Token::kPrint ||
           kind == Token::kReturn;
  }

  NodeId ParseClass() {
    const TokenId name = in_.Expect(Token::kIdentifier, "class name");
    std::vector<NodeId> children = {
        in_.Accept(Token::kLess)
            ? in_.Add(Syntax::kVariable,
                      in_.Expect(Token::kIdentifier, "superclass name"))
            : Empty()};
    in_.Expect(Token::kLeftBrace, "'{' before class body");
    while (InBraces()) children.push_back(ParseFunction(Syntax::kMethod));
    in_.Expect(Token::kRightBrace, "'}' after class body");
    return in_.Add(Syntax::kClass, name, children);
  }

  NodeId ParseFunction(Syntax::Kind kind) {
    const Parser::Nesting nesting(in_);
    const bool method = kind == Syntax::kMethod;
    const TokenId name = in_.Expect(Token::kIdentifier,
                                    method ? "method name" : "function name");
    const TokenId open =
        in_.Expect(Token::kLeftParen, method ? "'(' after method name"
                                             : "'(' after function name");
    absl::InlinedVector<NodeId, 6> parameters;
    ParseList(in_, "parameters", parameters, [&] {
      return in_.Add(Syntax::kParameter,
                     in_.Expect(Token::kIdentifier, "parameter name"));
    });
    in_.Expect(Token::kRightParen, "')' after parameters");
    return in_.Add(kind, name,
                   {in_.Add(Syntax::kParameters, open, parameters),
                    ParseBlock("'{' before function body")});
  }

  NodeId ParseVar() {
    const TokenId name = in_.Expect(Token::kIdentifier, "variable name");
    const NodeId value =
        in_.Accept(Token::kEqual) ? in_.ParseExpression() : Empty();
    in_.Expect(Token::kSemicolon, "';' after variable declaration");
    return in_.Add(Syntax::kVar, name, {value});
  }

  NodeId ParseStatement() {
    const Parser::Nesting nesting(in_);
    switch (in_.Peek()) {
      case Token::kLeftBrace:
        return ParseBlock("'{'");
      case Token::kIf:
        return ParseIf(in_.Advance());
      case Token::kWhile:
        return ParseWhile(in_.Advance());
      case Token::kFor:
        return ParseFor(in_.Advance());
      case Token::kPrint:
        return ParsePrint(in_.Advance());
      case Token::kReturn:
        return ParseReturn(in_.Advance());
      default:
        return ParseExpressionStatement();
    }
  }

  NodeId ParseBlock(absl::string_view opening) {
    const TokenId open = in_.Expect(Token::kLeftBrace, opening);
    std::vector<NodeId> declarations;
    while (InBraces()) declarations.push_back(ParseDeclaration(true));
    in_.Expect(Token::kRightBrace, "'}' after block");
    return in_.Add(Syntax::kBlock, open, declarations);
  }

  NodeId ParseIf(TokenId keyword) {
    const bool relaxed = dialect_ == Dialect::kRelaxed;
    const NodeId condition =
        relaxed ? in_.ParseExpression() : ParseCondition("'(' after 'if'");
    const NodeId then =
        relaxed ? ParseBlock("'{' after condition") : ParseStatement();
    NodeId otherwise;
    if (!in_.Accept(Token::kElse)) {
      otherwise = Empty();
    } else if (relaxed && in_.Peek() != Token::kIf) {
      otherwise = ParseBlock("'{' or 'if' after 'else'");
    } else {
      otherwise = ParseStatement();
    }
    return in_.Add(Syntax::kIf, keyword, {condition, then, otherwise});
  }

  NodeId ParseWhile(TokenId keyword) {
    return in_.Add(Syntax::kWhile, keyword,
                   {ParseCondition("'(' after 'while'"), ParseStatement()});
  }

  NodeId ParseCondition(absl::string_view opening) {
    in_.Expect(Token::kLeftParen, opening);
    const NodeId condition = in_.ParseExpression();
    in_.Expect(Token::kRightParen, "')' after condition");
    return condition;
  }

  NodeId ParseFor(TokenId keyword) {
    in_.Expect(Token::kLeftParen, "'(' after 'for'");
    NodeId start;
    if (in_.Peek() == Token::kSemicolon) {
      start = in_.Add(Syntax::kEmpty, in_.Advance());
    } else {
      start = in_.Accept(Token::kVar) ? ParseVar() : ParseExpressionStatement();
    }
    const NodeId condition =
        ParseOptional(Token::kSemicolon, "';' after loop condition");
    const NodeId step =
        ParseOptional(Token::kRightParen, "')' after for clauses");
    return in_.Add(Syntax::kFor, keyword,
                   {start, condition, step, ParseStatement()});
  }

  NodeId ParsePrint(TokenId keyword) {
    const NodeId value = in_.ParseExpression();
    in_.Expect(Token::kSemicolon, "';' after value");
    return in_.Add(Syntax::kPrint, keyword, {value});
  }

  NodeId ParseReturn(TokenId keyword) {
    return in_.Add(
        Syntax::kReturn, keyword,
        {ParseOptional(Token::kSemicolon, "';' after return value")});
  }

  NodeId ParseExpressionStatement() {
    const NodeId value = in_.ParseExpression();
    return in_.Add(Syntax::kExpression,
                   in_.Expect(Token::kSemicolon, "';' after expression"),
                   {value});
  }

  // An expression that may be left out, and the token that ends it.
  NodeId ParseOptional(Token::Kind end, absl::string_view ending) {
    const NodeId node = in_.Peek() == end ? Empty() : in_.ParseExpression();
    in_.Expect(end, ending);
    return node;
  }

  NodeId Empty() { return in_.Add(Syntax::kEmpty, in_.current()); }
  bool InBraces() { return !in_.AtEnd() && in_.Peek() != Token::kRightBrace; }

  Parser& in_;
  Dialect dialect_;
};

}  // namespace

parser::Tree Parse(const SourceFile& source, Dialect dialect,
                   Diagnostics& diagnostics) {
  const size_t earlier = diagnostics.size();
  Parser in(parser::Tree(Lex(source, diagnostics), kKindNames), kRules,
            diagnostics);
  StatementParser(in, dialect).ParseProgram();
  diagnostics.SortFrom(earlier);
  return std::move(in).Finish();
}

}  // namespace tenon::lox
