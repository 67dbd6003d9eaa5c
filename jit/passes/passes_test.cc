// Each test gives a function as IR text, and expects a graph as text.

#include "jit/passes/passes.h"

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "ir/text_parser.h"
#include "jit/build/build.h"
#include "jit/graph_printer.h"

namespace tenon::jit {
namespace {

constexpr char kDeclarations[] = R"(
    tenon-ir 1
    entry @opaque
    func @opaque() -> f64 = "time.seconds"
    class P {
      field x: f64
      field next: P
    }
    class Bag open {
    }
)";

// The graph of the last function, after `passes`.
template <typename... Passes>
std::string After(absl::string_view text, bool with_states, Passes... passes) {
  vm::Runtime runtime;
  vm::Module* module =
      runtime
          .Load(
              Verify(ir::ParseModule(absl::StrCat(kDeclarations, text)).value())
                  .value())
          .value();
  Code code = {module->functions.back()};
  Graph graph(runtime);
  EXPECT_TRUE(BuildGraph(code, {.prune = false}, graph));
  Clean(graph);
  ((passes(graph), VerifyGraph(graph)), ...);
  return "\n" + PrintGraph(graph, with_states);
}

TEST(BuildTest, InlinesAKnownClosureAndFoldsConstants) {
  EXPECT_EQ(After(R"(
      class Scale {
        field factor: i32 const
        call @scale
      }
      func @scale(%self: Scale, %n: i32) -> i32 {
      b:
        %factor: i32 = field.get Scale::factor, %self
        %factor = i32.add %factor, 1
        %n = i32.mul %factor, %n
        return %n
      }
      func @f(%n: i32) -> i32 {
      b:
        %closure: any = new Scale, 2
        %x: any = box %n
        %x = dyn.call %closure, %x
        %n = cast %x
        return %n
      })",
                  false),
            R"(
b0:
  v0: i32 = param[0]
  poll
  v1: i32 = i32.mul v0, 3
  return v1
)");
}

TEST(BuildTest, BranchesToAHandlerAfterACall) {
  EXPECT_EQ(After(R"(
      func @f() -> f64 {
      start: try caught
        %x: f64 = call @opaque
        return %x
      caught:
        %thrown: any = catch
        return 0.5
      })",
                  false),
            R"(
b0:
  poll
  v0: f64 = call_runtime
  v1: bool = failed
  branch v1, b1, b2
b1:
  v2: any = call_runtime
  return 0.5
b2:
  return v0
)");
}

TEST(ValueNumberingTest, ReusesValuesAndSettledConditions) {
  EXPECT_EQ(After(R"(
      func @f(%a: i32, %b: i32) -> i32 {
      start:
        %x: i32 = i32.div %a, %b
        %less: bool = i32.lt %a, %b
        branch %less, again, never
      again:
        %y: i32 = i32.div %a, %b
        %x = i32.add %x, %y
        %less = i32.lt %a, %b
        branch %less, done, never
      done:
        return %x
      never:
        return 0
      })",
                  false, NumberValues),
            R"(
b0:
  v0: i32 = param[0]
  v1: i32 = param[1]
  poll
  v2: bool = i32.eq v1, 0
  guard not v2
  v3: i32 = i32.div v0, v1
  v4: bool = i32.lt v0, v1
  branch v4, b1, b2
b1:
  v5: i32 = i32.add v3, v3
  return v5
b2:
  return 0
)");
}

TEST(LoadEliminationTest, ForgetsOnlyWhatAStoreOrACallMayChange) {
  EXPECT_EQ(After(R"(
      func @f(%p: P, %q: P) -> f64 {
      start:
        field.set P::x, %p, 1.0
        jump loop
      loop:
        %x: f64 = field.get P::x, %p
        %more: bool = any.test %q
        branch %more, body, done
      body:
        field.set P::next, %q, null
        jump loop
      done:
        field.set P::x, %q, %x
        %x = field.get P::x, %p
        return %x
      })",
                  false, NumberValues, EliminateLoads),
            R"(
b0:
  v0: any = param[0]
  v1: any = param[1]
  poll
  v2: bool = is_object v0
  guard v2
  store[0] v0, 1.0
  jump b1
b1:
  poll
  v3: bool = test v1
  branch v3, b2, b3
b2:
  v4: bool = is_object v1
  guard v4
  store[1] v1, <null>
  jump b1
b3:
  v5: bool = is_object v1
  guard v5
  store[0] v1, 1.0
  v6: f64 = load[0] v0
  return v6
)");
}

