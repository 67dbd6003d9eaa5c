#include "jit/build/frame_builder.h"

#include <algorithm>
#include <utility>

#include "ir/signature.h"
#include "jit/simplifier.h"
#include "vm/interpreter.h"
#include "vm/sampling.h"

namespace tenon::jit {
namespace {

// Several passes take more than linear time, so larger code stays interpreted.
constexpr size_t kMaxNodes = 20000;
constexpr size_t kMaxBlocks = 4000;

}  // namespace

const Profile& BuildContext::ProfileOf(vm::Function& function) {
  vm::Prepare(graph.runtime, function);
  return profiles.try_emplace(&function, function).first->second;
}

bool BuildGraph(Code& code, const BuildOptions& options, Graph& graph) {
  BuildContext context = {code, options, graph};
  if (!context.ProfileOf(code.function).is_compilable()) return false;
  FrameBuilder builder(context, code.function, nullptr);
  code.loop ? builder.BuildLoop(code.loop) : builder.BuildFunction();
  return !context.too_large;
}

FrameBuilder::FrameBuilder(BuildContext& context, vm::Function& function,
                           FrameBuilder* caller)
    : context_(context),
      graph_(context.graph),
      out_(context.out),
      runtime_(graph_.runtime),
      function_(function),
      module_(function.module),
      source_(function.definition),
      profile_(context.ProfileOf(function)),
      bytecode_(*function.bytecode),
      caller_(caller),
      caller_state_(caller != nullptr ? caller->StateAfter() : NodeId()),
      scale_(out_.frequency()),
      registers_(source_.registers.size()) {}

void FrameBuilder::BuildFunction() {
  for (uint32_t i = 0; i < source_.parameter_count; ++i) {
    const ir::TypeKind kind = source_.parameter(i).kind;
    registers_[i] = out_.Emit({.op = Op::kParam,
                               .rep = RepOf(kind),
                               .imm = i,
                               .kinds = Kinds::Of(kind)});
  }
  MoveTo(ir::InstructionId(0));
  const NodeId state = StateWith(bytecode_.liveness().AtEntry(ir::BlockId(0)));
  graph_[state].flag = true;
  out_.Emit({.op = Op::kPoll, .state = state});
  out_.Goto(labels_[ir::BlockId(0)], registers_);
  BuildBlocks(bytecode_.flow.order());
}

void FrameBuilder::BuildLoop(ir::BlockId header) {
  const BitSet& live = bytecode_.liveness().AtEntry(header);
  uint64_t count = 0;
  live.ForEach([&](uint32_t reg) {
    const ir::TypeKind kind = source_.registers[ir::Register(reg)].kind;
    registers_[reg] = out_.Emit({.op = Op::kParam,
                                 .rep = RepOf(kind),
                                 .imm = count++,
                                 .kinds = Kinds::Of(kind)});
  });
  // What is a double now will probably be one whenever the loop is entered.
  MoveTo(ir::InstructionId(source_.blocks[header].begin));
  live.ForEach([&](uint32_t reg) {
    if (site_->failures == 0 &&
        source_.registers[ir::Register(reg)] == ir::kAny &&
        vm::Value(context_.options.frame->registers()[reg]).IsDouble()) {
      AsDouble(registers_[reg]);
    }
  });
  const std::vector<FlowGraph::Vertex> blocks =
      bytecode_.flow.Loop(header.index());
  covered_.resize(source_.blocks.size());
  for (FlowGraph::Vertex block : blocks) covered_[block] = true;
  scale_ = 100 / std::max(profile_.Frequency(header), 1e-3F);
  out_.Goto(labels_[header], registers_);
  BuildBlocks(blocks);
}

NodeId FrameBuilder::BuildInline(absl::Span<const NodeId> arguments) {
  std::ranges::copy(arguments, registers_.begin());
  out_.Goto(labels_[ir::BlockId(0)], registers_);
  BuildBlocks(bytecode_.flow.order());
  const std::vector<NodeId> result = out_.Bind(returns_);
  out_.set_frequency(scale_);
  return result.empty() ? out_.Placeholder(RepOf(source_.result.kind))
                        : result[0];
}

void FrameBuilder::BuildBlocks(absl::Span<const FlowGraph::Vertex> blocks) {
  for (FlowGraph::Vertex vertex : blocks) {
    const ir::BlockId block(vertex);
    const auto label = labels_.find(block);
    if (label == labels_.end() || label->second.edges.empty()) continue;
    registers_ = out_.Bind(label->second);
    if (bytecode_.flow.IsLoopHeader(vertex)) BeginLoop(block);
    out_.set_frequency(scale_ * profile_.Frequency(block));
    BuildBlock(block);
  }
  for (auto& [header, loop] : loops_) {
    const std::vector<NodeId> values = out_.Bind(loop.back_edges);
    out_.EndLoop(loop.header, values);
  }
}

void FrameBuilder::BeginLoop(ir::BlockId header) {
  const BitSet& live = bytecode_.liveness().AtEntry(header);
  std::vector<bool> varies(registers_.size());
  for (FlowGraph::Vertex vertex : bytecode_.flow.Loop(header.index())) {
    const ir::Block& block = source_.blocks[ir::BlockId(vertex)];
    for (uint32_t i = block.begin; i < block.end; ++i) {
      const ir::Register result = source_.code[ir::InstructionId(i)].result;
      if (result && live.Contains(result.index())) {
        varies[result.index()] = true;
      }
    }
  }
  OpenLoop& loop = loops_[header];
  loop.header = out_.BeginLoop(registers_, varies);
  for (ir::Register reg : source_.registers.ids()) {
    if (!varies[reg.index()]) continue;
    loop.varying.push_back(reg);
    graph_[registers_[reg.index()]].kinds =
        Kinds::Of(source_.registers[reg].kind);
  }
  MoveTo(ir::InstructionId(source_.blocks[header].begin));
  out_.Emit({.op = Op::kPoll, .state = StateBefore()});
}

void FrameBuilder::MoveTo(ir::InstructionId id) {
  site_ = &bytecode_.sites[id];
  instruction_ = &source_.code[id];
  before_ = after_ = NodeId();
}

// For the instruction before this one. It never deoptimizes, so its state has
// only the place.
void FrameBuilder::Sample() {
  const NodeId state = StateWith(BitSet(source_.registers.size()));
  graph_[state].data = site_ - 1;
  out_.Emit({.op = Op::kSample, .state = state});
}

void FrameBuilder::BuildBlock(ir::BlockId id) {
  const ir::Block& block = source_.blocks[id];
  for (uint32_t i = block.begin; !out_.is_dead(); ++i) {
    MoveTo(ir::InstructionId(i));
    if (graph_.node_count() > kMaxNodes || graph_.block_count() > kMaxBlocks) {
      context_.too_large = true;
      out_.Resume({});
      return;
    }
    if (runtime_.options().sampler && i > block.begin &&
        vm::EndsLine(source_, ir::InstructionId(i - 1))) {
      Sample();
    }
    const ir::Signature signature =
        SignatureOf(module_.definition(), source_, *instruction_);
    result_type_ = signature.result;
    operands_.clear();
    for (size_t n = 0; n < signature.operands.size(); ++n) {
      const ir::Operand operand = instruction_->operands[n];
      operands_.push_back(operand.is_register()
                              ? registers_[operand.reg().index()]
                              : graph_.Const(RepOf(signature.operands[n].kind),
                                             site_->operands[n].Read(nullptr)));
    }
    const NodeId result = BuildInstruction();
    if (instruction_->result) registers_[instruction_->result.index()] = result;
  }
}

NodeId FrameBuilder::BuildInstruction() {
  using enum ir::Op;
  if (ir::IsScalar(instruction_->op)) return Scalar();
  switch (instruction_->op) {
    case kMove:
      return operands_[0];
    case kBox:
      return Box(operands_[0]);
    case kCast:
      return CastToResult(operands_[0]);
    case kFunction:
      return graph_.Const(
          vm::Value(module_.function(instruction_->function()).value));
    case kIs:
      return Is(operands_[0], module_.Resolve(instruction_->type));
    case kAnyEq:
      return Equality();
    case kAnyTest:
      return out_.Emit(Op::kTest, Rep::kBool, operands_);
    case kGlobalGet:
    case kGlobalSet:
    case kGlobalDefine:
      return AccessGlobal();
    case kNew:
      return New(runtime_.shapes.InitialShape(
                     *module_.classes[instruction_->class_id()]),
                 operands_);
    case kFieldGet:
      return LoadField(NotNull(operands_[0]),
                       *module_.classes[instruction_->class_id()],
                       module_.FieldSlot(*instruction_));
    case kFieldSet:
      StoreField(NotNull(operands_[0]),
                 *module_.classes[instruction_->class_id()],
                 module_.FieldSlot(*instruction_), operands_[1]);
      return {};
    case kArrayLength:
    case kStringLength:
      return Load(NotNull(operands_[0]), 0, kLengthAlias, Rep::kI32,
                  /*constant=*/instruction_->op == kStringLength);
    case kArrayGet:
    case kArrayLoad:
      return ForEachArrayShape([&](auto shape) { return LoadElement(shape); });
    case kArraySet:
    case kArrayPush:
    case kArrayStore:
      return ForEachArrayShape([&](auto shape) { return StoreElement(shape); });
    case kArrayDrop:
      return ForEachArrayShape([&](auto shape) { return DropElement(shape); });
    case kStringAt:
      return StringAt();
    case kStringConcat:
      return Concatenate(NotNull(operands_[0]), NotNull(operands_[1]));
    case kArrayNew:
      return NewArray();
    case kCall:
      return Call(module_.function(instruction_->function()), operands_);
    case kCallVirtual:
      return CallVirtual();
    case kDynGet:
      return DispatchOnKey(false,
                           [&](const auto& access) { return Get(access); });
    case kDynSet:
      return DispatchOnKey(true,
                           [&](const auto& access) { return Set(access); });
    case kDynInvoke:
      return DispatchOnKey(false,
                           [&](const auto& access) { return Invoke(access); });
    case kDynCall:
      return CallValue(operands_[0], graph_.Const(vm::Value::Null()));
    case kDynCallOn:
      return CallValue(operands_[0], operands_[1]);
    case kCatch:
      return Catch();
    case kJump:
      GoTo(instruction_->targets[0]);
      return {};
    case kBranch:
      BuildBranch();
      return {};
    case kReturn:
      if (caller_ == nullptr) {
        return out_.Emit(Op::kReturn, Rep::kNone, operands_);
      }
      out_.Goto(returns_, {operands_.begin(), operands_.end()});
      return {};
    case kThrow:
    case kRethrow:
      // The call does not return, but its block needs an end.
      Generic();
      return out_.Emit({.op = Op::kExit, .state = StateAfter()});
    default:
      return Operator();
  }
}

void FrameBuilder::BuildBranch() {
  const NodeId condition = operands_[0];
  const uint32_t* taken = site_->step->taken;
  const bool may_prune = context_.options.prune && MayGuess();
  for (size_t side = 0; side < 2 && !graph_.IsConst(condition); ++side) {
    const bool leaves = !IsCovered(instruction_->targets[side]);
    const bool never = may_prune && taken[side] == 0 && taken[1 - side] > 0 &&
                       IsCovered(instruction_->targets[1 - side]);
    if (!leaves && !never) continue;
    // On the way out the condition is known, so it need not be kept.
    NodeId& reg = registers_[instruction_->operands[0].reg().index()];
    reg = graph_.Bool(side == 0);
    graph_[StateBefore()].imm = kAssumesFailure;
    leaves ? Require(condition, side != 0) : Guess(condition, side != 0);
    reg = graph_.Bool(side != 0);
    before_ = NodeId();
    return GoTo(instruction_->targets[1 - side]);
  }
  auto weight = [&](size_t side) {
    return static_cast<float>(taken[side]) + 0.5F;
  };
  Assembler::Path other =
      out_.Split(condition, weight(0) / (weight(0) + weight(1)));
  GoTo(instruction_->targets[0]);
  out_.Resume(std::move(other));
  GoTo(instruction_->targets[1]);
}

bool FrameBuilder::IsCovered(ir::BlockId block) const {
  return covered_.empty() || covered_[block.index()];
}

void FrameBuilder::GoTo(ir::BlockId target) {
  if (out_.is_dead()) return;
  if (!IsCovered(target)) {
    out_.Emit({.op = Op::kExit, .state = StateBefore()});
    return;
  }
  std::vector<NodeId> values;
  // A header that has been built already is reached by a back edge.
  if (const auto loop = loops_.find(target); loop != loops_.end()) {
    for (ir::Register reg : loop->second.varying) {
      values.push_back(registers_[reg.index()]);
    }
    return out_.Goto(loop->second.back_edges, std::move(values));
  }
  values.resize(registers_.size());
  bytecode_.liveness().AtEntry(target).ForEach(
      [&](uint32_t reg) { values[reg] = registers_[reg]; });
  out_.Goto(labels_[target], std::move(values));
}

NodeId FrameBuilder::StateWith(const BitSet& live) {
  Node state = {.op = Op::kFrameState,
                .aux = static_cast<uint32_t>(graph_.register_lists.size()),
                .data = site_,
                .state = caller_state_};
  std::vector<ir::Register>& list = graph_.register_lists.emplace_back();
  live.ForEach([&](uint32_t reg) {
    list.emplace_back(reg);
    state.inputs.push_back(registers_[reg]);
  });
  return graph_.Add(std::move(state));
}

NodeId FrameBuilder::StateBefore() {
  if (!before_) before_ = StateWith(bytecode_.liveness().Before(site_->id));
  return before_;
}

NodeId FrameBuilder::StateAfter() {
  if (!after_) after_ = StateWith(bytecode_.liveness().Across(site_->id));
  return after_;
}

void FrameBuilder::Require(NodeId condition, bool holds) {
  if (condition == graph_.Bool(holds)) return;
  out_.Emit({.op = Op::kGuard,
             .inputs = {condition},
             .flag = holds,
             .state = StateBefore()});
}

void FrameBuilder::Guess(NodeId condition, bool holds) {
  if (condition == graph_.Bool(holds)) return;
  out_.Emit({.op = Op::kGuard,
             .inputs = {condition},
             .flag = holds,
             .speculative = true,
             .state = StateBefore()});
}

NodeId FrameBuilder::Checked(Op op, Rep rep, absl::Span<const NodeId> inputs,
                             bool speculative) {
  Node node = {.op = op,
               .rep = rep,
               .inputs = {inputs.begin(), inputs.end()},
               .speculative = speculative};
  // Most of these fold away, and then need no state.
  if (const NodeId simpler = Simplify(graph_, node)) return simpler;
  if (node.op == op) node.state = StateBefore();
  return out_.Emit(std::move(node));
}

bool FrameBuilder::PruneUnless(bool has_run) {
  if (has_run || !context_.options.prune || !MayGuess()) return false;
  Guess(graph_.Bool(false));
  return true;
}

}  // namespace tenon::jit
