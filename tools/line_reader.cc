#include "tools/line_reader.h"

#include <editline/readline.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace tenon::tools {
namespace {

volatile std::sig_atomic_t cancelled = 0;

LineStatus ReadPlainly(std::string& line) {
  int byte = 0;
  while ((byte = std::getchar()) != EOF && byte != '\n') {
    line += static_cast<char>(byte);
  }
  if (line.ends_with('\r')) line.pop_back();
  return byte == EOF && line.empty() ? LineStatus::kEnd : LineStatus::kRead;
}

}  // namespace

LineStatus ReadLine(const char* prompt, std::string& line) {
  line.clear();
  std::clearerr(stdin);
  std::fflush(stdout);
  if (isatty(STDIN_FILENO) == 0) return ReadPlainly(line);

  std::setlocale(LC_CTYPE, "C.UTF-8");
  struct sigaction action = {};
  action.sa_handler = [](int) { cancelled = 1; };
  sigaction(SIGINT, &action, nullptr);
  cancelled = 0;
  rl_bind_key('\t', rl_insert);  // A tab is text, and completes nothing.
  char* text = readline(prompt);
  if (text == nullptr) {
    std::putchar('\n');
    return cancelled != 0 ? LineStatus::kCancelled : LineStatus::kEnd;
  }
  line = text;
  if (!line.empty()) add_history(text);
  std::free(text);
  return LineStatus::kRead;
}

}  // namespace tenon::tools
