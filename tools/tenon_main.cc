// The driver: `tenon COMMAND ...` does what `tenon-COMMAND ...` does.

#include <sysexits.h>

#include <cstdio>

#include "absl/strings/str_format.h"
#include "base/quote.h"
#include "tools/check.h"
#include "tools/compile.h"
#include "tools/ir.h"
#include "tools/lex.h"
#include "tools/parse.h"
#include "tools/repl.h"
#include "tools/run.h"

namespace tenon::tools {
namespace {

constexpr const Command* kCommands[] = {&kRun, &kRepl, &kCheck, &kCompile,
                                        &kIr,  &kLex,  &kParse};

void PrintHelp(std::FILE* out) {
  absl::FPrintF(out, "Usage: tenon COMMAND [OPTION]... [FILE]...\n\n");
  for (const Command* command : kCommands) {
    absl::FPrintF(out, "  %-8s %s\n", command->name, command->summary);
  }
  absl::FPrintF(out, "\n'tenon COMMAND --help' lists a command's options.\n");
}

int Drive(int argc, char** argv) {
  const absl::string_view name = argc > 1 ? argv[1] : "";
  for (const Command* command : kCommands) {
    if (command->name == name) return Main(*command, argc - 1, argv + 1);
  }
  if (name == "--help" || name == "-h" || name == "help") {
    return PrintHelp(stdout), EX_OK;
  }
  if (argc > 1) {
    absl::FPrintF(stderr, "tenon: error: unknown command '%s'\n",
                  Printable(name));
  }
  PrintHelp(stderr);
  return EX_USAGE;
}

}  // namespace
}  // namespace tenon::tools

int main(int argc, char** argv) { return tenon::tools::Drive(argc, argv); }
