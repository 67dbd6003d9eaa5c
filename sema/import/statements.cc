// The nodes that choose, repeat and jump.

#include <variant>

#include "sema/import/translator.h"

namespace tenon::json {

using sema::kAnyType;
using sema::kVoidType;
using sema::Symbol;

// A branch without a value does not count, and null fits any reference.
SymbolId Translator::JoinBranches(absl::Span<const NodeId> branches) const {
  SymbolId type = kVoidType;
  bool has_null = false;
  for (NodeId id : branches) {
    const sema::Node& node = tree_[id];
    if (node.kind == Kind::kConstant &&
        std::holds_alternative<ir::Null>(tree_.constants[node.constant()])) {
      has_null = true;
    } else if (node.type != kVoidType) {
      type = type == kVoidType ? node.type : program_.Join(type, node.type);
    }
  }
  return has_null && !program_.Representation(type).is_tagged() ? kAnyType
                                                                : type;
}

NodeId Translator::Block(Json node) {
  const Scope scope(*this);
  Nodes children;
  for (Json each : node[Key::kStatements]) children.push_back(Dispatch(each));
  return Add(Kind::kBlock,
             children.empty() ? kVoidType : TypeOf(children.back()), children);
}

NodeId Translator::If(Json node) {
  const NodeId condition = Translate(node[Key::kCondition]);
  const NodeId then = Translate(node[Key::kThenBranch]);
  const Json given = node.Find(Key::kElseBranch);
  if (!given) return Add(Kind::kIf, kVoidType, {condition, then});
  const NodeId otherwise = Translate(given);
  return Add(Kind::kIf, JoinBranches({then, otherwise}),
             {condition, then, otherwise});
}

NodeId Translator::While(Json node) {
  ++activation_.loops;
  const NodeId condition = Translate(node[Key::kCondition]);
  const NodeId body = Translate(node[Key::kBody]);
  const Json given = node.Optional(Key::kStep);
  const NodeId step =
      given ? Translate(given) : Implicit(Kind::kBlock, kVoidType);
  --activation_.loops;
  return Add(Kind::kLoop, kVoidType, {condition, body, step},
             node.Flag(Key::kIsDo) ? sema::kAtBody : sema::kAtCondition);
}

NodeId Translator::Jump(Json node) {
  if (activation_.loops == 0) node.Fail("it is not within a loop");
  return Add(
      node[Key::kType].AsString() == "break" ? Kind::kBreak : Kind::kContinue,
      kVoidType);
}

NodeId Translator::Return(Json node) {
  const Json given = node.Find(Key::kValue);
  const SymbolId result = activation_.result;
  NodeId value = given ? Translate(given) : Default(result);
  if (result == kVoidType) value = Implicit(Kind::kBlock, kVoidType, {value});
  return Add(Kind::kReturn, kVoidType,
             {result == kVoidType ? value : As(value, result)});
}

// The trace has this frame already when it is thrown again, so that has no
// position.
NodeId Translator::Throw(Json node) {
  const NodeId value = Translate(node[Key::kValue]);
  if (node[Key::kType].AsString() == "throw") {
    return Add(Kind::kThrow, kVoidType, {value});
  }
  return tree_.Add({Kind::kRethrow}, {value});
}

NodeId Translator::Try(Json node) {
  const NodeId body = Translate(node[Key::kBody]);
  const SymbolId exception =
      host_.Add(Symbol::kLocal, node[Key::kName].AsString(), kAnyType);
  const Scope scope(*this);
  Bind(node, exception);
  const NodeId handler = Translate(node[Key::kHandler]);
  return Add(Kind::kTry, JoinBranches({body, handler}), {body, handler},
             exception.index());
}

NodeId Translator::Switch(Json node) {
  Nodes children = {Translate(node[Key::kValue])};
  if (TypeOf(children[0]) == kVoidType) children[0] = As(children[0], kAnyType);
  Nodes bodies;
  for (Json each : node[Key::kCases]) {
    Nodes parts;
    for (Json value : each[Key::kValues]) parts.push_back(Translate(value));
    parts.push_back(bodies.emplace_back(Translate(each[Key::kBody])));
    children.push_back(Add(Kind::kCase, kVoidType, parts));
  }
  const Json given = node.Find(Key::kDefault);
  if (given) bodies.push_back(Translate(given));
  const SymbolId type = JoinBranches(bodies);
  children.push_back(given ? bodies.back() : Default(type));
  return Add(Kind::kSwitch, type, children);
}

}  // namespace tenon::json
