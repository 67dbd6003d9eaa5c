#include "sema/lox/translator.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "lexer/lox/lexer.h"

namespace tenon::lox {
namespace {

using sema::kAnyType;
using sema::kBoolType;
using sema::kF64Type;
using sema::Kind;
using sema::kVoidType;
using sema::Operator;
using sema::Symbol;
using sema::SymbolId;
using Syntactic = parser::NodeId;
using Typed = sema::NodeId;

Operator BinaryOperator(lexer::TokenKind token) {
  // clang-format off
  switch (token) {
    case Token::kPlus: return Operator::kAdd;
    case Token::kMinus: return Operator::kSubtract;
    case Token::kStar: return Operator::kMultiply;
    case Token::kSlash: return Operator::kDivide;
    case Token::kEqualEqual: return Operator::kEqual;
    case Token::kBangEqual: return Operator::kNotEqual;
    case Token::kLess: return Operator::kLess;
    case Token::kLessEqual: return Operator::kLessOrEqual;
    case Token::kGreater: return Operator::kGreater;
    default: return Operator::kGreaterOrEqual;
  }
  // clang-format on
}

// Children come before their parents in the syntax tree, so one pass over it
// finds each node's children translated.
class Translator {
 public:
  Translator(const parser::Tree& tree, const Resolution& resolution,
             const Options& options, sema::Host& host, sema::TypedTree& out)
      : tree_(tree),
        resolution_(resolution),
        options_(options),
        host_(host),
        out_(out) {}

  void Run() {
    file_ = out_.files.Add(tree_.tokens().source().path());
    for (Syntactic id : IdRange<Syntactic>(tree_.size())) {
      At(id);
      typed_.Add(Translate(id));
    }
    out_.roots.push_back(typed_[tree_.root()]);
  }

 private:
  void At(Syntactic id) {
    const LineColumn place = tree_.tokens().place(tree_.token(id));
    position_ = {file_, place.line, place.column};
  }

  Typed Add(Kind kind, SymbolId type, absl::Span<const Typed> children = {},
            uint32_t payload = 0) {
    return out_.Add({kind, false, type, payload, position_}, children);
  }
  Typed Implicit(Kind kind, SymbolId type,
                 absl::Span<const Typed> children = {}, uint32_t payload = 0) {
    return out_.Add({kind, true, type, payload, position_}, children);
  }

  Typed Constant(ir::Constant value, bool implicit = true) {
    const SymbolId type = sema::Host::Primitive(ir::TypeOf(value));
    return out_.Add({Kind::kConstant, implicit, type,
                     out_.constants.Add(std::move(value)).index(), position_});
  }
  Typed Hidden(SymbolId variable) {
    return Implicit(Kind::kVariable, kAnyType, {}, variable.index());
  }

  Typed CallPrelude(absl::string_view name, SymbolId result,
                    std::vector<Typed> arguments) {
    SymbolId& function = prelude_[name];
    if (!function) function = host_.Add(Symbol::kFunction, name, result);
    arguments.insert(arguments.begin(), Hidden(function));
    return Implicit(Kind::kCall, result, arguments);
  }

  // None for a child that is Empty.
  Typed Child(Syntactic id, size_t index) const {
    return typed_[tree_.child(id, index)];
  }
  // Leaves out those that are Empty.
  std::vector<Typed> Children(Syntactic id) const {
    std::vector<Typed> children;
    for (Syntactic child : tree_.children(id)) {
      if (typed_[child]) children.push_back(typed_[child]);
    }
    return children;
  }
  SymbolId SymbolOf(Syntactic id) const { return resolution_.symbols[id]; }
  lexer::TokenKind TokenOf(Syntactic id) const {
    return tree_.tokens().kind(tree_.token(id));
  }
  SymbolId ChildType(Syntactic id, size_t index) const {
    return out_[Child(id, index)].type;
  }
  Typed Declare(Syntactic id, Typed value) {
    return Add(Kind::kDeclare, kVoidType, {value}, SymbolOf(id).index());
  }

