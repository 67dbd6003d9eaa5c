// box, cast and is.

#include "jit/build/frame_builder.h"

namespace tenon::jit {

using ir::TypeKind;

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

// A value that does not fit is left to the interpreter. Where a hook may mend
// it, that need not be rare, so the site learns from it.
NodeId FrameBuilder::Cast(NodeId value, vm::Type type) {
  const bool guesses = MayGuess() && function_.hook(ir::Hook::kCast) != nullptr;
  auto check = [&](NodeId condition) {
    guesses ? Guess(condition) : Require(condition);
  };
  switch (type.kind) {
    case TypeKind::kBool:
      return Checked(Op::kToBool, Rep::kBool, {value}, guesses);
    case TypeKind::kI32:
      return Checked(Op::kToI32, Rep::kI32, {value}, guesses);
    case TypeKind::kF64:
      return Checked(Op::kToF64, Rep::kF64, {value}, guesses);
    case TypeKind::kI64:
      check(out_.Emit(Op::kIsObject, Rep::kBool, {value}));
      check(IsInstance(value, type));
      return Load(value, 0, kAnyAlias, Rep::kI64, /*constant=*/true);
    case TypeKind::kAny:
      return value;
    default:
      return Choose(
          out_.Emit(Op::kIsObject, Rep::kBool, {value}), 0.9F,
          [&] {
            check(IsInstance(value, type));
            return value;
          },
          [&] {
            check(out_.Emit(Op::kSame, Rep::kBool,
                            {value, graph_.Const(vm::Value::Null())}));
            return value;
          });
  }
}

// For a cast or an array's element, where the site knows whether it met null.
NodeId FrameBuilder::CastToResult(NodeId value) {
  const vm::Type type = module_.Resolve(result_type_);
  if (!MayGuess()) {
    return Choose(
        Is(value, type), 0.9F, [&] { return Cast(value, type); },
        [&] { return Generic(); });
  }
  if (result_type_.is_reference() && !site_->step->met.null &&
      site_->failures == 0 && context_.options.prune) {
    Guess(out_.Emit(Op::kIsObject, Rep::kBool, {value}));
    Guess(IsInstance(value, type));
    return value;
  }
  return Cast(value, type);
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
      if (type.of->is_leaf && !type.of->open) {
        const vm::ShapeId shape =
            runtime_.shapes.InitialShape(*const_cast<vm::Class*>(type.of)).id;
        return HasShape(object, shape, shape);
      }
      return out_.Emit({.op = Op::kIsInstance,
                        .rep = Rep::kBool,
                        .inputs = {object},
                        .data = const_cast<vm::Class*>(type.of)});
  }
}

}  // namespace tenon::jit
