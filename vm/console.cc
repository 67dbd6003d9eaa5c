#include "vm/console.h"

#include <unistd.h>

#include <cstdio>

namespace tenon::vm {

bool StandardConsole::Write(Stream stream, absl::string_view bytes) {
  // Where both streams go to one place, they must arrive in order.
  if (stream == Stream::kError && !Flush()) return false;
  std::FILE* file = stream == Stream::kError ? stderr : stdout;
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
}

bool StandardConsole::Flush() { return std::fflush(stdout) == 0; }

int StandardConsole::PeekByte() { return std::ungetc(ReadByte(), stdin); }
int StandardConsole::ReadByte() { return std::getchar(); }

ptrdiff_t StandardConsole::Read(absl::Span<char> bytes) {
  return read(STDIN_FILENO, bytes.data(), bytes.size());
}

int StandardConsole::InputDescriptor() const { return STDIN_FILENO; }

bool StringConsole::Write(Stream stream, absl::string_view bytes) {
  (stream == Stream::kError ? error : output)
      .append(bytes.data(), bytes.size());
  return true;
}

int StringConsole::PeekByte() {
  return input.empty() ? -1 : static_cast<uint8_t>(input.front());
}

int StringConsole::ReadByte() {
  const int byte = PeekByte();
  if (byte >= 0) input.remove_prefix(1);
  return byte;
}

ptrdiff_t StringConsole::Read(absl::Span<char> bytes) {
  const size_t count = input.copy(bytes.data(), bytes.size());
  input.remove_prefix(count);
  return static_cast<ptrdiff_t>(count);
}

}  // namespace tenon::vm
