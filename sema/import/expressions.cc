// Literals, operators, conversions and assignments.

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/numbers.h"
#include "sema/import/translator.h"
#include "sema/lower/operators.h"

namespace tenon::json {

using sema::kAnyType;
using sema::kBoolType;
using sema::kI32Type;
using sema::kVoidType;
using sema::Symbol;

using sema::Operator;

namespace {

// In the order of sema::Operator.
constexpr absl::string_view kOperators[] = {
    "add",     "sub", "mul", "div",  "rem",     "bit_and", "bit_or",
    "bit_xor", "shl", "shr", "ushr", "eq",      "ne",      "lt",
    "le",      "gt",  "ge",  "neg",  "bit_not", "not"};
static_assert(std::size(kOperators) == static_cast<size_t>(Operator::kNot) + 1);

Operator ReadOperator(Json name, Operator first, Operator last) {
  const auto op = static_cast<Operator>(
      std::ranges::find(kOperators, name.AsString()) - kOperators);
  if (op >= first && op <= last) return op;
  name.Fail("unknown operator \"", name.AsString(), "\"");
  return first;
}

bool IsPrimitive(const ir::OpInfo& op) {
  const auto operands = absl::MakeSpan(op.types.operands).first(op.types.count);
  return op.immediate == ir::Immediate::kNone && !op.Has(ir::kList) &&
         !op.Has(ir::kEnds) && op.types.result && !operands.empty() &&
         std::ranges::count(operands, std::optional<ir::Type>()) == 0;
}

// JSON has no NaN and no infinity, so a float may also be a string.
double ReadFloat(Json value) {
  if (value.kind() != Json::Kind::kString) return value.AsNumber();
  double number = 0;
  if (!absl::SimpleAtod(value.AsString(), &number)) {
    value.Fail("expected a number");
  }
  return number;
}

ir::Constant ReadConstant(Json value, absl::string_view kind) {
  using enum Json::Kind;
  auto is = [&](absl::string_view name, Json::Kind natural) {
    return kind.empty() ? value.kind() == natural : kind == name;
  };
  if (is("boolean", kBool)) return value.AsBool();
  if (is("string", kString)) return std::string(value.AsString());
  if (is("float", kFloat)) return ReadFloat(value);
  if (kind == "int64") return value.AsInteger();
  if (is("integer", kInteger)) {
    if (!std::in_range<int32_t>(value.AsInteger())) {
      value.Fail(
          "it does not fit 32 bits; its kind could be \"int64\" or \"float\"");
    }
    return static_cast<int32_t>(value.AsInteger());
  }
  if (!is("null", kNull) || value.kind() != kNull) {
    value.Fail(kind.empty()
                   ? "expected a node or a literal's value"
                   : absl::StrCat("this is no literal of kind \"", kind, "\""));
  }
  return ir::Null();
}

}  // namespace

// A bare value is a literal too.
NodeId Translator::Literal(Json node) {
  if (node.kind() != Json::Kind::kObject) {
    return Constant(ReadConstant(node, ""), false);
  }
  const Json kind = node.Optional(Key::kKind);
  return Constant(ReadConstant(node[Key::kValue], kind ? kind.AsString() : ""),
                  false);
}

NodeId Translator::Unary(Json node) {
  const Operator op =
      ReadOperator(node[Key::kOperator], Operator::kNegate, Operator::kNot);
  NodeId operand = Translate(node[Key::kOperand]);
  SymbolId type =
      program_.ReadType(node.Optional(Key::kValueType), TypeOf(operand));
  if (op == Operator::kComplement && type != sema::kI64Type) type = kI32Type;
  if (op != Operator::kNot) {
    operand =
        As(operand,
           type = program_.Representation(type).is_number() ? type : kAnyType);
  }
  return Add(Kind::kUnary, op == Operator::kNot ? kBoolType : type, {operand},
             static_cast<uint32_t>(op));
}

// A "value_type" that is a number is that of the operands too. With any other,
// the operator is dynamic.
NodeId Translator::Binary(Json node) {
  const Json name = node[Key::kOperator];
  const SymbolId wanted = program_.ReadType(node.Optional(Key::kValueType), {});
  NodeId left = Translate(node[Key::kLeft]);
  NodeId right = Translate(node[Key::kRight]);
  if (name.AsString() == "and" || name.AsString() == "or") {
    return Add(name.AsString() == "and" ? Kind::kAnd : Kind::kOr, kBoolType,
               {As(left, kBoolType), As(right, kBoolType)});
  }

  const Operator op =
      ReadOperator(name, Operator::kAdd, Operator::kGreaterOrEqual);
  const bool converts = wanted && !IsComparison(op);
  if (converts) {
    // Within a chain, only the last result needs converting.
    const bool chains = tree_[left].implicit &&
                        tree_[left].kind == Kind::kConvert &&
                        TypeOf(left) == sema::kStringType;
    const SymbolId type =
        program_.Representation(wanted).is_number() ? wanted : kAnyType;
    left = As(chains ? tree_.child(left, 0) : left, type);
    right = As(right, IsShift(op) ? kI32Type : type);
  }
  const ir::Op selected =
      sema::SelectBinary(op, program_.Representation(TypeOf(left)),
                         program_.Representation(TypeOf(right)))
          .op;
  const NodeId result =
      Add(Kind::kBinary, sema::Host::Primitive(*Info(selected).types.result),
          {left, right}, static_cast<uint32_t>(op));
  return converts && wanted != kVoidType ? As(result, wanted) : result;
}

NodeId Translator::Cast(Json node) {
  return Add(Kind::kConvert, program_.ReadStorageType(node[Key::kValueType]),
             {Translate(node[Key::kValue])});
}

NodeId Translator::Is(Json node) {
  const SymbolId type = program_.ReadType(node[Key::kValueType]);
  if (type == kVoidType) node[Key::kValueType].Fail("no value has this type");
  return Add(Kind::kIs, kBoolType, {Translate(node[Key::kValue])},
             type.index());
}

// None if the node cannot be assigned to.
NodeId Translator::Place(Json node) {
  const NodeId id = Translate(node);
  const sema::Node& place = tree_[id];
  if (place.kind == Kind::kProperty || place.kind == Kind::kElement) return id;
  if (place.kind == Kind::kVariable || place.kind == Kind::kMember) {
    const Symbol& symbol = host_[place.symbol()];
    if (symbol.kind != Symbol::kFunction && symbol.kind != Symbol::kMethod &&
        !symbol.constant && place.symbol() != this_) {
      return id;
    }
  }
  node.Fail("this cannot be assigned to");
  return {};
}

NodeId Translator::Assign(Json node) {
  const NodeId target = Place(node[Key::kTarget]);
  if (!target) return Null();
  return Add(Kind::kAssign, TypeOf(target),
             {target, Translate(node[Key::kValue])});
}

NodeId Translator::Update(Json node) {
  const NodeId target = Place(node[Key::kTarget]);
  if (!target) return Null();
  const SymbolId outer = std::exchange(activation_.current, TypeOf(target));
  const NodeId value = Translate(node[Key::kValue]);
  activation_.current = outer;
  return Add(Kind::kModify, TypeOf(target), {target, value},
             node.Flag(Key::kYieldsOld) ? sema::kOldValue : sema::kNewValue);
}

NodeId Translator::Current(Json node) {
  if (activation_.current) return Add(Kind::kCurrent, activation_.current);
  node.Fail("it is not within the value of an \"update\"");
  return Null();
}

NodeId Translator::Index(Json node) {
  const NodeId array = Translate(node[Key::kArray]);
  const SymbolId type = program_.ReadStorageType(
      node.Optional(Key::kValueType), program_.ElementOf(TypeOf(array)));
  return Add(Kind::kElement, type, {array, Translate(node[Key::kIndex])},
             sema::kElastic);
}

NodeId Translator::Array(Json node) {
  Nodes elements;
  for (Json each : node[Key::kElements]) elements.push_back(Translate(each));
  const SymbolId element = program_.ReadStorageType(
      node.Optional(Key::kElement), JoinBranches(elements));
  return Add(Kind::kArray, program_.ArrayOf(element), elements,
             element.index());
}

// The values come first, so that the stores can become part of the allocation.
NodeId Translator::Object(Json node) {
  Nodes block;
  Nodes values;
  std::vector<absl::string_view> names;
  absl::flat_hash_set<absl::string_view> seen;
  for (Json field : node[Key::kFields]) {
    names.push_back(field[Key::kName].AsString());
    if (!seen.insert(names.back()).second) {
      field[Key::kName].Fail("it is given twice");
    }
    const NodeId value = Translate(field[Key::kValue]);
    values.push_back(tree_[value].kind == Kind::kConstant
                         ? value
                         : Read(Temporary(value, block)));
  }
  const SymbolId object =
      Temporary(Add(Kind::kNew, program_.LiteralClass(names)), block);
  for (size_t i = 0; i < names.size(); ++i) {
    const NodeId property = Implicit(Kind::kProperty, kAnyType, {Read(object)},
                                     host_.Intern(names[i]).index());
    block.push_back(Implicit(Kind::kAssign, kAnyType, {property, values[i]}));
  }
  block.push_back(Read(object));
  return Implicit(Kind::kBlock, kAnyType, block);
}

NodeId Translator::Op(Json node) {
  const Json name = node[Key::kName];
  const std::optional<ir::Op> op = ir::FindOp(name.AsString());
  if (!op || !IsPrimitive(Info(*op))) {
    name.Fail("\"", name.AsString(),
              "\" is no op that takes and gives fixed types");
    return Null();
  }
  const ir::RowTypes& row = Info(*op).types;
  Signature signature;
  for (size_t i = 0; i < row.count; ++i) {
    signature.parameters.push_back(sema::Host::Primitive(*row.operands[i]));
  }
  return Add(Kind::kPrimitive, sema::Host::Primitive(*row.result),
             Arguments(node, {}, &signature), static_cast<uint32_t>(*op));
}

}  // namespace tenon::json
