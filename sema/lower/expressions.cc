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
    case Kind::kModify:
      return Modify(id);
    case Kind::kCurrent:
      return current_;
    case Kind::kIs:
      return Emit(id,
                  {.op = Op::kIs,
                   .operands = Values(tree_.children(id)),
                   .type = declarations_.Representation(node.symbol())},
                  ir::kBool, mark, hint);
    case Kind::kPrimitive:
      return Primitive(id, hint);
    case Kind::kMember:
    case Kind::kProperty:
    case Kind::kElement:
      return Emit(id, Access(id), TypeOf(id), mark, hint);
    case Kind::kNew:
      return New(id, hint);
    case Kind::kArray:
      return Array(id);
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
    case Kind::kOpenClass:
      return OpenClass(id, hint);
    default:
      break;
  }
  const Register result = TypeOf(id).is_void() ? Register() : Take(TypeOf(id));
  TENON_CHECK(Control(id, result));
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
  if (tree_[id].op() == Operator::kComplement) {
    const ir::Type integer = type == ir::kI64 ? type : ir::kI32;
    return Emit(id,
                {SelectBinary(Operator::kBitXor, integer, integer).op,
                 {},
                 {Convert(value, integer), Convert(Constant(-1), integer)}},
                integer, mark, hint);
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
    const ir::RowTypes& types = Info(selection.op).types;
    Operands operands = {Preserve(Convert(left, *types.operands[0]), {right}),
                         ValueAs(right, *types.operands[1])};
    if (selection.swapped) std::swap(operands[0], operands[1]);
    const Register target = link == id ? hint : Register();
    const ir::Type result = *types.result;
    left = Emit(link, {selection.op, {}, operands}, result, mark, target);
    if (op == Operator::kNotEqual && (negate || link != id)) {
      left = Emit(link, {Op::kBoolNot, {}, {left}}, result, mark, target);
    }
  }
  return left;
}

ir::Instruction FunctionLowering::Access(NodeId place, NodeId value) {
  const Node& node = tree_[place];
  absl::InlinedVector<NodeId, 3> nodes(tree_.children(place).begin(),
                                       tree_.children(place).end());
  absl::InlinedVector<ir::Type, 3> types;
  ir::Instruction access;
  if (node.kind == Kind::kMember &&
      declarations_.host[node.symbol()].kind == Symbol::kMethod) {
    access = {.op = Op::kDynGet,
              .symbol = Name(declarations_.host[node.symbol()].name)};
  } else if (node.kind == Kind::kMember) {
    access = declarations_.OnMember(Op::kFieldGet, node.symbol());
    types = {ir::Type::Object(access.class_id()), TypeOf(place)};
  } else if (node.kind == Kind::kElement) {
    access = {node.payload == kElastic ? Op::kArrayLoad : Op::kArrayGet};
    types = {ir::kArray, ir::kI32, TypeOf(place)};
  } else {
    access = {.op = Op::kDynGet, .symbol = Name(node.name())};
  }
  if (value) {
    nodes.push_back(value);
    access.op = StoreFor(access.op);
  }
  access.operands = Values(nodes, types);
  return access;
}

Operand FunctionLowering::Primitive(NodeId id, Register hint) {
  const size_t mark = taken_.size();
  const auto op = static_cast<Op>(tree_[id].payload);
  const ir::RowTypes& row = Info(op).types;
  absl::InlinedVector<ir::Type, 2> types;
  for (size_t i = 0; i < row.count; ++i) types.push_back(*row.operands[i]);
  return Emit(id, {op, {}, Values(tree_.children(id), types)}, *row.result,
              mark, hint);
}

Operand FunctionLowering::New(NodeId id, Register hint) {
  const size_t mark = taken_.size();
  const ir::ClassId of = TypeOf(id).class_id;
  std::vector<ir::Type> types;
  for (const ir::Field* field : declarations_.builder.module().AllFields(of)) {
    types.push_back(field->type);
  }
  return Emit(id, {Op::kNew, {}, Values(tree_.children(id), types), of.index()},
              TypeOf(id), mark, hint);
}

Operand FunctionLowering::Array(NodeId id) {
  const ir::Type element = declarations_.Representation(tree_[id].symbol());
  const Operand array = Emit(
      id,
      {.op = Op::kArrayNew,
       .operands = {Constant(static_cast<int32_t>(tree_.children(id).size()))},
       .type = element.is_tagged() ? ir::kAny : element},
      ir::kArray, taken_.size());
  int32_t index = 0;
  for (NodeId each : tree_.children(id)) {
    const size_t mark = taken_.size();
    Emit(
        each,
        {Op::kArraySet, {}, {array, Constant(index++), ValueAs(each, element)}},
        ir::kVoid, mark);
  }
  return array;
}

std::vector<ir::Type> FunctionLowering::ParametersOf(SymbolId function) {
  const absl::Span<const ir::Type> types =
      declarations_.builder.module()
          .functions[declarations_.FunctionOf(function)]
          .parameters();
  return {types.begin(), types.end()};
}

Operand FunctionLowering::Call(NodeId id, Register hint) {
  const size_t mark = taken_.size();
  absl::InlinedVector<NodeId, 8> nodes(tree_.children(id).begin(),
                                       tree_.children(id).end());
  const Node& callee = tree_[nodes[0]];
  auto names = [&](Kind kind) {
    if (callee.kind != kind) return false;
    const Symbol::Kind named = declarations_.host[callee.symbol()].kind;
    return named == Symbol::kFunction || named == Symbol::kMethod;
  };
  ir::Instruction call = {Op::kDynCall};
  if (tree_[id].kind == Kind::kCallOn) {
    call.op = Op::kDynCallOn;
  } else if (callee.kind == Kind::kProperty) {
    call = {.op = Op::kDynInvoke, .symbol = Name(callee.name())};
    nodes[0] = tree_.child(nodes[0], 0);
  } else if (names(Kind::kMember)) {
    call = declarations_.CallOfMethod(callee.symbol());
    nodes[0] = tree_.child(nodes[0], 0);
  } else if (names(Kind::kVariable)) {
    call = {.op = Op::kCall,
            .symbol = declarations_.FunctionOf(callee.symbol()).index()};
    nodes.erase(nodes.begin());
  }
  const bool typed = call.op == Op::kCall || call.op == Op::kCallVirtual;
  call.operands =
      typed ? Values(nodes, ParametersOf(callee.symbol())) : Values(nodes);
  return Emit(id, std::move(call),
              typed ? declarations_.TypeOf(callee.symbol()) : ir::kAny, mark,
              hint);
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

Operand FunctionLowering::OpenClass(NodeId id, Register hint) {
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
  const sema::OpenClass& definition =
      tree_.open_classes[tree_[id].open_class()];
  const ir::FunctionId make = declarations_.Native(
      "open_class.make",
      {ir::kString, ir::kAny, ir::kArray, ir::kString, ir::kI32}, ir::kAny);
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
