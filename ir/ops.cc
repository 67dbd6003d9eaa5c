#include "ir/ops.h"

#include "absl/container/flat_hash_map.h"

namespace tenon::ir {
namespace {

// The tables' words for types.
// NOLINTBEGIN(readability-identifier-naming)
constexpr std::optional<Type> Varies, Void = kVoid, Bool = kBool, I32 = kI32,
                                      I64 = kI64, F64 = kF64, Any = kAny,
                                      String = kString, Array = kArray;
// NOLINTEND(readability-identifier-naming)

struct Returning {
  template <typename... Operands>
  constexpr RowTypes operator()(Operands... operands) const {
    return {result, sizeof...(operands), {operands...}};
  }
  std::optional<Type> result;
};

constexpr OpInfo kOps[] = {
#define TENON_ROW(name, spelling, result, operands, immediate, flags) \
  {spelling, Returning{result} operands, Immediate::k##immediate, flags},
    TENON_OPS(TENON_ROW)
#undef TENON_ROW
};

constexpr HookInfo kHooks[] = {
#define TENON_ROW(name, spelling, result, parameters) \
  {spelling, Returning{result} parameters},
    TENON_HOOKS(TENON_ROW)
#undef TENON_ROW
};

template <typename Enum, int kCount>
std::optional<Enum> Find(absl::string_view spelling) {
  static const auto& index = *[] {
    auto* map = new absl::flat_hash_map<absl::string_view, Enum>(kCount);
    for (int i = 0; i < kCount; ++i) {
      map->emplace(Info(static_cast<Enum>(i)).spelling, static_cast<Enum>(i));
    }
    return map;
  }();
  const auto found = index.find(spelling);
  if (found == index.end()) return std::nullopt;
  return found->second;
}

}  // namespace

const OpInfo& Info(Op op) { return kOps[static_cast<int>(op)]; }
const HookInfo& Info(Hook hook) { return kHooks[static_cast<int>(hook)]; }

std::optional<Op> FindOp(absl::string_view spelling) {
  return Find<Op, kOpCount>(spelling);
}

std::optional<Hook> FindHook(absl::string_view spelling) {
  return Find<Hook, kHookCount>(spelling);
}

}  // namespace tenon::ir
