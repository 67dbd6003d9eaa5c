#include "vm/library/children.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "vm/library/scheduler.h"
#include "vm/library/stream.h"
#include "vm/library/system.h"

namespace tenon::vm {
namespace {

// How often to look for the end of a child where the system cannot signal it.
constexpr double kWaitInterval = 0.005;
// A child holds descriptors, which are scarcer than memory.
constexpr size_t kChildCost = 48 << 10;
// Added to the number of the signal that ended a process, as shells do.
constexpr int32_t kSignalStatus = 128;
constexpr int32_t kRunning = -1;

// For standard input, output and error.
using Pipes = std::array<Descriptor, 3>;

struct Child final : Handle {
  // One that is still running goes on.
  ~Child() override { HasEnded(); }

  bool HasEnded() {
    int state = 0;
    if (status != kRunning || id == 0) return true;
    const pid_t result = waitpid(id, &state, WNOHANG);
    if (result == 0) return false;
    // It fails if the host has had the system discard the status.
    status = WIFSIGNALED(state) ? kSignalStatus + WTERMSIG(state)
                                : WEXITSTATUS(state);
    return true;
  }

  pid_t id = 0;
  int32_t status = kRunning;
  Pipes pipes;  // Until the guest takes them.
};

// The program, and then its arguments.
std::optional<std::vector<std::string>> CommandLine(NativeCall call,
                                                    String* program,
                                                    Array* arguments) {
  std::vector<std::string> words;
  for (size_t i = 0; i <= arguments->length; ++i) {
    const Value word = i == 0
                           ? Value(program)
                           : BoxedElement(call.runtime.heap, arguments, i - 1);
    if (!IsString(word)) {
      call.runtime.Raise(call.self, Fault::kArgument,
                         "An argument must be a string.", word);
      return std::nullopt;
    }
    std::optional<std::string> text = ToSystemText(call, word.As<String>());
    if (!text) return std::nullopt;
    words.push_back(*std::move(text));
  }
  return words;
}

// Gives an errno, or zero.
int Spawn(Runtime& runtime, std::vector<std::string>& words, bool piped,
          Child& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const absl::Cleanup destroy = [&] {
    posix_spawn_file_actions_destroy(&actions);
  };
  Pipes far_ends;
  for (int i = STDIN_FILENO; piped && i <= STDERR_FILENO; ++i) {
    int ends[2];
    if (OpenOrCollect(runtime, [&] { return pipe2(ends, O_CLOEXEC); }) != 0) {
      return errno;
    }
    if (i == STDIN_FILENO) std::swap(ends[0], ends[1]);
    child.pipes[i] = Descriptor(ends[0]);
    far_ends[i] = Descriptor(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    posix_spawn_file_actions_adddup2(&actions, ends[1], i);
  }
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  return posix_spawnp(&child.id, argv[0], &actions, nullptr, argv.data(),
                      environ);
}

Value Start(NativeCall call, String* program, Array* arguments, bool piped) {
  auto words = CommandLine(call, program, arguments);
  if (!words) return {};
  if (Console* console = call.runtime.options().console) console->Flush();
  auto child = std::make_unique<Child>();
  if (const int error = Spawn(call.runtime, *words, piped, *child);
      error != 0) {
    RaiseSystemError(call, "run", words->front(), error);
    return {};
  }
  return Handle::Adopt(call.runtime, std::move(child), kChildCost);
}

Value TakePipe(NativeCall call, Child* child, int32_t number) {
  if (number < STDIN_FILENO || number > STDERR_FILENO ||
      !child->pipes[number].is_open()) {
    return {};
  }
  return Stream::New(call.runtime, Stream::Kind::kPipe,
                     std::move(child->pipes[number]));
}

int32_t IdOf(NativeCall /*call*/, Child* child) { return child->id; }

int32_t Wait(NativeCall call, Child* child, double timeout) {
  const Rooted<> pin = child->Pin(call.runtime);
  const Deadline deadline = DeadlineAfter(timeout);
  while (!call.runtime.failed() && !child->HasEnded() && !HasPassed(deadline)) {
    const Descriptor end(
        static_cast<int>(syscall(SYS_pidfd_open, child->id, 0)));
    if (end.is_open()) {
      Scheduler::Of(call).Block(deadline, {{end.get(), POLLIN}});
    } else {
      Scheduler::Of(call).Block(
          std::min(deadline, DeadlineAfter(kWaitInterval)));
    }
  }
  return child->status;
}

// Once it has been waited for, its id may be another's.
void Kill(NativeCall /*call*/, Child* child) {
  if (!child->HasEnded()) kill(child->id, SIGKILL);
}

constexpr Native kNatives[] = {
    Bind<Start>("child.start"), Bind<TakePipe>("child.pipe"),
    Bind<IdOf>("child.id"),     Bind<Wait>("child.wait"),
    Bind<Kill>("child.kill"),
};

}  // namespace

absl::Span<const Native> ChildNatives() { return kNatives; }

}  // namespace tenon::vm
