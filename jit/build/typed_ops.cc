// The ops whose meaning the types settle. Their faults are left to the
// interpreter, by guards that do not discard the code.

#include <utility>

#include "jit/build/frame_builder.h"
#include "vm/conversions.h"

namespace tenon::jit {

using ir::TypeKind;

NodeId FrameBuilder::Scalar() {
  const Rep rep = RepOf(result_type_.kind);
  if (Info(instruction_->op).Has(ir::kByZero)) {
    Require(out_.Emit(rep == Rep::kI32 ? Op::kI32Eq : Op::kI64Eq, Rep::kBool,
                      {operands_[1], graph_.Const(rep, 0)}),
            false);
  }
  return out_.Emit(FromIr(instruction_->op), rep, operands_);
}

NodeId FrameBuilder::Box(NodeId value) {
  switch (graph_[value].rep) {
    case Rep::kNone:
      return graph_.Const(vm::Value::Undefined());
    case Rep::kTagged:
      return value;
    case Rep::kI64:
      return New(runtime_.shapes[vm::kI64Shape], {value});
    default:
      return out_.Emit(Op::kBox, Rep::kTagged, {value});
  }
}

NodeId FrameBuilder::Cast(NodeId value, vm::Type type) {
  switch (type.kind) {
    case TypeKind::kBool:
      return Checked(Op::kToBool, Rep::kBool, {value}, false);
    case TypeKind::kI32:
      return Checked(Op::kToI32, Rep::kI32, {value}, false);
    case TypeKind::kF64:
      return Checked(Op::kToF64, Rep::kF64, {value}, false);
    case TypeKind::kI64:
      Require(out_.Emit(Op::kIsObject, Rep::kBool, {value}));
      Require(IsInstance(value, type));
      return Load(value, 0, kAnyAlias, Rep::kI64, /*constant=*/true);
    case TypeKind::kAny:
      return value;
    default:
      return Choose(
          out_.Emit(Op::kIsObject, Rep::kBool, {value}), 0.9F,
          [&] {
            Require(IsInstance(value, type));
            return value;
          },
          [&] {
            Require(out_.Emit(Op::kSame, Rep::kBool,
                              {value, graph_.Const(vm::Value::Null())}));
            return value;
          });
  }
}

NodeId FrameBuilder::Is(NodeId value, vm::Type type) {
  auto test = [&](Op op) { return out_.Emit(op, Rep::kBool, {value}); };
  switch (type.kind) {
    case TypeKind::kAny:
      return graph_.Bool(true);
    case TypeKind::kBool:
      return test(Op::kIsBool);
    case TypeKind::kF64:
      return test(Op::kIsNumber);
    case TypeKind::kI32:
      return Both(test(Op::kIsNumber), [&] {
        const NodeId number = Cast(value, {TypeKind::kF64});
        const NodeId whole = out_.Emit(Op::kI32FromF64, Rep::kI32, {number});
        return out_.Emit(
            Op::kF64Eq, Rep::kBool,
            {number, out_.Emit(Op::kF64FromI32, Rep::kF64, {whole})});
      });
    default:
      return Both(test(Op::kIsObject), [&] { return IsInstance(value, type); });
  }
}

NodeId FrameBuilder::IsInstance(NodeId object, vm::Type type) {
  switch (type.kind) {
    case TypeKind::kI64:
      return HasShape(object, vm::kI64Shape, vm::kI64Shape);
    case TypeKind::kString:
      return HasShape(object, vm::kLatin1Shape, vm::kRopeShape);
    case TypeKind::kArray:
      return HasShape(object, vm::kFirstArrayShape, vm::kLastArrayShape);
    default:
      return out_.Emit({.op = Op::kIsInstance,
                        .rep = Rep::kBool,
                        .inputs = {object},
                        .data = const_cast<vm::Class*>(type.of)});
  }
}

NodeId FrameBuilder::HasShape(NodeId object, vm::ShapeId first,
                              vm::ShapeId last) {
  return out_.Emit(Node::HasShape(object, first, last, graph_.IsFixed(first)));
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

NodeId FrameBuilder::AccessArray() {
  if (site_->step->seen.others || !MayGuess()) return Generic();
  const ir::Op op = instruction_->op;
  const Rep rep = op == ir::Op::kArrayGet ? RepOf(result_type_.kind)
                                          : graph_[operands_.back()].rep;
  const NodeId array = NotNull(operands_[0]);
  const vm::ShapeId shape = vm::Array::ShapeFor(KindOf(rep));
  Guess(HasShape(array, shape, shape));
  const NodeId length =
      Load(array, vm::Array::kLengthSlot, kLengthAlias, Rep::kI32);
  const NodeId buffer = Load(array, vm::Array::kBufferSlot, kBufferAlias,
                             Rep::kTagged, false, Kinds::kOther);
  auto store = [&](NodeId index) {
    out_.Emit({.op = Op::kStoreElement,
               .inputs = {buffer, index, operands_.back()},
               .aux = shape});
    return NodeId();
  };
  auto i32 = [&](uint32_t value) { return graph_.Const(Rep::kI32, value); };

  if (op == ir::Op::kArrayPush) {
    const NodeId slots =
        Load(buffer, vm::Buffer::kLengthSlot, kAnyAlias, Rep::kI32, true);
    const NodeId capacity =
        vm::Array::IsNarrow(KindOf(rep))
            ? out_.Emit(Op::kI32Add, Rep::kI32, {slots, slots})
            : slots;
    return Choose(
        out_.Emit(Op::kI32ULt, Rep::kBool, {length, capacity}), 0.99F,
        [&] {
          Store(array, vm::Array::kLengthSlot, kLengthAlias,
                out_.Emit(Op::kI32Add, Rep::kI32, {length, i32(1)}));
          return store(length);
        },
        [&] { return Generic(); });
  }
  Require(out_.Emit(Op::kI32ULt, Rep::kBool, {operands_[1], length}));
  if (op == ir::Op::kArraySet) return store(operands_[1]);
  const NodeId element = out_.Emit({.op = Op::kLoadElement,
                                    .rep = rep,
                                    .inputs = {buffer, operands_[1]},
                                    .aux = shape});
  return rep == Rep::kTagged ? Cast(element, module_.Resolve(result_type_))
                             : element;
}

NodeId FrameBuilder::StringAt() {
  const NodeId string = NotNull(operands_[0]);
  const NodeId length = Load(string, 0, kLengthAlias, Rep::kI32, true);
  Require(out_.Emit(Op::kI32ULt, Rep::kBool, {operands_[1], length}));
  return Choose(
      HasShape(string, vm::kLatin1Shape, vm::kUtf16Shape), 0.99F,
      [&] { return out_.Emit(Op::kLoadUnit, Rep::kI32, operands_); },
      [&] { return Generic(); });
}

}  // namespace tenon::jit
