#include "sema/import/importer.h"

#include <deque>
#include <utility>

#include "absl/strings/match.h"
#include "base/status.h"
#include "ir/text_parser.h"
#include "sema/import/translator.h"
#include "sema/lower/lower.h"

namespace tenon::json {
namespace {

constexpr absl::string_view kPrelude =
#include "stdlib/json/prelude.tirt.inc"
    ;

// Those with a dot in their names are the prelude's own business.
Prelude PublicFunctions(const ir::Module& module, sema::Host& host) {
  Prelude prelude;
  for (const ir::Function& function : module.functions) {
    if (absl::StrContains(function.name, '.')) continue;
    PreludeFunction& added = prelude[function.name];
    added.signature.result = sema::Host::Primitive(function.result);
    for (ir::Type type : function.parameters()) {
      added.signature.parameters.push_back(sema::Host::Primitive(type));
    }
    added.symbol = host.Add(sema::Symbol::kFunction, function.name,
                            added.signature.result);
  }
  return prelude;
}

void AddHooks(Program& program) {
  for (Json node : program.hooks) {
    const Json name = node[Key::kHook];
    const std::optional<ir::Hook> hook = ir::FindHook(name.AsString());
    if (!hook) return name.Fail("unknown hook \"", name.AsString(), "\"");
    const Member* member =
        program.FindStatic(node[Key::kClass], node[Key::kName]);
    if (member == nullptr) return;
    if (member->signature == nullptr) {
      return node[Key::kName].Fail("a hook must be a method");
    }
    program.tree.hooks.emplace_back(*hook, member->symbol);
  }
}

absl::StatusOr<const Member*> FindMain(const Program& program) {
  std::vector<const Member*> found;
  auto look_in = [&](const Class& of) {
    const auto main = of.statics.find("main");
    if (main != of.statics.end() && main->second->signature != nullptr &&
        main->second->signature->parameters.empty()) {
      found.push_back(main->second);
    }
  };
  look_in(program.top_level);
  for (const Class& each : program.classes) look_in(each);
  if (found.size() == 1) return found[0];
  return Invalid("the program has no \"entry\", and ",
                 found.empty() ? "no" : "more than one",
                 " static function \"main\" without parameters");
}

}  // namespace

absl::StatusOr<ir::Module> Compile(std::vector<Input> inputs) {
  std::deque<Document> documents;
  auto status = [&] {
    absl::Status first;
    for (const Document& each : documents) first.Update(each.status());
    return first;
  };
  for (Input& input : inputs) {
    TENON_RETURN_IF_ERROR(
        documents.emplace_back(std::move(input.path), std::move(input.text))
            .status());
  }

  sema::Host host;
  sema::TypedTree tree;
  Program program(host, tree);
  for (Document& each : documents) program.Add(each.root());
  TENON_RETURN_IF_ERROR(status());
  program.Declare();
  AddHooks(program);
  TENON_RETURN_IF_ERROR(status());

  const Member* main = nullptr;
  if (!program.entry) {
    TENON_ASSIGN_OR_RETURN(main, FindMain(program));
  }
  // A language that has hooks of its own has a library of its own too.
  ir::Module prelude =
      program.hooks.empty() ? ir::ParseModule(kPrelude).value() : ir::Module();
  Translator(program, PublicFunctions(prelude, host)).Run(main);
  for (Document& each : documents) each.CheckAllRead();
  TENON_RETURN_IF_ERROR(status());
  return Lower(host, tree, std::move(prelude));
}

}  // namespace tenon::json
