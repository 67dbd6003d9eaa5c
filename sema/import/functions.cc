// Methods, closures, and the entry that initializes the program.

#include "sema/import/translator.h"

namespace tenon::json {

using sema::kAnyType;
using sema::kBoolType;
using sema::kVoidType;
using sema::Symbol;

void Translator::Run(const Member* main) {
  std::vector<const Class*> all = {&program_.top_level};
  for (const Class& each : program_.classes) all.push_back(&each);
  Nodes steps;
  Nodes initializers;
  Nodes values;
  for (const Class* each : all) {
    for (const Member* member : each->members) {
      if (member->signature != nullptr) callables_[member->symbol] = member;
    }
  }
  for (const Class* each : all) AddMembers(*each, steps, initializers, values);

  CallOfRoot("", program_.top_level, [&] {
    steps.insert(steps.end(), initializers.begin(), initializers.end());
    steps.insert(steps.end(), values.begin(), values.end());
    steps.push_back(main == nullptr
                        ? Translate(program_.entry)
                        : Implicit(Kind::kCall, main->signature->result,
                                   {Read(main->symbol)}));
    if (starts_tasks_) steps.push_back(CallNative("task.drain", kVoidType, {}));
    return Implicit(Kind::kBlock, kVoidType, steps);
  });
}

// Adds what must run at the start to the three lists. Variants and functions
// are constants, which need nothing else.
void Translator::AddMembers(const Class& of, Nodes& constants,
                            Nodes& initializers, Nodes& values) {
  class_ = &of;
  if (const Json code =
          of.node ? of.node.Optional(Key::kInitializer) : Json()) {
    initializers.push_back(
        CallOfRoot("(initializer)", of, [&] { return Translate(code); }));
  }
  for (const Member* member : of.members) {
    const SymbolId symbol = member->symbol;
    const Json node = member->node;
    auto define = [&](NodeId value) {
      return Implicit(Kind::kDeclare, kVoidType, {value}, symbol.index());
    };
    if (member->variant != nullptr && member->signature == nullptr) {
      constants.push_back(define(NewVariant(*member, {})));
    } else if (member->variant != nullptr) {
      sema::Function function = {symbol};
      Nodes arguments;
      for (SymbolId type : member->signature->parameters) {
        arguments.push_back(Read(function.parameters.emplace_back(
            host_.Add(Symbol::kLocal, "", type))));
      }
      tree_.roots.push_back(
          Implicit(Kind::kFunction, kAnyType, {NewVariant(*member, arguments)},
                   tree_.functions.Add(std::move(function)).index()));
    } else if (member->signature != nullptr) {
      if (const Json at = node.Optional(Key::kAt)) {
        position_ = program_.ReadPosition(at);
      }
      if (&of != &program_.top_level && !node.Flag(Key::kIsStatic)) {
        this_ = host_.Add(Symbol::kLocal, "this", of.type);
      }
      tree_.roots.push_back(Function(node, symbol, this_, *member->signature));
      this_ = {};
      position_ = {};
    } else if (host_[symbol].kind == Symbol::kGlobal &&
               node.Optional(Key::kValue)) {
      const Json value = node[Key::kValue];
      const bool is_function = value.kind() == Json::Kind::kObject &&
                               value[Key::kType].AsString() == "function";
      (is_function ? constants : values)
          .push_back(
              CallOfRoot(absl::StrCat(host_.NameOf(symbol), " (initializer)"),
                         of, [&] { return define(Translate(value)); }));
    }
  }
}

// Makes a function of the class, without parameters or a result, and calls it.
NodeId Translator::CallOfRoot(absl::string_view name, const Class& of,
                              absl::FunctionRef<NodeId()> body) {
  const SymbolId symbol =
      host_.Add(Symbol::kFunction, name, kVoidType, of.symbol);
  class_ = &of;
  activation_ = {kVoidType};
  const NodeId code = body();
  tree_.roots.push_back(Implicit(Kind::kFunction, kAnyType, {code},
                                 tree_.functions.Add({symbol}).index()));
  return Implicit(Kind::kCall, kVoidType, {Read(symbol)});
}

// A parameter whose type is not the signature's, or that has a default, is
// copied to a variable.
NodeId Translator::Function(Json node, SymbolId symbol, SymbolId receiver,
                            const Signature& signature) {
  const Scope scope(*this);
  const SymbolId result = program_.ReadType(node.Optional(Key::kReturnType));
  const Activation outer = std::exchange(activation_, {result});
  sema::Function function = {symbol, receiver};
  Nodes block;
  for (Json each : node.Optional(Key::kParams)) {
    const absl::string_view name = each[Key::kName].AsString();
    const SymbolId type =
        program_.ReadStorageType(each.Optional(Key::kValueType));
    const Json otherwise = each.Optional(Key::kDefault);
    SymbolId variable = host_.Add(
        Symbol::kLocal, name, signature.parameters[function.parameters.size()]);
    function.parameters.push_back(variable);
    if (otherwise || type != host_[variable].type) {
      NodeId value = Read(variable);
      if (otherwise) {
        const NodeId is_missing =
            Implicit(Kind::kBinary, kBoolType, {Read(variable), Null()},
                     static_cast<uint32_t>(sema::Operator::kEqual));
        value = Implicit(Kind::kIf, type,
                         {is_missing, Translate(otherwise), value});
      }
      variable = host_.Add(Symbol::kLocal, name, type);
      block.push_back(
          Implicit(Kind::kDeclare, kVoidType, {value}, variable.index()));
    }
    Bind(each, variable);
  }

  NodeId body = Body(node, result);
  if (node.Flag(Key::kIsAsync)) {
    const sema::FunctionId task =
        tree_.functions.Add({host_.Add(Symbol::kFunction, host_.NameOf(symbol),
                                       kAnyType, host_[symbol].parent)});
    body =
        CallNative("task.start", kAnyType,
                   {Implicit(Kind::kFunction, kAnyType, {body}, task.index())});
    starts_tasks_ = true;
  }
  block.push_back(body);
  activation_ = outer;
  return Add(Kind::kFunction, kAnyType,
             {Implicit(Kind::kBlock, TypeOf(body), block)},
             tree_.functions.Add(std::move(function)).index());
}

NodeId Translator::Body(Json node, SymbolId result) {
  const Json body = node.Find(Key::kBody);
  if (!body) {
    return Implicit(Kind::kThrow, kVoidType,
                    {Constant(std::string("The method is abstract."))});
  }
  const NodeId code = Translate(body);
  return result == kVoidType || TypeOf(code) == kVoidType
             ? Implicit(Kind::kBlock, kVoidType,
                        {code,
                         Implicit(Kind::kReturn, kVoidType, {Default(result)})})
             : As(code, result);
}

// A closure takes and gives `any`, so that any call of it is a direct one.
NodeId Translator::Closure(Json node) {
  Signature signature = {.result = kAnyType};
  for ([[maybe_unused]] Json each : node.Optional(Key::kParams)) {
    signature.parameters.push_back(kAnyType);
  }
  const Json name = node.Optional(Key::kName);
  const SymbolId symbol =
      host_.Add(Symbol::kFunction, name ? name.AsString() : "(function)",
                kAnyType, class_->symbol);
  return Function(node, symbol, {}, signature);
}

NodeId Translator::Await(Json node) {
  const NodeId result =
      CallNative("task.await", kAnyType, {Translate(node[Key::kValue])});
  return As(result, program_.ReadStorageType(node.Optional(Key::kValueType)));
}

// Its parameters are `any`.
NodeId Translator::CallNative(absl::string_view name, SymbolId result,
                              absl::Span<const NodeId> arguments) {
  Nodes children = {Read(
      program_.Native(name, std::vector(arguments.size(), kAnyType), result))};
  children.insert(children.end(), arguments.begin(), arguments.end());
  return Implicit(Kind::kCall, result, children);
}

}  // namespace tenon::json