  Typed Translate(Syntactic id) {
    switch (tree_.kind(id)) {
      case Syntax::kProgram:
        return MakeFunction("", {}, Add(Kind::kBlock, kVoidType, Children(id)));
      case Syntax::kClass:
        return Declare(id, Class(id));
      case Syntax::kMethod:
        return Function(id);
      case Syntax::kFunction:
        return Declare(id, Function(id));
      case Syntax::kVar:
        return Declare(id, Child(id, 0) ? Child(id, 0) : Constant(ir::Null()));
      case Syntax::kBlock:
        return Add(Kind::kBlock, kVoidType, Children(id));
      case Syntax::kExpression:
        return Statement(id);
      case Syntax::kPrint:
        return CallPrelude("lox.print", kVoidType, Children(id));
      case Syntax::kReturn:
        if (!SymbolOf(id)) return Add(Kind::kReturn, kVoidType, Children(id));
        return Add(Kind::kReturn, kVoidType, {Hidden(SymbolOf(id))});
      case Syntax::kIf:
        return Add(Kind::kIf, kVoidType, Children(id));
      case Syntax::kWhile:
        return Loop(Child(id, 0), Child(id, 1), Typed());
      case Syntax::kFor: {
        const Typed loop = Loop(Child(id, 1), Child(id, 3), Child(id, 2));
        if (!Child(id, 0)) return loop;
        return Implicit(Kind::kBlock, kVoidType, {Child(id, 0), loop});
      }
      case Syntax::kAssign:
        return Add(Kind::kAssign, kAnyType, Children(id));
      case Syntax::kLogical:
        return Add(TokenOf(id) == Token::kAnd ? Kind::kAnd : Kind::kOr,
                   kAnyType, Children(id));
      case Syntax::kBinary:
        return Binary(id);
      case Syntax::kUnary:
        return Unary(id);
      case Syntax::kCall:
        return Call(id);
      case Syntax::kProperty:
        return Add(Kind::kProperty, kAnyType, {Child(id, 0)},
                   host_.Intern(tree_.text(id)).index());
      case Syntax::kSuper:
        return Super(id);
      case Syntax::kGroup:
        return Group(id);
      case Syntax::kVariable:
      case Syntax::kThis:
        return Add(Kind::kVariable, kAnyType, {}, SymbolOf(id).index());
      case Syntax::kLiteral:
        return Constant(Literal(id), /*implicit=*/false);
      default:
        return Typed();
    }
  }

  Typed MakeFunction(absl::string_view name, sema::Function function,
                     Typed body) {
    function.symbol = host_.Add(Symbol::kFunction, name, kAnyType);
    return Add(Kind::kFunction, kAnyType, {body},
               out_.functions.Add(std::move(function)).index());
  }

  Typed Function(Syntactic id) {
    sema::Function function;
    for (Syntactic parameter : tree_.children(tree_.child(id, 0))) {
      function.parameters.push_back(SymbolOf(parameter));
    }
    Typed body = Child(id, 1);
    if (tree_.kind(id) == Syntax::kMethod) {
      function.receiver = SymbolOf(id);
      if (tree_.text(id) == kInitializer) {
        body = Implicit(Kind::kBlock, kAnyType, {body, Hidden(SymbolOf(id))});
      }
    }
    return MakeFunction(tree_.text(id), std::move(function), body);
  }

  Typed Class(Syntactic id) {
    const Resolution::Class& resolved = resolution_.classes.at(id);
    std::vector<Typed> children = Children(id);
    std::vector<Typed> block;
    if (Child(id, 0)) {
      At(tree_.child(id, 0));
      const SymbolId base = host_.Add(Symbol::kLocal, "super", kAnyType);
      auto declare = [&](SymbolId variable, Typed value) {
        block.push_back(
            Implicit(Kind::kDeclare, kVoidType, {value}, variable.index()));
      };
      declare(base, CallPrelude("lox.superclass", kAnyType, {children[0]}));
      for (SymbolId method : resolved.inherited) {
        const Typed name = Constant(std::string(host_.NameOf(method)));
        declare(method, CallPrelude("open_class.method", kAnyType,
                                    {Hidden(base), name}));
      }
      children[0] = Hidden(base);
      At(id);
    } else {
      children.insert(children.begin(), Constant(ir::Null()));
    }
    const sema::OpenClassId definition = out_.open_classes.Add(
        {host_.Intern(tree_.text(id)), host_.Intern(kInitializer),
         static_cast<int32_t>(resolved.properties.size())});
    block.push_back(
        Add(Kind::kOpenClass, kAnyType, children, definition.index()));
    return Implicit(Kind::kBlock, kAnyType, block);
  }

  Typed Statement(Syntactic id) {
    if (!options_.echo || tree_.parent(id) != tree_.root() ||
        tree_.kind(tree_.child(id, 0)) == Syntax::kAssign) {
      return Child(id, 0);
    }
    At(tree_.child(id, 0));
    const bool is_call = tree_.kind(tree_.child(id, 0)) == Syntax::kCall;
    return CallPrelude(is_call ? "lox.print_unless_nil" : "lox.print",
                       kVoidType, Children(id));
  }

