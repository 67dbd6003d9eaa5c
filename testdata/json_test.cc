// Typed-tree JSON as another compiler would write it, right and wrong.

#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/verifier.h"
#include "nlohmann/json.hpp"
#include "sema/import/importer.h"
#include "testdata/engines.h"

namespace tenon::testdata {
namespace {

using testing::HasSubstr;

json::Input Sample(const std::string& name) {
  const std::string path = "testdata/json/" + name + ".json";
  return {path, ReadFile(path).value()};
}

void ExpectOutput(std::vector<json::Input> inputs, const std::string& output) {
  const absl::StatusOr<ir::Module> module = json::Compile(std::move(inputs));
  ASSERT_TRUE(module.ok()) << module.status();
  for (const auto& [name, mode] : AllModes()) {
    EXPECT_EQ(Observe(*module, mode), Observation{output}) << name;
  }
}

TEST(JsonTest, ResolvesNamesByScopeAndInfersTypes) {
  ExpectOutput({Sample("Fibonacci")}, "55\npositive\n3\n3.5\n-2147483648\n");
}

TEST(JsonTest, JoinsDocumentsInAnyOrder) {
  const std::string output =
      "square 9\nshape 0\n[1,0,0,7]\nradius 2.5\ncaught 3\n6\n";
  ExpectOutput({Sample("Shapes"), Sample("ShapesMain")}, output);
  ExpectOutput({Sample("ShapesMain"), Sample("Shapes")}, output);
}

TEST(JsonTest, AnAsyncFunctionRunsUntilItWaits) {
  ExpectOutput({Sample("Tasks")}, "start 1\nstart 2\nmain\nend 1\nend 2\n30\n");
}

TEST(JsonTest, TakesAByteOrderMark) {
  json::Input input = Sample("Tasks");
  input.text.insert(0, "\xEF\xBB\xBF");
  EXPECT_TRUE(json::Compile({input}).ok());
}

std::string ErrorOf(const std::string& text) {
  return std::string(json::Compile({{"in.json", text}}).status().message());
}

std::string ErrorInMain(absl::string_view body) {
  return ErrorOf(absl::StrCat(
      R"({"type": "function_declaration", "name": "main", "body": )", body,
      "}"));
}

TEST(JsonTest, NamesThePathOfAWrongNode) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"type": "loop"})", R"($.body.type: unknown node "loop")"},
      {R"({"type": "if", "condition": true})",
       R"($.body: "then_branch" is missing)"},
      {R"({"type": "if", "else": 1})", R"($.body: unknown key "else")"},
      {R"({"type": "this", "left": 1})", R"($.body: there is no "this" here)"},
      {R"({"type": "literal", "value": 1, "left": 2})",
       "$.body.left: this key has no meaning here"},
      {R"({"type": "block", "statements": [1, {"type": "variable", "name": "x"}]})",
       R"($.body.statements[1].name: unknown name "x")"},
      {R"({"type": "block", "statements": {}})",
       "$.body.statements: expected an array, not an object"},
      {R"({"type": "binary", "operator": "pow", "left": 1, "right": 2})",
       R"($.body.operator: unknown operator "pow")"},
      {R"({"type": "cast", "value": 1, "value_type": {"type": "primitive", "kind": "I7"}})",
       R"($.body.value_type.kind: unknown primitive type "I7")"},
      {R"({"type": "cast", "value": 1, "value_type": 0})",
       "$.body.value_type: the table has no entry 0"},
      {R"({"type": "new", "class": "A"})",
       R"($.body.class: unknown class "A")"},
      {R"({"type": "assign", "target": 1, "value": 2})",
       "$.body.target: this cannot be assigned to"},
      {R"({"type": "break"})", "$.body: it is not within a loop"},
      {R"({"type": "op", "name": "i32.add", "arguments": [1]})",
       "$.body: it takes 2 arguments, not 1"},
      {R"({"type": "op", "name": "jump"})", R"($.body.name: "jump" is no op)"},
      {"4294967296", "$.body: it does not fit 32 bits"},
  };
  for (const auto& [body, error] : cases) {
    EXPECT_THAT(ErrorInMain(body),
                HasSubstr(absl::StrCat("in.json: at ", error)));
  }
}

TEST(JsonTest, RefusesWrongDocuments) {
  EXPECT_THAT(ErrorOf(R"({"type": )"), HasSubstr("it is not JSON, at byte 9"));
  EXPECT_THAT(ErrorOf("\"caf\xE9\""), HasSubstr("not text in UTF-8"));
  EXPECT_THAT(ErrorOf(std::string(100'000, '[')),
              HasSubstr("nested more than"));
  EXPECT_THAT(ErrorOf("[]"), HasSubstr(R"(no static function "main")"));
  EXPECT_THAT(
      ErrorOf(R"({"type": "program", "version": 9, "declarations": []})"),
      HasSubstr("format 9, and this Tenon reads formats up to 1"));
  EXPECT_THAT(
      ErrorOf(R"({"type": "class_declaration", "name": "A", "extends": "A"})"),
      HasSubstr("$.extends: a class has at most"));
  EXPECT_THAT(
      ErrorOf(
          R"([{"type": "class_declaration", "name": "A"}, {"type": "class_declaration", "name": "A"}])"),
      HasSubstr(R"($[1].name: "A" is declared twice)"));
}

// Whatever is accepted must be something that the verifier can judge.
TEST(JsonTest, SurvivesValuesInTheWrongPlaces) {
  nlohmann::json original = nlohmann::json::parse(Sample("Shapes").text);
  original.push_back(nlohmann::json::parse(Sample("ShapesMain").text));
  std::vector<nlohmann::json::json_pointer> places;
  const nlohmann::json leaves = original.flatten();
  for (const auto& leaf : leaves.items()) {
    places.push_back(places.emplace_back(leaf.key()).parent_pointer());
  }

  std::minstd_rand random(1);
  int accepted = 0;
  for (int i = 0; i < 3000; ++i) {
    nlohmann::json changed = original;
    changed[places[random() % places.size()]] =
        original[places[random() % places.size()]];
    absl::StatusOr<ir::Module> module =
        json::Compile({{"in.json", changed.dump()}});
    if (module.ok()) accepted += ir::Verify(*std::move(module)).ok() ? 1 : 0;
  }
  EXPECT_GT(accepted, 100);
  EXPECT_LT(accepted, 2000);
}

}  // namespace

}  // namespace tenon::testdata
