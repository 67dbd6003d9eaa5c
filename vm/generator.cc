#include "vm/generator.h"

#include <memory>
#include <vector>

#include "ir/signature.h"
#include "vm/dynamic.h"
#include "vm/handlers.h"
#include "vm/sampling.h"

namespace tenon::vm {
namespace {

using ir::BlockId;
using ir::Op;

// For constant operands that a handler wants in registers, and for a result
// that nobody wants. The collector never looks at them.
constexpr size_t kScratchSlots = 3;

class Generator {
 public:
  Generator(Runtime& runtime, Function& function)
      : runtime_(runtime),
        function_(function),
        module_(function.module),
        source_(function.definition),
        out_(*function.bytecode) {}

  void Run() {
    function_.frame_size =
        Frame::OffsetOf(source_.registers.size() + kScratchSlots);
    // Steps and operands must not move, so reserve what they can come to: a
    // step for each constant, and one for each back edge of a branch.
    size_t operands = 0;
    size_t steps = 0;
    for (const ir::Instruction& instruction : source_.code) {
      operands += instruction.operands.size();
      steps += (samples_ ? 2 : 1) + instruction.successors().size();
      for (ir::Operand each : instruction.operands) {
        steps += each.is_register() ? 0 : 1;
      }
    }
    out_.operands.reserve(operands);
    out_.steps.reserve(steps);
    out_.sites.reserve(source_.code.size());

    for (BlockId id : source_.blocks.ids()) {
      block_ = id;
      const ir::Block& block = source_.blocks[id];
      for (uint32_t i = block.begin; i < block.end; ++i) {
        if (samples_ && i > block.begin && EndsLine(source_, site_->id)) {
          Add({Sample});
        }
        AddSite(ir::InstructionId(i));
      }
    }
    for (const Fixup& fixup : fixups_) {
      *fixup.distance = Distance(fixup.from, out_.StartOf(fixup.target));
    }
    function_.start = out_.steps.data();
  }

 private:
  struct Fixup {
    Step* from;
    int32_t* distance;
    BlockId target;
  };

  static int32_t Distance(const Step* from, const Step* to) {
    return static_cast<int32_t>((to - from) * ptrdiff_t{sizeof(Step)});
  }
  Step* End() { return out_.steps.data() + out_.steps.size(); }

  Step& Add(Step step) {
    out_.origins.push_back(site_->id);
    return out_.steps.emplace_back(step);
  }

  void AddSite(ir::InstructionId id) {
    instruction_ = &source_.code[id];
    signature_ = SignatureOf(module_.definition(), source_, *instruction_);
    const size_t first = out_.operands.size();
    for (size_t i = 0; i < instruction_->operands.size(); ++i) {
      out_.operands.push_back(MakeArgument(i));
    }
    site_ = &out_.sites[out_.sites.Add(
        {.function = &function_,
         .id = id,
         .start = End(),
         .operands = absl::MakeConstSpan(out_.operands).subspan(first)})];
    if (instruction_->op == Op::kJump) {
      AddJump();
    } else if (instruction_->op == Op::kBranch) {
      AddBranch();
    } else {
      site_->step = &Add(Translate());
    }
  }

  Argument MakeArgument(size_t i) {
    const ir::Operand operand = instruction_->operands[i];
    if (operand.is_register()) {
      return {UINTPTR_MAX,
              static_cast<uintptr_t>(Frame::OffsetOf(operand.reg().index()))};
    }
    const Slot& slot = out_.constants.emplace_back(
        runtime_.Constant(module_.definition().constants[operand.constant()],
                          signature_.operands[i]));
    return {0, reinterpret_cast<uintptr_t>(&slot)};
  }

  bool IsConstant(size_t i) const {
    return !instruction_->operands[i].is_register();
  }
  Slot ConstantAt(size_t i) const { return site_->operands[i].Read(nullptr); }
  int32_t Scratch(size_t i) const {
    return Frame::OffsetOf(source_.registers.size() + i);
  }

  // The register of operand `i`. A constant is first loaded into one.
  int32_t In(size_t i) {
    if (!IsConstant(i)) return static_cast<int32_t>(site_->operands[i].offset);
    Add({.run = LoadConstant, .result = Scratch(i), .constant = ConstantAt(i)});
    return Scratch(i);
  }
  int32_t Out() const {
    const ir::Register result = instruction_->result;
    return result ? Frame::OffsetOf(result.index()) : Scratch(0);
  }

  InlineCache* Cache() {
    site_->cache = std::make_unique<InlineCache>();
    const ir::OpInfo& info = Info(instruction_->op);
    site_->cache->arguments = site_->operands.subspan(info.types.count);
    if (info.immediate == ir::Immediate::kName) {
      site_->cache->module = &module_;
      site_->cache->key =
          runtime_.Intern(module_.definition().text(instruction_->name()));
    }
    return site_->cache.get();
  }

  Step Typed(ir::Type type, int32_t result, int32_t a, int32_t b = 0) {
    return {.run = TypedHandler(instruction_->op, type.kind),
            .result = result,
            .a = a,
            .b = b,
            .of = module_.Resolve(type).of};
  }

  int32_t FieldSlot() const {
    return static_cast<int32_t>(module_.FieldSlot(*instruction_));
  }
  Global* NamedGlobal() const {
    return module_.globals[instruction_->global()];
  }

