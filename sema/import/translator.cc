#include "sema/import/translator.h"

namespace tenon::json {

using sema::kAnyType;
using sema::kBoolType;
using sema::kVoidType;
using sema::Symbol;

Translator::Scope::~Scope() {
  for (auto& all = translator_.shadowed_; all.size() > mark_; all.pop_back()) {
    const auto& [key, outer] = all.back();
    if (outer) {
      translator_.variables_[key] = outer;
    } else {
      translator_.variables_.erase(key);
    }
  }
}

NodeId Translator::Translate(Json node) {
  // A declaration that stands outside a block has nothing in its scope.
  const Scope scope(*this);
  const NodeId id = Dispatch(node);
  return tree_[id].kind == Kind::kDeclare
             ? Implicit(Kind::kBlock, kVoidType, {id})
             : id;
}

NodeId Translator::Dispatch(Json node) {
  static const auto& handlers =
      *new absl::flat_hash_map<absl::string_view, Handler>({
          {"array", &Translator::Array},
          {"assign", &Translator::Assign},
          {"await", &Translator::Await},
          {"binary", &Translator::Binary},
          {"block", &Translator::Block},
          {"break", &Translator::Jump},
          {"call", &Translator::Call},
          {"cast", &Translator::Cast},
          {"continue", &Translator::Jump},
          {"current", &Translator::Current},
          {"declare", &Translator::Declare},
          {"function", &Translator::Closure},
          {"identifier", &Translator::Variable},
          {"if", &Translator::If},
          {"index", &Translator::Index},
          {"is", &Translator::Is},
          {"literal", &Translator::Literal},
          {"member", &Translator::MemberOf},
          {"native", &Translator::Native},
          {"new", &Translator::New},
          {"object", &Translator::Object},
          {"op", &Translator::Op},
          {"property", &Translator::Property},
          {"rethrow", &Translator::Throw},
          {"return", &Translator::Return},
          {"static", &Translator::Static},
          {"switch", &Translator::Switch},
          {"this", &Translator::This},
          {"throw", &Translator::Throw},
          {"try", &Translator::Try},
          {"unary", &Translator::Unary},
          {"update", &Translator::Update},
          {"variable", &Translator::Variable},
          {"variant_field", &Translator::VariantField},
          {"variant_index", &Translator::VariantIndex},
          {"while", &Translator::While},
      });
  if (node.kind() != Json::Kind::kObject) return Literal(node);
  const Json type = node[Key::kType];
  const auto found = handlers.find(type.AsString());
  if (found == handlers.end()) {
    type.Fail("unknown node \"", type.AsString(), "\"");
    return Null();
  }
  const ir::Position outer = position_;
  if (const Json at = node.Optional(Key::kAt)) {
    position_ = program_.ReadPosition(at);
  }
  const NodeId id = (this->*found->second)(node);
  position_ = outer;
  return id;
}

NodeId Translator::Add(Kind kind, SymbolId type,
                       absl::Span<const NodeId> children, uint32_t payload) {
  return tree_.Add({kind, false, type, payload, position_}, children);
}

NodeId Translator::Implicit(Kind kind, SymbolId type,
                            absl::Span<const NodeId> children,
                            uint32_t payload) {
  return tree_.Add({kind, true, type, payload, position_}, children);
}

NodeId Translator::Constant(ir::Constant value, bool implicit) {
  const SymbolId type = sema::Host::Primitive(ir::TypeOf(value));
  return tree_.Add({Kind::kConstant, implicit, type,
                    tree_.constants.Add(std::move(value)).index(), position_});
}

NodeId Translator::As(NodeId value, SymbolId type) {
  return TypeOf(value) == type ? value
                               : Implicit(Kind::kConvert, type, {value});
}

NodeId Translator::Read(SymbolId variable) {
  const bool is_function = host_[variable].kind == Symbol::kFunction ||
                           host_[variable].kind == Symbol::kMethod;
  return Add(Kind::kVariable, is_function ? kAnyType : host_[variable].type, {},
             variable.index());
}

SymbolId Translator::Temporary(NodeId value, Nodes& block) {
  const SymbolId variable =
      host_.Add(Symbol::kLocal, "",
                TypeOf(value) == kVoidType ? kAnyType : TypeOf(value));
  block.push_back(
      Implicit(Kind::kDeclare, kVoidType, {value}, variable.index()));
  return variable;
}

// Ids are odd, and names even.
uint64_t Translator::ScopeKey(Json node) {
  if (const Json id = node.Optional(Key::kId)) {
    node.Optional(Key::kName);
    return 2 * static_cast<uint64_t>(id.AsInteger()) + 1;
  }
  return 2 * uint64_t{host_.Intern(node[Key::kName].AsString()).index()};
}

void Translator::Bind(Json node, SymbolId variable) {
  const uint64_t key = ScopeKey(node);
  shadowed_.emplace_back(key, std::exchange(variables_[key], variable));
}

NodeId Translator::Variable(Json node) {
  const auto local = variables_.find(ScopeKey(node));
  if (local != variables_.end()) return Read(local->second);
  if (const Json id = node.Optional(Key::kId)) {
    id.Fail("no variable in scope has this id");
    return Null();
  }
  const absl::string_view name = node[Key::kName].AsString();
  if (const Member* member = this_ && name != kConstructor
                                 ? class_->FindInherited(name)
                                 : nullptr) {
    return Reference(*member, Read(this_));
  }
  for (const Class* each : {class_, &std::as_const(program_.top_level)}) {
    const auto found = each->statics.find(name);
    if (found != each->statics.end()) return Read(found->second->symbol);
  }
  if (const auto found = prelude_.find(name); found != prelude_.end()) {
    return Read(found->second.symbol);
  }
  node[Key::kName].Fail("unknown name \"", name, "\"");
  return Null();
}

NodeId Translator::This(Json node) {
  if (this_) return Read(this_);
  node.Fail("there is no \"this\" here");
  return Null();
}

NodeId Translator::Declare(Json node) {
  const Json given = node.Optional(Key::kValue);
  const Json type = node.Optional(Key::kValueType);
  const SymbolId variable =
      host_.Add(Symbol::kLocal, node[Key::kName].AsString(),
                program_.ReadStorageType(type));
  // Only a function sees its own name.
  const bool is_function = given.kind() == Json::Kind::kObject &&
                           given[Key::kType].AsString() == "function";
  if (is_function) Bind(node, variable);
  const NodeId value = given ? Translate(given) : Default(host_[variable].type);
  if (!type && !is_function && TypeOf(value) != kVoidType) {
    host_[variable].type = TypeOf(value);
  }
  if (!is_function) Bind(node, variable);
  return Add(Kind::kDeclare, kVoidType, {value}, variable.index());
}

NodeId Translator::Default(SymbolId type) {
  if (type == kBoolType) return Constant(false);
  return program_.Representation(type).is_tagged() || type == kVoidType
             ? Null()
             : Constant(0);
}

}  // namespace tenon::json
