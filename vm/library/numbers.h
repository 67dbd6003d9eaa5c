// Several numbers as the result of a native.

#ifndef TENON_VM_LIBRARY_NUMBERS_H_
#define TENON_VM_LIBRARY_NUMBERS_H_

#include <algorithm>
#include <type_traits>

#include "absl/types/span.h"
#include "vm/arrays.h"

namespace tenon::vm {

// An array of f64, or else of i32, to whose 32 bits each value is cut.
template <typename Number = int32_t>
Array* NewNumbers(Runtime& runtime,
                  absl::Span<const std::type_identity_t<Number>> values) {
  constexpr bool kIsFloat = std::is_floating_point_v<Number>;
  Array* array =
      NewArray(runtime, kIsFloat ? ir::TypeKind::kF64 : ir::TypeKind::kI32,
               values.size());
  if (array != nullptr) {
    std::ranges::copy(
        values, array->data<std::conditional_t<kIsFloat, double, int32_t>>());
  }
  return array;
}

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_NUMBERS_H_
