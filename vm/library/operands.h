// What natives do to their strings, arrays and indices before they use them.

#ifndef TENON_VM_LIBRARY_OPERANDS_H_
#define TENON_VM_LIBRARY_OPERANDS_H_

#include <cstddef>
#include <cstdint>
#include <utility>

#include "absl/types/span.h"
#include "vm/native_binding.h"
#include "vm/strings.h"

namespace tenon::vm {

void RaiseOutOfRange(NativeCall call, int64_t from, int64_t to, size_t length);

// Raises a fault unless 0 <= from <= to <= length.
inline bool CheckRange(NativeCall call, int64_t from, int64_t to,
                       size_t length) {
  if (from >= 0 && from <= to && std::cmp_less_equal(to, length)) [[likely]] {
    return true;
  }
  RaiseOutOfRange(call, from, to, length);
  return false;
}

// The same for a range of an array, which must be one of bytes.
bool CheckBytes(NativeCall call, const Array* array, int32_t from, int32_t to);

bool FlattenEach(Runtime& runtime, absl::Span<Slot> strings);

// Flattens each in place. May collect, and keeps them all up to date.
template <typename... Strings>
bool FlattenAll(Runtime& runtime, Strings*&... strings) {
  if (((strings->shape != kRopeShape) && ...)) [[likely]] {
    return true;
  }
  Slot slots[] = {Value(strings).bits()...};
  if (!FlattenEach(runtime, absl::MakeSpan(slots))) return false;
  const Slot* next = slots;
  ((strings = Value(*next++).As<String>()), ...);
  return true;
}

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_OPERANDS_H_
