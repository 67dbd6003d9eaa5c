// Lines from standard input: with a prompt, editing and history on a terminal,
// and plainly otherwise.

#ifndef TENON_TOOLS_LINE_READER_H_
#define TENON_TOOLS_LINE_READER_H_

#include <cstdint>
#include <string>

namespace tenon::tools {

enum class LineStatus : uint8_t { kRead, kCancelled, kEnd };

// Sets `line`, without its ending. Ctrl-C cancels.
LineStatus ReadLine(const char* prompt, std::string& line);

}  // namespace tenon::tools

#endif  // TENON_TOOLS_LINE_READER_H_
