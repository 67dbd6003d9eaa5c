#include "tools/command.h"

#include <getopt.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sysexits.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "base/out_of_memory.h"
#include "base/quote.h"
#include "base/status.h"

namespace tenon::tools {
namespace {

constexpr rlim_t kStackSize = 16 << 20;
// getopt_long's codes.
constexpr int kFile = 1;
constexpr int kFirstOption = 256;

bool IsAmong(absl::string_view item, absl::string_view list, char separator) {
  const std::vector<absl::string_view> items = absl::StrSplit(list, separator);
  return std::ranges::count(items, item) > 0;
}

absl::Status CheckChoice(const Option& option, absl::string_view value) {
  bool valid = !absl::StrContains(option.value, '|') ||
               IsAmong(value, option.value, '|');
  if (absl::StrContains(option.value, ',')) {
    for (absl::string_view item : absl::StrSplit(value, ',')) {
      valid &= IsAmong(item, option.value, ',');
    }
  }
  if (valid) return absl::OkStatus();
  return UsageError(absl::StrCat("--", option.name, " takes ", option.value,
                                 ", not '", value, "'"));
}

void PrintHelp(const Command& command) {
  constexpr absl::string_view kOperands[] = {"", " FILE", " FILE...",
                                             " FILE... [-- ARGS]"};
  absl::PrintF("Usage: tenon %s [OPTION]...%s\n%s\n\n", command.name,
               kOperands[command.files], command.summary);
  for (const Option& option : command.options) {
    absl::PrintF(
        "  %s--%s%s%s\n      %s\n",
        option.letter != 0 ? absl::StrFormat("-%c, ", option.letter) : "",
        option.name, option.value.empty() ? "" : "=", option.value,
        option.help);
  }
}

absl::Status CheckFiles(const Command& command, const Arguments& arguments) {
  const size_t count = arguments.files.size();
  if (command.files == Command::kNone) {
    return count == 0 ? absl::OkStatus()
                      : UsageError("this command takes no file");
  }
  if (count == 0) return UsageError("no file was given");
  if (count > 1 && command.files == Command::kOne) {
    return UsageError("this command takes one file");
  }
  return absl::OkStatus();
}

Result ParseAndRun(const Command& command, int argc, char** argv) {
  // "-" gives files in their order, and ":" leaves the messages to us.
  std::string letters = "-:h";
  std::vector<option> table = {{"help", no_argument, nullptr, 'h'}};
  for (const Option& each : command.options) {
    if (each.letter != 0) letters += {each.letter, ':'};
    table.push_back(
        {each.name, each.value.empty() ? no_argument : required_argument,
         nullptr, kFirstOption + static_cast<int>(table.size()) - 1});
  }
  table.push_back({});

  Arguments arguments;
  while (true) {
    const int word = optind;
    const int code =
        getopt_long(argc, argv, letters.c_str(), table.data(), nullptr);
    if (code == -1) break;
    if (code == 'h') return PrintHelp(command), EX_OK;
    if (code == ':') {
      return UsageError(absl::StrCat(argv[word], " needs a value"));
    }
    if (code == '?') {
      return UsageError(absl::StrCat("unknown option ", argv[word]));
    }
    if (code == kFile) {
      arguments.files.emplace_back(optarg);
      continue;
    }
    const Option& option =
        code >= kFirstOption
            ? command.options[code - kFirstOption]
            : *std::ranges::find(command.options, code, &Option::letter);
    const char* value = optarg != nullptr ? optarg : "";
    TENON_RETURN_IF_ERROR(CheckChoice(option, value));
    arguments.values[option.name] = value;
  }
  std::vector<std::string>& rest = command.files == Command::kProgram
                                       ? arguments.for_program
                                       : arguments.files;
  rest.insert(rest.end(), argv + optind, argv + argc);
  TENON_RETURN_IF_ERROR(CheckFiles(command, arguments));
  TENON_ASSIGN_OR_RETURN(const int status, command.run(arguments));
  // An earlier failure has been reported by what met it.
  if (std::ferror(stdout) != 0) return EX_IOERR;
  if (std::fflush(stdout) == 0) return status;
  return absl::UnavailableError("cannot write standard output: " +
                                std::system_category().message(errno));
}

// The limits on nesting and on recursion assume this much.
void ReserveStack() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::min(kStackSize, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
}

}  // namespace

std::optional<std::string> Arguments::Find(const Option& option) const {
  const auto found = values.find(option.name);
  return found != values.end() ? std::optional(found->second) : std::nullopt;
}

bool Arguments::Has(const Option& option, absl::string_view choice) const {
  return IsAmong(choice, Find(option).value_or(""), ',');
}

int Main(const Command& command, int argc, char** argv) {
  ReserveStack();
  std::set_new_handler(ExitOutOfMemory);
  const Result result = ParseAndRun(command, argc, argv);
  if (result.ok()) return *result;
  if (!result.status().message().empty()) {
    absl::FPrintF(stderr, "tenon: error: %s\n",
                  Printable(result.status().message()));
  }
  if (absl::IsUnavailable(result.status())) return EX_IOERR;
  if (!absl::IsFailedPrecondition(result.status())) return EX_DATAERR;
  absl::FPrintF(stderr, "Try 'tenon %s --help'.\n", command.name);
  return EX_USAGE;
}

size_t FreeStack() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  // The kernel puts the executable's name at the very top of the stack.
  const size_t used = getauxval(AT_EXECFN) + PATH_MAX -
                      reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return limit.rlim_cur - used;
}

}  // namespace tenon::tools
