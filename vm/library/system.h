// What the natives that call the operating system have in common.

#ifndef TENON_VM_LIBRARY_SYSTEM_H_
#define TENON_VM_LIBRARY_SYSTEM_H_

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "vm/arrays.h"
#include "vm/native_binding.h"

namespace tenon::vm {

// An open file of the system, owned.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept
      : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int get() const { return number_; }

 private:
  int number_;
};

// A Resource that natives go on using after they have blocked or allocated, by
// when the guest may have let go of it.
class Handle : public Resource {
 public:
  // As NewResource.
  static Value Adopt(Runtime& runtime, std::unique_ptr<Handle> handle,
                     size_t bytes) {
    Value& owner = handle->owner_;
    return owner = NewResource(runtime, std::move(handle), bytes);
  }

  // It lasts at least as long as the result does.
  [[nodiscard]] Rooted<> Pin(Runtime& runtime) const {
    return {runtime.fiber, owner_};
  }

 private:
  Value owner_;  // It is old, and so does not move.
};

// Raises "Cannot ACTION 'SUBJECT': REASON.", without the subject if it is none.
void RaiseSystemError(NativeCall call, absl::string_view action,
                      std::optional<absl::string_view> subject = std::nullopt,
                      int error = errno);

// As UTF-8. Raises a fault if it holds a NUL, where the system would cut it
// off.
std::optional<std::string> ToSystemText(NativeCall call, const String* text);

// Raises a fault unless it is a byte array that has the range. The span is good
// until the next collection.
std::optional<absl::Span<char>> ByteRange(NativeCall call, Array* bytes,
                                          int32_t start, int32_t count);

// Calls `open`, which makes descriptors. If the process has none left, it
// collects the streams that were never closed, and calls it again.
int OpenOrCollect(Runtime& runtime, absl::FunctionRef<int()> open);

// Null if it fails.
Array* NewStringArray(Runtime& runtime, absl::Span<const std::string> texts);

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_SYSTEM_H_
