#include <algorithm>
#include <utility>

#include "sema/lower/function_lowering.h"

namespace tenon::sema {

using ir::BlockId;
using ir::Op;
using ir::Operand;
using ir::Register;

void FunctionLowering::Effect(NodeId id) {
  if (tree_[id].kind == Kind::kDeclare) return Declare(id);
  const size_t mark = taken_.size();
  unwanted_ = id;
  if (!Control(id, Register())) Value(id);
  GiveBack(mark);
}

void FunctionLowering::Deliver(NodeId id, Register result) {
  result ? ValueInto(id, result) : Effect(id);
}

bool FunctionLowering::Control(NodeId id, Register result) {
  const absl::Span<const NodeId> children = tree_.children(id);
  const size_t mark = taken_.size();
  switch (tree_[id].kind) {
    case Kind::kBlock:
      for (const NodeId& child : children) {
        Deliver(child, &child == &children.back() ? result : Register());
      }
      break;
    case Kind::kDeclare:
      Declare(id);
      break;
    case Kind::kAnd:
    case Kind::kOr:
      ShortCircuit(id, result);
      break;
    case Kind::kIf:
      If(id, result);
      break;
    case Kind::kLoop:
      While(id);
      break;
    case Kind::kSwitch:
      Switch(id, result);
      break;
    case Kind::kBreak:
      out_.Jump(loops_.back().exit);
      break;
    case Kind::kContinue:
      out_.Jump(loops_.back().next);
      break;
    case Kind::kReturn:
      Return(children);
      break;
    case Kind::kThrow:
      Emit(id, {Op::kThrow, {}, Values(children)}, ir::kVoid, mark);
      break;
    case Kind::kRethrow:
      Emit(id, {Op::kRethrow, {}, Values(children)}, ir::kVoid, mark);
      break;
    case Kind::kTry:
      Try(id, result);
      break;
    default:
      return false;
  }
  GiveBack(mark);
  return true;
}

Operand FunctionLowering::Test(Operand value) {
  if (TypeOf(value) == ir::kBool) return value;
  return Emit({}, {Op::kAnyTest, {}, {Convert(value, ir::kAny)}}, ir::kBool,
              taken_.size());
}

SymbolId FunctionLowering::TestOf(const Node& node) const {
  const bool named =
      declarations_.host[node.symbol()].kind == Symbol::kFunction;
  return named ? node.symbol() : SymbolId();
}

void FunctionLowering::Condition(NodeId id, BlockId if_true, BlockId if_false) {
  const Node& node = tree_[id];
  const size_t mark = taken_.size();
  if ((node.kind == Kind::kAnd || node.kind == Kind::kOr) && !TestOf(node)) {
    const std::vector<NodeId> operands = Alternatives(id);
    for (size_t i = 0; i + 1 < operands.size(); ++i) {
      const BlockId next = out_.NewBlock();
      Condition(operands[i], node.kind == Kind::kOr ? if_true : next,
                node.kind == Kind::kOr ? next : if_false);
      Start(next);
    }
    Condition(operands.back(), if_true, if_false);
  } else if (node.kind == Kind::kUnary && node.op() == Operator::kNot) {
    Condition(tree_.child(id, 0), if_false, if_true);
  } else if (node.kind == Kind::kBinary && node.op() == Operator::kNotEqual) {
    out_.Branch(Binary(id, {}, /*negate=*/false), if_false, if_true);
  } else if (node.kind == Kind::kConstant &&
             tree_.constants[node.constant()] == ir::Constant(true)) {
    out_.Jump(if_true);
  } else {
    out_.Branch(Test(Value(id)), if_true, if_false);
  }
  GiveBack(mark);
}

// The operands of a chain of kAnd, or of kOr, from left to right.
std::vector<NodeId> FunctionLowering::Alternatives(NodeId id) const {
  std::vector<NodeId> operands;
  for (const Node& top = tree_[id];
       tree_[id].kind == top.kind && tree_[id].payload == top.payload;
       id = tree_.child(id, 0)) {
    operands.push_back(tree_.child(id, 1));
  }
  operands.push_back(id);
  std::ranges::reverse(operands);
  return operands;
}

void FunctionLowering::ShortCircuit(NodeId id, Register result) {
  const std::vector<NodeId> operands = Alternatives(id);
  const SymbolId test = TestOf(tree_[id]);
  if (test && !result) result = Take(TypeOf(id));
  const BlockId end = out_.NewBlock();
  for (size_t i = 0; i + 1 < operands.size(); ++i) {
    const BlockId next = out_.NewBlock();
    const auto [if_true, if_false] = tree_[id].kind == Kind::kOr
                                         ? std::pair(end, next)
                                         : std::pair(next, end);
    if (result) {
      const size_t mark = taken_.size();
      ValueInto(operands[i], result);
      Operand holds = result;
      if (test) {
        holds = Emit(id,
                     {Op::kCall,
                      {},
                      {Convert(result, ParametersOf(test)[0])},
                      declarations_.FunctionOf(test).index()},
                     ir::kBool, mark);
      }
      out_.Branch(Test(holds), if_true, if_false);
      GiveBack(mark);
    } else {
      Condition(operands[i], if_true, if_false);
    }
    Start(next);
  }
  Deliver(operands.back(), result);
  Start(end);
}

void FunctionLowering::If(NodeId id, Register result) {
  const BlockId then = out_.NewBlock();
  const BlockId end = out_.NewBlock();
  const bool has_else = tree_.children(id).size() > 2;
  const BlockId otherwise = has_else ? out_.NewBlock() : end;
  Condition(tree_.child(id, 0), then, otherwise);
  Start(then);
  Deliver(tree_.child(id, 1), result);
  if (has_else) {
    out_.Jump(end);
    Start(otherwise);
    Deliver(tree_.child(id, 2), result);
  }
  Start(end);
}

void FunctionLowering::While(NodeId id) {
  const BlockId header = out_.NewBlock();
  const BlockId body = out_.NewBlock();
  const Loop loop = loops_.emplace_back(out_.NewBlock(), out_.NewBlock());

  const bool tests_first = tree_[id].payload == kAtCondition;
  Start(header);
  if (tests_first) {
    Condition(tree_.child(id, 0), body, loop.exit);
    Start(body);
  }
  Effect(tree_.child(id, 1));
  Start(loop.next);
  Effect(tree_.child(id, 2));
  if (!tests_first) {
    Condition(tree_.child(id, 0), body, loop.exit);
    Start(body);
  }
  out_.set_position(declarations_.Translate(tree_[id].position));
  out_.Jump(header);
  loops_.pop_back();
  Start(loop.exit);
}

void FunctionLowering::Try(NodeId id, Register result) {
  const BlockId handler = out_.NewBlock();
  const BlockId end = out_.NewBlock();
  const BlockId outer = std::exchange(handler_, handler);
  Start(out_.NewBlock());
  Deliver(tree_.child(id, 0), result);
  out_.Jump(end);
  handler_ = outer;
  Start(handler);
  Bind(tree_[id].symbol(),
       Emit(id, {Op::kCatch}, ir::kAny, taken_.size()).reg());
  Deliver(tree_.child(id, 1), result);
  Start(end);
}

// Without a value, or with one of type void, the function gives null.
void FunctionLowering::Return(absl::Span<const NodeId> value) {
  const ir::Type type = declarations_.TypeOf(tree_.functions[id_].symbol);
  if (type.is_void()) {
    for (NodeId each : value) Effect(each);
    out_.Return({});
  } else {
    out_.Return({value.empty() ? Convert(Constant(ir::Null()), type)
                               : ValueAs(value[0], type)});
  }
}

}  // namespace tenon::sema
