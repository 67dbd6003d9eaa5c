#include "sema/haxe/hxml.h"

#include <filesystem>
#include <string>

#include "absl/strings/str_join.h"
#include "base/file.h"
#include "gtest/gtest.h"

namespace tenon::haxe {
namespace {

namespace fs = std::filesystem;

// Each test runs in an empty folder.
class HxmlTest : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directories(folder_);
    fs::current_path(folder_);
  }
  void TearDown() override {
    fs::current_path(start_);
    fs::remove_all(folder_);
  }

  static void Write(const std::string& path, absl::string_view text) {
    fs::create_directories(fs::absolute(path).parent_path());
    ASSERT_TRUE(WriteFile(path, text).ok());
  }
  static std::string Show(const absl::StatusOr<Arguments>& arguments) {
    return arguments.ok() ? absl::StrJoin(*arguments, "|")
                          : std::string(arguments.status().message());
  }
  static std::string Module(const std::string& path, absl::string_view text) {
    Write(path, text);
    return Show(ArgumentsOfModule(path));
  }
  static std::string Hxml(absl::string_view text) {
    Write("build.hxml", text);
    return Show(ArgumentsOfHxml("build.hxml"));
  }

 private:
  const fs::path start_ = fs::current_path();
  const fs::path folder_ = fs::absolute(testing::TempDir()) / "hxml_test";
};

TEST_F(HxmlTest, AModuleIsOnItsOwnClassPath) {
  EXPECT_EQ(Module("A.hx", "class A {}"), "--class-path|.|--main|A");
  EXPECT_EQ(Module("my src/A.hx", "package;"), "--class-path|my src/|--main|A");
  EXPECT_EQ(Module("A.hx", ""), "--class-path|.|--main|A");
  EXPECT_EQ(Module("A.hx", "// package a;\n/* package b;"),
            "--class-path|.|--main|A");
}

TEST_F(HxmlTest, APackageMovesTheClassPathUp) {
  EXPECT_EQ(Module("src/a/b_2/C.hx",
                   "\xEF\xBB\xBF// x\r\n/*/ y **/ package a /**/ .\r\nb_2;"),
            "--class-path|src/|--main|a.b_2.C");
  EXPECT_EQ(Module("a/C.hx", "#!/bin/sh\npackage a;"),
            "--class-path|.|--main|a.C");
  fs::current_path("a");
  EXPECT_EQ(Module("C.hx", "package a;"), "--class-path|..|--main|a.C");
}

TEST_F(HxmlTest, APackageMustMatchItsFolder) {
  EXPECT_EQ(Module("src/C.hx", "package a.b;"),
            "src/C.hx is in package a.b, so it must be in a folder a/b");
}

TEST_F(HxmlTest, SplitsLinesAsHaxeDoes) {
  EXPECT_EQ(Hxml("\xEF\xBB\xBF# -x No\r\n -cp  'my src' \r\n\r\n-D a=b c\n"
                 "--macro f(\"x y\")\n-main\nA\n--dce=full\nother.Module"),
            "-cp|my src|-D|a=b c|--macro|f(\"x y\")|--dce|full|other.Module|"
            "--main|A");
}

TEST_F(HxmlTest, DropsWhatIsForATarget) {
  EXPECT_EQ(Hxml("--js a.js\n-cpp out\n--interp\n--jvm=a.jar\n-m A\n"
                 "--cmd haxe other.hxml\n-lib tenon:1.0.0\n-L hxnodejs\n"
                 "-lib utest\n-D tenon-output=out\n--java-lib a.jar\n-r a@b"),
            "-lib|utest|-r|a@b|--main|A");
}

TEST_F(HxmlTest, RunningAClassMakesItMain) {
  EXPECT_EQ(Hxml("-main A\n-x A\n--debug"), "--debug|--main|A");
  EXPECT_EQ(Hxml("--debug\n--run A\n--its-own\nx.hxml"), "--debug|--main|A");
}

TEST_F(HxmlTest, TakesTheFirstBuildWithAMainClass) {
  EXPECT_EQ(Hxml("-cp all\n--each\n-D one\n--next\n-D two\n-main B\n--next\n"
                 "-main C\nmissing.hxml"),
            "-cp|all|-D|two|--main|B");
  EXPECT_EQ(Hxml("-main A\n--each\n--next\n-D one\n--next\n-D two"),
            "-D|one|--main|A");
}

TEST_F(HxmlTest, IncludesAreRelativeToTheWorkingDirectory) {
  Write("sub/a.hxml", "-D a\nb.hxml");
  Write("b.hxml", "-main Outer");
  Write("sub/b.hxml", "-main Inner");
  EXPECT_EQ(Hxml("sub/a.hxml"), "-D|a|--main|Outer");
  EXPECT_EQ(Hxml("--cwd sub\n--next\na.hxml"), "-D|a|--cwd|sub|--main|Inner");
}

TEST_F(HxmlTest, ReportsMistakes) {
  EXPECT_EQ(Hxml("-cp src"), "build.hxml names no main class: add --main NAME");
  EXPECT_EQ(Hxml("-main"), "build.hxml: -main needs a value");
  EXPECT_EQ(Hxml("build.hxml"), "build.hxml includes itself");
  EXPECT_EQ(Hxml("no.hxml"), "cannot read no.hxml: No such file or directory");
}

}  // namespace
}  // namespace tenon::haxe
