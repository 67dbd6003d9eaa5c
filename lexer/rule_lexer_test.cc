#include "lexer/rule_lexer.h"

#include "gmock/gmock.h"
#include "lexer/token_printer.h"

namespace tenon::lexer {
namespace {

constexpr absl::string_view kNames[] = {"Let", "Word", "Number"};

TEST(RuleLexerTest, PrefersTheLongestMatchAndThenTheFirstRule) {
  const absl::StatusOr<RuleLexer> lexer =
      RuleLexer::Create({{"let", 2},
                         {R"(\pL+)", 3},
                         {R"(\d+|\d*\.\d+)", 4},
                         {R"(\s*)", std::nullopt}},
                        kNames);
  ASSERT_TRUE(lexer.ok());
  const SourceFile source("test", "let letté 1.5?");
  Diagnostics diagnostics;
  EXPECT_EQ(PrintTokens(lexer->Lex(source, diagnostics)),
            "1:1 Let let\n1:5 Word letté\n1:11 Number 1.5\n1:14 Invalid "
            "?\n1:15 EndOfFile\n");
  EXPECT_EQ(diagnostics.size(), 1);
}

TEST(RuleLexerTest, NamesABadPattern) {
  EXPECT_THAT(RuleLexer::Create({{"(a", 2}}, kNames).status().message(),
              testing::HasSubstr("/(a/"));
}

}  // namespace
}  // namespace tenon::lexer
