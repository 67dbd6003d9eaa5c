#include "testdata/random_ir.h"

#include <random>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "ir/ops.h"

namespace tenon::testdata {
namespace {

// `f0` to `f3` are generated. Each calls only earlier ones, directly or as `m`.
constexpr int kFunctions = 4;
constexpr char kDeclarations[] = R"(tenon-ir 2
entry @main
global @sum: i64
global @count: i32
global @kept: any
func @write(%text: string) = "io.write"
func @format(%number: i64) -> string = "i64.to_string"
func @bytes(%length: i32) -> array = "bytes.new"
class A {
  field i32: i32
  field f64: f64
  field A: A
  field any: any
  method m = @f0
}
class B: A {
  method m = @f1
}
class C: A open {
}
class Bag open expects 1 {
}
func @mix(%x: any) {
start:
  %bits: i64 = move 1L
  %is: bool = is f64, %x
  branch %is, number, other
number:
  %number: f64 = cast %x
  %bits = f64.to_bits %number
  jump add
other:
  %is = is i64, %x
  branch %is, long, rest
long:
  %bits = cast %x
  jump add
rest:
  %is = any.test %x
  %flag: i32 = i32.from_bool %is
  %bits = i64.from_i32 %flag
  jump add
add:
  %sum: i64 = global.get @sum
  %high: i64 = i64.ushr %sum, 29
  %sum = i64.xor %sum, %high
  %sum = i64.mul %sum, 1000003L
  %sum = i64.add %sum, %bits
  global.set @sum, %sum
  return
}
func @lenient(%value: any, %type: string) -> any {
start:
  %is: bool = any.eq %type, "bool"
  branch %is, no, other
no:
  return false
other:
  %is = any.eq %type, "i32"
  branch %is, seven, nothing
seven:
  return 7
nothing:
  return null
}
func @absent(%object: any, %name: string) -> any {
start:
  return 3
}
func @main() {
start:
  %i: i32 = move 0
  %this: A = new B
  jump call
call: try caught
  %f: f64 = f64.from_i32 %i
  %x: any = global.get @kept
  %f = call @f3, %this, %i, %f, %x
  %x = box %f
  jump next
caught:
  %x = catch
  jump next
next:
  call @mix, %x
  %i = i32.add %i, 1
  %more: bool = i32.lt %i, 12
  branch %more, call, done
done:
  %sum: i64 = global.get @sum
  %text: string = call @format, %sum
  call @write, %text
  return
}
)";

// A function has two registers of each type, such as %i32.0 and %i32.1. In a
// pattern, <i32> is one of them, and [i32] is that or a constant. {T} is one
// element type all through, and {F} one field, which is named as its type.
constexpr const char* kPatterns[] = {
    "<any> = box <{T}>",
    "<any> = move [any]",
    "<any> = move <A>",
    "<any> = move <array>",
    "<any> = box <{T}>; <{T}> = cast <any>",
    "<A> = cast <any>",
    "<bool> = is {T}, <any>",
    "<bool> = is B, <any>",
    "<bool> = any.eq <any>, [any]",
    "<A> = new A, [i32], [f64], <A>",
    "<A> = new B, [i32]",
    "<A> = new C, [i32], [f64], <A>, [any]",
    "<any> = new Bag",
    "<{F}> = field.get A::{F}, <A>",
    "<{F}> = field.get A::{F}, %A.0; field.set A::{F}, <A>, <{F}>",
    "field.set A::{F}, <A>, <{F}>",
    "<any> = dyn.get {F}, <A>",
    "<any> = dyn.get p, <any>",
    "%any.0 = new Bag; dyn.set p, %any.0, [any]; dyn.set {F}, %any.0, %any.1",
    "%any.1 = box [i32]; <any> = dyn.add %any.1, 2147483640",
    "<array> = array.new {T}, 0",
    "<array> = array.new {T}, 5",
    "<array> = call @bytes, 9",
    "<i32> = array.length <array>",
    "%i32.1 = i32.and <i32>, 7; <{T}> = array.load <array>, %i32.1",
    "%i32.1 = i32.and <i32>, 15; array.store <array>, %i32.1, <{T}>",
    "<i32> = array.load %array.0, %n0; array.store %array.0, %n1, <i32>",
    "<f64> = array.load %array.1, %n1; array.store %array.1, %n0, <f64>",
    "%i32.1 = array.length %array.0; array.store %array.0, %i32.1, <i32>",
    "<any> = array.get <array>, %n0",
    "array.set %array.1, %n1, <f64>",
    "array.push %array.0, <i32>",
    "array.drop <array>",
    "<string> = string.concat <string>, \"0123456789é\"",
    "<i32> = string.at <string>, %n0",
    "<i32> = global.get @count; global.set @count, [i32]",
    "global.set @kept, <any>",
    "%any.1 = box <{T}>; call @mix, %any.1",
};

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed + 1) {}

  std::string Run() && {
    if (Below(2) == 0) out_ += "hook cast = @lenient\n";
    if (Below(2) == 0) out_ += "hook get = @absent\n";
    for (function_ = 0; function_ < kFunctions; ++function_) Function();
    return std::move(out_);
  }

 private:
  size_t Below(size_t count) { return (random_() >> 8) % count; }
  absl::string_view Pick(const std::vector<absl::string_view>& all) {
    return all[Below(all.size())];
  }

  absl::string_view Constant(absl::string_view type) {
    if (type == "bool") return Pick({"true", "false"});
    if (type == "i32") {
      return Pick({"0", "1", "2", "3", "-1", "7", "31", "1000", "2147483647",
                   "-2147483648"});
    }
    if (type == "i64") {
      return Pick({"1L", "-3L", "4294967296L", "6364136223846793005L"});
    }
    if (type == "f64") {
      return Pick({"0.0", "-0.0", "0.5", "3.0", "-1e10", "NaN"});
    }
    return Pick({"null", "1", "2.5", "true", "\"text\"", "5L"});
  }

  void Emit(absl::string_view pattern) {
    const std::string text = absl::StrReplaceAll(
        pattern, {{"{T}", Pick({"bool", "i32", "i32", "i64", "f64", "any"})},
                  {"{F}", Pick({"i32", "f64", "A", "any"})},
                  {"; ", "\n"}});
    for (size_t i = 0; i < text.size(); ++i) {
      if (text[i] != '<' && text[i] != '[') {
        out_ += text[i];
        continue;
      }
      const size_t end = text.find_first_of(">]", i);
      const std::string type = text.substr(i + 1, end - i - 1);
      absl::StrAppend(&out_, text[i] == '[' && Below(3) == 0
                                 ? std::string(Constant(type))
                                 : absl::StrCat("%", type, ".", Below(2)));
      i = end;
    }
    out_ += '\n';
  }

  std::string NewLabel() { return absl::StrCat("b", labels_++); }
  void Start(const std::string& label) {
    absl::StrAppend(&out_, label, ":", handler_.empty() ? "" : " try ",
                    handler_, "\n");
  }
  void JumpAndStart(const std::string& target, const std::string& label) {
    Emit("jump " + target);
    Start(label);
  }

  void Function() {
    absl::StrAppend(
        &out_, "func @f", function_,
        "(%A.0: A, %i32.0: i32, %f64.0: f64, %any.0: any) -> f64 {\nstart:\n");
    Emit(
        "%A.1: A = new A, 1; %i32.1: i32 = i32.mul %i32.0, 77; %f64.1: f64 = "
        "move 1.5; %any.1: any = move 4; %n0: i32 = move 0; %n1: i32 = move 1");
    Emit(
        "%bool.0: bool = i32.lt %i32.0, 9; %bool.1: bool = move true; %i64.0: "
        "i64 = i64.from_i32 %i32.0; %i64.1: i64 = move 9L");
    Emit(
        "%array.0: array = array.new i32, 4; %array.1: array = array.new f64, "
        "4; %string.0: string = move \"abcde\"; %string.1: string = move "
        "%string.0");
    Statements(0, 0);
    Emit(
        "%any.1 = box <i32>; call @mix, %any.1; call @mix, %any.0; return "
        "<f64>; }");
  }

  void Statements(int depth, int loops) {
    for (size_t count = 1 + Below(depth == 0 ? 12 : 5); count > 0; --count) {
      const size_t choice = Below(depth < 3 ? 24 : 19);
      if (choice < 6) {
        Scalar();
      } else if (choice < 17) {
        Emit(kPatterns[Below(std::size(kPatterns))]);
      } else if (choice < 19) {
        Call();
      } else if (choice < 21 && loops < 2) {
        Loop(depth + 1, loops);
      } else {
        choice < 23 ? If(depth + 1, loops) : Try(depth + 1, loops);
      }
    }
  }

  void Scalar() {
    const ir::OpInfo& op = Info(static_cast<ir::Op>(Below(ir::kScalarOpCount)));
    auto name = [](std::optional<ir::Type> type) {
      return ir::kTypeNames[static_cast<int>(type->kind)];
    };
    std::string text =
        absl::StrCat("<", name(op.types.result), "> = ", op.spelling);
    for (size_t i = 0; i < op.types.count; ++i) {
      absl::StrAppend(&text, i == 0 ? " [" : ", [", name(op.types.operands[i]),
                      "]");
    }
    Emit(text);
  }

  void Call() {
    if (function_ == 0) return;
    const size_t form = Below(function_ < 2 ? 2 : 4);
    const size_t callee = Below(function_);
    if (form == 0) {
      Emit(absl::StrCat("<f64> = call @f", callee,
                        ", <A>, [i32], [f64], [any]"));
    }
    if (form == 1) {
      Emit(absl::StrCat("%any.1 = function @f", callee,
                        "; <any> = dyn.call %any.1, <A>, 2, 0.5, %any.0"));
    }
    if (form == 2) Emit("<f64> = call.virtual A::m, <A>, [i32], [f64], [any]");
    if (form == 3) {
      Emit(
          "%any.1 = box <i32>; <any> = dyn.invoke m, <A>, %any.1, %any.1, "
          "%any.0");
    }
  }

  void If(int depth, int loops) {
    const std::string labels[] = {NewLabel(), NewLabel(), NewLabel()};
    Emit(absl::StrCat(
        Pick({"<bool> = i32.lt <i32>, [i32]", "<bool> = i32.eq %n0, 2",
              "<bool> = any.test <any>"}),
        "; branch <bool>, ", labels[0], ", ", labels[1]));
    Start(labels[0]);
    Statements(depth, loops);
    Emit(Below(6) > 0    ? "jump " + labels[2]
         : Below(2) == 0 ? "throw <any>"
                         : "return <f64>");
    Start(labels[1]);
    if (Below(2) == 0) Statements(depth, loops);
    JumpAndStart(labels[2], labels[2]);
  }

  void Loop(int depth, int loops) {
    const std::string labels[] = {NewLabel(), NewLabel(), NewLabel()};
    const std::string n = absl::StrCat("%n", loops);
    Emit(n + " = move 0");
    JumpAndStart(labels[0], labels[0]);
    Emit(absl::StrCat("%bool.1 = i32.lt ", n, ", ", 2 + Below(4),
                      "; branch %bool.1, ", labels[1], ", ", labels[2]));
    Start(labels[1]);
    Statements(depth, loops + 1);
    Emit(absl::StrCat(n, " = i32.add ", n, ", 1"));
    JumpAndStart(labels[0], labels[2]);
  }

  void Try(int depth, int loops) {
    const std::string labels[] = {NewLabel(), NewLabel(), NewLabel()};
    const std::string outer = std::exchange(handler_, labels[1]);
    JumpAndStart(labels[0], labels[0]);
    Statements(depth, loops);
    handler_ = outer;
    JumpAndStart(labels[2], labels[1]);
    Emit("<any> = catch; call @mix, <any>");
    JumpAndStart(labels[2], labels[2]);
  }

  std::mt19937 random_;
  std::string out_ = kDeclarations;
  size_t function_ = 0;
  int labels_ = 0;
  std::string handler_;
};

}  // namespace

std::string RandomIr(uint32_t seed) { return Generator(seed).Run(); }

}  // namespace tenon::testdata
