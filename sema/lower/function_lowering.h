// Lowers the body of one function. expressions.cc has the nodes that compute,
// and control_flow.cc those that jump.
//
// Registers are taken and given back as a stack, so a frame is only as large as
// what is in use at once.

#ifndef TENON_SEMA_LOWER_FUNCTION_LOWERING_H_
#define TENON_SEMA_LOWER_FUNCTION_LOWERING_H_

#include <cstddef>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "ir/builder.h"
#include "sema/lower/declarations.h"

namespace tenon::sema {

class FunctionLowering {
 public:
  FunctionLowering(Declarations& declarations, FunctionId id);
  void Run();

 private:
  using Operands = absl::InlinedVector<ir::Operand, 4>;

  struct Loop {
    ir::BlockId next;
    ir::BlockId exit;
  };

  // Evaluates a node. The result may be left in `hint`, which is written only
  // after everything has been read.
  ir::Operand Value(NodeId id, ir::Register hint = {});
  ir::Operand ValueAs(NodeId id, ir::Type type, ir::Register hint = {});
  void ValueInto(NodeId id, ir::Register target);
  void Effect(NodeId id);
  void Condition(NodeId id, ir::BlockId if_true, ir::BlockId if_false);

  // function_lowering.cc: registers, conversions and variables.
  ir::Register Take(ir::Type type);
  void GiveBack(size_t mark);
  ir::Operand Emit(NodeId at, ir::Instruction instruction, ir::Type result,
                   size_t mark, ir::Register hint = {});
  void Move(ir::Register target, ir::Operand value);
  ir::Operand Convert(ir::Operand value, ir::Type to, ir::Register hint = {});
  ir::Operand Preserve(ir::Operand value, absl::Span<const NodeId> later);
  ir::Operand Constant(const ir::Constant& constant);
  ir::ConstantId Text(NameId name);
  uint32_t Name(NameId name) { return Text(name).index(); }
  ir::Type TypeOf(NodeId id) const;
  ir::Type TypeOf(ir::Operand operand) const;
  void Bind(SymbolId variable, ir::Register value);
  ir::Operand Storage(SymbolId variable, ir::Register hint = {});
  ir::Operand Read(NodeId id, ir::Register hint);
  void Declare(NodeId id);
  ir::Operand Assign(NodeId id);
  ir::Operand Modify(NodeId id);
  void Write(NodeId variable, ir::Operand value);
  // None unless the place is a variable that lives in a register.
  ir::Register RegisterOf(NodeId place) const;

  // expressions.cc
  Operands Values(absl::Span<const NodeId> nodes,
                  absl::Span<const ir::Type> types = {});
  ir::Operand Unary(NodeId id, ir::Register hint);
  ir::Operand Binary(NodeId id, ir::Register hint, bool negate = true);
  ir::Operand Call(NodeId id, ir::Register hint);
  ir::Operand Closure(NodeId id, ir::Register hint);
  ir::Operand OpenClass(NodeId id, ir::Register hint);
  ir::Operand Primitive(NodeId id, ir::Register hint);
  ir::Operand New(NodeId id, ir::Register hint);
  ir::Operand Array(NodeId id);
  // Reads a kMember, a kProperty or a kElement, or stores `value` there.
  ir::Instruction Access(NodeId place, NodeId value = {});
  std::vector<ir::Type> ParametersOf(SymbolId function);

  // control_flow.cc. `result` is none if the value is not wanted.
  // Control returns false, having done nothing, for a node of expressions.cc.
  bool Control(NodeId id, ir::Register result);
  void Deliver(NodeId id, ir::Register result);
  void Start(ir::BlockId block) { out_.Start(block, handler_); }
  ir::Operand Test(ir::Operand value);
  // The function that a kAnd or a kOr tests with, if it has one.
  SymbolId TestOf(const Node& node) const;
  std::vector<NodeId> Alternatives(NodeId id) const;
  void ShortCircuit(NodeId id, ir::Register result);
  void If(NodeId id, ir::Register result);
  void While(NodeId id);
  void Try(NodeId id, ir::Register result);
  void Return(absl::Span<const NodeId> value);

  // switches.cc
  struct Target {
    int32_t value;
    ir::BlockId block;
  };
  void Switch(NodeId id, ir::Register result);
  void Search(ir::Operand subject, absl::Span<const Target> targets,
              ir::BlockId otherwise);

  Declarations& declarations_;
  const TypedTree& tree_;
  const FunctionId id_;
  ir::FunctionBuilder out_;

  std::vector<ir::Register> taken_;
  absl::flat_hash_map<ir::Type, std::vector<ir::Register>> free_;
  absl::flat_hash_map<SymbolId, ir::Register> locals_;
  absl::flat_hash_map<SymbolId, uint32_t> captured_;  // To the closure's field.
  std::vector<Loop> loops_;
  ir::BlockId handler_;
  NodeId unwanted_;  // The latest node to be evaluated for its effect alone.
  ir::Operand current_{0};  // What a kCurrent stands for.
};

}  // namespace tenon::sema

#endif  // TENON_SEMA_LOWER_FUNCTION_LOWERING_H_
