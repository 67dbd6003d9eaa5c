#include <algorithm>
#include <variant>
#include <vector>

#include "sema/lower/function_lowering.h"
#include "sema/lower/operators.h"

namespace tenon::sema {

using ir::BlockId;
using ir::Op;
using ir::Operand;

// The values of an i32 subject are searched by halves if all are constants.
// Otherwise each is evaluated and compared in turn.
void FunctionLowering::Switch(NodeId id, ir::Register result) {
  const absl::Span<const NodeId> children = tree_.children(id);
  const absl::Span<const NodeId> cases =
      children.subspan(1, children.size() - 2);
  const Operand subject =
      Preserve(ValueAs(children[0], TypeOf(children[0])), cases);
  std::vector<BlockId> bodies;
  std::vector<std::pair<NodeId, BlockId>> tests;
  std::vector<Target> targets;
  for (NodeId each : cases) {
    const BlockId body = bodies.emplace_back(out_.NewBlock());
    const absl::Span<const NodeId> parts = tree_.children(each);
    for (NodeId value : parts.first(parts.size() - 1)) {
      tests.emplace_back(value, body);
      if (tree_[value].kind != Kind::kConstant) continue;
      const auto* whole =
          std::get_if<int32_t>(&tree_.constants[tree_[value].constant()]);
      if (whole != nullptr) targets.push_back({*whole, body});
    }
  }

  const BlockId otherwise = out_.NewBlock();
  if (TypeOf(subject) == ir::kI32 && targets.size() == tests.size()) {
    // Of equal values, the first counts.
    std::ranges::sort(targets, {}, [](const Target& each) {
      return std::pair(each.value, each.block);
    });
    targets.erase(std::ranges::unique(targets, {}, &Target::value).begin(),
                  targets.end());
    Search(subject, targets, otherwise);
  } else {
    for (const auto& [value, body] : tests) {
      const size_t mark = taken_.size();
      const Op op =
          SelectBinary(Operator::kEqual, TypeOf(subject), TypeOf(value)).op;
      const ir::Type type = *Info(op).types.operands[0];
      const BlockId next = out_.NewBlock();
      out_.Branch(
          Emit(value, {op, {}, {Convert(subject, type), ValueAs(value, type)}},
               ir::kBool, mark),
          body, next);
      GiveBack(mark);
      Start(next);
    }
    out_.Jump(otherwise);
  }

  const BlockId end = out_.NewBlock();
  for (size_t i = 0; i < cases.size(); ++i) {
    Start(bodies[i]);
    Deliver(tree_.children(cases[i]).back(), result);
    out_.Jump(end);
  }
  Start(otherwise);
  Deliver(children.back(), result);
  Start(end);
}

void FunctionLowering::Search(Operand subject, absl::Span<const Target> targets,
                              BlockId otherwise) {
  constexpr size_t kMaxInTurn = 4;
  auto branch = [&](Op op, int32_t value, BlockId if_true, BlockId if_false) {
    const size_t mark = taken_.size();
    out_.Branch(Emit({}, {op, {}, {subject, Constant(value)}}, ir::kBool, mark),
                if_true, if_false);
    GiveBack(mark);
  };
  if (targets.size() <= kMaxInTurn) {
    for (const Target& each : targets) {
      const BlockId next = out_.NewBlock();
      branch(Op::kI32Eq, each.value, each.block, next);
      Start(next);
    }
    return out_.Jump(otherwise);
  }
  const size_t half = targets.size() / 2;
  const BlockId low = out_.NewBlock();
  const BlockId high = out_.NewBlock();
  branch(Op::kI32Lt, targets[half].value, low, high);
  Start(low);
  Search(subject, targets.first(half), otherwise);
  Start(high);
  Search(subject, targets.subspan(half), otherwise);
}

}  // namespace tenon::sema
