// Makes a native out of a plain C++ function, whose signature gives the IR's:
//
//   String* Greet(NativeCall call, String* name, int32_t times);
//   constexpr Native kGreet = Bind<Greet>("greet");
//
// A Table or a Resource is an `any` in the IR. A null or wrong argument for a
// pointer raises a fault before the function is called. A null result is null.

#ifndef TENON_VM_NATIVE_BINDING_H_
#define TENON_VM_NATIVE_BINDING_H_

#include <array>
#include <tuple>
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
  // kReadsOnly: unless it fails, it calls no guest code, and changes no global
  // and no object that was there before.
  enum Effect : uint8_t { kAnything, kReadsOnly };

  absl::string_view name;
  NativeFunction function;
  ir::Type result;
  absl::Span<const ir::Type> parameters;
  Effect effect;
};

namespace binding {

template <typename T>
constexpr ir::Type kTypeOf = std::is_void_v<T>            ? ir::kVoid
                             : std::is_same_v<T, bool>    ? ir::kBool
                             : std::is_same_v<T, int32_t> ? ir::kI32
                             : std::is_same_v<T, int64_t> ? ir::kI64
                             : std::is_same_v<T, double>  ? ir::kF64
                             : std::is_same_v<T, String*> ? ir::kString
                             : std::is_same_v<T, Array*>  ? ir::kArray
                                                          : ir::kAny;

template <typename T>
constexpr bool kIsResource =
    std::is_base_of_v<Resource, std::remove_pointer_t<T>>;

// A pointer is null if the argument is not what it should be.
template <typename T>
T FromArgument(Slot slot) {
  if constexpr (kIsResource<T>) {
    return AsResource<std::remove_pointer_t<T>>(Value(slot));
  } else if constexpr (std::is_same_v<T, Table*>) {
    return ShapeOf(Value(slot)) == kTableShape ? Value(slot).As<Table>()
                                               : nullptr;
  } else if constexpr (std::is_pointer_v<T>) {
    return Value(slot).IsNull() ? nullptr : ir::FromSlot<T>(slot);
  } else {
    return ir::FromSlot<T>(slot);
  }
}

template <typename T>
bool Check(NativeCall call, T converted, Slot argument) {
  if constexpr (std::is_pointer_v<T>) {
    if (converted == nullptr) [[unlikely]] {
      Value(argument).IsNull()
          ? call.runtime.Raise(call.self, Fault::kNull, "Null reference.")
          : call.runtime.Raise(call.self, Fault::kArgument,
                               "Wrong kind of argument.");
      return false;
    }
  }
  return true;
}

template <typename T>
Slot ToResult(T value) {
  static_assert(!kIsResource<T>, "Return the Value that NewResource gives.");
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
      const NativeCall call = {runtime, self};
      [[maybe_unused]] const std::tuple<P...> values = {
          FromArgument<P>(arguments[kIndex])...};
      if (!(Check(call, std::get<kIndex>(values), arguments[kIndex]) && ...)) {
        return 0;
      }
      if constexpr (std::is_void_v<R>) {
        kFunction(call, std::get<kIndex>(values)...);
        return 0;
      } else {
        return ToResult(kFunction(call, std::get<kIndex>(values)...));
      }
    }(std::index_sequence_for<P...>());
  }
};

}  // namespace binding

template <auto kFunction>
constexpr Native Bind(absl::string_view name,
                      Native::Effect effect = Native::kAnything) {
  using Binder = binding::Binder<kFunction>;
  return {name,
          Binder::Call,
          Binder::kResult,
          {Binder::kParameters.data(), Binder::kParameters.size()},
          effect};
}

}  // namespace tenon::vm

#endif  // TENON_VM_NATIVE_BINDING_H_
