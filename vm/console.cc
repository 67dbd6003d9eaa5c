#include "vm/console.h"

#include <cstdio>

namespace tenon::vm {

bool StandardConsole::Write(Stream stream, absl::string_view bytes) {
  // Where both streams go to one place, they must arrive in order.
  if (stream == Stream::kError && std::fflush(stdout) != 0) return false;
  std::FILE* file = stream == Stream::kError ? stderr : stdout;
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
}

int StandardConsole::PeekByte() { return std::ungetc(ReadByte(), stdin); }
int StandardConsole::ReadByte() { return std::getchar(); }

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

}  // namespace tenon::vm
