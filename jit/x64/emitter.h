// Encodes allocated nodes. emitter.cc has the blocks, operands, moves and
// exits; scalar_ops.cc, tests.cc, memory_ops.cc and call_ops.cc have the nodes.
//
// Rare paths are deferred to the end of the code. A bool or an i32 always has
// zeros in the upper half of its register.

#ifndef TENON_JIT_X64_EMITTER_H_
#define TENON_JIT_X64_EMITTER_H_

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "jit/register_allocator.h"
#include "jit/x64/code_generator.h"
#include "jit/x64/convention.h"

namespace tenon::jit::x64 {

class Emitter {
 public:
  Emitter(const Graph& graph, const Schedule& schedule,
          const Allocation& allocation, const Stubs& stubs,
          const GenerateOptions& options, asmjit::CodeHolder& holder,
          Code& code);
  void Run();

 private:
  using Label = asmjit::Label;
  using Operand = asmjit::Operand;
  using Condition = x86::CondCode;

  // The node being emitted.
  struct Context {
    const Node* node = nullptr;
    const Allocation::OfNode* at = nullptr;
  };

  // One end of a move.
  struct Place {
    enum Kind : uint8_t { kRegister, kStack, kConstant };
    bool operator==(const Place&) const = default;

    Kind kind;
    uint64_t where;
  };

  // Where a test goes, and which of the two follows it directly, if either
  // does.
  struct Targets {
    Label if_true;
    Label if_false;
    Label next;
  };

  // emitter.cc
  std::vector<BlockId> Layout();
  BlockId Forward(BlockId block) const;
  void EmitBlock(BlockId id, Label next);
  void EmitNode();
  void EmitEnd(BlockId block, Label next);
  void Jump(Label target, Label next);
  void Defer(std::function<void()> emit);
  Label ExitLabel();
  void MarkSafepoint();

  const Node& node() const { return *context_.node; }
  Place PlaceOf(Location location) const;
  Place PlaceOfInput(size_t i) const;
  void Copy(Place from, Place to);
  void Store(const x86::Mem& to, Place from);
  void CopyAll(std::vector<std::pair<Place, Place>> moves);
  std::vector<std::pair<Place, Place>> EdgeMoves(BlockId block) const;

  // An input in a register; a constant is loaded into `scratch`.
  x86::Gp In(size_t i, const x86::Gp& scratch = kScratch);
  x86::Xmm InFloat(size_t i, const x86::Xmm& scratch = kFloatScratch);
  // An input as a register, or as an immediate or in memory if it is constant.
  Operand InOrImmediate(size_t i);
  Operand InOrMemory(size_t i);
  std::optional<vm::Slot> ConstantInput(size_t i) const;
  x86::Gp Sized(const x86::Gp& reg, Rep rep) const;
  x86::Gp Out() const { return Sized(Gp(context_.at->result), node().rep); }
  x86::Xmm OutFloat() const { return Xmm(context_.at->result); }
  x86::Mem Pooled(vm::Slot bits);
  x86::Mem InRuntime(const void* member, uint32_t size = 8) const {
    return x64::InRuntime(runtime_, member, size);
  }

  // scalar_ops.cc
  void EmitScalar();
  void EmitInteger(asmjit::InstId instruction);
  void EmitShift(asmjit::InstId classic, asmjit::InstId bmi2);
  void EmitDivision(bool is_signed, bool remainder);
  void EmitFloat(asmjit::InstId sse, asmjit::InstId avx);
  void EmitTruncation();
  void EmitThroughEvaluator();
  void ConvertToFloat(const x86::Xmm& to, const x86::Gp& from);
  void Canonicalize(const x86::Xmm& value);
  void EmitBox();
  void EmitUnbox();
  void EmitChecked(asmjit::InstId instruction);

  // tests.cc
  std::optional<Condition> Compare(Op test);
  void EmitTest(Op test, const Targets& targets);
  void JumpOn(Condition condition, const Targets& targets);
  void EmitEqual(const Targets& targets);
  void EmitTestValue();
  x86::Gp LoadShape(const x86::Gp& object);

  // memory_ops.cc
  void EmitLookUp();
  void EmitNew();
  void EmitLoad(x86::Mem from);
  void EmitStore(const x86::Gp& holder, x86::Mem to);
  x86::Mem ElementAddress(const x86::Gp& buffer);
  void EmitLoadUnit();
  void EmitMemoryOp();

  // call_ops.cc
  void EmitCall();
  void EmitCallRuntime();
  void EmitSample();
  // Keeps the live registers, and leaves the result in kScratch.
  void CallHelper(Helper function, Place a, Place b);

  const Graph& graph_;
  vm::Runtime& runtime_;
  const Schedule& schedule_;
  const Allocation& allocation_;
  const Stubs& stubs_;
  const GenerateOptions& options_;
  const bool modern_;  // AVX and BMI2 may be used.
  Code& code_;
  x86::Assembler as_;

  Label entry_;
  IdVector<BlockId, Label> labels_;
  std::map<vm::Slot, Label> pool_;
  std::deque<std::pair<Context, std::function<void()>>> deferred_;
  Context context_;
  Label exit_;  // Of the current node, once it has one.
};

}  // namespace tenon::jit::x64

#endif  // TENON_JIT_X64_EMITTER_H_
