// dyn.get and dyn.set, and the dispatch on shapes that calls share with them.

#include <algorithm>
#include <utility>

#include "jit/build/frame_builder.h"
#include "vm/dynamic.h"

namespace tenon::jit {

using vm::Access;

// Tests for each case's shape in turn. If the cases are `complete`, any other
// shape is a wrong guess; otherwise the runtime does the instruction for it.
NodeId FrameBuilder::Dispatch(NodeId object, std::vector<Case> cases,
                              bool complete,
                              absl::FunctionRef<NodeId(vm::ShapeId)> on_shape) {
  if (auto shape = out_.memory().ShapeOf(graph_, object)) {
    return on_shape(*shape);
  }
  if (PruneUnless(!cases.empty() || !complete)) {
    return out_.Placeholder(RepOf(result_type_.kind));
  }
  complete &= MayGuess();
  complete &= std::erase_if(cases, [](const Case& each) {
                return each.shape == vm::kNoShape;
              }) == 0;
  if (cases.empty()) return AnyShape();
  std::ranges::sort(cases, std::greater(), [](const Case& each) {
    return std::pair(each.count, each.shape);
  });
  float remaining = complete ? 0 : 1;
  for (const Case& each : cases) remaining += static_cast<float>(each.count);

  Assembler::Label done;
  Assembler::Label others;
  // Goes on only where the condition holds, and returns the other side.
  auto test = [&](NodeId condition, float probability, bool last) {
    if (!last || !complete) return out_.Split(condition, probability);
    Guess(condition);
    return Assembler::Path();
  };
  Assembler::Path no_object =
      test(out_.Emit(Op::kIsObject, Rep::kBool, {object}), 0.999F, true);
  NodeId result;
  for (const Case& each : cases) {
    const auto count = static_cast<float>(each.count);
    Assembler::Path next = test(HasShape(object, each.shape, each.shape),
                                count / remaining, &each == &cases.back());
    remaining = std::max(remaining - count, 1.0F);
    result = on_shape(each.shape);
    out_.Goto(done, {result});
    out_.Resume(std::move(next));
  }
  out_.Goto(others);
  out_.Resume(std::move(no_object));
  out_.Goto(others);
  out_.Bind(others);
  if (!out_.is_dead()) out_.Goto(done, {AnyShape()});
  const std::vector<NodeId> merged = out_.Bind(done);
  return merged.empty() ? result : merged[0];
}

NodeId FrameBuilder::DispatchOnKey(
    bool for_store, absl::FunctionRef<NodeId(const Access&)> on_access) {
  const vm::InlineCache& cache = *site_->cache;
  std::vector<Case> cases;
  if (!cache.many_receivers) {
    for (const auto& each : cache.receivers) {
      cases.push_back({each.access.shape, each.count});
    }
  }
  return Dispatch(operands_[0], std::move(cases), !cache.many_receivers,
                  [&](vm::ShapeId shape) {
                    return on_access(module_.Lookup(runtime_.shapes, shape,
                                                    cache.key, for_store));
                  });
}

// The object that has the property at `place`, and its slot there.
NodeId FrameBuilder::Holder(vm::Place place, uint32_t& slot) {
  slot = place.is_inline() ? place.slot : 1 + place.index;
  if (place.is_inline()) return operands_[0];
  return Load(operands_[0], place.slot, kBufferAlias, Rep::kTagged, false,
              Kinds::kOther);
}

NodeId FrameBuilder::Get(const Access& access) {
  switch (access.kind) {
    case Access::kProperty: {
      uint32_t slot = 0;
      const NodeId holder = Holder(access.place, slot);
      return Load(holder, slot, site_->cache->key.index(), Rep::kTagged);
    }
    case Access::kField:
      return Box(LoadField(operands_[0], *runtime_.shapes[access.shape].owner,
                           access.place.slot));
    case Access::kMethod: {
      Nodes parts = {operands_[0]};
      if (const vm::Slot* closure = access.method->closure) {
        parts.insert(parts.begin(), graph_.Const(vm::Value(*closure)));
      }
      return New(BoundShape(runtime_, *access.method), parts);
    }
    default:
      return CallHook(
          ir::Hook::kGet, access.shape,
          {operands_[0], graph_.Const(vm::Value(
                             runtime_.InternedString(site_->cache->key)))});
  }
}

NodeId FrameBuilder::Set(const Access& access) {
  if (access.kind == Access::kField) {
    const vm::Class& owner = *runtime_.shapes[access.shape].owner;
    StoreField(operands_[0], owner, access.place.slot,
               Cast(operands_[1], owner.fields[access.place.slot].type));
  } else if (access.kind == Access::kProperty || access.kind == Access::kAdd) {
    uint32_t slot = 0;
    const NodeId holder = Holder(access.place, slot);
    Store(holder, slot, site_->cache->key.index(), operands_[1]);
    if (access.kind == Access::kAdd) {
      out_.Emit(Node::StoreShape(operands_[0], access.shape, access.next->id));
    }
  } else {
    Generic();
  }
  return {};
}

}  // namespace tenon::jit
