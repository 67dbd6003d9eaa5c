#include "ir/module.h"

#include <algorithm>
#include <ranges>

namespace tenon::ir {

Type TypeOf(const Constant& constant) {
  constexpr Type kTypes[] = {kAny, kAny, kBool, kI32, kI64, kF64, kString};
  return kTypes[constant.index()];
}

BlockId Function::BlockOf(InstructionId id) const {
  const auto block =
      std::ranges::upper_bound(blocks, id.index(), {}, &Block::end);
  return BlockId(block - blocks.begin());
}

bool Module::IsSubtype(Type from, Type to) const {
  if (to == kAny) return from.is_tagged();
  if (from.kind != to.kind) return false;
  ClassId id = from.class_id;
  while (id && id != to.class_id) id = classes[id].base;
  return id == to.class_id;
}

std::vector<const Field*> Module::AllFields(ClassId id) const {
  std::vector<const Field*> fields;
  for (; id; id = classes[id].base) {
    for (const Field& field : std::views::reverse(classes[id].fields)) {
      fields.push_back(&field);
    }
  }
  std::ranges::reverse(fields);
  return fields;
}

}  // namespace tenon::ir
