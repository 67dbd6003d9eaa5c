#include "ir/verifier.h"

#include <random>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "ir/builder.h"
#include "ir/serialize.h"
#include "ir/text_parser.h"
#include "ir/text_printer.h"

namespace tenon::ir {
namespace {

using testing::HasSubstr;

constexpr char kDeclarations[] = R"(tenon-ir 2
file "a b.x"
entry @main
global @g: f64 late

class A {
  field id: i32 const
  field "odd name": A hidden
  method m = @m
}

class "i32": A open {
  call @m
}

func @main() {
b0:
  return
}

func @m(%0: A, %1: f64) -> any as "é\"" {
  var %2: any, %3: bool
b0: try b1
  %2 = dyn.invoke m, %0, -0.0, 1e+300, NaN, -5L, "\n", undefined !0:3:4
  return %2
b1:
  %2 = catch
  %3 = is "i32", %2
  throw %2
}
)";

// What is wrong with the declarations above followed by `more`.
std::string Fault(absl::string_view more) {
  absl::StatusOr<Module> module =
      ParseModule(absl::StrCat(kDeclarations, more));
  if (!module.ok()) return std::string(module.status().message());
  return std::string(Verify(*std::move(module)).status().message());
}

std::string BodyFault(absl::string_view body) {
  return Fault(absl::StrCat("func @f(%a: A, %n: i32, %x: any) {\nb0:\n", body,
                            "\nreturn\n}"));
}

TEST(TextTest, PrintsWhatItParsed) {
  EXPECT_EQ(Fault(""), "");
  EXPECT_EQ(PrintModule(ParseModule(kDeclarations).value()), kDeclarations);
}

TEST(TextTest, SaysWhereAnErrorIs) {
  EXPECT_EQ(BodyFault("%n = i32.plus %n, 1"),
            "line 33, column 6: unknown op i32.plus");
  EXPECT_THAT(BodyFault("%n = move %nope"), HasSubstr("unknown register nope"));
  EXPECT_THAT(BodyFault("%n = move 3000000000"), HasSubstr("fits its type"));
  EXPECT_THAT(BodyFault("%n = field.get A::nope, %a"),
              HasSubstr("unknown field"));
  EXPECT_THAT(Fault("class A {\n}"), HasSubstr("A is declared twice"));
  EXPECT_THAT(Fault("func @f() {\nb0:"), HasSubstr("expected '}'"));
  EXPECT_THAT(BodyFault("%n =\u00A0move 1"),
              HasSubstr("expected a name, at U+00A0"));
}

TEST(VerifierTest, ChecksOperandsAndResults) {
  EXPECT_EQ(BodyFault("%n = i32.add %n, 1.0"),
            "function @f: block b0, instruction 1 (i32.add): operand 1 is f64, "
            "not i32");
  EXPECT_THAT(BodyFault("%x = move %n"), HasSubstr("is i32, not any"));
  EXPECT_THAT(BodyFault("%a = move %x"), HasSubstr("is any, not A"));
  EXPECT_THAT(BodyFault("%n = move null"), HasSubstr("not i32"));
  EXPECT_THAT(BodyFault("%n = global.get @g"), HasSubstr("it gives f64"));
  EXPECT_THAT(BodyFault("i32.add %n, %n"), HasSubstr("needs a register"));
  EXPECT_THAT(BodyFault("%n = i32.add %n"),
              HasSubstr("takes 2 operands, not 1"));
  EXPECT_THAT(BodyFault("call @m, %a"), HasSubstr("takes 2 operands, not 1"));
  EXPECT_THAT(BodyFault("%a = new A, 1, null, 2"),
              HasSubstr("takes 2 operands, not 3"));
  EXPECT_THAT(BodyFault("field.set A::id, %a, 1"),
              HasSubstr("no field that can change"));
  EXPECT_THAT(BodyFault("return 1\nb1:"), HasSubstr("takes 0 operands"));
}

TEST(VerifierTest, ChecksControlFlow) {
  EXPECT_THAT(BodyFault("%n = move 1\nb1:"), HasSubstr("must end in"));
  EXPECT_THAT(BodyFault("return"), HasSubstr("not at the end"));
  EXPECT_THAT(BodyFault("jump b1\nb1:\n%x = catch"),
              HasSubstr("can be jumped to"));
  EXPECT_THAT(BodyFault("jump b1\nb1: try b0"), HasSubstr("starts with catch"));
  EXPECT_THAT(BodyFault("branch true, b1, b2\nb1:\n%y: i32 = move 1\njump "
                        "b2\nb2:\n%n = move %y"),
              HasSubstr("%3 may be read before it is written"));
  EXPECT_THAT(BodyFault("jump b1\nb1: try b2\n%y: any = dyn.call "
                        "%x\nreturn\nb2:\n%x = catch\n%x = move %y"),
              HasSubstr("%3 may be read before it is written"));
}

TEST(VerifierTest, ChecksDeclarations) {
  EXPECT_THAT(Fault("class B: B {\n}"), HasSubstr("base must come before"));
  EXPECT_THAT(Fault("class B {\nmethod m = @m\n}"),
              HasSubstr("must accept the class"));
  EXPECT_THAT(Fault("class B: A {\nmethod m = @n\n}\nfunc @n(%b: B, %i: i32) "
                    "-> any = \"x\""),
              HasSubstr("does not match"));
  EXPECT_THAT(Fault("class B: A {\ncall @m receiver\n}"),
              HasSubstr("receiver must be an any"));
  EXPECT_THAT(Fault("hook add = @m"),
              HasSubstr("hook add names no function with"));
  EXPECT_THAT(Fault("entry @m"), HasSubstr("without parameters"));
  EXPECT_THAT(Fault("global @v: void"), HasSubstr("void is not a value"));
}

TEST(SerializeTest, RefusesEveryTruncation) {
  const std::string bytes = WriteBinary(ParseModule(kDeclarations).value());
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(ReadBinary(bytes.substr(0, size)).ok()) << size;
  }
}

