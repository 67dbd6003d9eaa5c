#include <ranges>
#include <string>
#include <utility>

#include "sema/lower/function_lowering.h"
#include "sema/lower/operators.h"

namespace tenon::sema {

using ir::Op;
using ir::Operand;
using ir::Register;

Operand FunctionLowering::Value(NodeId id, Register hint) {
  const Node& node = tree_[id];
  const size_t mark = taken_.size();
  switch (node.kind) {
    case Kind::kConstant:
      return Constant(tree_.constants[node.constant()]);
    case Kind::kVariable:
      return Read(id, hint);
    case Kind::kAssign:
      return Assign(id);
    case Kind::kMember:
      return Emit(
          id, {Op::kDynGet, {}, Values(tree_.children(id)), Name(node.name())},
          ir::kAny, mark, hint);
    case Kind::kUnary:
      return Unary(id, hint);
    case Kind::kBinary:
      return Binary(id, hint);
    case Kind::kConvert:
      return ValueAs(tree_.child(id, 0), TypeOf(id), hint);
    case Kind::kCall:
    case Kind::kCallOn:
      return Call(id, hint);
    case Kind::kFunction:
      return Closure(id, hint);
    case Kind::kClass:
      return Class(id, hint);
    default:
      break;
  }
  const Register result = TypeOf(id).is_void() ? Register() : Take(TypeOf(id));
  Control(id, result);
  return result ? result : Constant(ir::Null());
}

Operand FunctionLowering::ValueAs(NodeId id, ir::Type type, Register hint) {
  const Operand value = Value(id, TypeOf(id) == type ? hint : Register());
  if (TypeOf(value) != type) {
    out_.set_position(declarations_.Translate(tree_[id].position));
  }
  return Convert(value, type, hint);
}

void FunctionLowering::ValueInto(NodeId id, Register target) {
  const size_t mark = taken_.size();
  Move(target, ValueAs(id, out_.type(target), target));
  GiveBack(mark);
}

// Each is converted to its entry in `types`, or past those to `any`.
FunctionLowering::Operands FunctionLowering::Values(
    absl::Span<const NodeId> nodes, absl::Span<const ir::Type> types) {
  Operands operands;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const ir::Type type = i < types.size() ? types[i] : ir::kAny;
    operands.push_back(Preserve(ValueAs(nodes[i], type), nodes.subspan(i + 1)));
  }
  return operands;
}

Operand FunctionLowering::Unary(NodeId id, Register hint) {
  const size_t mark = taken_.size();
  const Operand value = Value(tree_.child(id, 0));
  const ir::Type type = TypeOf(value);
  if (tree_[id].op() == Operator::kNot) {
    return Emit(id, {Op::kBoolNot, {}, {Test(value)}}, ir::kBool, mark, hint);
  }
  if (type == ir::kI32 || type == ir::kI64) {
    return Emit(id,
                {SelectBinary(Operator::kSubtract, type, type).op,
                 {},
                 {Convert(Constant(0), type), value}},
                type, mark, hint);
  }
  if (type == ir::kF64) {
    return Emit(id, {Op::kF64Neg, {}, {value}}, type, mark, hint);
  }
  return Emit(id, {Op::kDynNeg, {}, {Convert(value, ir::kAny)}}, ir::kAny, mark,
              hint);
}

