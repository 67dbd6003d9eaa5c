#include "jit/x64/emitter.h"

#include <algorithm>
#include <utility>

#include "jit/safepoint_builder.h"

namespace tenon::jit::x64 {
namespace {

// A block goes to the end if it runs less often than this share of the time
// that its loop's header, or the entry, does.
constexpr float kCold = 0.02F;

bool IsModern() {
  const auto& features = asmjit::CpuInfo::host().features().x86();
  return features.hasAVX() && features.hasBMI2();
}

bool FitsImmediate(vm::Slot bits) {
  return std::in_range<int32_t>(static_cast<int64_t>(bits));
}

// Whether the node has an exit that could be taken although its check passes.
bool MayExitAnyway(const Graph& graph, const Node& node) {
  if (!node.state || node.Has(kClobbers) || node.op == Op::kPoll ||
      node.op == Op::kSample) {
    return false;
  }
  NodeId state = node.state;
  while (graph[state].op != Op::kFrameState) state = graph[state].state;
  return graph[state].imm != kAssumesFailure;
}

x86::Mem StackSlot(uint64_t slot) {
  return x86::qword_ptr(x86::rsp, static_cast<int32_t>(8 * slot));
}

}  // namespace

Emitter::Emitter(const Graph& graph, const Schedule& schedule,
                 const Allocation& allocation, const Stubs& stubs,
                 const GenerateOptions& options, asmjit::CodeHolder& holder,
                 Code& code)
    : graph_(graph),
      runtime_(graph.runtime),
      schedule_(schedule),
      allocation_(allocation),
      stubs_(stubs),
      options_(options),
      modern_(!options.baseline && IsModern()),
      code_(code),
      as_(&holder),
      labels_(graph.block_count()) {}

void Emitter::Run() {
  as_.addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign);
  as_.bind(entry_ = as_.newLabel());
  as_.sub(x86::rsp, code_.frame_size);
  const std::vector<BlockId> layout = Layout();
  for (size_t i = 0; i < layout.size(); ++i) {
    EmitBlock(layout[i],
              i + 1 < layout.size() ? labels_[layout[i + 1]] : Label());
  }
  for (; !deferred_.empty(); deferred_.pop_front()) {
    context_ = deferred_.front().first;
    deferred_.front().second();
  }
  as_.align(asmjit::AlignMode::kData, 8);
  for (const auto& [bits, label] : pool_) {
    as_.bind(label);
    as_.embedUInt64(bits);
  }
}

// Where a block leads if it does nothing itself.
BlockId Emitter::Forward(BlockId block) const {
  // A cycle has a header, which is never passed over.
  while (block.index() != 0 && schedule_[block].loop != block &&
         graph_[block].phis.empty() && graph_[block].nodes.size() == 1 &&
         graph_[block].successors.size() == 1 && EdgeMoves(block).empty()) {
    block = graph_[block].successors[0];
  }
  return block;
}

std::vector<BlockId> Emitter::Layout() {
  std::vector<BlockId> hot;
  std::vector<BlockId> cold;
  for (BlockId id : schedule_.order()) {
    if (Forward(id) != id) continue;
    labels_[id] = as_.newLabel();
    const BlockId context =
        schedule_[id].loop ? schedule_[id].loop : BlockId(0);
    (graph_[id].frequency < kCold * graph_[context].frequency ? cold : hot)
        .push_back(id);
  }
  for (BlockId id : schedule_.order()) labels_[id] = labels_[Forward(id)];
  hot.insert(hot.end(), cold.begin(), cold.end());
  return hot;
}

void Emitter::EmitBlock(BlockId id, Label next) {
  auto spill = [&](NodeId value, Reg reg) {
    if (reg == kNoReg || allocation_.slots[value] == Allocation::kNoSlot) {
      return;
    }
    Copy({Place::kRegister, reg}, PlaceOf({value}));
  };
  if (schedule_[id].loop == id) as_.align(asmjit::AlignMode::kCode, 16);
  as_.bind(labels_[id]);
  const Allocation::OfNode* at = &allocation_.nodes[schedule_[id].first];
  for (NodeId phi : graph_[id].phis) spill(phi, at->registers.Find(phi));
  for (NodeId each : graph_[id].nodes) {
    context_ = {&graph_[each], ++at};
    exit_ = Label();
    for (Location reload : at->reloads) {
      Copy(PlaceOf({reload.value}), PlaceOf(reload));
    }
    node().Has(kEnds) ? EmitEnd(id, next) : EmitNode();
    spill(each, at->result);
  }
}