TEST(SerializeTest, NamesBothVersionsForANewerFile) {
  std::string bytes = WriteBinary(ParseModule(kDeclarations).value());
  bytes[1] = 99;
  for (const auto& module :
       {ReadBinary(bytes), ParseModule("tenon-ir 99\nwho knows"),
        ReadJson(R"({"formatVersion": 99, "whoKnows": 1})")}) {
    EXPECT_EQ(module.status().message(),
              "it is in IR format 99, and this Tenon reads formats up to 2");
  }
}

// Whatever the verifier accepts must also print and read back.
TEST(SerializeTest, SurvivesDamage) {
  const std::string text = kDeclarations;
  const std::string binary = WriteBinary(ParseModule(text).value());
  std::mt19937 random(1);
  int accepted = 0;
  for (int i = 0; i < 6000; ++i) {
    std::string bytes = i % 2 == 0 ? text : binary;
    bytes[random() % bytes.size()] = bytes[random() % bytes.size()];
    absl::StatusOr<Module> module =
        i % 2 == 0 ? ParseModule(bytes) : ReadBinary(bytes);
    if (!module.ok()) continue;
    const absl::StatusOr<VerifiedModule> verified = Verify(*std::move(module));
    if (!verified.ok()) continue;
    ++accepted;
    const std::string printed = PrintModule(**verified);
    const absl::StatusOr<Module> again = ParseModule(printed);
    ASSERT_TRUE(again.ok()) << again.status() << printed;
    ASSERT_EQ(PrintModule(*again), printed);
  }
  EXPECT_GT(accepted, 100);
}

TEST(BuilderTest, SharesConstantsAndDropsWhatCannotBeReached) {
  ModuleBuilder module;
  EXPECT_EQ(module.Intern(0.0), module.Intern(0.0));
  EXPECT_NE(module.Intern(0.0), module.Intern(-0.0));
  module.Declare("f", {}, kVoid);
  const FunctionId id = module.Declare("f", {}, kI32);
  FunctionBuilder function(module, id);
  function.Return(
      {function.Emit(Op::kI32Add, kI32, {module.Intern(2), module.Intern(3)})});
  function.Start(function.NewBlock());
  function.Return({module.Intern(0)});
  function.Finish();
  module.module().entry = id;
  EXPECT_THAT(PrintModule(module.module()),
              testing::EndsWith("func @f$1() -> i32 {\n  var %0: i32\nb0:\n  "
                                "%0 = i32.add 2, 3\n  return %0\n}\n"));
}

}  // namespace
}  // namespace tenon::ir
