// A shell script stands in for haxe here. testdata/haxe runs the real one.

#include "sema/haxe/exporter.h"

#include <cstdlib>
#include <filesystem>
#include <string>

#include "base/file.h"
#include "gmock/gmock.h"

namespace tenon::haxe {
namespace {

namespace fs = std::filesystem;

using testing::HasSubstr;

class ExporterTest : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directories(folder_ / "tmp");
    setenv("TMPDIR", (folder_ / "tmp").c_str(), 1);
    setenv("PATH", folder_.c_str(), 1);
    ASSERT_TRUE(WriteFile(folder_ / "A.hx", "").ok());
  }
  void TearDown() override {
    EXPECT_TRUE(fs::is_empty(folder_ / "tmp"));
    fs::remove_all(folder_);
  }

  void InstallHaxe(const std::string& script) {
    const fs::path path = folder_ / "haxe";
    ASSERT_TRUE(
        WriteFile(path, "#!/bin/sh\nPATH=/bin:/usr/bin\n" + script).ok());
    fs::permissions(path, fs::perms::owner_all);
  }
  absl::StatusOr<std::string> ExportModule() {
    return Export(folder_ / "A.hx");
  }

 private:
  const fs::path folder_ = fs::absolute(testing::TempDir()) / "exporter_test";
};

TEST_F(ExporterTest, LendsTheLibraryAndReadsTheProgram) {
  InstallHaxe(R"(out=${8#tenon-output=}
                 mkdir "$out" && cp "$2/haxe/Json.cross.hx" "$out/program.json")");
  EXPECT_THAT(ExportModule().value_or(""), HasSubstr("class Json"));
}

TEST_F(ExporterTest, LeavesItToHaxeToSayWhatIsWrong) {
  InstallHaxe("exit 1");
  EXPECT_EQ(ExportModule().status(), absl::AbortedError(""));
}

TEST_F(ExporterTest, ReportsASilentEnd) {
  InstallHaxe("exit 0");
  EXPECT_THAT(ExportModule().status().ToString(),
              HasSubstr("ended without compiling"));
  InstallHaxe("kill -9 $$");
  EXPECT_THAT(ExportModule().status().ToString(),
              HasSubstr("ended by signal 9"));
}

TEST_F(ExporterTest, SaysHowToInstallHaxe) {
  const absl::Status status = ExportModule().status();
  EXPECT_TRUE(absl::IsUnavailable(status));
  EXPECT_THAT(status.ToString(), HasSubstr("apt install haxe"));
}

}  // namespace
}  // namespace tenon::haxe
