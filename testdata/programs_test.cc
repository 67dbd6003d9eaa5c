// Runs the programs in lox/ and ir/ on every engine. Their comments say what
// must happen: see expectations.h.
//
// A program with an error or a failure must be named fail_*.

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/file.h"
#include "gmock/gmock.h"
#include "ir/serialize.h"
#include "ir/text_parser.h"
#include "ir/text_printer.h"
#include "sema/lox/compiler.h"
#include "testdata/engines.h"
#include "testdata/expectations.h"

namespace tenon::testdata {
namespace {

constexpr char kLibrary[] = "testdata/ir/library.tirt";

std::optional<ir::Module> CompileLox(const std::string& text,
                                     std::vector<std::string>& errors) {
  const SourceFile source("test.lox", text);
  const bool relaxed = absl::StrContains(text, "// dialect: relaxed");
  Diagnostics diagnostics;
  std::optional<ir::Module> module =
      lox::Compile({&source, 1},
                   {relaxed ? lox::Dialect::kRelaxed : lox::Dialect::kStandard},
                   diagnostics);
  for (const Diagnostic& each : diagnostics.all()) {
    errors.push_back(absl::StrCat(each.place.line, ": ", each.info().code));
  }
  return module;
}

std::vector<std::string> Programs() {
  std::set<std::string> paths;
  for (const char* folder : {"testdata/lox", "testdata/ir"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path() != kLibrary) paths.insert(entry.path());
    }
  }
  return {paths.begin(), paths.end()};
}

class ProgramTest : public testing::TestWithParam<std::string> {
 protected:
  std::optional<ir::Module> Compile(const std::string& text) {
    errors_.clear();
    if (GetParam().ends_with(".lox")) return CompileLox(text, errors_);
    absl::StatusOr<ir::Module> module =
        ir::ParseModule(text + ReadFile(kLibrary).value());
    if (module.ok()) return *std::move(module);
    errors_.push_back(module.status().ToString());
    return std::nullopt;
  }

  const std::string text_ = ReadFile(GetParam()).value();
  const Expectations expected_ = ReadExpectations(text_);
  std::vector<std::string> errors_;
};

TEST_P(ProgramTest, BehavesAsItsCommentsSay) {
  EXPECT_EQ(absl::StrContains(GetParam(), "/fail_"),
            !expected_.errors.empty() || !expected_.run.failure.empty());
  const std::optional<ir::Module> module = Compile(text_);
  ASSERT_EQ(errors_, expected_.errors);
  if (!module) return;
  for (const auto& [name, mode] : AllModes()) {
    EXPECT_EQ(Observe(*module, mode), expected_.run) << name;
  }
}

TEST_P(ProgramTest, SurvivesEachFormOfTheIr) {
  const std::optional<ir::Module> module = Compile(text_);
  ASSERT_EQ(module.has_value(), expected_.errors.empty());
  if (!module) return;
  const std::string bytes = ir::WriteBinary(*module);
  EXPECT_EQ(ir::WriteBinary(ir::ReadBinary(bytes).value()), bytes);
  EXPECT_EQ(ir::WriteBinary(ir::ParseModule(ir::PrintModule(*module)).value()),
            bytes);
  EXPECT_EQ(ir::WriteBinary(ir::ReadJson(ir::WriteJson(*module)).value()),
            bytes);
  EXPECT_EQ(Observe(ir::ReadBinary(bytes).value(), {}), expected_.run);
}

TEST_P(ProgramTest, IgnoresLineEndingsAndAByteOrderMark) {
  auto result = [&](const std::string& text) {
    const std::optional<ir::Module> module = Compile(text);
    return module ? std::vector{ir::WriteBinary(*module)} : errors_;
  };
  EXPECT_EQ(
      result("\xEF\xBB\xBF" + absl::StrReplaceAll(text_, {{"\n", "\r\n"}})),
      result(text_));
  EXPECT_EQ(result(absl::StrReplaceAll(text_, {{"\n", "\r"}})), result(text_));
}

INSTANTIATE_TEST_SUITE_P(
    , ProgramTest, testing::ValuesIn(Programs()), [](const auto& info) {
      return std::filesystem::path(info.param).stem().string();
    });

TEST(DiagnosticsTest, EachIsProvoked) {
  // These need text that is better made than kept in a file.
  std::string all = "fun f(a";
  for (int i = 0; i < 255; ++i) absl::StrAppend(&all, ", a", i);
  std::vector<std::string> errors;
  CompileLox(all + ") {}\n\"caf\xE9\";\n" + std::string(100'000, '('), errors);
  EXPECT_THAT(errors, testing::ElementsAre("1: too-many", "2: invalid-encoding",
                                           "3: too-deep"));

  for (const std::string& path : Programs()) {
    const Expectations expected = ReadExpectations(ReadFile(path).value());
    errors.insert(errors.end(), expected.errors.begin(), expected.errors.end());
    if (!expected.run.failure.empty()) errors.emplace_back(": runtime");
  }
  for (const DiagnosticInfo& each : AllDiagnostics()) {
    EXPECT_THAT(errors, testing::Contains(
                            testing::EndsWith(absl::StrCat(": ", each.code))));
  }
}

// Each case is large in one direction, and prints 70000.
TEST(SizeTest, HasNoSmallLimits) {
  constexpr int kCount = 70'000;
  std::string sum = "var x = 1; print 0";
  std::string either = "var no = false; print no";
  std::string locals = "fun f() { var a0 = 0;";
  std::string captures = "fun g() { var sum = 0;";
  for (int i = 1; i <= kCount; ++i) {
    sum += " + x";
    either += " or no";
    absl::StrAppend(&locals, "var a", i, " = ", i, " - a", i - 1, " * 0;");
    if (i <= 3000) {
      absl::StrAppend(&captures, "sum = sum + a", i, " / ", i, ";");
    }
  }
  for (const std::string& text :
       {sum + ";", either + " or 70000;",
        locals + "return a70000; } print f();",
        locals + captures + "return sum + 67000; } return g; } print f()();",
        std::string("fun f(n) { if (n == 0) return 0; return f(n - 1) + 1; } "
                    "print f(70000);")}) {
    std::vector<std::string> errors;
    const std::optional<ir::Module> module = CompileLox(text, errors);
    ASSERT_THAT(errors, testing::IsEmpty());
    for (auto engine : {jit::Mode::kInterpreter, jit::Mode::kCompiler}) {
      EXPECT_EQ(Observe(*module, {engine}), Observation{"70000\n"})
          << text.substr(0, 40);
    }
  }
}

}  // namespace
}  // namespace tenon::testdata