  Typed Loop(Typed condition, Typed body, Typed step) {
    return Add(Kind::kLoop, kVoidType,
               {condition ? condition : Constant(true), body,
                step ? step : Implicit(Kind::kBlock, kVoidType)});
  }

  Typed Binary(Syntactic id) {
    const Operator op = BinaryOperator(TokenOf(id));
    SymbolId type = sema::IsComparison(op) ? kBoolType : kAnyType;
    if (type == kAnyType && ChildType(id, 0) == kF64Type &&
        ChildType(id, 1) == kF64Type) {
      type = kF64Type;
    }
    return Add(Kind::kBinary, type, {Child(id, 0), Child(id, 1)},
               static_cast<uint32_t>(op));
  }

  Typed Unary(Syntactic id) {
    const bool negates = TokenOf(id) == Token::kMinus;
    const SymbolId number = ChildType(id, 0) == kF64Type ? kF64Type : kAnyType;
    return Add(
        Kind::kUnary, negates ? number : kBoolType, {Child(id, 0)},
        static_cast<uint32_t>(negates ? Operator::kNegate : Operator::kNot));
  }

  // In `(a.b)()` the property is read before the arguments are evaluated.
  Typed Group(Syntactic id) {
    if (out_[Child(id, 0)].kind != Kind::kProperty) return Child(id, 0);
    return Implicit(Kind::kConvert, kAnyType, {Child(id, 0)});
  }

  bool IsCallee(Syntactic id) const {
    return tree_.kind(tree_.parent(id)) == Syntax::kCall &&
           tree_.child(tree_.parent(id), 0) == id;
  }

  Typed Super(Syntactic id) {
    const Syntactic name = tree_.child(id, 0);
    At(name);
    const Typed method =
        Implicit(Kind::kOr, kAnyType,
                 {Hidden(SymbolOf(name)),
                  CallPrelude("lox.undefined_property", kAnyType,
                              {Constant(std::string(tree_.text(name)))})});
    if (IsCallee(id)) return method;
    return CallPrelude("function.bind", kAnyType,
                       {method, Hidden(SymbolOf(id))});
  }

  Typed Call(Syntactic id) {
    std::vector<Typed> children = Children(id);
    const Syntactic callee = tree_.child(id, 0);
    if (tree_.kind(callee) == Syntax::kVariable ||
        tree_.kind(callee) == Syntax::kProperty) {
      At(callee);
    }
    if (tree_.kind(callee) != Syntax::kSuper) {
      return Add(Kind::kCall, kAnyType, children);
    }
    children.insert(children.begin() + 1, Hidden(SymbolOf(callee)));
    return Add(Kind::kCallOn, kAnyType, children);
  }

  ir::Constant Literal(Syntactic id) const {
    const absl::string_view text = tree_.text(id);
    switch (TokenOf(id)) {
      case Token::kNumber: {
        double value = 0;
        TENON_CHECK(absl::SimpleAtod(text, &value));
        return value;
      }
      case Token::kString:
        // A string means the same however the file's lines end.
        return absl::StrReplaceAll(text.substr(1, text.size() - 2),
                                   {{"\r\n", "\n"}, {"\r", "\n"}});
      case Token::kNil:
        return ir::Null();
      default:
        return TokenOf(id) == Token::kTrue;
    }
  }

  const parser::Tree& tree_;
  const Resolution& resolution_;
  const Options& options_;
  sema::Host& host_;
  sema::TypedTree& out_;
  IdVector<Syntactic, Typed> typed_;
  absl::flat_hash_map<absl::string_view, SymbolId> prelude_;
  ir::FileId file_;
  ir::Position position_;
};

}  // namespace

void Translate(const parser::Tree& tree, const Resolution& resolution,
               const Options& options, sema::Host& host, sema::TypedTree& out) {
  Translator(tree, resolution, options, host, out).Run();
}

void AddEntry(const Options& options, sema::Host& host, sema::TypedTree& out) {
  std::vector<Typed> calls;
  auto call = [&](SymbolId function) {
    const Typed callee =
        out.Add({Kind::kVariable, true, kAnyType, function.index()});
    calls.push_back(
        out.Add({Kind::kCall, true, host[function].type}, {callee}));
  };
  if (!options.continues) {
    call(host.Add(Symbol::kFunction, "lox.start", kVoidType));
  }
  for (Typed root : out.roots) call(out.functions[out[root].function()].symbol);
  const Typed body = out.Add({Kind::kBlock, true}, calls);
  const sema::FunctionId entry =
      out.functions.Add({host.Add(Symbol::kFunction, "lox.main", kVoidType)});
  out.roots.push_back(
      out.Add({Kind::kFunction, true, kAnyType, entry.index()}, {body}));
}

}  // namespace tenon::lox
