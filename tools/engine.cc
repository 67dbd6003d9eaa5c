#include "tools/engine.h"

#include <sys/time.h>
#include <sysexits.h>

#include <unistd.h>
#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "base/file.h"
#include "base/status.h"
#include "jit/jit.h"
#include "tools/flame_graph.h"
#include "vm/library/library.h"

namespace tenon::tools {
namespace {

// For the signal handler.
std::atomic<vm::Runtime*> running = nullptr;

std::atomic<bool> overdue = false;

void OnSignal(int signal) {
  // A second after the deadline, the guest is within one long operation.
  if (signal == SIGALRM && overdue.exchange(true)) {
    std::fflush(stdout);
    std::fputs("tenon: error: Time limit exceeded. [runtime]\n", stderr);
    std::_Exit(EX_SOFTWARE);
  }
  if (vm::Runtime* runtime = running) {
    runtime->Request(signal == SIGALRM ? vm::Runtime::kTimeout
                                       : vm::Runtime::kStop);
  }
}

// Without SA_RESTART, so that a program that waits for input stops too.
struct sigaction Handle(int signal) {
  struct sigaction action = {};
  struct sigaction previous = {};
  action.sa_handler = OnSignal;
  sigaction(signal, &action, &previous);
  return previous;
}

// Returns what was left on the timer.
double SetTimer(double seconds) {
  const auto micros = static_cast<int64_t>(std::ceil(seconds * 1e6));
  const itimerval timer = {
      .it_interval = {1, 0},
      .it_value = {micros / 1'000'000, micros % 1'000'000}};
  itimerval before = {};
  setitimer(ITIMER_REAL, &timer, &before);
  return static_cast<double>(before.it_value.tv_sec) +
         static_cast<double>(before.it_value.tv_usec) / 1e6;
}

absl::StatusOr<size_t> ParseSize(const std::string& text) {
  constexpr absl::string_view kUnits = "KMG";
  const size_t unit =
      kUnits.find(absl::ascii_toupper(text.empty() ? ' ' : text.back()));
  const bool has_unit = unit != absl::string_view::npos;
  double size = 0;
  if (absl::SimpleAtod(text.substr(0, text.size() - (has_unit ? 1 : 0)),
                       &size)) {
    size = std::ldexp(size, has_unit ? 10 * static_cast<int>(unit + 1) : 0);
    if (size >= 0x1p20 && size <= 0x1p47) return static_cast<size_t>(size);
  }
  return UsageError(absl::StrCat(
      "--max-heap takes a size of 1M or more, such as 512M, not '", text, "'"));
}

absl::StatusOr<double> ParseSeconds(const std::string& text) {
  double seconds = 0;
  if (absl::SimpleAtod(text, &seconds) && seconds > 0) {
    return std::min(seconds, 1e9);
  }
  return UsageError(absl::StrCat(
      "--timeout takes a positive number of seconds, not '", text, "'"));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Engine>> Engine::Create(
    const Arguments& arguments, std::FILE* listings) {
  auto engine = std::make_unique<Engine>();
  jit::Mode mode = {.stress_collector = arguments.Has(kStressOption, "gc"),
                    .stress_compiler = arguments.Has(kStressOption, "deopt")};
  if (arguments.Has(kEngineOption, "vm")) mode.engine = jit::Mode::kInterpreter;
  if (arguments.Has(kEngineOption, "jit")) mode.engine = jit::Mode::kCompiler;
  std::error_code ignored;  // Then the path is empty.
  vm::RuntimeOptions options = {
      .console = &engine->console_,
      .library = vm::LibraryNatives(),
      .program_path = arguments.files.empty() ? ""
                                              : std::filesystem::absolute(
                                                    arguments.files[0], ignored)
                                                    .lexically_normal()
                                                    .string(),
      .arguments = arguments.for_program,
      .native_stack = FreeStack()};
  if (const std::optional<std::string> size = arguments.Find(kMaxHeapOption)) {
    TENON_ASSIGN_OR_RETURN(options.max_heap, ParseSize(*size));
  }
  if (const std::optional<std::string> seconds =
          arguments.Find(kTimeoutOption)) {
    TENON_ASSIGN_OR_RETURN(engine->seconds_left_, ParseSeconds(*seconds));
  }
  TENON_RETURN_IF_ERROR(
      engine->Observe(arguments, listings, mode.observers, options));
  engine->runtime_ = NewRuntime(mode, options);
  return engine;
}

absl::Status Engine::Observe(const Arguments& arguments, std::FILE* listings,
                             jit::Observers& observers,
                             vm::RuntimeOptions& options) {
  auto show = [listings](absl::string_view text) {
    std::fwrite(text.data(), 1, text.size(), listings);
  };
  if (arguments.Has(kShowOption, "ssa")) observers.graph = show;
  if (arguments.Has(kShowOption, "dot")) observers.graphviz = show;
  if (arguments.Has(kShowOption, "asm")) observers.assembly = show;
  if (arguments.Has(kTraceOption, "tier")) observers.tiering = show;
  if (arguments.Has(kTraceOption, "inline")) observers.inlining = show;
  if (arguments.Has(kTraceOption, "deopt")) observers.exits = show;
  if (arguments.Has(kTraceOption, "gc")) {
    options.note_collection = [show](const vm::Heap::Report& report) {
      show(absl::StrFormat("gc: %s: %d of %d KB survived, in %.3f ms\n",
                           report.is_full ? "full" : "young",
                           report.survived >> 10, report.before >> 10,
                           1e3 * report.seconds));
    };
  }
  if (arguments.Find(kProfileOption) || arguments.Find(kFlameGraphOption)) {
    options.sampler = std::bind_front(&Profile::Add, &profile_.emplace());
  }
  if (!arguments.Find(kPerfMapOption)) return absl::OkStatus();

  // Anyone could have put a link there, so it is never opened if it exists.
  const std::string path = absl::StrCat("/tmp/perf-", getpid(), ".map");
  unlink(path.c_str());
  perf_map_.reset(std::fopen(path.c_str(), "wxe"));
  if (perf_map_ == nullptr) {
    return absl::UnavailableError(absl::StrCat(
        "cannot write ", path, ": ", std::system_category().message(errno)));
  }
  observers.perf_map = [file = perf_map_.get()](absl::string_view line) {
    std::fwrite(line.data(), 1, line.size(), file);
    std::fflush(file);
  };
  return absl::OkStatus();
}

absl::Status Engine::ReportProfile(const Arguments& arguments) const {
  if (arguments.Find(kProfileOption)) {
    std::fflush(stdout);
    std::fputs(profile_->Tables().c_str(), stderr);
  }
  const std::optional<std::string> path = arguments.Find(kFlameGraphOption);
  return path ? WriteFile(*path, FlameGraph(profile_->stacks()))
              : absl::OkStatus();
}

vm::Outcome Engine::Run(vm::Module& module,
                        absl::Span<const SourceFile> sources, bool stoppable) {
  running = runtime_.get();
  struct sigaction on_interrupt = {};
  if (stoppable) on_interrupt = Handle(SIGINT);
  if (seconds_left_) {
    Handle(SIGALRM);
    SetTimer(*seconds_left_);
  }
  if (profile_) profile_->Start(runtime_->state.ticks);
  vm::Outcome outcome = runtime_->Run(module);
  if (profile_) profile_->Stop();
  if (seconds_left_) seconds_left_ = std::max(SetTimer(0), 1e-6);
  if (stoppable) sigaction(SIGINT, &on_interrupt, nullptr);
  running = nullptr;

  if (outcome.error) {
    const auto* source =
        std::ranges::find(sources, outcome.error->path, &SourceFile::path);
    if (source != sources.end()) outcome.error->source = source;
    if (outcome.error->path.empty()) outcome.error->path = "tenon";
  }
  return outcome;
}

}  // namespace tenon::tools
