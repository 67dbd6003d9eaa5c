#include "vm/runtime.h"

#include <thread>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "ir/text_parser.h"
#include "vm/arrays.h"
#include "vm/conversions.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

using testing::HasSubstr;

absl::StatusOr<Module*> Load(Runtime& runtime, absl::string_view text) {
  return runtime.Load(
      Verify(ir::ParseModule(absl::StrCat("tenon-ir 1\nentry @main\n", text))
                 .value())
          .value());
}

Outcome RunText(Runtime& runtime, absl::string_view text) {
  return runtime.Run(*Load(runtime, text).value());
}

TEST(ValueTest, KeepsKindsApart) {
  Runtime runtime;
  for (double number :
       {0.0, -0.0, 5e-324, -HUGE_VAL, std::nan(""), -std::nan("")}) {
    const Value value = Value::Double(number);
    EXPECT_TRUE(value.IsDouble() && value.IsNumber() && !value.IsInt() &&
                !value.IsObject());
    EXPECT_EQ(ir::ToSlot(value.AsDouble()), ir::ToSlot(number));
  }
  for (Value value :
       {Value::Int(-1), Value::Null(), Value::Undefined(), Value::Bool(true)}) {
    EXPECT_TRUE(!value.IsObject() && !value.IsDouble() &&
                std::isnan(value.AsDouble()));
  }
  EXPECT_TRUE(Equal(runtime.heap, Value::Int(1), Value::Double(1)));
  EXPECT_FALSE(Equal(runtime.heap, Value::Null(), Value::Undefined()));
}

TEST(HeapTest, MovesWhatIsRootedAndFreesTheRest) {
  Runtime runtime;
  const Rooted<Array> array(runtime.fiber,
                            NewArray(runtime, ir::TypeKind::kAny, 1));
  EXPECT_TRUE(runtime.heap.IsYoung(array.value()));
  runtime.heap.Collect();
  EXPECT_FALSE(runtime.heap.IsYoung(array.value()));

  // Only the barrier tells the collector of this string.
  SetElement(runtime.heap, array.get(), kLastArrayShape, 0,
             Value(NewString(runtime, "kept")).bits());
  for (int i = 0; i < 200; ++i) NewArray(runtime, ir::TypeKind::kF64, 100'000);
  EXPECT_GT(runtime.heap.statistics().full_collections, 0);
  runtime.heap.CollectAll();
  EXPECT_LT(runtime.heap.old_size(), 4096);
  EXPECT_EQ(
      ToUtf8(Value(GetElement(array.get(), kLastArrayShape, 0)).As<String>()),
      "kept");
}

TEST(StringTest, FlattensADeepRope) {
  Runtime runtime({.stress_collector = true});
  Rooted<String> text(runtime.fiber, NewString(runtime, "λ"));
  for (int i = 0; i < 100'000; ++i) {
    text.Set(Value(Concatenate(runtime, text.get(),
                               runtime.InternedString(runtime.Intern("é")))));
  }
  String* flat = Flatten(runtime, text.get());
  EXPECT_EQ(flat->length, 100'001);
  EXPECT_EQ(UnitAt(flat, 0), u'λ');
  EXPECT_EQ(UnitAt(flat, 100'000), u'é');
  EXPECT_TRUE(StringsEqual(runtime.heap, flat, text.get()));
}

TEST(ShapeTest, AClassLearnsHowManyPropertiesItsInstancesGet) {
  Runtime runtime;
  Class& bag = runtime.shapes.AddClass("Bag");
  bag.open = true;
  auto last_place = [&] {
    Access access = {.next = &runtime.shapes.InitialShape(bag)};
    for (const char* name : {"a", "b", "c"}) {
      access =
          runtime.shapes.Lookup(access.next->id, runtime.Intern(name), true);
    }
    return access.place;
  };
  EXPECT_EQ(last_place(), (Place{0, 2}));
  EXPECT_EQ(last_place(), Place{2});
}

TEST(RuntimeTest, ChecksNativesAndSharedGlobals) {
  Runtime runtime;
  EXPECT_THAT(Load(runtime, "func @main() = \"nope\"").status().message(),
              HasSubstr("no native named"));
  EXPECT_THAT(Load(runtime, "func @main() = \"io.write\"").status().message(),
              HasSubstr("signature"));
  RunText(
      runtime,
      "global @g: i32 shared\nfunc @main() {\nb:\nglobal.set @g, 7\nreturn\n}");
  constexpr char kRead[] =
      " shared\nfunc @main() -> i32 {\nb:\n%n: i32 = global.get @g\nreturn "
      "%n\n}";
  EXPECT_EQ(RunText(runtime, absl::StrCat("global @g: i32", kRead)).result, 7);
  EXPECT_THAT(
      Load(runtime, "global @g: any shared\nfunc @main() {\nb:\nreturn\n}")
          .status()
          .message(),
      HasSubstr("another type"));
}

TEST(RuntimeTest, ReportsAnUncaughtExceptionWithItsStack) {
  Runtime runtime;
  const Outcome outcome = RunText(runtime, R"(
      file "a.x"
      func @main() {
      b:
        call @library !0:9:2
        return
      }
      func @library() {
      b:
        call @f
        return
      }
      func @f() as "f" {
      b:
        throw 1.5 !0:3:4
      })");
  ASSERT_TRUE(outcome.error);
  EXPECT_EQ(outcome.error->Message(), "Uncaught exception: 1.5.");
  EXPECT_THAT(outcome.error->stack,
              testing::ElementsAre(StackEntry{"f", "a.x", {3, 4}},
                                   StackEntry{"", "a.x", {9, 2}}));
}

TEST(RuntimeTest, NoHandlerCatchesTheHeapLimit) {
  Runtime runtime({.max_heap = 2 << 20});
  const Outcome outcome = RunText(runtime, R"(
      class Link {
        field next: Link
      }
      func @main() {
      start:
        %list: Link = move null
        jump loop
      loop: try caught
        %list = new Link, %list
        jump loop
      caught:
        %error: any = catch
        return
      })");
  ASSERT_TRUE(outcome.error);
  EXPECT_EQ(outcome.error->Message(),
            "Out of memory: the heap is limited to 2 MB.");
  EXPECT_EQ(RunText(runtime, "func @main() -> i32 {\nb:\nreturn 1\n}").result,
            1);
}

TEST(RuntimeTest, AnotherThreadCanStopACycleThroughAHandler) {
  Runtime runtime;
  const std::jthread timer([&] { runtime.Request(Runtime::kTimeout); });
  const Outcome outcome = RunText(runtime,
                                  "func @main() {\na: try b\nthrow 1\nb: try "
                                  "b\n%e: any = catch\nthrow %e\n}");
  ASSERT_TRUE(outcome.error);
  EXPECT_EQ(outcome.error->Message(), "Time limit exceeded.");
}

TEST(RuntimeTest, ReadsCodePoints) {
  StringConsole console;
  console.input = "aé🙂\xE9z";
  Runtime runtime({.console = &console});
  Module* module =
      Load(runtime, "func @main() -> i32 = \"io.read_code_point\"").value();
  for (int32_t expected : {0x61, 0xE9, 0x1F642, 0xFFFD, 0x7A, -1}) {
    EXPECT_EQ(ir::FromSlot<int32_t>(runtime.Run(*module).result), expected);
  }
}

}  // namespace
}  // namespace tenon::vm
