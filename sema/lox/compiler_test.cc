#include "sema/lox/compiler.h"

#include "gmock/gmock.h"
#include "ir/text_printer.h"
#include "ir/verifier.h"
#include "re2/re2.h"

namespace tenon::lox {
namespace {

using testing::HasSubstr;
using testing::Not;

// The verified IR of a program, without positions.
std::string Lowered(const std::string& text) {
  const SourceFile source("test", text);
  Diagnostics diagnostics;
  std::string printed = ir::PrintModule(
      *Verify(Compile({&source, 1}, {}, diagnostics).value()).value());
  RE2::GlobalReplace(&printed, " !\\d.*", "");
  return printed;
}

TEST(LoxCompilerTest, WritesResultsStraightIntoVariables) {
  EXPECT_THAT(
      Lowered(
          "fun f(a) { while (a != nil and !a.done) a = a.next; return a; }"),
      HasSubstr(R"(
b1:
  %2 = any.eq %1, null
  branch %2, b5, b2
b2:
  %3 = dyn.get done, %1
  %2 = any.test %3
  branch %2, b5, b3
b3:
  %1 = dyn.get next, %1
)"));
}

TEST(LoxCompilerTest, UsesACellOnlyForACaptureThatChanges) {
  EXPECT_THAT(Lowered("fun f(a, b) { fun g() { b = a; } }"), HasSubstr(R"(
class g {
  field b.0: cell.any const hidden
  field a.1: any const hidden
)"));
  EXPECT_THAT(Lowered("fun f(a) { fun g() { return g(a); } }"),
              Not(HasSubstr("cell")));
}

TEST(LoxCompilerTest, TellsAClassHowManyPropertiesToExpect) {
  EXPECT_THAT(Lowered("class A { init(o) { this.x = this.y = o.z = 0; } m() { "
                      "this.x = 1; } }"),
              HasSubstr("\"init\", 2\n"));
}

TEST(LoxCompilerTest, MarksWhatTheSourceDoesNotSayAsImplicit) {
  const SourceFile source("test", "print f(1 + 2);");
  Diagnostics diagnostics;
  sema::Host host;
  const sema::TypedTree tree =
      Analyze({&source, 1}, {}, host, diagnostics).value();
  std::vector<uint32_t> columns;
  for (sema::NodeId id : tree.ids()) {
    if (tree[id].kind == sema::Kind::kBinary) {
      EXPECT_EQ(tree[id].type, sema::kF64Type);
    }
    if (tree[id].kind == sema::Kind::kCall && !tree[id].implicit) {
      columns.push_back(tree[id].position.column);
    }
  }
  EXPECT_THAT(columns, testing::ElementsAre(7));
}

}  // namespace
}  // namespace tenon::lox
