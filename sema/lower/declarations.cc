#include "sema/lower/declarations.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace tenon::sema {

Declarations::Declarations(const Host& host, const TypedTree& tree,
                           ir::Module prelude)
    : host(host),
      tree(tree),
      captures(FindCaptures(host, tree)),
      builder(std::move(prelude)),
      closures_(tree.functions.size()) {
  for (const std::string& path : tree.files) files_.Add(builder.AddFile(path));
  for (const Class& each : tree.classes) {
    if (host[each.type].representation.is_reference()) continue;
    const SymbolId base = host[each.type].parent;
    const ir::ClassId id =
        builder.Add(ir::Class{std::string(host.NameOf(each.type)),
                              base ? classes_.at(base) : ir::ClassId(),
                              each.open, each.expected_properties});
    classes_[each.type] = id;
  }
  // Roots come first, so that no closure takes the name of one.
  for (const bool closures : {false, true}) {
    for (FunctionId id : tree.functions.ids()) {
      if (captures.functions[id].is_closure == closures) Declare(id);
    }
  }
  for (const sema::Native& native : tree.natives) {
    std::vector<ir::Type> types;
    types.reserve(native.parameter_types.size());
    for (SymbolId each : native.parameter_types) {
      types.push_back(Representation(each));
    }
    const ir::FunctionId id =
        builder.Declare(absl::StrCat("native ", host.NameOf(native.symbol)),
                        types, TypeOf(native.symbol));
    builder.module().functions[id].native =
        std::string(host.NameOf(native.symbol));
    functions_[native.symbol] = id;
  }
  for (SymbolId each : tree.globals) GlobalOf(each);
  for (const auto& [hook, function] : tree.hooks) {
    builder.module().hooks[hook] = FunctionOf(function);
  }
  for (const Class& each : tree.classes) DefineMembers(each);
  const Function& top = tree.functions[tree[tree.roots.back()].function()];
  builder.module().entry = FunctionOf(top.symbol);
}

std::string Declarations::QualifiedName(SymbolId symbol) const {
  const SymbolId owner = host[symbol].parent;
  return absl::StrCat(owner ? host.NameOf(owner) : "", owner ? "." : "",
                      host.NameOf(symbol));
}

void Declarations::Declare(FunctionId id) {
  const Function& function = tree.functions[id];
  const std::string name = QualifiedName(function.symbol);
  std::vector<ir::Type> parameters;
  if (captures.functions[id].is_closure) {
    ir::Class closure = {
        .name = name,
        .call = ir::FunctionId(builder.module().functions.size()),
        .call_takes_receiver = bool{function.receiver}};
    for (SymbolId variable : captures.functions[id].variables) {
      closure.fields.push_back({.name = absl::StrCat(host.NameOf(variable), ".",
                                                     closure.fields.size()),
                                .type = StorageOf(variable),
                                .constant = true,
                                .hidden = true});
    }
    closures_[id] = builder.Add(std::move(closure));
    parameters.push_back(ir::Type::Object(closures_[id]));
  }
  if (function.receiver) parameters.push_back(TypeOf(function.receiver));
  for (SymbolId each : function.parameters) parameters.push_back(TypeOf(each));
  const ir::FunctionId declared = builder.Declare(
      name.empty() ? "top.level"
      // No name that reflection computes for a static member finds a method.
      : function.receiver && host[function.symbol].parent ? "method " + name
                                                          : name,
      parameters, TypeOf(function.symbol));
  builder.module().functions[declared].display_name = name;
  functions_[function.symbol] = declared;
}

void Declarations::DefineMembers(const Class& definition) {
  if (host[definition.type].representation.is_reference()) {
    for (SymbolId member : definition.members) {
      builder.module().builtin_methods.push_back(
          {{std::string(host.NameOf(member)), FunctionOf(member)},
           Representation(definition.type)});
    }
    return;
  }
  ir::Class& out = builder.module().classes[classes_.at(definition.type)];
  for (SymbolId member : definition.members) {
    const std::string name(host.NameOf(member));
    if (host[member].kind == Symbol::kField) {
      members_[member] = out.fields.size();
      out.fields.push_back(
          {name, TypeOf(member), host[member].constant, host[member].hidden});
    } else {
      members_[member] = out.methods.size();
      out.methods.push_back({name, FunctionOf(member)});
    }
  }
}

ir::Instruction Declarations::CallOfMethod(SymbolId method) {
  if (members_.contains(method)) return OnMember(ir::Op::kCallVirtual, method);
  return {.op = ir::Op::kCall, .symbol = FunctionOf(method).index()};
}

ir::Instruction Declarations::OnMember(ir::Op op, SymbolId member) const {
  return {.op = op,
          .symbol = classes_.at(host[member].parent).index(),
          .member = members_.at(member)};
}

ir::Type Declarations::StorageOf(SymbolId variable) {
  const ir::Type type = TypeOf(variable);
  if (!IsInCell(variable)) return type;
  ir::ClassId& cell = cells_[type];
  if (!cell) {
    cell = builder.Add(ir::Class{
        .name = absl::StrCat("cell.", host.NameOf(host[variable].type)),
        .fields = {{.name = "value", .type = type, .hidden = true}}});
  }
  return ir::Type::Object(cell);
}

ir::FunctionId Declarations::FunctionOf(SymbolId symbol) {
  ir::FunctionId& id = functions_[symbol];
  if (!id) id = builder.FindFunction(host.NameOf(symbol));
  TENON_CHECK(id);
  return id;
}

ir::GlobalId Declarations::GlobalOf(SymbolId symbol) {
  ir::GlobalId& id = globals_[symbol];
  const bool late = host[symbol].late_bound;
  if (!id && late) id = builder.FindGlobal(host.NameOf(symbol));
  if (!id) {
    id = builder.Add(
        ir::Global{QualifiedName(symbol), TypeOf(symbol), late, late});
  }
  return id;
}

ir::FunctionId Declarations::Native(absl::string_view name,
                                    absl::Span<const ir::Type> parameters,
                                    ir::Type result) {
  ir::FunctionId id = builder.FindFunction(name);
  if (!id) {
    id = builder.Declare(name, parameters, result);
    builder.module().functions[id].native = std::string(name);
  }
  return id;
}

ir::Position Declarations::Translate(ir::Position position) const {
  if (position.file) position.file = files_[position.file];
  return position;
}

}  // namespace tenon::sema
