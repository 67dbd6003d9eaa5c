// The ops on arrays and strings. An access is specialized to each kind of array
// that its site has met.

#include <bit>

#include "jit/build/frame_builder.h"
#include "vm/arrays.h"

namespace tenon::jit {
namespace {

using vm::Array;
using vm::ShapeId;
using vm::Slot;

// A short array is allocated inline. An empty one is likely to grow, and gets
// some room.
constexpr size_t kMaxInlineLength = 16;
constexpr size_t kFirstSlots = 4;

// The arguments are an array, an index past its capacity, and an element.
Slot GrowAndStore(vm::Runtime& runtime, void* /*data*/, const Slot* arguments) {
  auto* array = vm::Value(arguments[0]).As<Array>();
  const size_t index = arguments[1];
  Slot element = arguments[2];
  const vm::Roots roots(
      runtime.fiber, {&element, array->shape == vm::kLastArrayShape ? 1U : 0});
  array = Resize(runtime, array, index + 1);
  if (array != nullptr) {
    SetElement(runtime.heap, array, array->shape, index, element);
  }
  return 0;
}

// The arguments are the length and the shape.
Slot AllocateArray(vm::Runtime& runtime, void* /*data*/,
                   const Slot* arguments) {
  return vm::Value(NewArray(runtime, static_cast<ShapeId>(arguments[1]),
                            arguments[0]))
      .bits();
}

Slot FlatTextOfRope(Slot rope, Slot /*unused*/, vm::Runtime& /*runtime*/) {
  return vm::Value(vm::FlatText(vm::Value(rope).As<vm::String>())).bits();
}

}  // namespace

NodeId FrameBuilder::NewArray() {
  const ShapeId shape = Array::ShapeFor(instruction_->type.kind);
  if (graph_.IsConst(operands_[0]) &&
      graph_[operands_[0]].imm <= kMaxInlineLength) {
    const size_t bytes = graph_[operands_[0]].imm * Array::ElementSize(shape);
    const auto slots = static_cast<int32_t>(
        bytes == 0 ? kFirstSlots : (bytes + sizeof(Slot) - 1) / sizeof(Slot));
    const bool tagged = shape == vm::kLastArrayShape;
    Nodes contents(1 + slots,
                   tagged ? graph_.Const(vm::Value::Null()) : Int(0));
    contents[vm::Buffer::kLengthSlot] = Int(slots);
    const NodeId buffer = New(
        runtime_.shapes[tagged ? vm::kTaggedBufferShape : vm::kRawBufferShape],
        std::move(contents));
    return New(runtime_.shapes[shape], {operands_[0], buffer});
  }
  Require(out_.Emit(Op::kI32Le, Rep::kBool, {Int(0), operands_[0]}));
  return CallRuntime(AllocateArray, nullptr,
                     {operands_[0], graph_.Const(Rep::kI32, shape)}, ir::kArray,
                     /*changes_nothing=*/true);
}

NodeId FrameBuilder::ForEachArrayShape(
    absl::FunctionRef<NodeId(ShapeId)> on_shape) {
  std::vector<Case> cases;
  for (uint32_t set = site_->step->met.arrays; set != 0; set &= set - 1) {
    cases.push_back(
        {static_cast<ShapeId>(vm::kFirstArrayShape + std::countr_zero(set)),
         1});
  }
  if (cases.empty()) {
    const ir::TypeKind kind = result_type_.is_void()
                                  ? KindOf(graph_[operands_.back()].rep)
                                  : result_type_.kind;
    cases.push_back({Array::ShapeFor(kind), 1});
  }
  return Dispatch(NotNull(operands_[0]), std::move(cases), true, on_shape);
}

NodeId FrameBuilder::ArrayLength() {
  return Load(operands_[0], Array::kLengthSlot, kLengthAlias, Rep::kI32);
}

NodeId FrameBuilder::ArrayBuffer() {
  return Load(operands_[0], Array::kBufferSlot, kBufferAlias, Rep::kTagged,
              false, Kinds::kOther);
}

NodeId FrameBuilder::LoadElement(ShapeId shape) {
  auto load = [&] {
    const ir::TypeKind kind = Array::KindOf(shape);
    const NodeId element = out_.Emit({.op = Op::kLoadElement,
                                      .rep = RepOf(kind),
                                      .inputs = {ArrayBuffer(), operands_[1]},
                                      .aux = shape});
    return kind == result_type_.kind ? element : CastToResult(Box(element));
  };
  const NodeId within =
      out_.Emit(Op::kI32ULt, Rep::kBool, {operands_[1], ArrayLength()});
  if (instruction_->op == ir::Op::kArrayGet) {
    Require(within);
  } else if (!site_->step->met.outside && MayGuess()) {
    Guess(within);
  } else {
    return Choose(within, 0.9F, load, [&] {
      return graph_.Const(RepOf(result_type_.kind),
                          vm::DefaultOf(result_type_.kind));
    });
  }
  return load();
}

NodeId FrameBuilder::StoreElement(ShapeId shape) {
  const vm::Type type = {Array::KindOf(shape)};
  if (graph_[operands_.back()].rep == RepOf(type.kind)) {
    return StoreFitting(shape, operands_.back());
  }
  const NodeId value = Box(operands_.back());
  if (MayGuess() && type.kind == ir::TypeKind::kI32) {
    return StoreFitting(shape, Checked(Op::kToI32, Rep::kI32, {value}, true));
  }
  return Choose(
      Is(value, type), 0.99F,
      [&] { return StoreFitting(shape, Cast(value, type)); },
      [&] { return Generic(); });
}

NodeId FrameBuilder::StoreFitting(ShapeId shape, NodeId value) {
  const ir::Op op = instruction_->op;
  const NodeId length = ArrayLength();
  const NodeId buffer = ArrayBuffer();
  const NodeId index = op == ir::Op::kArrayPush ? length : operands_[1];
  auto store = [&] {
    out_.Emit({.op = Op::kStoreElement,
               .inputs = {buffer, index, value},
               .aux = shape});
    return NodeId();
  };
  auto below = [&](NodeId limit) {
    return out_.Emit(Op::kI32ULt, Rep::kBool, {index, limit});
  };
  // What lies between the length and the capacity has its default already.
  auto extend = [&] {
    const NodeId slots =
        Load(buffer, vm::Buffer::kLengthSlot, kAnyAlias, Rep::kI32, true);
    const NodeId shift =
        Int(std::countr_zero(sizeof(Slot) / Array::ElementSize(shape)));
    return Choose(
        below(out_.Emit(Op::kI32Shl, Rep::kI32, {slots, shift})), 0.99F,
        [&] {
          Store(operands_[0], Array::kLengthSlot, kLengthAlias,
                out_.Emit(Op::kI32Add, Rep::kI32, {index, Int(1)}));
          return store();
        },
        [&] {
          Require(out_.Emit(Op::kI32Le, Rep::kBool, {Int(0), index}));
          CallRuntime(GrowAndStore, nullptr, {operands_[0], index, value},
                      ir::kVoid, /*changes_nothing=*/true, kGrowsArray);
          return NodeId();
        });
  };
  if (index == length && op != ir::Op::kArraySet) return extend();
  if (op == ir::Op::kArraySet) {
    Require(below(length));
  } else if (!site_->step->met.outside && MayGuess()) {
    Guess(below(length));
  } else {
    return Choose(below(length), 0.5F, store, extend);
  }
  return store();
}

NodeId FrameBuilder::DropElement(ShapeId shape) {
  const NodeId last =
      out_.Emit(Op::kI32Sub, Rep::kI32, {ArrayLength(), Int(1)});
  const ir::TypeKind kind = Array::KindOf(shape);
  return Choose(
      out_.Emit(Op::kI32Le, Rep::kBool, {Int(0), last}), 0.99F,
      [&] {
        Store(operands_[0], Array::kLengthSlot, kLengthAlias, last);
        out_.Emit({.op = Op::kStoreElement,
                   .inputs = {ArrayBuffer(), last,
                              graph_.Const(RepOf(kind), vm::DefaultOf(kind))},
                   .aux = shape});
        return NodeId();
      },
      [] { return NodeId(); });
}

NodeId FrameBuilder::StringAt() {
  const NodeId string = NotNull(operands_[0]);
  const NodeId length = Load(string, 0, kLengthAlias, Rep::kI32, true);
  Require(out_.Emit(Op::kI32ULt, Rep::kBool, {operands_[1], length}));
  auto unit_of = [&](NodeId flat) {
    return out_.Emit(Op::kLoadUnit, Rep::kI32, {flat, operands_[1]});
  };
  const NodeId is_flat = HasShape(string, vm::kLatin1Shape, vm::kUtf16Shape);
  if (!site_->step->seen.others && MayGuess()) {
    Guess(is_flat);
    return unit_of(string);
  }
  return Choose(
      is_flat, 0.5F, [&] { return unit_of(string); },
      [&] {
        const NodeId flat = LookUp(FlatTextOfRope, operands_[0], Rep::kTagged);
        return Choose(
            out_.Emit(Op::kIsObject, Rep::kBool, {flat}), 0.99F,
            [&] { return unit_of(flat); }, [&] { return Generic(); });
      });
}

}  // namespace tenon::jit
