// What gets compiled and discarded, and that the limits hold in compiled code.

#include <thread>
#include <utility>

#include "gmock/gmock.h"
#include "jit/jit.h"
#include "sema/lox/compiler.h"

namespace tenon::jit {
namespace {

class TieringTest : public testing::Test {
 protected:
  // Returns the message of the error, if there is one.
  std::string Run(const std::string& text) {
    const SourceFile source("test", text);
    Diagnostics diagnostics;
    ir::Module module =
        lox::Compile({&source, 1}, {.continues = true}, diagnostics).value();
    outcome_ = runtime_->Run(
        *runtime_->Load(Verify(std::move(module)).value()).value());
    return outcome_.error ? outcome_.error->Message() : "";
  }
  Statistics statistics() const { return StatisticsOf(*runtime_); }

  std::unique_ptr<vm::Runtime> runtime_ =
      NewRuntime({}, {.max_heap = 8 << 20,
                      .native_stack = 2 << 20,
                      .hot_calls = 300,
                      .hot_iterations = 1000});
  vm::Outcome outcome_;
};

TEST_F(TieringTest, LeavesColdCodeAloneAndEntersAHotLoop) {
  Run("fun f(x) { return x; } for (var i = 0; i < 100; i = i + 1) f(i);");
  EXPECT_EQ(statistics().functions + statistics().loops, 0);
  Run("for (var i = 0; i < 100000; i = i + 1) f(i);");
  EXPECT_EQ(statistics().loops, 1);
  EXPECT_EQ(statistics().exits, 1);
  EXPECT_EQ(statistics().invalidations, 0);
}

TEST_F(TieringTest, DoesNotRepeatAWrongGuess) {
  Run(R"(fun add(a, b) { return a + b; }
         for (var i = 0; i < 5000; i = i + 1) add(i, 1);
         for (var i = 0; i < 100000; i = i + 1) { add(i, 1); add("a", "b"); })");
  EXPECT_EQ(statistics().invalidations, 1);
  EXPECT_LT(statistics().exits, 5);
}

TEST_F(TieringTest, CompilesANewPathOnlyIfItIsTakenOften) {
  Run(R"(fun sign(x) { if (x < 0) return -1; return 1; }
         for (var i = 0; i < 500; i = i + 1) sign(i);
         sign(-1);)");
  EXPECT_EQ(statistics().exits, 1);
  EXPECT_EQ(statistics().invalidations, 0);
  Run("for (var i = 0; i < 500; i = i + 1) sign(-1);");
  EXPECT_LT(statistics().exits, 20);
  EXPECT_EQ(statistics().invalidations, 1);
}

TEST_F(TieringTest, AllocatesNothingThatDoesNotEscape) {
  Run(R"(class Pair { init(a, b) { this.a = a; this.b = b; } }
         fun adder(x) { fun add(y) { x = x + y; return x; } return add; }
         for (var i = 0; i < 1000000; i = i + 1) adder(Pair(Pair(i, 1), 2).a.a)(1);)");
  EXPECT_LT(runtime_->heap.statistics().young_collections, 15);
}

TEST_F(TieringTest, CodeAndCachesDoNotKeepClassesAlive) {
  EXPECT_EQ(Run(R"(fun use(object) { return object.m(); }
                   fun make() {
                     var ballast = nil;
                     class Link { init() { this.next = ballast; } m() { return ballast; } }
                     for (var i = 0; i < 100000; i = i + 1) use(ballast = Link());
                   }
                   for (var i = 0; i < 20; i = i + 1) make();)"),
            "");
  runtime_->heap.CollectAll();
  EXPECT_LT(runtime_->heap.old_size(), 100'000);
}

TEST_F(TieringTest, TheHeapLimitCountsClassesButNotGaps) {
  EXPECT_EQ(Run(R"(class Link { init(next) { this.next = next; } }
                   var kept;
                   for (var round = 0; round < 200; round = round + 1) {
                     var passing;
                     for (var i = 0; i < 1000; i = i + 1) {
                       passing = kept = Link(kept);
                       for (var j = 0; j < 16; j = j + 1) passing = Link(passing);
                     }
                   })"),
            "");
  EXPECT_THAT(
      Run("while (true) { class A {} var a = A(); a.next = kept; kept = a; }"),
      testing::StartsWith("Out of memory"));
  EXPECT_LT(runtime_->heap.old_size(), 64 << 20);
}

TEST_F(TieringTest, AMegamorphicCallUsesLittleStack) {
  EXPECT_EQ(Run(R"(fun kind() {
                     class Link {
                       init(next) { this.next = next; }
                       length() { return 1 + (this.next and this.next.length() or 0); }
                     }
                     return Link;
                   }
                   var list;
                   for (var i = 0; i < 20; i = i + 1) {
                     var Link = kind();
                     for (var j = 0; j < 1000; j = j + 1) list = Link(list);
                     for (var j = 0; j < 20; j = j + 1) list = kind()(list);
                     if (list.length() != 1020 * (i + 1)) wrong;
                   })"),
            "");
}

TEST_F(TieringTest, TracesShowInlinedCalls) {
  EXPECT_EQ(Run("fun inner(x) { return x.y; }\n"
                "fun outer(x) { return inner(x); }\n"
                "class A {} var a = A(); a.y = 1;\n"
                "for (var i = 0; i < 9000; i = i + 1) outer(i < 8999 and a);"),
            "Only instances have properties.");
  EXPECT_THAT(outcome_.error->stack,
              testing::ElementsAre(StackEntry{"inner", "test", {1, 25}},
                                   StackEntry{"outer", "test", {2, 23}},
                                   StackEntry{"", "test", {4, 38}}));
}

TEST_F(TieringTest, CompiledCodeKeepsToTheLimits) {
  EXPECT_EQ(Run("fun f() { return f() + 1; } f();"), "Stack overflow.");
  EXPECT_THAT(Run("{ class A {} var a; while (true) { var b = A(); b.a = a; a "
                  "= b; } }"),
              testing::StartsWith("Out of memory"));
  const std::jthread timer([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    runtime_->Request(vm::Runtime::kTimeout);
  });
  EXPECT_EQ(Run("while (true) {}"), "Time limit exceeded.");
}

}  // namespace
}  // namespace tenon::jit