// A chain of operators leans left and may be very long, so this loops over it.
// Unless `negate`, the outermost operator gives the opposite of kNotEqual.
Operand FunctionLowering::Binary(NodeId id, Register hint, bool negate) {
  absl::InlinedVector<NodeId, 8> chain;
  NodeId first = id;
  for (; tree_[first].kind == Kind::kBinary; first = tree_.child(first, 0)) {
    chain.push_back(first);
  }
  const size_t mark = taken_.size();
  Operand left = Value(first);
  for (NodeId link : std::views::reverse(chain)) {
    const NodeId right = tree_.child(link, 1);
    const Operator op = tree_[link].op();
    const Selection selection =
        SelectBinary(op, TypeOf(tree_.child(link, 0)), TypeOf(right));
    Operands operands = {Preserve(Convert(left, selection.operands), {right}),
                         ValueAs(right, selection.operands)};
    if (selection.swapped) std::swap(operands[0], operands[1]);
    const Register target = link == id ? hint : Register();
    const ir::Type result = *Info(selection.op).types.result;
    left = Emit(link, {selection.op, {}, operands}, result, mark, target);
    if (op == Operator::kNotEqual && (negate || link != id)) {
      left = Emit(link, {Op::kBoolNot, {}, {left}}, result, mark, target);
    }
  }
  return left;
}

Operand FunctionLowering::Call(NodeId id, Register hint) {
  const size_t mark = taken_.size();
  absl::InlinedVector<NodeId, 8> nodes(tree_.children(id).begin(),
                                       tree_.children(id).end());
  const Node& callee = tree_[nodes[0]];
  ir::Instruction call = {Op::kDynCall};
  if (tree_[id].kind == Kind::kCallOn) {
    call.op = Op::kDynCallOn;
  } else if (callee.kind == Kind::kMember) {
    call = {.op = Op::kDynInvoke, .symbol = Name(callee.name())};
    nodes[0] = tree_.child(nodes[0], 0);
  } else if (callee.kind == Kind::kVariable &&
             declarations_.host[callee.symbol()].kind == Symbol::kFunction) {
    const ir::FunctionId target = declarations_.FunctionOf(callee.symbol());
    const ir::Function& function =
        declarations_.builder.module().functions[target];
    const ir::Type result = function.result;
    const absl::InlinedVector<ir::Type, 8> types(
        function.registers.begin(),
        function.registers.begin() + function.parameter_count);
    return Emit(id,
                {Op::kCall,
                 {},
                 Values(tree_.children(id).subspan(1), types),
                 target.index()},
                result, mark, hint);
  }
  call.operands = Values(nodes);
  return Emit(id, std::move(call), ir::kAny, mark, hint);
}

Operand FunctionLowering::Closure(NodeId id, Register hint) {
  const size_t mark = taken_.size();
  const FunctionId function = tree_[id].function();
  const ir::ClassId of = declarations_.ClosureOf(function);
  ir::Instruction make = {.op = Op::kNew, .symbol = of.index()};
  for (SymbolId each : declarations_.captures.functions[function].variables) {
    make.operands.push_back(Storage(each));
  }
  return Emit(id, std::move(make), ir::Type::Object(of), mark, hint);
}

Operand FunctionLowering::Class(NodeId id, Register hint) {
  const size_t mark = taken_.size();
  const Host& host = declarations_.host;
  const Operand base = ValueAs(tree_.child(id, 0), ir::kAny);
  const Operand methods = Emit(
      id, {.op = Op::kArrayNew, .operands = {Constant(0)}, .type = ir::kAny},
      ir::kArray, taken_.size());
  for (NodeId method : tree_.children(id).subspan(1)) {
    const SymbolId symbol = tree_.functions[tree_[method].function()].symbol;
    const size_t before = taken_.size();
    for (Operand each : {Operand(Text(host[symbol].name)), Value(method)}) {
      Emit(method, {Op::kArrayPush, {}, {methods, each}}, ir::kVoid, before);
    }
  }
  const sema::Class& definition = tree_.classes[tree_[id].class_id()];
  const ir::FunctionId make = declarations_.Native(
      "class.make", {ir::kString, ir::kAny, ir::kArray, ir::kString, ir::kI32},
      ir::kAny);
  return Emit(
      id,
      {Op::kCall,
       {},
       {Text(definition.name), base, methods, Text(definition.constructor),
        Constant(definition.expected_properties)},
       make.index()},
      ir::kAny, mark, hint);
}

}  // namespace tenon::sema
