// Runs the programs in haxe/ on every engine, through the installed Haxe. Their
// comments say what must happen: see expectations.h.

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "base/file.h"
#include "gtest/gtest.h"
#include "ir/serialize.h"
#include "ir/text_parser.h"
#include "ir/text_printer.h"
#include "sema/haxe/exporter.h"
#include "sema/import/importer.h"
#include "testdata/expectations.h"

namespace tenon::testdata {
namespace {

std::vector<std::string> Programs() {
  std::set<std::string> paths;
  for (const auto& entry :
       std::filesystem::directory_iterator("testdata/haxe")) {
    paths.insert(entry.path());
  }
  return {paths.begin(), paths.end()};
}

using HaxeTest = testing::TestWithParam<std::string>;

TEST_P(HaxeTest, BehavesAsItsCommentsSay) {
  const Observation expected =
      ReadExpectations(ReadFile(GetParam()).value()).run;
  ASSERT_NE(expected, Observation());
  const absl::StatusOr<std::string> tree = haxe::Export(GetParam());
  ASSERT_TRUE(tree.ok()) << tree.status();
  const absl::StatusOr<ir::Module> module =
      json::Compile({{GetParam(), *tree}});
  ASSERT_TRUE(module.ok()) << module.status();
  for (const auto& [name, mode] : AllModes()) {
    EXPECT_EQ(Observe(*module, mode), expected) << name;
  }

  const std::string bytes = ir::WriteBinary(*module);
  EXPECT_EQ(ir::WriteBinary(ir::ReadBinary(bytes).value()), bytes);
  EXPECT_EQ(ir::WriteBinary(ir::ParseModule(ir::PrintModule(*module)).value()),
            bytes);
}

INSTANTIATE_TEST_SUITE_P(
    , HaxeTest, testing::ValuesIn(Programs()), [](const auto& info) {
      return std::filesystem::path(info.param).stem().string();
    });

}  // namespace

}  // namespace tenon::testdata
