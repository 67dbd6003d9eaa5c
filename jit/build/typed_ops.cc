// The ops whose meaning the types settle. Their faults are left to the
// interpreter, by guards that do not discard the code.

#include <bit>
#include <utility>

#include "jit/build/frame_builder.h"
#include "vm/conversions.h"

namespace tenon::jit {

using ir::TypeKind;

NodeId FrameBuilder::Scalar() {
  const Rep rep = RepOf(result_type_.kind);
  const ir::Op op = instruction_->op;
  if ((op == ir::Op::kI32Div || op == ir::Op::kI32Rem) &&
      graph_.IsConst(operands_[1])) {
    const auto divisor = ir::FromSlot<int32_t>(graph_[operands_[1]].imm);
    if (divisor > 1) {
      const NodeId quotient = DivideByConstant(operands_[0], divisor);
      if (op == ir::Op::kI32Div) return quotient;
      return out_.Emit(Op::kI32Sub, rep,
                       {operands_[0],
                        out_.Emit(Op::kI32Mul, rep, {quotient, operands_[1]})});
    }
  }
  if (Info(instruction_->op).Has(ir::kByZero)) {
    Require(out_.Emit(rep == Rep::kI32 ? Op::kI32Eq : Op::kI64Eq, Rep::kBool,
                      {operands_[1], graph_.Const(rep, 0)}),
            false);
  }
  return out_.Emit(FromIr(instruction_->op), rep, operands_);
}

// Multiplies by the reciprocal, as Granlund and Montgomery do.
NodeId FrameBuilder::DivideByConstant(NodeId dividend, int32_t divisor) {
  const int shift = 31 + std::bit_width(static_cast<uint32_t>(divisor) - 1);
  const uint64_t reciprocal = (uint64_t{1} << shift) / divisor + 1;
  NodeId wide = out_.Emit(Op::kI64FromI32, Rep::kI64, {dividend});
  wide = out_.Emit(Op::kI64Mul, Rep::kI64,
                   {wide, graph_.Const(Rep::kI64, reciprocal)});
  wide = out_.Emit(Op::kI64Shr, Rep::kI64, {wide, Int(shift)});
  // That rounds down, so a negative dividend needs one more.
  return out_.Emit(Op::kI32Add, Rep::kI32,
                   {out_.Emit(Op::kI32FromI64, Rep::kI32, {wide}),
                    out_.Emit(Op::kI32UShr, Rep::kI32, {dividend, Int(31)})});
}

NodeId FrameBuilder::HasShape(NodeId object, vm::ShapeId first,
                              vm::ShapeId last) {
  // No object enters or leaves a range of shapes, but an array may widen.
  const bool fixed =
      first != last || (graph_.IsFixed(first) && first != vm::kLastArrayShape);
  return out_.Emit(Node::HasShape(object, first, last, fixed));
}

NodeId FrameBuilder::Both(NodeId first, absl::FunctionRef<NodeId()> second) {
  return Choose(first, 0.8F, second, [&] { return graph_.Bool(false); });
}

NodeId FrameBuilder::Choose(NodeId condition, float probability,
                            absl::FunctionRef<NodeId()> if_true,
                            absl::FunctionRef<NodeId()> if_false) {
  Assembler::Label done;
  Assembler::Path other = out_.Split(condition, probability);
  const NodeId first = if_true();
  out_.Goto(done, {first});
  out_.Resume(std::move(other));
  const NodeId second = if_false();
  out_.Goto(done, {second});
  const std::vector<NodeId> merged = out_.Bind(done);
  return merged.empty() ? first : merged[0];
}

NodeId FrameBuilder::NotNull(NodeId reference) {
  Require(out_.Emit(Op::kIsObject, Rep::kBool, {reference}));
  return reference;
}

NodeId FrameBuilder::AccessGlobal() {
  vm::Global& global = *module_.globals[instruction_->global()];
  const Rep rep = RepOf(global.type.kind);
  if (instruction_->op != ir::Op::kGlobalGet) {
    if (!global.IsVariable()) return Generic();
    return out_.Emit(
        {.op = Op::kStoreGlobal, .inputs = {operands_[0]}, .data = &global});
  }
  if (!global.defined) return Generic();
  if (!global.IsVariable()) {
    context_.code.globals.push_back(&global);
    return graph_.Const(rep, global.value);
  }
  return out_.Emit({.op = Op::kLoadGlobal,
                    .rep = rep,
                    .kinds = Kinds::Of(global.type.kind),
                    .data = &global});
}

NodeId FrameBuilder::New(const vm::Shape& shape, Nodes values) {
  // A large object is born old, which only the runtime can arrange.
  if (shape.size > vm::OldSpace::kMaxSmallSize) Require(graph_.Bool(false));
  while (values.size() < shape.field_count) {
    const TypeKind kind = shape.owner->fields[values.size()].type.kind;
    values.push_back(graph_.Const(RepOf(kind), vm::DefaultOf(kind)));
  }
  return out_.Emit({.op = Op::kNew,
                    .rep = Rep::kTagged,
                    .inputs = {values.begin(), values.end()},
                    .imm = shape.id,
                    .kinds = graph_.KindsOfShape(shape.id)});
}

NodeId FrameBuilder::LoadField(NodeId object, const vm::Class& of,
                               uint32_t slot) {
  const vm::Field& field = of.fields[slot];
  return Load(object, slot, field.key.index(), RepOf(field.type.kind),
              field.constant, Kinds::Of(field.type.kind));
}

void FrameBuilder::StoreField(NodeId object, const vm::Class& of, uint32_t slot,
                              NodeId value) {
  Store(object, slot, of.fields[slot].key.index(), value);
}

NodeId FrameBuilder::Load(NodeId object, uint32_t slot, uint32_t alias, Rep rep,
                          bool constant, uint8_t kinds) {
  return out_.Emit(Node::Load(object, slot, alias, rep, constant, kinds));
}

void FrameBuilder::Store(NodeId object, uint32_t slot, uint32_t alias,
                         NodeId value) {
  out_.Emit(Node::Store(object, slot, alias, value));
}

}  // namespace tenon::jit