TEST(LoadEliminationTest, MergesTheValuesOfTwoPaths) {
  EXPECT_EQ(After(R"(
      func @f(%p: P, %c: bool) -> f64 {
      start:
        field.set P::x, %p, 1.0
        branch %c, change, done
      change:
        field.set P::x, %p, 2.0
        jump done
      done:
        %x: f64 = field.get P::x, %p
        return %x
      })",
                  false, NumberValues, EliminateLoads),
            R"(
b0:
  v0: any = param[0]
  v1: bool = param[1]
  poll
  v2: bool = is_object v0
  guard v2
  store[0] v0, 1.0
  branch v1, b1, b2
b1:
  store[0] v0, 2.0
  jump b3
b2:
  jump b3
b3:
  v3: f64 = phi 1.0, 2.0
  return v3
)");
}

TEST(LoadEliminationTest, CarriesAFieldRoundALoop) {
  EXPECT_EQ(After(R"(
      func @f(%p: P) {
      start:
        field.set P::x, %p, 0.0
        jump loop
      loop:
        %x: f64 = field.get P::x, %p
        %x = f64.add %x, 1.0
        field.set P::x, %p, %x
        %less: bool = f64.lt %x, 9.0
        branch %less, loop, done
      done:
        return
      })",
                  false, NumberValues, EliminateLoads),
            R"(
b0:
  v0: any = param[0]
  poll
  v1: bool = is_object v0
  guard v1
  store[0] v0, 0.0
  jump b1
b1:
  v2: f64 = phi 0.0, v3
  poll
  v3: f64 = f64.add v2, 1.0
  store[0] v0, v3
  v4: bool = f64.lt v3, 9.0
  branch v4, b2, b3
b2:
  jump b1
b3:
  return
)");
}

TEST(LoadEliminationTest, SeesAStoreToACarriedSlotByAnotherName) {
  EXPECT_THAT(After(R"(
      class Q {
        field y: f64
      }
      func @f(%object: any, %is_p: bool) -> f64 {
      start:
        %q: Q = cast %object
        field.set Q::y, %q, 1.0
        jump loop
      loop:
        branch %is_p, as_p, as_q
      as_p:
        %p: P = cast %object
        field.set P::x, %p, 2.0
        jump loop
      as_q:
        field.set Q::y, %q, 3.0
        %y: f64 = field.get Q::y, %q
        %less: bool = f64.lt %y, 0.0
        branch %less, loop, done
      done:
        return %y
      })",
                    false, EliminateLoads),
              testing::HasSubstr("return 3.0"));
}

TEST(RangeCheckTest, GoesOnlyIfTheCounterStartsAtZeroOrMore) {
  auto from = [](absl::string_view first) {
    return After(absl::StrCat(R"(
        func @f(%n: i32) -> i32 {
        start:
          %i: i32 = move )",
                              first, R"(
          jump loop
        loop:
          %less: bool = i32.lt %i, %n
          branch %less, check, done
        check:
          %less = i32.ult %i, %n
          branch %less, next, done
        next:
          %i = i32.add %i, 1
          jump loop
        done:
          return %i
        })"),
                 false, RemoveRangeChecks);
  };
  EXPECT_THAT(from("-1"), testing::HasSubstr("i32.ult"));
  EXPECT_EQ(from("0"), R"(
b0:
  v0: i32 = param[0]
  poll
  jump b1
b1:
  v1: i32 = phi 0, v3
  poll
  v2: bool = i32.lt v1, v0
  branch v2, b2, b3
b2:
  v3: i32 = i32.add v1, 1
  jump b1
b3:
  return v1
)");
}

TEST(LoopPeelingTest, LeavesOnlyWhatVariesInTheLoop) {
  EXPECT_EQ(After(R"(
      func @f(%p: P, %sum: f64) -> f64 {
      start:
        jump loop
      loop:
        %x: f64 = field.get P::x, %p
        %x = f64.sqrt %x
        %sum = f64.add %sum, %x
        %more: bool = f64.lt %sum, 100.0
        branch %more, loop, done
      done:
        return %sum
      })",
                  false, PeelLoops, NumberValues, EliminateLoads, NumberValues),
            R"(
b0:
  v0: any = param[0]
  v1: f64 = param[1]
  poll
  v2: bool = is_object v0
  guard v2
  v3: f64 = load[0] v0
  v4: f64 = f64.sqrt v3
  v5: f64 = f64.add v1, v4
  v6: bool = f64.lt v5, 100.0
  branch v6, b1, b4
b1:
  jump b2
b2:
  v7: f64 = phi v5, v8
  poll
  v8: f64 = f64.add v7, v4
  v9: bool = f64.lt v8, 100.0
  branch v9, b3, b4
b3:
  jump b2
b4:
  v10: f64 = phi v8, v5
  return v10
)");
}

