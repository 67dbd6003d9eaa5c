#include "vm/bytecode.h"

#include <bit>

#include "vm/module.h"

namespace tenon::vm {

Access InlineCache::Miss(ShapeTable& shapes, ShapeId shape, bool for_store) {
  const Access access = module->Lookup(shapes, shape, key, for_store);
  many_receivers |= receivers.size() == kMaxShapes;
  if (receivers.size() < kMaxShapes) receivers.push_back({access, 1});
  return access;
}

const ir::Instruction& Site::instruction() const {
  return function->definition.code[id];
}

size_t Site::FeedbackVersion() const {
  if (cache != nullptr) {
    constexpr size_t kMany = InlineCache::kMaxShapes + 1;
    return (cache->many_receivers ? kMany : cache->receivers.size()) +
           2 * kMany * (cache->many_callees ? kMany : cache->callees.size());
  }
  if (Info(instruction().op).immediate == ir::Immediate::kGlobal) {
    return step->global->writes;
  }
  return std::bit_cast<uint32_t>(step->seen);
}

const ir::Liveness& Bytecode::liveness() {
  if (!liveness_) liveness_.emplace(function_, flow);
  return *liveness_;
}

absl::Span<const ir::Register> Bytecode::TaggedRegistersAt(
    ir::InstructionId id) {
  auto [entry, is_new] = tagged_.try_emplace(id);
  if (is_new) {
    liveness().Before(id).ForEach([&](uint32_t index) {
      const ir::Register reg(index);
      if (function_.registers[reg].is_tagged()) entry->second.push_back(reg);
    });
  }
  return entry->second;
}

void Bytecode::ForgetDead(const ShapeTable& shapes) {
  for (Site& site : sites) {
    if (site.cache == nullptr) continue;
    if (!shapes.IsLive(site.step->shape)) site.step->shape = kNoShape;
    std::erase_if(site.cache->receivers, [&](const auto& receiver) {
      return !shapes.IsLive(receiver.access.shape);
    });
    std::erase_if(site.cache->callees, [&](const auto& callee) {
      return !shapes.IsLive(callee.shape);
    });
  }
}

}  // namespace tenon::vm
