#include "vm/loader.h"

#include <memory>
#include <utility>

#include "base/status.h"
#include "vm/conversions.h"
#include "vm/natives.h"

namespace tenon::vm {

absl::StatusOr<Module*> Loader::Load(ir::VerifiedModule definition) {
  auto module = std::make_unique<Module>(std::move(definition));
  const ir::Module& source = module->definition();
  for (const ir::Function& function : source.functions) {
    TENON_RETURN_IF_ERROR(AddFunction(*module, function));
  }
  for (const ir::Global& global : source.globals) {
    TENON_RETURN_IF_ERROR(CheckShared(global));
  }
  // A field may have any class as its type, so all exist before any is filled.
  for (const ir::Class& each : source.classes) {
    module->classes.Add(&runtime_.shapes.AddClass(each.name));
  }
  for (ir::ClassId id : source.classes.ids()) AddClass(*module, id);
  for (const ir::BuiltinMethod& method : source.builtin_methods) {
    module->builtin_methods[{method.receiver.kind,
                             runtime_.Intern(method.name)}] = {
        Callable::kMethod, 1, &module->function(method.function)};
  }
  for (const ir::Global& global : source.globals) {
    module->globals.Add(&AddGlobal(*module, global));
  }
  return runtime_.modules_.emplace_back(std::move(module)).get();
}

absl::Status Loader::AddFunction(Module& module,
                                 const ir::Function& definition) {
  Function& function = module.functions.emplace_back(module, definition);
  function.entry = runtime_.interpreter_entry_;
  if (definition.is_native()) {
    TENON_ASSIGN_OR_RETURN(const Native* native,
                           FindNative(definition, runtime_.options().library));
    function.native = native->function;
    function.reads_only = native->effect == Native::kReadsOnly;
  } else if (definition.result.is_tagged()) {
    uint32_t& first = function.any_from = definition.parameter_count;
    while (first > 0 && definition.parameter(first - 1) == ir::kAny) --first;
  }
  return absl::OkStatus();
}

void Loader::AddClass(Module& module, ir::ClassId id) {
  const ir::Class& definition = module.definition().classes[id];
  Class& added = *module.classes[id];
  if (definition.base) {
    added.Inherit(*module.classes[definition.base]);
    module.classes[definition.base]->is_leaf = false;
  }
  added.open |= definition.open;
  added.expected_properties += definition.expected_properties;
  if (definition.call) {
    added.call = definition.call_takes_receiver
                     ? Callable{Callable::kReceiverClosure, 2}
                     : Callable{Callable::kClosure, 1};
    added.call.function = &module.function(definition.call);
  }
  definition.hooks.ForEach([&](ir::Hook hook, ir::FunctionId function) {
    added.hooks[static_cast<int>(hook)] = &module.function(function);
  });

  std::vector<uint32_t> indices;
  for (const ir::Method& method : definition.methods) {
    const Key key = runtime_.Intern(method.name);
    Function* function = &module.function(method.function);
    const auto [entry, is_new] =
        added.method_indices.try_emplace(key, added.methods.size());
    if (is_new) added.methods.emplace_back();
    added.methods[indices.emplace_back(entry->second)] = function;
    added.members[key] = {{Callable::kMethod, 1, function}};
    for (ir::ClassId base = definition.base; base && !is_new;
         base = module.definition().classes[base].base) {
      std::vector<bool>& overridden = module.classes[base]->overridden;
      if (entry->second < overridden.size()) overridden[entry->second] = true;
    }
  }
  added.overridden.resize(added.methods.size());
  module.method_indices.Add(std::move(indices));

  for (const ir::Field& field : definition.fields) {
    const Key key = runtime_.Intern(field.name);
    if (!field.hidden) {
      added.members[key] = {.slot = static_cast<uint32_t>(added.fields.size())};
    }
    added.fields.push_back(
        {module.Resolve(field.type), key, field.constant, field.hidden});
  }
}

absl::Status Loader::CheckShared(const ir::Global& definition) {
  const auto found = runtime_.shared_globals_.find(definition.name);
  if (!definition.shared || found == runtime_.shared_globals_.end() ||
      found->second->type.kind == definition.type.kind) {
    return absl::OkStatus();
  }
  return Invalid("shared global @", definition.name,
                 " has another type in an earlier module");
}

Global& Loader::AddGlobal(Module& module, const ir::Global& definition) {
  auto add = [&] {
    return &runtime_.globals_.emplace_back(
        Global{.value = DefaultOf(definition.type.kind),
               .defined = !definition.late,
               .type = module.Resolve(definition.type),
               .name = definition.name});
  };
  if (!definition.shared) return *add();
  Global*& shared = runtime_.shared_globals_[definition.name];
  if (shared == nullptr) shared = add();
  return *shared;
}

}  // namespace tenon::vm
