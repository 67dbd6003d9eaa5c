// A piece of machine code, and all that the runtime must know about it: what it
// assumes, which objects it names, and how to read its frames.

#ifndef TENON_JIT_CODE_H_
#define TENON_JIT_CODE_H_

#include <array>
#include <cstdint>
#include <deque>
#include <list>
#include <vector>

#include "jit/node.h"
#include "vm/runtime.h"

namespace tenon::jit {

struct Code;

// What a CallRuntime node calls. The arguments are not roots.
using RuntimeFunction = vm::Slot (*)(vm::Runtime&, void* data,
                                     const vm::Slot* arguments);

// A function that compiled code may call with its registers live. It neither
// collects nor fails.
using Helper = vm::Slot (*)(vm::Slot a, vm::Slot b, vm::Runtime&);

// Where the deoptimizer finds one value.
struct ValueLocation {
  enum Kind : uint8_t { kConstant, kRegister, kStack, kObject };

  Kind kind;
  Rep rep;
  bool box = false;  // The interpreter wants it as an `any`.
  uint64_t where;    // The bits, or the number of the register, slot or object.
};

// A return address in compiled code.
struct Safepoint {
  enum Kind : uint8_t { kCall, kAllocation, kExit };

  struct Frame {
    vm::Site* site;
    uint32_t registers;  // An index into Code::register_lists.
    uint32_t first_value;
    bool is_new;
  };
  struct Object {
    vm::ShapeId shape;
    uint32_t first_value;
    uint32_t count;
  };

  Code* code;
  Kind kind;
  bool speculative = false;
  bool is_caught = false;   // See kIsCaught.
  Rep result = Rep::kNone;  // Of a call.
  uint32_t return_offset = 0;

  // For the collector.
  uint32_t tagged_registers = 0;
  std::vector<uint32_t> tagged_slots;

  // For the deoptimizer. The innermost frame is first.
  absl::InlinedVector<Frame, 2> frames;
  std::vector<Object> objects;
  std::vector<ValueLocation> values;
};

// An instruction that compiled code leaves to the runtime. If that happens
// often, and the site has learned something meanwhile, the code is made again.
struct GenericCall {
  Code* code;
  vm::Site* site;
  size_t feedback_version;
  uint32_t count = 0;
};

// What a megamorphic site has looked up lately, by shape. Compiled code reads
// it. A full collection clears it, since shapes may die.
struct ShapeMemo {
  static constexpr size_t kSize = 64;

  struct Entry {
    vm::ShapeId shape = vm::kNoShape;
    vm::Slot answer = 0;
  };

  std::array<Entry, kSize> entries = {};
  vm::Key key;
  vm::Type type;  // Of the slots that the site can reach.
};

struct Code {
  vm::Function& function;
  ir::BlockId loop;  // None for the code of the whole function.

  const char* entry = nullptr;
  size_t size = 0;
  uint32_t frame_size = 0;  // In bytes, without the return address.
  std::deque<Safepoint> safepoints;
  std::vector<std::vector<ir::Register>> register_lists;
  std::deque<GenericCall> generic_calls;
  std::list<ShapeMemo> memos;

  // The globals that it takes for constants.
  std::vector<const vm::Global*> globals;
  // The objects that it names, and the anchors of its shapes. They are old. It
  // is discarded when one dies.
  std::vector<vm::Object*> objects;

  // Exceptions that have had to deoptimize it in order to reach a handler.
  uint32_t catches = 0;
  // Exits at branches that had never gone that way.
  uint32_t new_paths = 0;
  bool valid = true;
  bool running = false;  // As of the last full collection.
};

}  // namespace tenon::jit

#endif  // TENON_JIT_CODE_H_