  Step Translate() {
    const auto& types = signature_.operands;
    switch (instruction_->op) {
      case Op::kMove:
        if (!IsConstant(0)) return {Move, Out(), In(0)};
        return {
            .run = LoadConstant, .result = Out(), .constant = ConstantAt(0)};
      case Op::kBox:
        return Typed(types[0], Out(), In(0));
      case Op::kCast:
        return Typed(signature_.result, Out(), In(0));
      case Op::kIs:
        return Typed(instruction_->type, Out(), In(0));
      case Op::kFunction:
        return {.run = LoadConstant,
                .result = Out(),
                .constant = runtime_
                                .FunctionValue(
                                    module_.function(instruction_->function()))
                                .bits()};
      case Op::kGlobalGet:
        return {.run = GlobalGet, .result = Out(), .global = NamedGlobal()};
      case Op::kGlobalSet:
      case Op::kGlobalDefine:
        return {.run = GlobalSet, .result = In(0), .global = NamedGlobal()};
      case Op::kNew:
        return {.run = New, .result = Out(), .cache = Cache()};
      case Op::kFieldGet:
        return {FieldGet, Out(), In(0), FieldSlot()};
      case Op::kFieldSet:
        return Typed(types[1], In(1), In(0), FieldSlot());
      case Op::kArrayLength:
      case Op::kStringLength:
        return {Length, Out(), In(0)};
      case Op::kArrayGet:
      case Op::kArrayLoad:
        return Typed(signature_.result, Out(), In(0), In(1));
      case Op::kArraySet:
      case Op::kArrayStore:
        return Typed(types[2], In(2), In(0), In(1));
      case Op::kArrayPush:
        return Typed(types[1], In(1), In(0));
      case Op::kStringAt:
        return {StringAt, Out(), In(0), In(1)};
      case Op::kArrayNew:
      case Op::kArrayDrop:
      case Op::kStringConcat:
      case Op::kThrow:
      case Op::kRethrow:
        return {Slow, Out()};
      case Op::kDynGet:
        return {.run = DynGet, .result = Out(), .a = In(0), .cache = Cache()};
      case Op::kDynSet:
        return {.run = DynSet, .result = In(1), .a = In(0), .cache = Cache()};
      case Op::kCatch:
        return {Catch, Out()};
      case Op::kReturn:
        if (types.empty()) return {ReturnConstant};
        if (!IsConstant(0)) return {.run = Return, .a = In(0)};
        return {.run = ReturnConstant, .constant = ConstantAt(0)};
      default:
        return Info(instruction_->op).Has(ir::kCalls) ? TranslateCall()
                                                      : TranslateOperator();
    }
  }

  Step TranslateCall() {
    InlineCache* cache = Cache();
    Step step = {.run = CallHandler(instruction_->op, cache->arguments.size()),
                 .result = Out(),
                 .b = static_cast<int32_t>(function_.frame_size),
                 .cache = cache};
    if (instruction_->op == Op::kCall) {
      cache->function = &module_.function(instruction_->function());
      if (cache->function->native != nullptr) step.run = CallNative;
    } else if (instruction_->op == Op::kCallVirtual) {
      step.a = static_cast<int32_t>(module_.MethodIndex(*instruction_));
    } else {
      step.a = In(0);
    }
    return step;
  }

  Step TranslateOperator() {
    const Op op = instruction_->op;
    const bool dynamic = IsOperator(op);
    auto fits = [&](size_t i) {
      return IsConstant(i) && (!dynamic || Value(ConstantAt(i)).IsDouble());
    };
    Step step = {.result = Out()};
    auto constant = ConstantOperand::kNone;
    if (instruction_->operands.size() == 1) {
      step.a = step.b = In(0);
    } else if (fits(1)) {
      constant = ConstantOperand::kRight;
      step.a = In(0);
      step.constant = ConstantAt(1);
    } else if (dynamic && fits(0)) {
      constant = ConstantOperand::kLeft;
      step.b = In(1);
      step.constant = ConstantAt(0);
    } else {
      step.a = In(0);
      step.b = In(1);
    }
    const ir::Instruction& next = instruction_[1];
    step.run = OperatorHandler(op, constant,
                               !samples_ && next.op == Op::kBranch &&
                                   next.operands[0] == instruction_->result);
    return step;
  }

  bool IsBackEdge(BlockId target) const {
    return out_.flow.IsBackEdge(block_.index(), target.index());
  }

  Step& AddEdge(BlockId target) {
    Step& step = Add({.run = IsBackEdge(target) ? Loop : Jump,
                      .b = static_cast<int32_t>(target.index())});
    if (IsBackEdge(target)) out_.loops.push_back(&step);
    fixups_.push_back({&step, &step.result, target});
    return step;
  }

  // A jump to the next block needs no step.
  void AddJump() {
    const BlockId target = instruction_->targets[0];
    const bool falls_through =
        target.index() == block_.index() + 1 && !IsBackEdge(target);
    site_->step = falls_through ? End() : &AddEdge(target);
  }

  void AddBranch() {
    Step& step = Add({.run = Branch, .a = In(0)});
    site_->step = &step;
    for (size_t i = 0; i < 2; ++i) {
      const BlockId target = instruction_->targets[i];
      int32_t& distance = i == 0 ? step.result : step.b;
      if (IsBackEdge(target)) {
        distance = Distance(&step, &AddEdge(target));
      } else {
        fixups_.push_back({&step, &distance, target});
      }
    }
  }

  Runtime& runtime_;
  Function& function_;
  Module& module_;
  const ir::Function& source_;
  Bytecode& out_;
  const bool samples_ = bool{runtime_.options().sampler};
  std::vector<Fixup> fixups_;

  // What is being translated.
  BlockId block_;
  const ir::Instruction* instruction_ = nullptr;
  ir::Signature signature_;
  Site* site_ = nullptr;
};

}  // namespace

void GenerateBytecode(Runtime& runtime, Function& function) {
  function.bytecode = std::make_unique<Bytecode>(function.definition);
  Generator(runtime, function).Run();
}

}  // namespace tenon::vm
