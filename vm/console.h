// The standard streams, as a guest program sees them.

#ifndef TENON_VM_CONSOLE_H_
#define TENON_VM_CONSOLE_H_

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace tenon::vm {

class Console {
 public:
  enum class Stream : uint8_t { kOutput, kError };

  virtual ~Console() = default;

  // Returns whether the stream still works.
  virtual bool Write(Stream stream, absl::string_view bytes) = 0;
  // Both give -1 at the end of the input.
  virtual int PeekByte() = 0;
  virtual int ReadByte() = 0;
};

// The process's own streams, through stdio.
class StandardConsole final : public Console {
 public:
  bool Write(Stream stream, absl::string_view bytes) override;
  int PeekByte() override;
  int ReadByte() override;
};

class StringConsole final : public Console {
 public:
  bool Write(Stream stream, absl::string_view bytes) override;
  int PeekByte() override;
  int ReadByte() override;

  absl::string_view input;
  std::string output;
  std::string error;
};

}  // namespace tenon::vm

#endif  // TENON_VM_CONSOLE_H_
