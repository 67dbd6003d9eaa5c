// How runs with several fibers end, and what the natives do with a console. The
// programs in testdata/haxe test the rest on every engine.

#include <optional>
#include <string>
#include <thread>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "ir/text_parser.h"
#include "vm/library/library.h"

namespace tenon::vm {
namespace {

using testing::HasSubstr;

constexpr absl::string_view kCommon = R"(tenon-ir 1
entry @main
func @thread(%job: any, %identity: any) = "thread.start"
func @sleep(%seconds: f64) = "fiber.sleep"
func @start(%job: any) -> any = "task.start"
func @await(%task: any) -> any = "task.await"
func @drain() = "task.drain"
func @exit(%status: i32) = "process.exit"
func @write(%text: string) = "io.write"

# It blocks for good, and must never get to its handler.
func @block() {
b: try caught
  call @sleep, 1e9
  return
caught:
  %error: any = catch
  call @write, "caught"
  return
}

func @spin() {
b:
  jump b
}

func @fail() {
b:
  call @sleep, 0.0
  throw "thrown"
}
)";

class SchedulerTest : public testing::Test {
 protected:
  void TearDown() override {
    runtime_.reset();
    EXPECT_EQ(console_.output, "");
  }

  Outcome Run(absl::string_view main, absl::string_view more = "") {
    const std::string text = absl::StrCat(
        kCommon, more, "\nfunc @main() -> any {\nb:\n", main, "\n}\n");
    return runtime_->Run(
        *runtime_->Load(Verify(ir::ParseModule(text).value()).value()).value());
  }

  std::string Failure(absl::string_view main, absl::string_view more = "") {
    const Outcome outcome = Run(main, more);
    return outcome.error ? outcome.error->Message() : "none";
  }

  // Code that starts a thread, or a task in %task.
  static std::string Thread(absl::string_view function) {
    return absl::StrCat("%", function, ": any = function @", function,
                        "\ncall @thread, %", function, ", null\n");
  }
  static std::string Task(absl::string_view function) {
    return absl::StrCat("%job: any = function @", function,
                        "\n%task: any = call @start, %job\n");
  }

  StringConsole console_;
  std::optional<Runtime> runtime_{std::in_place,
                                  RuntimeOptions{.console = &console_,
                                                 .library = LibraryNatives(),
                                                 .max_heap = 16 << 20}};
};

TEST_F(SchedulerTest, FibersThatAreLeftAreUnwoundWithoutTheirHandlers) {
  EXPECT_EQ(Failure(Task("block") + Thread("block") + Thread("spin") +
                    "call @sleep, 0.0\n" + Thread("fail") + "return null"),
            "none");
}

TEST_F(SchedulerTest, DeadlockHalts) {
  EXPECT_THAT(Failure(Thread("block") + "call @block\nreturn null"),
              HasSubstr("Deadlock"));
}

TEST_F(SchedulerTest, NoOtherThreadCatchesAThreadsException) {
  EXPECT_EQ(Failure(Thread("fail") + "call @block\nreturn null"), "thrown");
}

TEST_F(SchedulerTest, AThreadsExceptionStopsOneThatNeverBlocks) {
  EXPECT_EQ(Failure(Thread("fail") + "call @spin\nreturn null"), "thrown");
}

TEST_F(SchedulerTest, AnyFiberCanExit) {
  EXPECT_EQ(Run(Task("leave") + "call @block\nreturn null",
                "func @leave() {\nb:\ncall @exit, 7\nreturn\n}")
                .exit_status,
            7);
}

TEST_F(SchedulerTest, ATimeLimitEndsAWait) {
  const std::jthread timer([&] { runtime_->Request(Runtime::kTimeout); });
  EXPECT_EQ(Failure(Task("block") + "call @sleep, 1e6\nreturn null"),
            "Time limit exceeded.");
}

TEST_F(SchedulerTest, DrainThrowsWhatWasNeverAwaited) {
  EXPECT_EQ(Failure(Task("fail") + "call @drain\nreturn null"), "thrown");
  EXPECT_EQ(Failure("call @drain\nreturn null"), "none");
}

TEST_F(SchedulerTest, AwaitGivesBackWhatIsNoTask) {
  EXPECT_EQ(Run("%v: any = call @await, 5\nreturn %v").result,
            Value::Int(5).bits());
}

TEST_F(SchedulerTest, FibersCountTowardTheHeapLimit) {
  EXPECT_THAT(Failure("jump again\nagain:\n" + Task("block") + "jump again"),
              HasSubstr("Out of memory"));
}

TEST_F(SchedulerTest, AFiberHasItsOwnStackLimit) {
  EXPECT_EQ(Failure(Task("dive") + "%v: any = call @await, %task\nreturn %v",
                    "func @dive() {\nb:\ncall @dive\nreturn\n}"),
            "Stack overflow.");
}

TEST_F(SchedulerTest, StandardInputIsTheConsoles) {
  console_.input = "first\r\nx";
  const Outcome outcome = Run(R"(
      %input: any = call @standard, 0
      %line: any = call @read_line, %input
      %byte: i32 = call @read_byte, %input
      %boxed: any = box %byte
      return %boxed)",
                              R"(
      func @standard(%number: i32) -> any = "stream.standard"
      func @read_line(%stream: any) -> any = "stream.read_line"
      func @read_byte(%stream: any) -> i32 = "stream.read_byte")");
  EXPECT_EQ(outcome.result, Value::Int('x').bits());
}

}  // namespace
}  // namespace tenon::vm