void Emitter::EmitNode() {
  if (options_.exit_countdown != nullptr && MayExitAnyway(graph_, node())) {
    as_.mov(kScratch, options_.exit_countdown);
    as_.dec(x86::dword_ptr(kScratch));
    as_.jz(ExitLabel());
  }
  if (IsTest(node().op)) return EmitTestValue();
  if (IsScalar(node().op)) return EmitScalar();
  switch (node().op) {
    case Op::kParam:
      if (kMachine.ArgumentRegister(node().imm, node().rep) == kNoReg) {
        EmitLoad(InRuntime(&runtime_.arguments[node().imm]));
      }
      return;
    case Op::kBox:
      return EmitBox();
    case Op::kToBool:
    case Op::kToI32:
    case Op::kToF64:
      return EmitUnbox();
    case Op::kCheckedAdd:
      return EmitChecked(Inst::kIdAdd);
    case Op::kCheckedSub:
      return EmitChecked(Inst::kIdSub);
    case Op::kCheckedMul:
      return EmitChecked(Inst::kIdImul);
    case Op::kGuard: {
      const Label passed = as_.newLabel();
      const Label failed = ExitLabel();
      EmitTest(node().test, {node().flag ? passed : failed,
                             node().flag ? failed : passed, passed});
      as_.bind(passed);
      return;
    }
    case Op::kSample:
      return EmitSample();
    case Op::kPoll:
      as_.cmp(x86::rsp, InRuntime(&runtime_.state.native_limit));
      as_.jb(ExitLabel());
      return;
    case Op::kCall:
      return EmitCall();
    case Op::kCallRuntime:
      return EmitCallRuntime();
    default:
      return EmitMemoryOp();
  }
}

void Emitter::EmitEnd(BlockId block, Label next) {
  const auto& successors = graph_[block].successors;
  switch (node().op) {
    case Op::kJump:
      CopyAll(EdgeMoves(block));
      return Jump(labels_[successors[0]], next);
    case Op::kBranch:
      return EmitTest(node().test,
                      {labels_[successors[0]], labels_[successors[1]], next});
    case Op::kReturn:
      for (NodeId value : node().inputs) {
        Copy(PlaceOfInput(0),
             {Place::kRegister, kMachine.ResultRegister(graph_[value].rep)});
      }
      as_.add(x86::rsp, code_.frame_size);
      as_.ret();
      return;
    default:
      as_.jmp(ExitLabel());
  }
}

void Emitter::Jump(Label target, Label next) {
  if (target.id() != next.id()) as_.jmp(target);
}

void Emitter::Defer(std::function<void()> emit) {
  deferred_.emplace_back(context_, std::move(emit));
}

// Not for use in deferred code, which must take it from its node beforehand.
Emitter::Label Emitter::ExitLabel() {
  if (exit_.isValid()) return exit_;
  exit_ = as_.newLabel();
  Defer([this, exit = exit_] {
    as_.bind(exit);
    as_.call(asmjit::imm(stubs_.leave));
    MarkSafepoint();
  });
  return exit_;
}

void Emitter::MarkSafepoint() {
  AddSafepoint(graph_, allocation_, node(), *context_.at, code_).return_offset =
      as_.offset();
}

Emitter::Place Emitter::PlaceOf(Location location) const {
  if (location.reg != kNoReg) return {Place::kRegister, location.reg};
  const Node& value = graph_[location.value];
  if (value.op == Op::kConst) return {Place::kConstant, value.imm};
  TENON_CHECK(allocation_.slots[location.value] != Allocation::kNoSlot);
  return {Place::kStack, allocation_.slots[location.value]};
}

Emitter::Place Emitter::PlaceOfInput(size_t i) const {
  const NodeId input = node().inputs[i];
  return PlaceOf({input, context_.at->registers.Find(input)});
}

