// What the interpreter runs, and what it learns while running.
//
// Bytecode is made from a function's IR on its first call. Each IR instruction
// has a Site, which ties it to its place in the bytecode and holds the
// feedback that the optimizer reads.

#ifndef TENON_VM_BYTECODE_H_
#define TENON_VM_BYTECODE_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "ir/flow.h"
#include "ir/module.h"
#include "vm/shape.h"

namespace tenon::vm {

class Runtime;
struct Frame;
struct Global;
class Module;
struct InlineCache;
struct Step;

// Runs a step and tail-calls the handler of the next.
using Handler = Slot (*)(Step* pc, Frame* fp, Runtime& runtime);

// What the operands of a dynamic operator have been.
struct Seen {
  bool ints;     // All were int32, and so was the result.
  bool doubles;  // All were numbers otherwise.
  bool strings;  // All were strings.
  bool others;
};

// What a cast or an access of an array has met.
struct Met {
  static constexpr uint8_t Bit(ShapeId array) {
    return 1 << (array - kFirstArrayShape);
  }

  uint8_t arrays;  // A Bit for each shape.
  bool outside;    // An index past the end.
  bool null;       // Null where a reference is wanted.
  bool unused;
};

// One bytecode instruction. A register is its offset in the Frame, and a jump
// is a distance in bytes.
struct Step {
  Handler run = nullptr;
  int32_t result = 0;  // Or the value to store, or where to jump.
  int32_t a = 0;
  int32_t b = 0;
  union {
    ShapeId shape = kNoShape;
    Seen seen;
    Met met;
    int32_t budget;
  };
  union {
    Slot constant = 0;
    uint32_t taken[2];  // How often a branch went each way.
    InlineCache* cache;
    Global* global;
    const Class* of;
  };
};
static_assert(sizeof(Step) == 32);

// Where to read an operand, be it a register or a constant, without a branch.
struct Argument {
  Slot Read(const Frame* fp) const {
    return *std::bit_cast<const Slot*>(
        (reinterpret_cast<uintptr_t>(fp) & frame_mask) + offset);
  }

  uintptr_t frame_mask;
  uintptr_t offset;
};

// The shapes that a site has met. Past kMaxShapes it is megamorphic, and goes
// on to the runtime's shared tables; its entries are then only a sample.
struct InlineCache {
  static constexpr size_t kMaxShapes = 8;

  // A count is kept only once there are several entries.
  struct Receiver {
    Access access;
    uint32_t count;
  };
  struct Callee {
    ShapeId shape;
    uint32_t count;
  };

  // Each of these records the shape, if it is new.
  Access Lookup(ShapeTable& shapes, ShapeId shape, bool for_store) {
    if (many_receivers && receivers.size() == kMaxShapes) {
      return Miss(shapes, shape, for_store);
    }
    for (Receiver& each : receivers) {
      if (each.access.shape != shape) continue;
      ++each.count;
      return each.access;
    }
    return Miss(shapes, shape, for_store);
  }
  void NoteCallee(ShapeId shape) {
    for (Callee& each : callees) {
      if (each.shape != shape) continue;
      ++each.count;
      return;
    }
    many_callees |= callees.size() == kMaxShapes;
    if (callees.size() < kMaxShapes) callees.push_back({shape, 1});
  }

  Access Miss(ShapeTable& shapes, ShapeId shape, bool for_store);

  // For the step's own shape: what it calls, or the shape that it stores.
  Function* function = nullptr;
  const Slot* closure = nullptr;
  ShapeId next_shape = kNoShape;

  // What follows the callee and the receiver, or the fields of a new object.
  absl::Span<const Argument> arguments;
  const Module* module = nullptr;
  Key key;
  bool many_receivers = false;
  bool many_callees = false;
  std::vector<Receiver> receivers;
  std::vector<Callee> callees;
};

struct Site {
  const ir::Instruction& instruction() const;
  // Changes when the site has met something new.
  size_t FeedbackVersion() const;

  Function* function;
  ir::InstructionId id;
  // How often compiled code was discarded for a wrong guess made here.
  uint8_t failures = 0;
  Step* start;  // The steps from here to `step` only load constants.
  Step* step;
  absl::Span<const Argument> operands;
  std::unique_ptr<InlineCache> cache;
};

class Bytecode {
 public:
  explicit Bytecode(const ir::Function& function)
      : flow(ir::BuildFlowGraph(function)), function_(function) {}

  Site& SiteOf(const Step* pc) { return sites[origins[pc - steps.data()]]; }
  Step* StartOf(ir::BlockId block) {
    return sites[ir::InstructionId(function_.blocks[block].begin)].start;
  }

  const ir::Liveness& liveness();
  // The registers that the collector must visit in a frame that is at `id`.
  absl::Span<const ir::Register> TaggedRegistersAt(ir::InstructionId id);

  // Drops each cache entry whose shape has been freed.
  void ForgetDead(const ShapeTable& shapes);

  const FlowGraph flow;
  std::vector<Step> steps;
  std::vector<ir::InstructionId> origins;  // Of each step.
  IdVector<ir::InstructionId, Site> sites;
  std::vector<Argument> operands;
  std::deque<Slot> constants;
  std::vector<Step*> loops;  // The steps that take a back edge.

 private:
  const ir::Function& function_;
  std::optional<ir::Liveness> liveness_;
  absl::flat_hash_map<ir::InstructionId, std::vector<ir::Register>> tagged_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_BYTECODE_H_
