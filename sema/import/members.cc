// Members of classes and enums, and calls.

#include "sema/import/translator.h"

#include <utility>

namespace tenon::json {

using sema::kAnyType;
using sema::kI32Type;
using sema::kVoidType;
using sema::Symbol;

NodeId Translator::Static(Json node) {
  const Member* member =
      program_.FindStatic(node[Key::kClass], node[Key::kName]);
  return member != nullptr ? Read(member->symbol) : Null();
}

NodeId Translator::Reference(const Member& member, NodeId object) {
  const SymbolId symbol = member.field ? member.field : member.symbol;
  const bool is_field = host_[symbol].kind == Symbol::kField;
  return Add(Kind::kMember, is_field ? host_[symbol].type : kAnyType, {object},
             symbol.index());
}

// Without a "class", a name that the object's type does not declare is looked
// up at run time.
NodeId Translator::MemberOf(Json node) {
  const Json named = node.Optional(Key::kClass);
  const absl::string_view name = node[Key::kName].AsString();
  const NodeId object = Translate(node[Key::kObject]);
  const Class* of =
      named ? program_.FindClass(named) : program_.ClassOf(TypeOf(object));
  const ir::Type type =
      program_.Representation(of != nullptr ? of->type : TypeOf(object));
  if (name == "length" && type.is_reference()) {
    return Add(
        Kind::kPrimitive, kI32Type, {object},
        static_cast<uint32_t>(type == ir::kString ? ir::Op::kStringLength
                                                  : ir::Op::kArrayLength));
  }
  if (const Member* member = of != nullptr && name != kConstructor
                                 ? of->FindInherited(name)
                                 : nullptr) {
    return Reference(*member, object);
  }
  if (named && of != nullptr && of->type != kAnyType) {
    node[Key::kName].Fail(named.AsString(), " has no member \"", name, "\"");
  }
  return Add(Kind::kProperty, kAnyType, {object}, host_.Intern(name).index());
}

NodeId Translator::Property(Json node) {
  return Add(Kind::kProperty, kAnyType, {Translate(node[Key::kObject])},
             host_.Intern(node[Key::kName].AsString()).index());
}

// Appends the node's arguments. Null stands for each that is left out.
Translator::Nodes Translator::Arguments(Json node, Nodes before,
                                        const Signature* signature) {
  const size_t first = before.size();
  for (Json each : node.Optional(Key::kArguments)) {
    before.push_back(Translate(each));
  }
  if (signature == nullptr) return before;
  const size_t given = before.size() - first;
  const std::vector<SymbolId>& types = signature->parameters;
  bool fits = given <= types.size();
  for (size_t i = given; i < types.size(); ++i) {
    fits &= program_.Representation(types[i]).is_tagged();
    before.push_back(Null());
  }
  if (!fits) node.Fail("it takes ", types.size(), " arguments, not ", given);
  return before;
}

NodeId Translator::Call(Json node) {
  const Json target = node[Key::kCallee];
  Nodes children;
  const Member* member = nullptr;
  const Signature* signature = nullptr;
  if (node.Flag(Key::kIsDirect)) {
    const Class* of = program_.FindClass(target[Key::kClass]);
    member = of != nullptr ? of->FindInherited(target[Key::kName].AsString())
                           : nullptr;
    if (target[Key::kType].AsString() != "member" || member == nullptr ||
        member->signature == nullptr) {
      target.Fail("a direct call needs a method of the class that it names");
      return Null();
    }
    children = {Read(member->symbol), Translate(target[Key::kObject])};
  } else {
    children = {Translate(target)};
    const sema::Node& callee = tree_[children[0]];
    if (callee.kind == Kind::kVariable || callee.kind == Kind::kMember) {
      const SymbolId symbol = callee.symbol();
      if (const auto found = callables_.find(symbol);
          found != callables_.end()) {
        member = found->second;
      } else if (host_[symbol].kind == Symbol::kFunction) {
        signature = &prelude_.at(host_.NameOf(symbol)).signature;
      }
    }
  }
  if (member != nullptr) signature = member->signature;

  const NodeId call =
      member != nullptr && member->variant != nullptr
          ? NewVariant(*member, Arguments(node, {}, signature))
          : Add(Kind::kCall,
                signature != nullptr ? signature->result : kAnyType,
                Arguments(node, std::move(children), signature));
  const SymbolId wanted =
      program_.ReadType(node.Optional(Key::kValueType), kVoidType);
  return wanted != kVoidType ? As(call, wanted) : call;
}

NodeId Translator::Native(Json node) {
  Signature signature = {.result = program_.ReadType(node[Key::kReturnType])};
  for (Json each : node[Key::kParams]) {
    signature.parameters.push_back(program_.ReadStorageType(each));
  }
  const SymbolId native = program_.Native(
      node[Key::kName].AsString(), signature.parameters, signature.result);
  return Add(Kind::kCall, signature.result,
             Arguments(node, {Read(native)}, &signature));
}

NodeId Translator::New(Json node) {
  const Class* of = program_.FindClass(node[Key::kClass]);
  if (of == nullptr) return Null();
  if (of->type != of->symbol || of->node.Optional(Key::kVariants)) {
    node[Key::kClass].Fail("this class has no instances of its own");
    return Null();
  }
  Nodes block;
  const SymbolId object = Temporary(Add(Kind::kNew, of->type), block);
  for (const Member* each : of->replaceable) {
    const NodeId method =
        Implicit(Kind::kMember, kAnyType, {Read(object)}, each->symbol.index());
    block.push_back(Implicit(Kind::kAssign, kAnyType,
                             {Reference(*each, Read(object)), method}));
  }
  const Member* constructor = of->FindInherited(kConstructor);
  if (constructor != nullptr && constructor->signature != nullptr) {
    const Signature* signature = constructor->signature;
    block.push_back(Add(
        Kind::kCall, signature->result,
        Arguments(node, {Read(constructor->symbol), Read(object)}, signature)));
  } else {
    const Signature none;
    Arguments(node, {}, &none);
  }
  block.push_back(Read(object));
  return Implicit(Kind::kBlock, of->type, block);
}

NodeId Translator::NewVariant(const Member& member, Nodes values) {
  values.insert(values.begin(), Constant(member.index));
  return As(Add(Kind::kNew, member.variant->type, values),
            member.variant->base->type);
}

NodeId Translator::VariantIndex(Json node) {
  return Add(Kind::kMember, kI32Type, {Translate(node[Key::kValue])},
             program_.enum_index.index());
}

NodeId Translator::VariantField(Json node) {
  const Member* member =
      program_.FindStatic(node[Key::kEnum], node[Key::kVariant]);
  const int64_t index = node[Key::kIndex].AsInteger();
  if (member == nullptr || member->variant == nullptr ||
      member->signature == nullptr || index < 0 ||
      std::cmp_greater_equal(index, member->signature->parameters.size())) {
    node[Key::kIndex].Fail("the variant has no such field");
    return Null();
  }
  const SymbolId field =
      tree_.classes[member->variant->definition].members[index];
  return Add(Kind::kMember, host_[field].type, {Translate(node[Key::kValue])},
             field.index());
}

}  // namespace tenon::json