// Leaves the flags and the general scratch registers alone.
void Emitter::Copy(Place from, Place to) {
  if (from == to) return;
  if (to.kind == Place::kStack) return Store(StackSlot(to.where), from);
  const bool from_float =
      from.kind == Place::kRegister && from.where >= kFirstFloat;
  if (to.where >= kFirstFloat) {
    const x86::Xmm target = Xmm(to.where);
    if (from.kind != Place::kRegister) {
      as_.movq(target, from.kind == Place::kStack ? StackSlot(from.where)
                                                  : Pooled(from.where));
    } else {
      from_float ? as_.movaps(target, Xmm(from.where))
                 : as_.movq(target, Gp(from.where));
    }
    return;
  }
  const x86::Gp target = Gp(to.where);
  if (from.kind == Place::kConstant) {
    as_.mov(from.where <= UINT32_MAX ? x86::Gp(target.r32()) : target,
            from.where);
  } else if (from.kind == Place::kStack) {
    as_.mov(target, StackSlot(from.where));
  } else {
    from_float ? as_.movq(target, Xmm(from.where))
               : as_.mov(target, Gp(from.where));
  }
}

// Writes all eight bytes. May use kFloatScratch.
void Emitter::Store(const x86::Mem& to, Place from) {
  if (from.kind == Place::kConstant && FitsImmediate(from.where)) {
    as_.mov(to, static_cast<int64_t>(from.where));
  } else if (from.kind != Place::kRegister) {
    Copy(from, {Place::kRegister, kFirstFloat + kFloatScratch.id()});
    as_.movq(to, kFloatScratch);
  } else {
    from.where >= kFirstFloat ? as_.movq(to, Xmm(from.where))
                              : as_.mov(to, Gp(from.where));
  }
}

// Does the moves as if at once. A cycle is broken through kScratch2.
void Emitter::CopyAll(std::vector<std::pair<Place, Place>> moves) {
  std::erase_if(moves,
                [](const auto& move) { return move.first == move.second; });
  while (!moves.empty()) {
    const auto ready = std::ranges::find_if(moves, [&](const auto& move) {
      return std::ranges::count(moves, move.second,
                                &std::pair<Place, Place>::first) == 0;
    });
    if (ready != moves.end()) {
      Copy(ready->first, ready->second);
      moves.erase(ready);
      continue;
    }
    const Place saved = moves.front().first;
    const Place temporary = {Place::kRegister, kScratch2.id()};
    Copy(saved, temporary);
    for (auto& move : moves) {
      if (move.first == saved) move.first = temporary;
    }
  }
}

std::vector<std::pair<Emitter::Place, Emitter::Place>> Emitter::EdgeMoves(
    BlockId block) const {
  std::vector<std::pair<Place, Place>> moves;
  for (const Move& move : allocation_.edge_moves[block]) {
    const Place from = PlaceOf(move.from);
    const Place to = PlaceOf(move.to);
    if (from != to) moves.emplace_back(from, to);
  }
  return moves;
}

x86::Gp Emitter::Sized(const x86::Gp& reg, Rep rep) const {
  return rep <= Rep::kI32 ? x86::Gp(reg.r32()) : reg;
}

std::optional<vm::Slot> Emitter::ConstantInput(size_t i) const {
  const Node& input = graph_[node().inputs[i]];
  return input.op == Op::kConst ? std::optional(input.imm) : std::nullopt;
}

x86::Gp Emitter::In(size_t i, const x86::Gp& scratch) {
  const Place place = PlaceOfInput(i);
  if (place.kind != Place::kRegister) {
    Copy(place, {Place::kRegister, scratch.id()});
  }
  return Sized(place.kind == Place::kRegister ? Gp(place.where) : scratch,
               graph_[node().inputs[i]].rep);
}

x86::Xmm Emitter::InFloat(size_t i, const x86::Xmm& scratch) {
  const Place place = PlaceOfInput(i);
  if (place.kind == Place::kRegister) return Xmm(place.where);
  Copy(place, {Place::kRegister, kFirstFloat + scratch.id()});
  return scratch;
}

Emitter::Operand Emitter::InOrImmediate(size_t i) {
  const std::optional<vm::Slot> bits = ConstantInput(i);
  if (!bits) return In(i);
  if (graph_[node().inputs[i]].rep <= Rep::kI32) {
    return asmjit::imm(ir::FromSlot<int32_t>(*bits));
  }
  if (FitsImmediate(*bits)) return asmjit::imm(static_cast<int64_t>(*bits));
  return Pooled(*bits);
}

Emitter::Operand Emitter::InOrMemory(size_t i) {
  if (const std::optional<vm::Slot> bits = ConstantInput(i)) {
    return Pooled(*bits);
  }
  return InFloat(i);
}

x86::Mem Emitter::Pooled(vm::Slot bits) {
  Label& label = pool_[bits];
  if (!label.isValid()) label = as_.newLabel();
  return x86::qword_ptr(label);
}

}  // namespace tenon::jit::x64
