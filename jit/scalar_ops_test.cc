// Compares the machine code for each row of the op table with its evaluator, on
// edge values: as registers and as constants, as a value and as a branch.

#include <cmath>
#include <vector>

#include "gtest/gtest.h"
#include "ir/builder.h"
#include "ir/scalar.h"
#include "jit/jit.h"

namespace tenon::jit {
namespace {

using ir::Constant;
using ir::Slot;

std::vector<Constant> EdgeValues(ir::Type type) {
  if (type == ir::kBool) return {false, true};
  if (type == ir::kI32) {
    return {0, 1, -1, 7, -9, 31, 32, 65, INT32_MAX, INT32_MIN};
  }
  if (type == ir::kI64) {
    return {0L,        1L,       -1L,      7L,
            -9L,       1L << 31, 1L << 32, (1L << 53) + 1,
            INT64_MAX, INT64_MIN};
  }
  return {0.0,    -0.0,    1.0,      -2.5,  4.0,      0.1,         5e-324,
          0x1p31, -0x1p63, 0x1.8p63, 1e300, HUGE_VAL, std::nan("")};
}

class ScalarOpTest : public testing::TestWithParam<int> {
 protected:
  // Adds a function of two parameters that applies the op to `operands`.
  void AddFunction(absl::Span<const ir::Operand> operands, bool branches) {
    ir::FunctionBuilder out(builder_,
                            builder_.Declare("f", parameters_, *types_.result));
    const ir::Register result =
        out.Emit(op_, *types_.result, operands.first(types_.count));
    if (branches) {
      const ir::BlockId sides[] = {out.NewBlock(), out.NewBlock()};
      out.Branch(result, sides[1], sides[0]);
      for (bool side : {false, true}) {
        out.Start(sides[side ? 1 : 0]);
        out.Return({builder_.Intern(side)});
      }
    }
    out.Return({result});
    out.Finish();
  }

  const ir::Op op_ = static_cast<ir::Op>(GetParam());
  const ir::RowTypes types_ = Info(op_).types;
  const std::vector<ir::Type> parameters_ = {
      *types_.operands[0], *types_.operands[types_.count - 1]};
  ir::ModuleBuilder builder_;
};

TEST_P(ScalarOpTest, EveryEngineAgreesWithTheEvaluator) {
  const std::vector<Constant> lefts = EdgeValues(parameters_[0]);
  const std::vector<Constant> rights = EdgeValues(parameters_[1]);
  const ir::Register a(0);
  const ir::Register b(1);
  AddFunction({a, b}, false);
  AddFunction({a, b}, types_.result == ir::kBool);
  for (const Constant& left : lefts) {
    AddFunction({builder_.Intern(left), b}, false);
  }
  for (const Constant& right : rights) {
    AddFunction({a, builder_.Intern(right)}, false);
  }
  builder_.module().entry = builder_.Declare("main", {}, ir::kF64);
  builder_.module().functions[builder_.module().entry].native = "time.seconds";

  for (const Mode& mode : {Mode{Mode::kInterpreter}, Mode{Mode::kCompiler},
                           Mode{.engine = Mode::kCompiler, .baseline = true}}) {
    const auto runtime = NewRuntime(mode, {});
    vm::Module& module =
        *runtime->Load(Verify(builder_.module()).value()).value();
    for (size_t i = 0; i < lefts.size(); ++i) {
      for (size_t j = 0; j < rights.size(); ++j) {
        const Slot x = runtime->Constant(lefts[i], parameters_[0]);
        const Slot y = runtime->Constant(rights[j], parameters_[1]);
        for (size_t function :
             {size_t{0}, size_t{1}, 2 + i, 2 + lefts.size() + j}) {
          const vm::Outcome outcome =
              runtime->Run(module.functions[function], {x, y});
          ASSERT_EQ(outcome.error.has_value(),
                    Info(op_).Has(ir::kByZero) && y == 0);
          if (outcome.error) continue;
          // No program can see the sign of a NaN.
          auto seen = [&](Slot bits) {
            return types_.result == ir::kF64
                       ? ir::ToSlot(ir::Canonical(ir::FromSlot<double>(bits)))
                       : bits;
          };
          ASSERT_EQ(seen(outcome.result), seen(ir::Evaluate(op_, x, y)))
              << Info(op_).spelling << ", function " << function << ", values "
              << i << " and " << j;
        }
      }
    }
    EXPECT_EQ(StatisticsOf(*runtime).functions > 0,
              mode.engine == Mode::kCompiler);
  }
}

INSTANTIATE_TEST_SUITE_P(, ScalarOpTest, testing::Range(0, ir::kScalarOpCount));

TEST(EvaluatorTest, DefinesTheEdges) {
  using namespace ir::scalar;  // NOLINT(google-build-using-namespace)
  EXPECT_EQ(I32Div(INT32_MIN, -1), 0x8000'0000);
  EXPECT_EQ(I32Rem(-7, 2), -1);
  EXPECT_EQ(I32Shl(1, 33), 2);
  EXPECT_EQ(I64Shr(-8, 1), -4);
  EXPECT_EQ(I32FromF64(0x1p32 + 5.9), 5);
  EXPECT_EQ(I32FromF64(std::nan("")), 0);
  EXPECT_EQ(I64FromF64(0x1.8p63), -(1L << 62));
  EXPECT_EQ(F64Rem(-5.5, 2), -1.5);
}

}  // namespace
}  // namespace tenon::jit
