#include "sema/import/program.h"

#include <utility>

#include "absl/strings/str_join.h"
#include "base/limits.h"

namespace tenon::json {
namespace {

using sema::kAnyType;
using sema::kVoidType;
using sema::Symbol;

constexpr int64_t kVersion = 1;

bool IsEnum(Json node) {
  return node[Key::kType].AsString() == "enum_declaration";
}

}  // namespace

const Member* Class::FindInherited(absl::string_view name) const {
  for (const Class* each = this; each != nullptr; each = each->base) {
    const auto found = each->instance.find(name);
    if (found != each->instance.end()) return found->second;
  }
  return nullptr;
}

Program::Program(sema::Host& host, sema::TypedTree& tree)
    : host(host), tree(tree), any_enum_(&AddClass("enum", nullptr)) {
  enum_index =
      host.Add(Symbol::kField, "index", sema::kI32Type, any_enum_->symbol);
  host[enum_index].constant = host[enum_index].hidden = true;
  tree.classes[any_enum_->definition].members.push_back(enum_index);
}

void Program::Add(Json root) {
  Tables& tables = tables_[documents_.emplace_back(root.document())];
  if (root.kind() == Json::Kind::kArray) {
    for (Json each : root) AddDeclaration(each);
    return;
  }
  if (root[Key::kType].AsString() != "program") return AddDeclaration(root);

  if (const Json version = root.Optional(Key::kVersion);
      version && version.AsInteger() > kVersion) {
    version.Fail("it is in format ", version.AsInteger(),
                 ", and this Tenon reads formats up to ", kVersion);
  }
  for (Json file : root.Optional(Key::kFiles)) {
    tables.files.push_back(tree.files.Add(std::string(file.AsString())));
  }
  for (Json type : root.Optional(Key::kTypes)) {
    tables.type_nodes.push_back(type);
  }
  for (Json each : root[Key::kDeclarations]) AddDeclaration(each);
  for (Json hook : root.Optional(Key::kHooks)) hooks.push_back(hook);
  for (const auto& [key, only] :
       {std::pair(Key::kEntry, &entry),
        std::pair(Key::kObjectClass, &object_class_)}) {
    const Json value = root.Optional(key);
    if (value && *only) value.Fail("another document gives this too");
    if (value) *only = value;
  }
}

void Program::AddDeclaration(Json node) {
  const absl::string_view type = node[Key::kType].AsString();
  if (type == "function_declaration") return functions_.push_back(node);
  if (type != "class_declaration" && !IsEnum(node)) {
    return node[Key::kType].Fail("unknown declaration \"", type, "\"");
  }
  const absl::string_view name = node[Key::kName].AsString();
  Class& added = classes.emplace_back(
      Class{.node = node, .symbol = host.Add(Symbol::kType, name, {})});
  if (!by_name_.emplace(name, &added).second) {
    node[Key::kName].Fail("\"", name, "\" is declared twice");
  }
  added.type =
      !IsEnum(node) && node.Flag(Key::kIsInterface) ? kAnyType : added.symbol;
  const bool is_class = !IsEnum(node) && added.type != kAnyType;
  if (const Json represents =
          is_class ? node.Optional(Key::kRepresents) : Json()) {
    const bool is_array = represents.AsString() == "array";
    added.type = is_array ? sema::kArrayType : sema::kStringType;
    host[added.symbol].representation = host[added.type].representation;
    if (!is_array && represents.AsString() != "string") {
      represents.Fail("expected \"string\" or \"array\"");
    }
  }
  if (added.type != kAnyType && !by_type_.emplace(added.type, &added).second) {
    node.Fail("another class represents this type");
  }
}

void Program::Declare() {
  // An entry of a table may name only earlier ones.
  for (const Document* document : documents_) {
    Tables& tables = tables_[document];
    for (Json type : tables.type_nodes) tables.types.push_back(ReadType(type));
  }
  for (Class& each : classes) DeclareClass(each, 0);
  for (Json node : functions_) DeclareMethod(top_level, node, true);
  for (const Member& member : members_) {
    if (member.signature != nullptr) {
      host[member.symbol].type = member.signature->result;
    }
  }
  if (!object_class_) return;
  const Class* base = FindClass(object_class_);
  if (base != nullptr && base->type != base->symbol) {
    std::exchange(object_class_, {}).Fail("this class has no instances");
  }
}

Class& Program::AddClass(absl::string_view name, Class* base) {
  const SymbolId symbol = host.Add(Symbol::kType, name, {});
  Class& added = generated_.emplace_back(
      Class{.symbol = symbol, .type = symbol, .base = base});
  by_type_[symbol] = &added;
  Define(added);
  return added;
}

void Program::Define(Class& of) {
  if (of.base != nullptr) {
    host[of.symbol].parent = of.base->symbol;
    of.depth = of.base->depth + 1;
    of.replaceable = of.base->replaceable;
  }
  of.definition = tree.classes.size();
  tree.classes.push_back({of.symbol});
  of.is_declared = true;
}

void Program::DeclareClass(Class& of, size_t descendants) {
  if (of.is_declared) return;
  const Json node = of.node;
  Class* base = IsEnum(node) ? any_enum_ : nullptr;
  if (const Json name =
          base != nullptr ? Json() : node.Optional(Key::kExtends)) {
    base = const_cast<Class*>(FindClass(name));
    if (base != nullptr && descendants < kMaxClassDepth) {
      DeclareClass(*base, descendants + 1);
    }
    if (of.is_declared) return;
    if (base != nullptr &&
        (!base->is_declared || base->depth >= kMaxClassDepth)) {
      name.Fail("a class has at most ", kMaxClassDepth,
                " ancestors, and is not among them");
      base = nullptr;
    } else if (base != nullptr &&
               (base->type != base->symbol || of.type != of.symbol ||
                base->base == any_enum_)) {
      name.Fail("only an ordinary class can extend or be extended");
      base = nullptr;
    }
  }
  of.base = base;
  of.is_declared = true;
  if (of.type != kAnyType) {
    Define(of);
    tree.classes[of.definition].open = node.Flag(Key::kIsOpen);
  }
  for (Json field : node.Optional(Key::kFields)) DeclareField(of, field);
  if (base == any_enum_) return DeclareVariants(of);
  for (Json method : node.Optional(Key::kMethods)) {
    if (const Json type = method.Optional(Key::kType);
        type && type.AsString() != "method") {
      type.Fail("expected \"method\"");
    }
    DeclareMethod(of, method, method.Flag(Key::kIsStatic));
  }
}

// A variant is a class with a constant field for each parameter. As a member of
// the enum, it is the function that makes one, or else the only instance.
void Program::DeclareVariants(Class& of) {
  int32_t index = 0;
  for (Json node : of.node[Key::kVariants]) {
    const absl::string_view name = node[Key::kName].AsString();
    const Class& variant =
        AddClass(absl::StrCat(host.NameOf(of.symbol), ".", name), &of);
    Signature signature = {.result = of.type};
    for (Json parameter : node.Optional(Key::kParams)) {
      const SymbolId type =
          signature.parameters.emplace_back(ReadStorageType(parameter));
      const SymbolId field = host.Add(
          Symbol::kField, absl::StrCat(signature.parameters.size() - 1), type,
          variant.symbol);
      host[field].constant = true;
      tree.classes[variant.definition].members.push_back(field);
    }
    const bool is_value = signature.parameters.empty();
    Member& member =
        AddMember(of, true, node,
                  host.Add(is_value ? Symbol::kGlobal : Symbol::kFunction, name,
                           of.type, of.symbol));
    if (!is_value) {
      member.signature = &signatures_.emplace_back(std::move(signature));
    }
    member.variant = &variant;
    member.index = index++;
  }
}

Member& Program::AddMember(Class& of, bool is_static, Json node,
                           SymbolId symbol) {
  const absl::string_view name = node[Key::kName].AsString();
  Member& member = members_.emplace_back(Member{symbol, node});
  if (!(is_static ? of.statics : of.instance).emplace(name, &member).second) {
    node[Key::kName].Fail("\"", name, "\" is declared twice");
  }
  of.members.push_back(&member);
  const Symbol::Kind kind = host[symbol].kind;
  if (kind == Symbol::kGlobal) tree.globals.push_back(symbol);
  if (is_static || kind == Symbol::kFunction) return member;
  if (of.type == kAnyType || (kind == Symbol::kField && of.type != of.symbol) ||
      of.base == any_enum_) {
    node.Fail("this member must be static");
  } else {
    tree.classes[of.definition].members.push_back(symbol);
  }
  return member;
}

void Program::DeclareField(Class& of, Json node) {
  const bool is_static = node.Flag(Key::kIsStatic);
  const SymbolId symbol = host.Add(
      is_static ? Symbol::kGlobal : Symbol::kField, node[Key::kName].AsString(),
      ReadStorageType(node.Optional(Key::kValueType)), of.symbol);
  host[symbol].hidden = node.Flag(Key::kIsHidden);
  if (!is_static && of.base != nullptr &&
      of.base->FindInherited(node[Key::kName].AsString()) != nullptr) {
    node[Key::kName].Fail("the class inherits a member with this name");
  }
  AddMember(of, is_static, node, symbol);
}

void Program::DeclareMethod(Class& of, Json node, bool is_static) {
  const absl::string_view name = node[Key::kName].AsString();
  Signature own = {.result = ReadType(node.Optional(Key::kReturnType))};
  if (node.Flag(Key::kIsAsync)) own.result = kAnyType;
  for (Json parameter : node.Optional(Key::kParams)) {
    // Null stands for an argument that is left out.
    own.parameters.push_back(
        parameter.Optional(Key::kDefault)
            ? kAnyType
            : ReadStorageType(parameter.Optional(Key::kValueType)));
  }

  const bool is_virtual = !is_static && name != kConstructor;
  const Member* overridden =
      is_virtual && of.base != nullptr ? of.base->FindInherited(name) : nullptr;
  if (overridden != nullptr &&
      (overridden->signature == nullptr ||
       overridden->signature->parameters.size() != own.parameters.size())) {
    node.Fail("it does not match the member that it overrides");
    overridden = nullptr;
  }
  const bool is_dynamic =
      (is_virtual && of.type == of.symbol && node.Flag(Key::kIsDynamic));
  const bool has_field =
      overridden != nullptr ? bool{overridden->field} : is_dynamic;
  Member& member =
      AddMember(of, is_static, node,
                host.Add(is_virtual ? Symbol::kMethod : Symbol::kFunction,
                         absl::StrCat(name, has_field ? " (default)" : ""),
                         kVoidType, of.symbol));

  if (overridden != nullptr) {
    Signature& shared = *(member.signature = overridden->signature);
    shared.result = Join(shared.result, own.result);
    for (size_t i = 0; i < own.parameters.size(); ++i) {
      shared.parameters[i] = Join(shared.parameters[i], own.parameters[i]);
    }
    member.field = overridden->field;
    return;
  }
  member.signature = &signatures_.emplace_back(std::move(own));
  if (has_field) {
    member.field = host.Add(Symbol::kField, name, kAnyType, of.symbol);
    tree.classes[of.definition].members.push_back(member.field);
    of.replaceable.push_back(&member);
  }
}

const Class* Program::FindClass(Json name) const {
  const auto found = by_name_.find(name.AsString());
  if (found != by_name_.end()) return found->second;
  name.Fail("unknown class \"", name.AsString(), "\"");
  return nullptr;
}

const Member* Program::FindStatic(Json class_name, Json name) const {
  const Class* of = FindClass(class_name);
  if (of == nullptr) return nullptr;
  const auto found = of->statics.find(name.AsString());
  if (found != of->statics.end()) return found->second;
  name.Fail(class_name.AsString(), " has no static member \"", name.AsString(),
            "\"");
  return nullptr;
}

const Class* Program::ClassOf(SymbolId type) const {
  const auto found = by_type_.find(
      Representation(type) == ir::kArray ? sema::kArrayType : type);
  return found != by_type_.end() ? found->second : nullptr;
}

// A class learns how much room its instances need, so each list of names has
// its own. So has each empty literal, since what that becomes depends on the
// place.
SymbolId Program::LiteralClass(const std::vector<absl::string_view>& names) {
  const std::string name = absl::StrCat("{", absl::StrJoin(names, ", "), "}");
  SymbolId& type = literals_[name];
  if (!type || names.empty()) {
    const auto base = object_class_ ? by_name_.find(object_class_.AsString())
                                    : by_name_.end();
    const Class& added =
        AddClass(name, base != by_name_.end() ? base->second : nullptr);
    tree.classes[added.definition].open = true;
    tree.classes[added.definition].expected_properties = names.size();
    type = added.type;
  }
  return type;
}

SymbolId Program::Native(absl::string_view name,
                         std::vector<SymbolId> parameters, SymbolId result) {
  std::vector<SymbolId> types = parameters;
  types.push_back(result);
  SymbolId& symbol = natives_[{host.Intern(name), std::move(types)}];
  if (!symbol) {
    symbol = host.Add(Symbol::kFunction, name, result);
    tree.natives.push_back({symbol, std::move(parameters)});
  }
  return symbol;
}

}  // namespace tenon::json
