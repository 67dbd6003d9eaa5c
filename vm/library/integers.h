// How a native gives several integers as its result.

#ifndef TENON_VM_LIBRARY_INTEGERS_H_
#define TENON_VM_LIBRARY_INTEGERS_H_

#include <algorithm>
#include <cstdint>

#include "absl/types/span.h"
#include "vm/arrays.h"

namespace tenon::vm {

// An array of i32. Each value is cut to its low 32 bits.
template <typename Integer = int32_t>
Array* NewIntegers(Runtime& runtime,
                   absl::Span<const std::type_identity_t<Integer>> values) {
  Array* array = NewArray(runtime, ir::TypeKind::kI32, values.size());
  if (array != nullptr) std::ranges::copy(values, array->data<int32_t>());
  return array;
}

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_INTEGERS_H_
