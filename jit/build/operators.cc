// The dynamic operators, specialized to what their operands have been.

#include <algorithm>

#include "jit/build/frame_builder.h"
#include "vm/dynamic.h"
#include "vm/strings.h"

namespace tenon::jit {
namespace {

vm::Slot ConcatenateStrings(vm::Runtime& runtime, void* /*data*/,
                            const vm::Slot* arguments) {
  return vm::Value(Concatenate(runtime,
                               vm::Value(arguments[0]).As<vm::String>(),
                               vm::Value(arguments[1]).As<vm::String>()))
      .bits();
}

}  // namespace

NodeId FrameBuilder::Operator() {
  const ir::Op op = instruction_->op;
  const vm::Seen seen = site_->step->seen;
  const NodeId a = operands_.front();
  const NodeId b = operands_.back();
  if (!MayGuess() || seen.others ||
      (seen.strings && (seen.ints || seen.doubles))) {
    if (!seen.ints && !seen.doubles) return Generic();
    return Choose(
        BothNumbers(a, b), 0.7F,
        [&] {
          return OnDoubles(op, Cast(a, {ir::TypeKind::kF64}),
                           Cast(b, {ir::TypeKind::kF64}));
        },
        [&] { return Generic(); });
  }
  if (seen.strings) {
    for (NodeId each : {a, b}) {
      Guess(out_.Emit(Op::kIsObject, Rep::kBool, {each}));
      Guess(IsInstance(each, {ir::TypeKind::kString}));
    }
    return Concatenate(a, b);
  }
  if (seen.ints && !seen.doubles && site_->failures == 0) {
    if (const NodeId result = OnInts(op, a, b)) return result;
  }
  const NodeId left = AsDouble(a);
  return OnDoubles(op, left, a == b ? left : AsDouble(b));
}

NodeId FrameBuilder::OnDoubles(ir::Op op, NodeId a, NodeId b) {
  const vm::Operator definition = vm::OperatorOf(op);
  const ir::RowTypes& types = Info(definition.on_doubles).types;
  const NodeId inputs[] = {definition.swapped ? b : a,
                           definition.swapped ? a : b};
  const NodeId result =
      out_.Emit(FromIr(definition.on_doubles), RepOf(types.result->kind),
                {inputs, types.count});
  return vm::IsComparison(op) ? result : Box(result);
}

// None if the operator has no form on int32.
NodeId FrameBuilder::OnInts(ir::Op op, NodeId a, NodeId b) {
  const vm::Operator definition = vm::OperatorOf(op);
  Op on_ints{};
  // clang-format off
  switch (definition.on_doubles) {
    case ir::Op::kF64Add: on_ints = Op::kCheckedAdd; break;
    case ir::Op::kF64Sub: on_ints = Op::kCheckedSub; break;
    case ir::Op::kF64Mul: on_ints = Op::kCheckedMul; break;
    case ir::Op::kF64Lt: on_ints = Op::kI32Lt; break;
    case ir::Op::kF64Le: on_ints = Op::kI32Le; break;
    default: return {};
  }
  // clang-format on
  NodeId inputs[] = {Checked(Op::kToI32, Rep::kI32, {a}, true),
                     Checked(Op::kToI32, Rep::kI32, {b}, true)};
  if (definition.swapped) std::swap(inputs[0], inputs[1]);
  return vm::IsComparison(op) ? out_.Emit(on_ints, Rep::kBool, inputs)
                              : Box(Checked(on_ints, Rep::kI32, inputs, true));
}

// From here on the registers hold the double, so that the tagged value can die.
// This must not be called in only one arm of an instruction's code.
NodeId FrameBuilder::AsDouble(NodeId value) {
  const NodeId number = Checked(Op::kToF64, Rep::kF64, {value}, true);
  if (graph_[number].op == Op::kToF64 && graph_[value].op != Op::kBox) {
    std::ranges::replace(registers_, value, Box(number));
  }
  return number;
}

NodeId FrameBuilder::BothNumbers(NodeId a, NodeId b) {
  return Both(out_.Emit(Op::kIsNumber, Rep::kBool, {a}),
              [&] { return out_.Emit(Op::kIsNumber, Rep::kBool, {b}); });
}

NodeId FrameBuilder::Equality() {
  const vm::Seen seen = site_->step->seen;
  const NodeId a = operands_[0];
  const NodeId b = operands_[1];
  auto in_general = [&] { return out_.Emit(Op::kEqual, Rep::kBool, {a, b}); };
  const uint8_t common = graph_[a].kinds & graph_[b].kinds;
  const bool numbers = seen.ints || seen.doubles || common == Kinds::kNumber;
  if (!numbers || (common & Kinds::kNumber) == 0) return in_general();
  if (seen.others || !MayGuess()) {
    return Choose(
        BothNumbers(a, b), 0.7F,
        [&] {
          return out_.Emit(
              Op::kF64Eq, Rep::kBool,
              {Cast(a, {ir::TypeKind::kF64}), Cast(b, {ir::TypeKind::kF64})});
        },
        in_general);
  }
  if (seen.ints && !seen.doubles && site_->failures == 0) {
    return out_.Emit(Op::kI32Eq, Rep::kBool,
                     {Checked(Op::kToI32, Rep::kI32, {a}, true),
                      Checked(Op::kToI32, Rep::kI32, {b}, true)});
  }
  return out_.Emit(Op::kF64Eq, Rep::kBool, {AsDouble(a), AsDouble(b)});
}

NodeId FrameBuilder::Concatenate(NodeId a, NodeId b) {
  const NodeId result = CallRuntime(ConcatenateStrings, nullptr, {a, b},
                                    ir::kString, /*changes_nothing=*/true);
  if (!out_.is_dead()) graph_[result].kinds = Kinds::kString;
  return result;
}

}  // namespace tenon::jit