TEST(EscapeAnalysisTest, TurnsSlotsIntoValuesAndDescribesTheObjectToCalls) {
  EXPECT_EQ(After(R"(
      func @f(%c: bool) -> f64 {
      start:
        %p: P = new P, 1.0
        branch %c, change, done
      change:
        %x: f64 = call @opaque
        field.set P::x, %p, %x
        jump done
      done:
        %x = field.get P::x, %p
        return %x
      })",
                  true, ReplaceAllocations),
            R"(
b0:
  v0: bool = param[0]
  poll {frame @f:0 v0}
  branch v0, b1, b2
b1:
  v1: f64 = call_runtime {object P v3, 1.0, <null>} {frame @f:2 v3}
  jump b3
b2:
  jump b3
b3:
  v2: f64 = phi 1.0, v1
  return v2
)");
}

TEST(PhiSplittingTest, CarriesTheSlotsOfAnObjectRoundALoop) {
  auto ending_with = [](absl::string_view value) {
    return After(absl::StrCat(R"(
        func @f() -> any {
        start:
          %first: P = new P, 1.0, null
          %p: P = move %first
          jump loop
        loop:
          %x: f64 = field.get P::x, %p
          %x = f64.add %x, %x
          %p = new P, %x, null
          %less: bool = f64.lt %x, 9.0
          branch %less, loop, done
        done:
          return )",
                              value, "\n}"),
                 false, NumberValues, SplitObjectPhis, NumberValues,
                 ReplaceAllocations);
  };
  EXPECT_THAT(ending_with("%first"), testing::HasSubstr("any = phi"));
  EXPECT_EQ(ending_with("null"), R"(
b0:
  poll
  jump b1
b1:
  v0: f64 = phi 1.0, v1
  poll
  v1: f64 = f64.add v0, v0
  v2: bool = f64.lt v1, 9.0
  branch v2, b2, b3
b2:
  jump b1
b3:
  return <null>
)");
}

TEST(InitializerFoldingTest, AllocatesAnObjectInItsFinalShape) {
  EXPECT_EQ(After(R"(
      func @f(%a: any) -> any {
      start:
        %bag: any = new Bag
        %p: P = new P
        field.set P::x, %p, 2.0
        dyn.set first, %bag, %p
        return %bag
      })",
                  false, FoldInitializers),
            R"(
b0:
  poll
  v0: any = new P 2.0, <null>
  v1: any = new Bag+1 v0
  return v1
)");
}

TEST(PhiUnboxingTest, KeepsANumberUnboxedRoundALoop) {
  EXPECT_EQ(After(R"(
      func @f() -> any {
      start:
        %x: any = move 1
        jump loop
      loop:
        %x = dyn.mul %x, 1.5
        %more: bool = dyn.lt %x, 100.0
        branch %more, loop, done
      done:
        return %x
      })",
                  false, UnboxPhis, NumberValues),
            R"(
b0:
  poll
  jump b1
b1:
  v0: f64 = phi 1.0, v2
  v1: any = box v0
  poll
  v2: f64 = f64.mul v0, 1.5
  v3: any = box v2
  v4: bool = f64.lt v2, 100.0
  branch v4, b2, b3
b2:
  jump b1
b3:
  return v3
)");
}

TEST(MachinePreparationTest, FusesTestsSinksBoxesAndMarksBarriers) {
  EXPECT_EQ(After(R"(
      func @f(%p: P, %x: f64) -> any {
      start:
        %boxed: any = box %x
        field.set P::next, %p, %p
        %less: bool = f64.lt %x, 0.0
        branch %less, number, nothing
      number:
        return %boxed
      nothing:
        return null
      })",
                  false, PrepareForMachine),
            R"(
b0:
  v0: any = param[0]
  v1: f64 = param[1]
  guard is_object v0
  store[1] v0, v0 with barrier
  branch f64.lt v1, 0.0, b1, b2
b1:
  v2: any = box v1
  return v2
b2:
  return <null>
)");
}

}  // namespace
}  // namespace tenon::jit
