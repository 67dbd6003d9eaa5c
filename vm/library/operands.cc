#include "vm/library/operands.h"

#include "absl/strings/str_format.h"

namespace tenon::vm {

void RaiseOutOfRange(NativeCall call, int64_t from, int64_t to, size_t length) {
  call.runtime.Raise(
      call.self, Fault::kBounds,
      absl::StrFormat("The range from %d to %d is not within a length of %d.",
                      from, to, length),
      Value::Double(from < 0 ? from : to), Value::Double(length));
}

bool CheckBytes(NativeCall call, const Array* array, int32_t from, int32_t to) {
  if (array->shape == kByteArrayShape) {
    return CheckRange(call, from, to, array->length);
  }
  call.runtime.Raise(call.self, Fault::kArgument, "Not an array of bytes.");
  return false;
}

bool FlattenEach(Runtime& runtime, absl::Span<Slot> strings) {
  const Roots roots(runtime.fiber, strings);
  for (Slot& string : strings) {
    const String* flat = Flatten(runtime, Value(string).As<String>());
    if (flat == nullptr) return false;
    string = Value(flat).bits();
  }
  return true;
}

}  // namespace tenon::vm
