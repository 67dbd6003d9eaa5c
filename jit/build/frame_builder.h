// Builds the part of the graph for one activation of a function: the one being
// compiled, or one that is inlined into it.
//
// It runs the IR abstractly, with a node in each register. frame_builder.cc
// follows the control flow; the other files in this folder translate the
// instructions.
//
// A call whose handler has run is followed by a branch to it. For any other,
// the frame state keeps what the handler needs, and a throw deoptimizes to
// reach it.

#ifndef TENON_JIT_BUILD_FRAME_BUILDER_H_
#define TENON_JIT_BUILD_FRAME_BUILDER_H_

#include <map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "jit/build/assembler.h"
#include "jit/build/build.h"
#include "jit/build/profile.h"

namespace tenon::jit {

// What all the activations of one graph share.
struct BuildContext {
  const Profile& ProfileOf(vm::Function& function);

  Code& code;
  const BuildOptions& options;
  Graph& graph;
  Assembler out{graph};
  std::map<const vm::Function*, Profile> profiles;
  bool too_large = false;
};

class FrameBuilder {
 public:
  // `caller` is null unless the function is inlined at its current instruction.
  FrameBuilder(BuildContext& context, vm::Function& function,
               FrameBuilder* caller);

  void BuildFunction();
  void BuildLoop(ir::BlockId header);

 private:
  using Nodes = absl::InlinedVector<NodeId, 8>;

  // After this many wrong guesses at a site, it gets a general case.
  static constexpr uint8_t kMaxFailures = 3;

  struct OpenLoop {
    BlockId header;
    std::vector<ir::Register> varying;
    Assembler::Label back_edges;
  };

  using Case = vm::InlineCache::Callee;

  // frame_builder.cc
  NodeId BuildInline(absl::Span<const NodeId> arguments);
  void BuildBlocks(absl::Span<const FlowGraph::Vertex> blocks);
  void BeginLoop(ir::BlockId header);
  void BuildBlock(ir::BlockId id);
  void MoveTo(ir::InstructionId id);
  void Sample();
  NodeId BuildInstruction();
  void BuildBranch();
  void GoTo(ir::BlockId target);
  bool IsCovered(ir::BlockId block) const;
  NodeId StateWith(const BitSet& live);
  NodeId StateBefore();
  NodeId StateAfter();
  // `Require` leaves a failure to the interpreter; `Guess` also discards the
  // code.
  void Require(NodeId condition, bool holds = true);
  void Guess(NodeId condition, bool holds = true);
  NodeId Checked(Op op, Rep rep, absl::Span<const NodeId> inputs,
                 bool speculative);
  // Gives up here if the site has never run. Returns whether it did.
  bool PruneUnless(bool has_run);
  bool MayGuess() const { return site_->failures < kMaxFailures; }

  // typed_ops.cc
  NodeId Scalar();
  NodeId HasShape(NodeId object, vm::ShapeId first, vm::ShapeId last);
  NodeId Both(NodeId first, absl::FunctionRef<NodeId()> second);
  NodeId Choose(NodeId condition, float probability,
                absl::FunctionRef<NodeId()> if_true,
                absl::FunctionRef<NodeId()> if_false);
  NodeId NotNull(NodeId reference);
  NodeId AccessGlobal();
  NodeId New(const vm::Shape& shape, Nodes values);
  NodeId LoadField(NodeId object, const vm::Class& of, uint32_t slot);
  void StoreField(NodeId object, const vm::Class& of, uint32_t slot,
                  NodeId value);
  NodeId Load(NodeId object, uint32_t slot, uint32_t alias, Rep rep,
              bool constant = false, uint8_t kinds = Kinds::kAll);
  void Store(NodeId object, uint32_t slot, uint32_t alias, NodeId value);
  NodeId DivideByConstant(NodeId dividend, int32_t divisor);
  NodeId Int(int32_t value) {
    return graph_.Const(Rep::kI32, ir::ToSlot(value));
  }

  // conversions.cc
  NodeId Box(NodeId value);
  NodeId Cast(NodeId value, vm::Type type);
  NodeId CastToResult(NodeId value);
  NodeId Is(NodeId value, vm::Type type);
  NodeId IsInstance(NodeId object, vm::Type type);

