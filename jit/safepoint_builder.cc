#include "jit/safepoint_builder.h"

#include <algorithm>

namespace tenon::jit {
namespace {

void AddStates(const Graph& graph, const Allocation& allocation,
               const Node& node, const RegisterFile& registers,
               Safepoint& point) {
  absl::InlinedVector<NodeId, 4> objects;
  size_t count = 0;
  for (NodeId id = node.state; id; id = graph[id].state) {
    if (graph[id].op == Op::kObjectState) {
      objects.push_back(graph[id].inputs[0]);
    }
    count += graph[id].inputs.size();
  }
  point.values.reserve(count);
  auto locate = [&](NodeId id) -> ValueLocation {
    const bool box = graph[id].op == Op::kBox;
    if (box) id = graph[id].inputs[0];
    const Node& value = graph[id];
    if (value.op == Op::kConst) {
      return {ValueLocation::kConstant, value.rep, box, value.imm};
    }
    if (value.op == Op::kVirtual) {
      const size_t index = std::ranges::find(objects, id) - objects.begin();
      TENON_CHECK(index < objects.size());
      return {ValueLocation::kObject, value.rep, box, index};
    }
    if (const Reg reg = registers.Find(id); reg != kNoReg) {
      return {ValueLocation::kRegister, value.rep, box, reg};
    }
    TENON_CHECK(allocation.slots[id] != Allocation::kNoSlot);
    return {ValueLocation::kStack, value.rep, box, allocation.slots[id]};
  };
  for (NodeId id = node.state; id; id = graph[id].state) {
    const Node& state = graph[id];
    absl::Span<const NodeId> inputs = state.inputs;
    const auto first = static_cast<uint32_t>(point.values.size());
    if (state.op == Op::kObjectState) {
      inputs.remove_prefix(1);
      point.objects.push_back({static_cast<vm::ShapeId>(state.imm), first,
                               static_cast<uint32_t>(inputs.size())});
    } else {
      point.frames.push_back(
          {static_cast<vm::Site*>(state.data), state.aux, first, state.flag});
    }
    for (NodeId input : inputs) point.values.push_back(locate(input));
  }
}

}  // namespace

Safepoint& AddSafepoint(const Graph& graph, const Allocation& allocation,
                        const Node& node, const Allocation::OfNode& at,
                        Code& code) {
  Safepoint& point = code.safepoints.emplace_back(
      &code,
      node.Has(kClobbers)   ? Safepoint::kCall
      : node.op == Op::kNew ? Safepoint::kAllocation
                            : Safepoint::kExit,
      node.speculative, node.Has(kIsCaught), node.rep);
  const RegisterFile registers =
      node.Has(kClobbers) ? RegisterFile() : at.registers;
  for (NodeId value : at.tagged) {
    if (const Reg reg = registers.Find(value); reg != kNoReg) {
      point.tagged_registers |= uint32_t{1} << reg;
    }
    if (allocation.slots[value] != Allocation::kNoSlot) {
      point.tagged_slots.push_back(allocation.slots[value]);
    }
  }
  AddStates(graph, allocation, node, registers, point);
  return point;
}

// Nodes that have been dropped count too, which does no harm.
void NoteObjects(const Graph& graph, Code& code) {
  for (NodeId id : IdRange<NodeId>(graph.node_count())) {
    const Node& node = graph[id];
    vm::Object* object = nullptr;
    if (node.op == Op::kConst && node.rep == Rep::kTagged &&
        vm::Value(node.imm).IsObject()) {
      object = vm::Value(node.imm).As();
    } else if (node.op == Op::kNew || node.op == Op::kHasShape ||
               node.op == Op::kStoreShape || node.op == Op::kObjectState) {
      object = graph.runtime.heap.layout(node.imm).anchor;
    }
    if (object != nullptr) code.objects.push_back(object);
  }
  std::ranges::sort(code.objects);
  code.objects.erase(std::ranges::unique(code.objects).begin(),
                     code.objects.end());
}

}  // namespace tenon::jit
