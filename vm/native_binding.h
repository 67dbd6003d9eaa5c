// Makes a native out of a plain C++ function, whose signature gives the IR's:
//
//   String* Greet(NativeCall call, String* name, int32_t times);
//   constexpr Native kGreet = Bind<Greet>("greet");
//
// A null argument for a pointer raises a fault before the function is called.
// A null result is null.

#ifndef TENON_VM_NATIVE_BINDING_H_
#define TENON_VM_NATIVE_BINDING_H_

#include <array>
#include <type_traits>
#include <utility>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "vm/runtime.h"

namespace tenon::vm {

struct NativeCall {
  Runtime& runtime;
  const Function& self;
};

struct Native {
  absl::string_view name;
  NativeFunction function;
  ir::Type result;
  absl::Span<const ir::Type> parameters;
};

namespace binding {

template <typename T>
constexpr ir::Type kTypeOf = std::is_same_v<T, bool>      ? ir::kBool
                             : std::is_same_v<T, int32_t> ? ir::kI32
                             : std::is_same_v<T, int64_t> ? ir::kI64
                             : std::is_same_v<T, double>  ? ir::kF64
                             : std::is_same_v<T, Value>   ? ir::kAny
                             : std::is_same_v<T, String*> ? ir::kString
                             : std::is_same_v<T, Array*>  ? ir::kArray
                                                          : ir::kVoid;

template <typename T>
Slot ToResult(T value) {
  if constexpr (std::is_pointer_v<T>) return Value(value).bits();
  if constexpr (std::is_same_v<T, double>) value = ir::Canonical(value);
  return ir::ToSlot(value);
}

template <auto kFunction>
struct Binder;

template <typename R, typename... P, R (*kFunction)(NativeCall, P...)>
struct Binder<kFunction> {
  static constexpr ir::Type kResult = kTypeOf<R>;
  static constexpr std::array<ir::Type, sizeof...(P)> kParameters = {
      kTypeOf<P>...};

  static Slot Call(Runtime& runtime, const Function& self,
                   [[maybe_unused]] const Slot* arguments) {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) -> Slot {
      if (((std::is_pointer_v<P> && Value(arguments[kIndex]).IsNull()) ||
           ...)) {
        runtime.Raise(self, Fault::kNull, "Null reference.");
        return 0;
      }
      const NativeCall call = {runtime, self};
      if constexpr (std::is_void_v<R>) {
        kFunction(call, ir::FromSlot<P>(arguments[kIndex])...);
        return 0;
      } else {
        return ToResult(kFunction(call, ir::FromSlot<P>(arguments[kIndex])...));
      }
    }(std::index_sequence_for<P...>());
  }
};

}  // namespace binding

template <auto kFunction>
constexpr Native Bind(absl::string_view name) {
  using Binder = binding::Binder<kFunction>;
  return {name,
          Binder::Call,
          Binder::kResult,
          {Binder::kParameters.data(), Binder::kParameters.size()}};
}

}  // namespace tenon::vm

#endif  // TENON_VM_NATIVE_BINDING_H_
