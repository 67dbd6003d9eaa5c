// An open file, pipe or socket, or one of the console's streams.
//
// Input is read ahead. Output is held back only for files. An operation that
// has to wait blocks just its fiber, and so may collect. Each pins the stream
// for as long as it runs, and raises a fault if the system refuses.

#ifndef TENON_VM_LIBRARY_STREAM_H_
#define TENON_VM_LIBRARY_STREAM_H_

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "vm/library/poller.h"
#include "vm/library/system.h"

namespace tenon::vm {

class Stream final : public Handle {
 public:
  // The console's come first, by their usual numbers. The descriptor of a pipe,
  // which is any other thing that can make one wait, or of a socket must be
  // non-blocking.
  enum class Kind : uint8_t { kInput, kOutput, kError, kFile, kPipe, kSocket };

  // What operations give in place of a count. After a fault it is kEnd.
  static constexpr int32_t kEnd = -1;
  static constexpr int32_t kTimedOut = -2;

  static Value New(Runtime& runtime, Kind kind, Descriptor descriptor);

  Stream(Kind kind, Descriptor descriptor, Console* console);
  ~Stream() override { WriteHeldBack(); }

  // What has been read ahead.
  absl::string_view input() const {
    return absl::string_view(input_).substr(taken_);
  }
  void Take(size_t count) { taken_ += count; }
  // Adds to input(). Another fiber may have taken from it meanwhile.
  int32_t ReadMore(NativeCall call);

  // Writes some of the bytes, and gives how many. They are asked for anew after
  // each wait, and not written if that fails.
  int32_t Write(NativeCall call, absl::FunctionRef<absl::string_view()> bytes);
  // Does the same for a file, if there is room to hold the bytes back.
  bool TryHoldBack(absl::string_view bytes);
  void Flush(NativeCall call);
  // The new position.
  off_t Seek(NativeCall call, off_t offset, int origin);
  // A fiber that waits for the stream gets a fault. It may be closed again.
  void Close(NativeCall call);

  // Makes a system call until it does not fail for having to wait, and between
  // tries waits for the events, within the time-out. Gives the call's result.
  int32_t Attempt(NativeCall call, absl::string_view action, short events,
                  absl::FunctionRef<ssize_t()> system_call);
  bool CheckOpen(NativeCall call) const;

  // Negative if there is none, and then the stream never has to wait.
  int descriptor() const;
  void set_timeout(double seconds) { timeout_ = seconds; }

 private:
  bool IsConsoleOutput() const {
    return kind_ == Kind::kOutput || kind_ == Kind::kError;
  }
  ssize_t ReadSome(absl::Span<char> bytes);
  ssize_t WriteSome(absl::string_view bytes);
  bool WriteHeldBack();

  const Kind kind_;
  Descriptor descriptor_;
  Console* const console_;
  bool is_closed_ = false;
  bool has_written_ = false;
  double timeout_ = kForever;
  std::string input_;
  size_t taken_ = 0;
  std::string held_back_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_STREAM_H_
