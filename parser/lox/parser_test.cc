#include "parser/lox/parser.h"

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "base/walk.h"
#include "gmock/gmock.h"
#include "parser/tree_printer.h"

namespace tenon::lox {
namespace {

using parser::NodeId;
using testing::HasSubstr;

struct Parsed {
  explicit Parsed(const std::string& text, Dialect dialect = Dialect::kStandard)
      : source("test", text), tree(Parse(source, dialect, diagnostics)) {}

  // The first statement, with each node as its token and its children in
  // brackets.
  std::string Brackets() const {
    std::string out;
    Walk(
        tree, tree.child(tree.root(), 0),
        [&](NodeId id) { absl::StrAppend(&out, "[", tree.text(id)); },
        [&](NodeId) { out += "]"; });
    return out;
  }

  SourceFile source;
  Diagnostics diagnostics;
  parser::Tree tree;
};

std::string Repeat(const std::string& text, int count) {
  std::string out;
  for (int i = 0; i < count; ++i) out += text;
  return out;
}

TEST(LoxParserTest, FollowsPrecedenceAndAssociativity) {
  EXPECT_EQ(Parsed("1 - 2 - 3 * -4;").Brackets(),
            "[;[-[-[1][2]][*[3][-[4]]]]]");
  EXPECT_EQ(Parsed("a = b.c = d or e and f;").Brackets(),
            "[;[=[a][=[c[b]][or[d][and[e][f]]]]]]");
  EXPECT_EQ(Parsed("!a.b(c) == d < e;").Brackets(),
            "[;[==[![([b[a]][c]]][<[d][e]]]]");
}

TEST(LoxParserTest, LinksEveryNodeToItsParentEvenAfterErrors) {
  const Parsed parsed(
      "class A < B { m(a) { for (;;) if (a) return super.m; } } var = ; (");
  EXPECT_EQ(parsed.diagnostics.size(), 2);
  size_t count = 0;
  Walk(
      parsed.tree, parsed.tree.root(),
      [&](NodeId id) {
        ++count;
        for (NodeId child : parsed.tree.children(id)) {
          EXPECT_EQ(parsed.tree.parent(child), id);
        }
      },
      [](NodeId) {});
  EXPECT_EQ(count, parsed.tree.size());
}

TEST(LoxParserTest, HasARelaxedIf) {
  EXPECT_TRUE(Parsed("if a { } else if (b) or c { }", Dialect::kRelaxed)
                  .diagnostics.empty());
  EXPECT_FALSE(Parsed("if a { }").diagnostics.empty());
  EXPECT_FALSE(
      Parsed("if a { } else b;", Dialect::kRelaxed).diagnostics.empty());
}

TEST(LoxParserTest, RefusesEachKindOfDeepNestingOnce) {
  constexpr int kDeep = 100'000;
  for (const std::string& text :
       {Repeat("(", kDeep), Repeat("{", kDeep), Repeat("-", kDeep),
        Repeat("a=", kDeep), Repeat("fun f(){", kDeep),
        Repeat("class A{m(){", kDeep), Repeat("if(a)a;else ", kDeep),
        "a" + Repeat("()", kDeep),
        Repeat("(", 100) + "a" + Repeat(Repeat(".b", 100) + ")", 100)}) {
    const Parsed parsed(text);
    ASSERT_EQ(parsed.diagnostics.size(), 1) << text.substr(0, 20);
    EXPECT_EQ(parsed.diagnostics.all()[0].kind, DiagnosticKind::kTooDeep);
  }
  EXPECT_TRUE(Parsed(Repeat("(", kMaxNesting - 5) + "1" + Repeat("+1", kDeep) +
                     Repeat(")", kMaxNesting - 5) + ";")
                  .diagnostics.empty());
}

TEST(TreePrinterTest, WritesEachFormat) {
  const Parsed parsed(R"(print -a + "\";)");
  EXPECT_EQ(PrintTree(parsed.tree),
            "'- Program\n"
            "   '- Print -> print\n"
            "      '- Binary -> +\n"
            "         |- Unary -> -\n"
            "         |  '- Variable -> a\n"
            "         '- Literal -> \"\\\"\n");
  EXPECT_THAT(
      PrintTreeAsJson(parsed.tree),
      HasSubstr(
          R"("children":[]}]},{"kind":"Literal","text":"\"\\\"","line":1,"column":12,)"));
  EXPECT_THAT(PrintTreeAsDot(parsed.tree),
              HasSubstr(R"([label="Literal -> \"\\\""];)"));
}

}  // namespace
}  // namespace tenon::lox
