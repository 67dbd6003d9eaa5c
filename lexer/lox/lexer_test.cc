#include "lexer/lox/lexer.h"

#include "gtest/gtest.h"
#include "lexer/token_printer.h"

namespace tenon::lox {
namespace {

std::string Tokens(const std::string& text, size_t errors = 0) {
  const SourceFile source("test", text);
  Diagnostics diagnostics;
  const std::string printed = PrintTokens(Lex(source, diagnostics));
  EXPECT_EQ(diagnostics.size(), errors);
  return printed;
}

TEST(LoxLexerTest, TakesTheLongestToken) {
  EXPECT_EQ(
      Tokens("or orchid<=1.5.x!==2."),
      "1:1 Or or\n1:4 Identifier orchid\n1:10 LessEqual <=\n1:12 Number 1.5\n"
      "1:15 Dot .\n1:16 Identifier x\n1:17 BangEqual !=\n1:19 Equal =\n"
      "1:20 Number 2\n1:21 Dot .\n1:22 EndOfFile\n");
}

TEST(LoxLexerTest, SkipsAShebangAndCommentsInAnyEncoding) {
  EXPECT_EQ(Tokens("#!/usr/bin/env tenon\r\n// caf\xE9\r\"//\n\"/"),
            "3:1 String \"//␊\"\n4:2 Slash /\n4:3 EndOfFile\n");
}

TEST(LoxLexerTest, GoesOnAfterErrors) {
  EXPECT_EQ(Tokens("日本?a \"b", 3),
            "1:1 Invalid 日本\n1:3 Invalid ?\n1:4 Identifier a\n1:6 Invalid "
            "\"b\n1:8 EndOfFile\n");
}

TEST(LoxLexerTest, ReportsAnotherEncodingOnce) {
  EXPECT_EQ(Tokens(std::string("a\0;\0", 4), 1),
            "1:1 Identifier a\n1:2 Invalid ␀;␀\n1:5 EndOfFile\n");
}

}  // namespace
}  // namespace tenon::lox
