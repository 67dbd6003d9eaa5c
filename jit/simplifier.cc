#include "jit/simplifier.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "ir/scalar.h"
#include "vm/conversions.h"

namespace tenon::jit {
namespace {

using vm::Slot;
using vm::Value;

class Simplifier {
 public:
  Simplifier(Graph& graph, Node& node) : graph_(graph), node_(node) {}

  NodeId Run() {
    if (node_.Has(kCommutes) && IsConst(0)) {
      std::swap(node_.inputs[0], node_.inputs[1]);
    }
    if (IsScalar(node_.op)) return Scalar();
    switch (node_.op) {
      case Op::kBox:
        return Box();
      case Op::kToBool:
      case Op::kToI32:
      case Op::kToF64:
        return Unbox();
      case Op::kIsObject:
        return ByKinds(Kinds::kObject, Kinds::kObject);
      case Op::kIsNumber:
        return ByKinds(Kinds::kNumber, Kinds::kNumber);
      case Op::kIsBool:
        return ByKinds(Kinds::kBool, Kinds::kBool);
      case Op::kTest:
        return Test();
      case Op::kEqual:
        return Equal();
      case Op::kSame:
        return Same();
      case Op::kHasShape:
      case Op::kIsInstance:
        return OfShape();
      case Op::kLoad:
        return node_.flag ? ConstantLoad() : NodeId();
      case Op::kGuard:
        for (; In(0).op == Op::kBoolNot; node_.flag = !node_.flag) {
          node_.inputs[0] = Through(0);
        }
        return node_.inputs[0] == graph_.Bool(node_.flag) ? node_.inputs[0]
                                                          : NodeId();
      default:
        return {};
    }
  }

 private:
  const Node& In(size_t i) const { return graph_[node_.inputs[i]]; }
  bool IsConst(size_t i) const { return In(i).op == Op::kConst; }
  // The first input of input `i`.
  NodeId Through(size_t i) const { return graph_.Resolve(In(i).inputs[0]); }
  bool IsBoxOf(size_t i, Rep rep) const {
    return In(i).op == Op::kBox && graph_[Through(i)].rep == rep;
  }

  NodeId Become(Op op, absl::InlinedVector<NodeId, 4> inputs) {
    node_ = {op, node_.rep, std::move(inputs)};
    return Run();
  }

  NodeId Scalar() {
    const ir::Op op = ToIr(node_.op);
    const size_t last = node_.inputs.size() - 1;
    if (!IsConst(last)) {
      const bool undoes =
          (op == ir::Op::kBoolNot && In(0).op == Op::kBoolNot) ||
          (op == ir::Op::kI32FromF64 && In(0).op == Op::kF64FromI32);
      return undoes ? Through(0) : NodeId();
    }
    const Slot b = In(last).imm;
    if (Info(op).Has(ir::kByZero) && b == 0) return {};
    if (IsConst(0)) {
      return graph_.Const(node_.rep, ir::Evaluate(op, In(0).imm, b));
    }
    return WithConstant(b);
  }

  NodeId WithConstant(Slot b) {
    const NodeId a = node_.inputs[0];
    switch (node_.op) {
      case Op::kI32Add:
      case Op::kI64Add:
      case Op::kI32Sub:
      case Op::kI64Sub:
      case Op::kI32Shl:
      case Op::kI32Or:
      case Op::kI64Or:
        return b == 0 ? a : NodeId();
      case Op::kI32Mul:
      case Op::kI64Mul:
        return b == 1 ? a : NodeId();
      case Op::kF64Mul:
        return b == ir::ToSlot(1.0) ? a : NodeId();
      case Op::kF64Div: {
        // Only a power of two has an exact inverse.
        const auto divisor = ir::FromSlot<double>(b);
        if (b << 12 != 0 || !std::isnormal(divisor) ||
            !std::isnormal(1 / divisor)) {
          return {};
        }
        return Become(Op::kF64Mul,
                      {a, graph_.Const(Rep::kF64, ir::ToSlot(1 / divisor))});
      }
      default:
        return {};
    }
  }

  NodeId Box() {
    node_.kinds = In(0).rep == Rep::kBool ? Kinds::kBool : Kinds::kNumber;
    if (!IsConst(0)) return {};
    return graph_.Const(vm::BoxImmediate(In(0).imm, KindOf(In(0).rep)));
  }

  NodeId Unbox() {
    if (IsBoxOf(0, node_.rep)) return Through(0);
    if (node_.rep == Rep::kF64 && IsBoxOf(0, Rep::kI32)) {
      return Become(Op::kF64FromI32, {Through(0)});
    }
    if (!IsConst(0)) return {};
    const Value value(In(0).imm);
    const std::optional<Slot> slot =
        TryCast(graph_.runtime, value, {KindOf(node_.rep)});
    const bool loses_sign =
        node_.rep == Rep::kI32 && value.bits() == Value::Double(-0.0).bits();
    return slot && !loses_sign ? graph_.Const(node_.rep, *slot) : NodeId();
  }

