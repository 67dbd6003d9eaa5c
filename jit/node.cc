#include "jit/node.h"

namespace tenon::jit {
namespace {

struct Row {
  absl::string_view spelling;
  uint16_t traits;
};

namespace scalar {

using enum ir::OpFlags;

#define TENON_ROW(name, spelling, result, operands, immediate, flags) \
  {spelling, jit::kPure | (((flags) & kCommutes) != 0 ? jit::kCommutes : 0)},
constexpr Row kRows[] = {TENON_SCALAR_OPS(TENON_ROW)};
#undef TENON_ROW

}  // namespace scalar

#define TENON_ROW(name, spelling, traits) {spelling, traits},
constexpr Row kRows[] = {TENON_NODE_OPS(TENON_ROW)};
#undef TENON_ROW

const Row& RowOf(Op op) {
  const int index = static_cast<int>(op);
  return IsScalar(op) ? scalar::kRows[index]
                      : kRows[index - ir::kScalarOpCount];
}

}  // namespace

uint16_t TraitsOf(Op op) { return RowOf(op).traits; }
absl::string_view SpellingOf(Op op) { return RowOf(op).spelling; }

bool IsTest(Op op) {
  if (!IsScalar(op)) return op >= Op::kIsObject && op <= Op::kIsInstance;
  return op != Op::kBoolNot && Info(ToIr(op)).types.result == ir::kBool;
}

}  // namespace tenon::jit
