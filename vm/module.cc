#include "vm/module.h"

namespace tenon::vm {
namespace {

// `describe` gives an item's name and address.
template <typename T, typename Items, typename Describe>
T* Find(absl::flat_hash_map<absl::string_view, T*>& index, Items& items,
        absl::string_view name, Describe describe) {
  if (index.empty()) {
    index.reserve(items.size());
    for (auto& item : items) index.insert(describe(item));
  }
  const auto found = index.find(name);
  return found != index.end() ? found->second : nullptr;
}

template <typename T>
std::pair<absl::string_view, T*> Named(T* item) {
  return {item->name, item};
}

}  // namespace

Access Module::Lookup(ShapeTable& shapes, ShapeId shape, Key key,
                      bool for_store) const {
  Access access = shapes.Lookup(shape, key, for_store);
  if (shape >= kBuiltinShapeCount || for_store) return access;
  const Object sample = {shape};
  if (!sample.IsString() && !sample.IsArray()) return access;
  const auto found = builtin_methods.find(
      {sample.IsArray() ? ir::TypeKind::kArray : ir::TypeKind::kString, key});
  if (found != builtin_methods.end()) {
    access.kind = Access::kMethod;
    access.method = &found->second;
  }
  return access;
}

const void* Module::InternSignature(const Callable& callable) {
  const ir::Function& function = callable.function->definition;
  if (callable.function->native != nullptr) return nullptr;
  std::vector<uint64_t> parts = {callable.kind, callable.leading};
  auto add = [&](ir::Type type) {
    parts.push_back(static_cast<uint64_t>(type.kind) << 32 |
                    type.class_id.index());
  };
  add(function.result);
  std::ranges::for_each(function.parameters().subspan(callable.leading), add);
  return &*signatures_.insert(std::move(parts)).first;
}

Function* Module::FindFunction(absl::string_view name) {
  return Find(named_functions_, functions, name, [](Function& function) {
    return std::pair(absl::string_view(function.definition.name), &function);
  });
}

Global* Module::FindGlobal(absl::string_view name) {
  return Find(named_globals_, globals, name, Named<Global>);
}

Class* Module::FindClass(absl::string_view name) {
  return Find(named_classes_, classes, name, Named<Class>);
}

}  // namespace tenon::vm