  // True if the input can be only of `sure`, false if it cannot be of
  // `possible`.
  NodeId ByKinds(uint8_t sure, uint8_t possible) {
    if ((In(0).kinds & ~sure) == 0) return graph_.Bool(true);
    return (In(0).kinds & possible) == 0 ? graph_.Bool(false) : NodeId();
  }

  NodeId Test() {
    if (IsConst(0)) return graph_.Bool(Value(In(0).imm).Test());
    if (IsBoxOf(0, Rep::kBool)) return Through(0);
    constexpr uint8_t kTrue = Kinds::kNumber | Kinds::kObject;
    return ByKinds(kTrue, kTrue | Kinds::kBool);
  }

  NodeId Equal() {
    if (IsConst(0) && IsConst(1)) {
      return graph_.Bool(
          vm::Equal(graph_.runtime.heap, Value(In(0).imm), Value(In(1).imm)));
    }
    if ((In(0).kinds & In(1).kinds & Kinds::kByContent) != 0) return {};
    return Become(Op::kSame, node_.inputs);
  }

  NodeId Same() {
    if (node_.inputs[0] == node_.inputs[1]) return graph_.Bool(true);
    auto is_unique = [&](size_t i) {
      return IsConst(i) || In(i).op == Op::kNew;
    };
    if ((In(0).kinds & In(1).kinds) == 0 || (is_unique(0) && is_unique(1))) {
      return graph_.Bool(false);
    }
    return {};
  }

  NodeId OfShape() {
    const Node& object = In(0);
    if ((object.kinds & Kinds::kObject) == 0) return graph_.Bool(false);
    if (object.op != Op::kConst && object.op != Op::kNew) {
      if (node_.op == Op::kIsInstance) return {};
      const uint8_t kinds = graph_.KindsOfShape(node_.imm);
      const bool any_string =
          node_.imm == vm::kLatin1Shape && node_.aux == vm::kRopeShape;
      if (any_string && (object.kinds & Kinds::kObject) == kinds) {
        return graph_.Bool(true);
      }
      return (object.kinds & kinds) == 0 ? graph_.Bool(false) : NodeId();
    }
    const vm::ShapeId shape =
        object.op == Op::kNew ? object.imm : Value(object.imm).As()->shape;
    const vm::ShapeTable& shapes = graph_.runtime.shapes;
    if (node_.op == Op::kIsInstance) {
      return graph_.Bool(
          shapes[shape].Extends(*static_cast<vm::Class*>(node_.data)));
    }
    // An object may change its shape, but not its class.
    if (graph_.IsFixed(shape) || node_.flag ||
        shapes[shape].owner != shapes[node_.imm].owner) {
      return graph_.Bool(shape >= node_.imm && shape <= node_.aux);
    }
    return {};
  }

  // Code that cannot be reached may load what is not there, so this checks.
  NodeId ConstantLoad() {
    const size_t slot = node_.imm;
    if (In(0).op == Op::kNew && slot < In(0).inputs.size()) {
      const NodeId value = graph_.Resolve(In(0).inputs[slot]);
      return graph_[value].rep == node_.rep ? value : NodeId();
    }
    if (!IsConst(0) || !Value(In(0).imm).IsObject()) return {};
    const vm::Object* object = Value(In(0).imm).As();
    if (object->IsString() && node_.rep == Rep::kI32) {
      return graph_.Const(Rep::kI32,
                          static_cast<const vm::String*>(object)->length);
    }
    const vm::Shape& shape = graph_.runtime.shapes[object->shape];
    Rep rep = Rep::kNone;
    if (slot < shape.field_count) {
      rep = RepOf(shape.owner->fields[slot].type.kind);
    } else if (shape.callable.kind == vm::Callable::kBound &&
               slot < shape.callable.leading) {
      rep = Rep::kTagged;
    } else if (shape.id == vm::kI64Shape && slot == 0) {
      rep = Rep::kI64;
    }
    return rep == node_.rep ? graph_.Const(rep, object->slots()[slot])
                            : NodeId();
  }

  Graph& graph_;
  Node& node_;
};

}  // namespace

NodeId Simplify(Graph& graph, Node& node) {
  return Simplifier(graph, node).Run();
}

bool AlwaysExits(const Graph& graph, const Node& node) {
  if (node.inputs.empty()) return false;
  const Node& input = graph[node.inputs[0]];
  switch (node.op) {
    case Op::kGuard:
      return input.op == Op::kConst && (input.imm != 0) != node.flag;
    case Op::kToBool:
      return (input.kinds & Kinds::kBool) == 0;
    case Op::kToI32:
    case Op::kToF64:
      return (input.kinds & Kinds::kNumber) == 0;
    default:
      return false;
  }
}

std::optional<vm::ShapeId> FixedShapeOf(const Graph& graph, NodeId object) {
  const Node& node = graph[object];
  vm::ShapeId shape = vm::kNoShape;
  if (node.op == Op::kNew) shape = node.imm;
  if (node.op == Op::kConst) shape = ShapeOf(Value(node.imm));
  if (shape == vm::kNoShape || !graph.IsFixed(shape)) return std::nullopt;
  return shape;
}

}  // namespace tenon::jit
