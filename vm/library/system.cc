#include "vm/library/system.h"

#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "vm/library/operands.h"
#include "vm/strings.h"

namespace tenon::vm {

void RaiseSystemError(NativeCall call, absl::string_view action,
                      std::optional<absl::string_view> subject, int error) {
  call.runtime.Raise(
      call.self, Fault::kSystem,
      absl::StrCat("Cannot ", action,
                   subject ? absl::StrCat(" '", *subject, "'") : "", ": ",
                   std::system_category().message(error), "."));
}

std::optional<std::string> ToSystemText(NativeCall call, const String* text) {
  std::string utf8 = ToUtf8(text);
  if (!absl::StrContains(utf8, '\0')) return utf8;
  call.runtime.Raise(call.self, Fault::kArgument,
                     "The system takes no text with a NUL in it.");
  return std::nullopt;
}

std::optional<absl::Span<char>> ByteRange(NativeCall call, Array* bytes,
                                          int32_t start, int32_t count) {
  const auto end = static_cast<int32_t>(
      std::clamp<int64_t>(int64_t{start} + count, INT32_MIN, INT32_MAX));
  if (!CheckBytes(call, bytes, start, end)) return std::nullopt;
  return absl::MakeSpan(bytes->data<char>() + start, count);
}

int OpenOrCollect(Runtime& runtime, absl::FunctionRef<int()> open) {
  const int result = open();
  if (result >= 0 || errno != EMFILE) return result;
  runtime.heap.CollectAll();
  return open();
}

Array* NewStringArray(Runtime& runtime, absl::Span<const std::string> texts) {
  const Rooted<Array> array(runtime.fiber,
                            NewArray(runtime, kLastArrayShape, texts.size()));
  for (size_t i = 0; i < texts.size() && !runtime.failed(); ++i) {
    const Value text(NewString(runtime, texts[i]));
    SetElement(runtime.heap, array.get(), kLastArrayShape, i, text.bits());
  }
  return runtime.failed() ? nullptr : array.get();
}

}  // namespace tenon::vm