  // sequences.cc
  NodeId NewArray();
  NodeId ForEachArrayShape(absl::FunctionRef<NodeId(vm::ShapeId)> on_shape);
  NodeId LoadElement(vm::ShapeId shape);
  NodeId StoreElement(vm::ShapeId shape);
  NodeId StoreFitting(vm::ShapeId shape, NodeId value);
  NodeId DropElement(vm::ShapeId shape);
  NodeId ArrayLength();
  NodeId ArrayBuffer();
  NodeId StringAt();

  // operators.cc
  NodeId Operator();
  NodeId OnDoubles(ir::Op op, NodeId a, NodeId b);
  NodeId OnInts(ir::Op op, NodeId a, NodeId b);
  NodeId AsDouble(NodeId value);
  NodeId Equality();
  NodeId BothNumbers(NodeId a, NodeId b);
  NodeId Concatenate(NodeId a, NodeId b);

  // properties.cc
  NodeId Dispatch(NodeId object, std::vector<Case> cases, bool complete,
                  absl::FunctionRef<NodeId(vm::ShapeId)> on_shape);
  NodeId DispatchOnKey(bool for_store,
                       absl::FunctionRef<NodeId(const vm::Access&)> on_access);
  NodeId Get(const vm::Access& access);
  NodeId Set(const vm::Access& access);
  NodeId Holder(vm::Place place, uint32_t& slot);

  // megamorphic.cc
  NodeId AnyShape();
  NodeId WithAnyProperty(absl::FunctionRef<NodeId(NodeId)> use);
  NodeId WithSlot(Helper find, absl::FunctionRef<NodeId(NodeId, vm::Type)> use,
                  absl::FunctionRef<NodeId()> otherwise);
  NodeId GetFromAnyShape();
  NodeId SetOnAnyShape();
  NodeId InvokeOnAnyShape();
  NodeId CallAnyValue(NodeId callee, NodeId receiver);
  NodeId CallLike(absl::Span<const vm::Callable* const> samples, NodeId address,
                  NodeId callee, NodeId receiver,
                  absl::FunctionRef<NodeId()> otherwise);
  NodeId LookUp(Helper helper, NodeId object, Rep rep);
  NodeId LookUpByShape(Helper helper, NodeId value, vm::Type type = {});
  NodeId LoadWord(NodeId address, size_t offset, Rep rep = Rep::kI64);

  // calls.cc
  NodeId Generic();
  NodeId CallHook(ir::Hook hook, vm::ShapeId shape,
                  absl::Span<const NodeId> arguments);
  NodeId EmitCall(Node call, ir::Type result);
  // Null unless the graph has the handler for the current instruction.
  FrameBuilder* FindCatcher();
  ir::BlockId handler() const {
    return source_.blocks[source_.BlockOf(site_->id)].handler;
  }
  NodeId CallAddress(NodeId function, absl::Span<const NodeId> arguments,
                     ir::Type result);
  NodeId CallRuntime(RuntimeFunction function, void* data,
                     absl::Span<const NodeId> arguments, ir::Type result,
                     bool changes_nothing, uint32_t traits = 0);
  NodeId Catch();
  NodeId Call(vm::Function& callee, absl::Span<const NodeId> arguments);
  // Why the callee is not inlined here, or nothing if it is.
  absl::string_view RefuseToInline(vm::Function& callee);
  NodeId CallVirtual();
  NodeId CallValue(NodeId callee, NodeId receiver);
  // If there is an `address`, it calls the Callable there, which has the same
  // signature.
  NodeId CallCallable(const vm::Callable& callable, NodeId callee,
                      NodeId receiver, NodeId address = {});
  NodeId Invoke(const vm::Access& access);

  BuildContext& context_;
  Graph& graph_;
  Assembler& out_;
  vm::Runtime& runtime_;
  vm::Function& function_;
  vm::Module& module_;
  const ir::Function& source_;
  const Profile& profile_;
  vm::Bytecode& bytecode_;
  FrameBuilder* const caller_;
  const NodeId caller_state_;
  float scale_;  // From the profile's frequencies to the graph's.

  std::vector<NodeId> registers_;
  absl::flat_hash_map<ir::BlockId, Assembler::Label> labels_;
  std::map<ir::BlockId, OpenLoop> loops_;
  Assembler::Label returns_;
  std::vector<bool> covered_;  // Empty if every block is.

  // The instruction being translated.
  vm::Site* site_ = nullptr;
  const ir::Instruction* instruction_ = nullptr;
  ir::Type result_type_;
  Nodes operands_;
  NodeId before_;
  NodeId after_;
};

}  // namespace tenon::jit

#endif  // TENON_JIT_BUILD_FRAME_BUILDER_H_
