// The standard streams, as a guest program sees them.

#ifndef TENON_VM_CONSOLE_H_
#define TENON_VM_CONSOLE_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tenon::vm {

class Console {
 public:
  enum class Stream : uint8_t { kOutput, kError };

  virtual ~Console() = default;

  // Both return whether the stream still works.
  virtual bool Write(Stream stream, absl::string_view bytes) = 0;
  virtual bool Flush() { return true; }

  // Both give -1 at the end of the input.
  virtual int PeekByte() = 0;
  virtual int ReadByte() = 0;

  // For a reader that has a buffer of its own, and so does not use those two.
  // Its result is that of the system's `read`.
  virtual ptrdiff_t Read(absl::Span<char> bytes) = 0;
  // What is readable when Read would not block. Negative if it never does.
  virtual int InputDescriptor() const { return -1; }
};

// The process's own streams, through stdio.
class StandardConsole final : public Console {
 public:
  bool Write(Stream stream, absl::string_view bytes) override;
  bool Flush() override;
  int PeekByte() override;
  int ReadByte() override;
  ptrdiff_t Read(absl::Span<char> bytes) override;
  int InputDescriptor() const override;
};

class StringConsole final : public Console {
 public:
  bool Write(Stream stream, absl::string_view bytes) override;
  int PeekByte() override;
  int ReadByte() override;
  ptrdiff_t Read(absl::Span<char> bytes) override;

  absl::string_view input;
  std::string output;
  std::string error;
};

}  // namespace tenon::vm

#endif  // TENON_VM_CONSOLE_H_
