// Linear-scan register allocation, in one walk over the schedule.
//
// A value keeps its register until the register is wanted more: the value whose
// next use is furthest gives way, and gets a register again, perhaps another,
// when that use comes. A value that is ever out of a register has a stack slot,
// written once where the value is defined. A merge adopts the registers of its
// most frequent predecessor, so the moves fall on the colder edges. Constants
// never get a register. No register survives a call.

#ifndef TENON_JIT_REGISTER_ALLOCATOR_H_
#define TENON_JIT_REGISTER_ALLOCATOR_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "jit/graph.h"
#include "jit/schedule.h"

namespace tenon::jit {

// General registers are numbered from zero, and floating-point ones from
// kFirstFloat.
using Reg = uint8_t;
inline constexpr Reg kFirstFloat = 16;
inline constexpr Reg kRegisterCount = 32;
inline constexpr Reg kNoReg = 0xff;

struct Machine {
  uint32_t allocatable;  // A bit for each register.
  // Argument `i` is in arguments[i], or if it is an f64 in kFirstFloat + i.
  absl::Span<const Reg> arguments;
  Reg result;  // Or kFirstFloat.

  // kNoReg if it is passed in memory.
  Reg ArgumentRegister(size_t index, Rep rep) const {
    if (index >= arguments.size()) return kNoReg;
    return rep == Rep::kF64 ? kFirstFloat + index : arguments[index];
  }
  Reg ResultRegister(Rep rep) const {
    return rep == Rep::kF64 ? kFirstFloat : result;
  }
};

// Which value each register holds.
struct RegisterFile : std::array<NodeId, kRegisterCount> {
  Reg Find(NodeId value) const {
    for (Reg reg = 0; reg < kRegisterCount; ++reg) {
      if ((*this)[reg] == value) return reg;
    }
    return kNoReg;
  }
};

// A value in a register or, with kNoReg, in its slot or as a constant.
struct Location {
  NodeId value;
  Reg reg = kNoReg;
};

struct Move {
  Location from;
  Location to;
};

struct Allocation {
  struct OfNode {
    absl::InlinedVector<Location, 2> reloads;  // To be done first.
    RegisterFile registers;                    // After those.
    // It may be the register of an input, or of another value that has a slot,
    // so the node writes it only when it can no longer exit or collect.
    Reg result = kNoReg;
    // If the node may collect: the tagged values that must survive that.
    std::vector<NodeId> tagged;
  };

  static constexpr uint32_t kNoSlot = UINT32_MAX;

  // By position in the schedule. That of a block's phis has only `registers`.
  std::vector<OfNode> nodes;
  // To be done at once, before the block's jump.
  IdVector<BlockId, std::vector<Move>> edge_moves;
  IdVector<NodeId, uint32_t> slots;
  uint32_t slot_count = 0;
};

Allocation AllocateRegisters(const Graph& graph, const Schedule& schedule,
                             const Machine& machine);

}  // namespace tenon::jit

#endif  // TENON_JIT_REGISTER_ALLOCATOR_H_
