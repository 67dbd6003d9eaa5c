#include "base/diagnostic_printer.h"
#include "base/file.h"
#include "base/flow_graph.h"
#include "base/quote.h"
#include "base/source.h"
#include "base/text.h"
#include "gmock/gmock.h"

namespace tenon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(SourceTest, CountsLinesAndCodePoints) {
  const SourceFile source("a",
                          "\xEF\xBB\xBFé=1\r\n日本語のとても長い行x\rlast\n");
  EXPECT_EQ(source.Locate(2), (LineColumn{1, 2}));
  EXPECT_EQ(source.Locate(source.text().find('x')), (LineColumn{2, 11}));
  EXPECT_EQ(source.Locate(source.text().size()), (LineColumn{4, 1}));
  EXPECT_EQ(source.Line(1), "é=1");
  EXPECT_EQ(source.Line(3), "last");
  EXPECT_EQ(source.Line(9), "");
}

TEST(TextTest, ReplacesWhatIsNotUnicode) {
  EXPECT_EQ(ToUtf8(ToUtf16("aé🙂")), "aé🙂");
  EXPECT_EQ(ToUtf16("a\xE9z"), u"a\uFFFDz");
  EXPECT_EQ(ToUtf8(std::u16string{0xD83D, 'x', 0xDE42}), "\uFFFDx\uFFFD");
  EXPECT_EQ(EncodeUtf8(0x110000), "\uFFFD");
  EXPECT_EQ(FirstCodePoint("🙂x"), U'🙂');
}

TEST(TextTest, FormatsTheShortestNumber) {
  EXPECT_EQ(FormatNumber(100), "100");
  EXPECT_EQ(FormatNumber(0.1), "0.1");
  EXPECT_EQ(FormatNumber(5e-324), "5e-324");
  EXPECT_EQ(FormatNumber(-1.7976931348623157e308), "-1.7976931348623157e+308");
}

TEST(QuoteTest, KeepsTextAsText) {
  EXPECT_EQ(QuoteJson("\"\n\xE9"), "\"\\\"\\n\uFFFD\"");
  EXPECT_EQ(QuoteDot("\\N\"&"), R"("\\N\"&amp;")");
  EXPECT_EQ(Printable("\x1b[2J\n"), "␛[2J␊");
}

TEST(FileTest, ReplacesAFileAndNamesFailures) {
  const std::string path = testing::TempDir() + "/file";
  ASSERT_TRUE(WriteFile(path, "a long first text").ok());
  ASSERT_TRUE(WriteFile(path, "second").ok());
  EXPECT_EQ(ReadFile(path).value(), "second");
  EXPECT_THAT(ReadFile(path + ".missing").status().message(),
              HasSubstr("file.missing: No such file"));
  EXPECT_THAT(WriteFile(path + "/below", "").message(),
              HasSubstr("Not a directory"));
}

TEST(FlowGraphTest, FindsDominatorsAndNestedLoops) {
  // 0 -> 1 -> 2 <-> 3, 2 -> 4 -> 1, 1 -> 5, and 6 is unreachable.
  const FlowGraph graph({{1}, {2, 5}, {3, 4}, {2}, {1}, {}, {5}});
  EXPECT_THAT(graph.order(), ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(graph.Dominators(),
              ElementsAre(0, 0, 1, 2, 2, 1, FlowGraph::kNone));
  EXPECT_THAT(graph.Loop(1), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(graph.Loop(2), ElementsAre(2, 3));
  EXPECT_THAT(graph.predecessors(5), ElementsAre(1));
  EXPECT_TRUE(graph.IsReducible());
  EXPECT_FALSE(FlowGraph({{1, 2}, {2}, {1}}).IsReducible());
}

class DiagnosticPrinterTest : public testing::Test {
 protected:
  DiagnosticPrinterTest() {
    diagnostics_.Report(DiagnosticKind::kRedeclared, source_, {9, 13}, "name");
  }
  std::string Print(DiagnosticFormat format) {
    return PrintDiagnostics(diagnostics_.all(), format);
  }

  const SourceFile source_{"my file.lox", "\n\t\"é\" + name;"};
  Diagnostics diagnostics_;
};

TEST_F(DiagnosticPrinterTest, PutsACaretUnderTheSpan) {
  EXPECT_EQ(Print(DiagnosticFormat::kText),
            "my file.lox:2:8: error: 'name' is already declared in this scope "
            "[redeclared]\n"
            "  \t\"é\" + name;\n"
            "  \t      ^~~~\n");
  EXPECT_THAT(Print(DiagnosticFormat::kColourText),
              HasSubstr("\x1b[31merror:"));
}

TEST_F(DiagnosticPrinterTest, WritesTheOtherFormats) {
  EXPECT_EQ(Print(DiagnosticFormat::kBook),
            "[line 2] Error at 'name': Already a variable with this name in "
            "this scope.\n");
  EXPECT_THAT(Print(DiagnosticFormat::kJson), HasSubstr("\"column\": 8"));
  EXPECT_THAT(Print(DiagnosticFormat::kSarif),
              HasSubstr("\"uri\": \"my%20file.lox\""));
}

TEST_F(DiagnosticPrinterTest, ShortensLongLinesAndStacks) {
  const SourceFile wide("wide", std::string(5000, 'x'));
  diagnostics_.Report(DiagnosticKind::kExpected, wide, {2500, 2501}, "less");
  diagnostics_.Add(
      {.kind = DiagnosticKind::kRuntime,
       .stack = std::vector<StackEntry>(1000, {"f", "a", {1, 1}})});
  const std::string text = Print(DiagnosticFormat::kText);
  EXPECT_THAT(text, HasSubstr("\n" + std::string(105, ' ') + "^\n"));
  EXPECT_THAT(text, HasSubstr("... 980 more calls"));
  EXPECT_LT(text.size(), 1000);
}

}  // namespace
}  // namespace tenon
