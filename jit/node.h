// The nodes of the optimizer's SSA graph.
//
// No pass moves a node above another, so a node that relies on a check needs
// only to come after it. Invariant work leaves a loop by peeling, after which
// it is redundant.

#ifndef TENON_JIT_NODE_H_
#define TENON_JIT_NODE_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "base/id.h"
#include "ir/ops.h"

// The ops beyond the IR's scalar ones: X(name, spelling, traits). The comments
// give the inputs, and what `imm`, `aux`, `data` and `flag` hold.
// clang-format off
#define TENON_NODE_OPS(X)                                                      \
  X(Const, "const", kFloats)                 /* imm: the bits */               \
  X(Param, "param", kRemovable)              /* imm: its number */             \
  X(Phi, "phi", kRemovable)                  /* one for each predecessor */    \
  /* The live registers of one interpreter frame. data: the Site; aux: which   \
     registers; state: the caller's; flag: the call has yet to start. */       \
  X(FrameState, "frame", kFloats)                                              \
  /* An object that is allocated only if the code deoptimizes. */              \
  X(Virtual, "virtual", kFloats)                                               \
  /* A Virtual, its slots. imm: its shape; state: what this adds to. */        \
  X(ObjectState, "object", kFloats)                                            \
  X(Box, "box", kPure)                       /* a bool, an i32 or an f64 */    \
  X(ToBool, "to_bool", kChecks)                                                \
  X(ToI32, "to_i32", kChecks)                /* exits for -0 too */            \
  X(ToF64, "to_f64", kChecks)                                                  \
  X(CheckedAdd, "checked_add", kChecks)                                        \
  X(CheckedSub, "checked_sub", kChecks)                                        \
  X(CheckedMul, "checked_mul", kChecks)                                        \
  X(IsObject, "is_object", kPure)                                              \
  X(IsNumber, "is_number", kPure)                                              \
  X(IsBool, "is_bool", kPure)                                                  \
  X(Failed, "failed", kRemovable)            /* whether a call just threw */   \
  X(Test, "test", kPure)                     /* any.test */                    \
  X(Same, "same", kPure | kCommutes)         /* the same bits */               \
  X(Equal, "equal", kPure | kCommutes)       /* any.eq */                      \
  /* An object. Its shape is from imm to aux. flag: that cannot change. */     \
  X(HasShape, "has_shape", kReads)                                             \
  X(IsInstance, "is_instance", kPure)        /* an object. data: the class */  \
  /* A condition, which must be `flag`, or the code deoptimizes. */            \
  X(Guard, "guard", 0)                                                         \
  X(Sample, "sample", 0)                     /* serves the profiler */         \
  X(Poll, "poll", 0)                         /* exits for an interrupt */      \
  /* Each used slot. imm: the shape. */                                        \
  X(New, "new", kRemovable | kCollects | kAnyLocation)                         \
  /* An object. imm: the slot; aux: its Alias; flag: it cannot change. */      \
  X(Load, "load", kReads)                                                      \
  /* An object, a value. imm, aux: as for Load; flag: it needs a barrier. */   \
  X(Store, "store", 0)                                                         \
  X(StoreShape, "store_shape", 0)            /* an object. aux becomes imm */  \
  X(LoadElement, "load_element", kReads)     /* a Buffer, an index */          \
  X(StoreElement, "store_element", 0)        /* and a value. flag: barrier */  \
  X(LoadUnit, "load_unit", kPure)            /* a flat string, an index */     \
  X(LoadGlobal, "load_global", kReads)       /* data: the Global */            \
  X(StoreGlobal, "store_global", 0)                                            \
  X(LoadMethod, "load_method", kPure)        /* an object. imm: the index */   \
  /* A value. imm: a Helper; data: its second argument; flag: that is a        \
     ShapeMemo, which may have the answer. */                                  \
  X(LookUp, "look_up", kRemovable)                                             \
  X(LoadAt, "load_at", kRemovable)           /* an object, a byte offset */    \
  X(StoreAt, "store_at", 0)                  /* and a value; as for Store */   \
  X(LoadWord, "load_word", kRemovable)       /* an address. imm: an offset */  \
  /* The arguments. data: the Function, or null if a last input is that;       \
     aux: CallTraits. */    \
  X(Call, "call", kCalls)                                                      \
  /* The same. imm: a RuntimeFunction; data: what it is given;            \
     flag: if it returns, it has changed no object and no global. */           \
  X(CallRuntime, "call_runtime", kCalls)                                       \
  X(Jump, "jump", kEnds)                                                       \
  X(Branch, "branch", kEnds)                 /* a condition */                 \
  X(Return, "return", kEnds | kAnyLocation)  /* perhaps a value */             \
  X(Exit, "exit", kEnds)                     /* deoptimizes */
// clang-format on

namespace tenon::jit {

using NodeId = Id<struct SsaNodeTag>;
using BlockId = Id<struct SsaBlockTag>;

// A scalar op has the same number here as in ir::Op.
enum class Op : uint8_t {
#define TENON_ENUMERATOR(name, ...) k##name,
  TENON_SCALAR_OPS(TENON_ENUMERATOR) TENON_NODE_OPS(TENON_ENUMERATOR)
#undef TENON_ENUMERATOR
};

constexpr Op FromIr(ir::Op op) { return static_cast<Op>(op); }
constexpr ir::Op ToIr(Op op) { return static_cast<ir::Op>(op); }
constexpr bool IsScalar(Op op) { return ir::IsScalar(ToIr(op)); }

enum Trait : uint16_t {
  kRemovable = 1 << 0,  // It goes if its value is not used.
  kRepeats = 1 << 1,    // With the same inputs it does the same.
  kCommutes = 1 << 2,
  kFloats = 1 << 3,  // It is in no block.
  kCollects = 1 << 4,
  kAnyLocation = 1 << 5,  // Its inputs need not be in registers.
  kClobbers = 1 << 6,     // No register survives it.
  kEnds = 1 << 7,
  kMemory = 1 << 8,  // It repeats only if its `flag` is set.
  kPure = kRemovable | kRepeats,
  kReads = kRemovable | kMemory,
  kChecks = kRepeats,
  kCalls = kCollects | kAnyLocation | kClobbers,
};

uint16_t TraitsOf(Op op);
absl::string_view SpellingOf(Op op);
// Whether a Guard or a Branch can take the op in as its `test`.
bool IsTest(Op op);

// How a value is held. The numbers are those of ir::TypeKind. An address
// outside the heap is an i64.
enum class Rep : uint8_t { kNone, kBool, kI32, kI64, kF64, kTagged };

constexpr Rep RepOf(ir::TypeKind kind) {
  return kind >= ir::TypeKind::kAny ? Rep::kTagged : static_cast<Rep>(kind);
}
constexpr ir::TypeKind KindOf(Rep rep) {
  return static_cast<ir::TypeKind>(rep);
}

// The type lattice: the set of things that a tagged value may be. Static types
// and speculation both narrow it.
struct Kinds {
  enum : uint8_t {
    kNull = 1 << 0,
    kUndefined = 1 << 1,
    kBool = 1 << 2,
    kNumber = 1 << 3,
    kString = 1 << 4,
    kContent = 1 << 5,  // Another object that is compared by its content.
    kOther = 1 << 6,
    kObject = kString | kContent | kOther,
    kByContent = kNumber | kString | kContent,
    kAll = 0x7f,
  };

  static constexpr uint8_t Of(ir::TypeKind kind) {
    if (kind == ir::TypeKind::kString) return kNull | kString;
    return kind > ir::TypeKind::kString ? kNull | kOther : kAll;
  }
};

// Two accesses of a slot can meet only if their aliases are equal. The alias of
// a field or a property is its key.
enum Alias : uint32_t {
  kLengthAlias = UINT32_MAX - 2,
  kBufferAlias,
  kAnyAlias,
};

enum CallTrait : uint32_t {
  // It returns even if it throws, and then has no result. A Failed follows.
  kIsCaught = 1 << 0,
  // Despite its `flag`, it may change an array's length, buffer and elements.
  kGrowsArray = 1 << 1,
};

// A FrameState's `imm` if it is right only once its guard has failed.
inline constexpr uint64_t kAssumesFailure = 1;

struct Node {
  static Node HasShape(NodeId object, uint32_t first, uint32_t last,
                       bool fixed) {
    return {Op::kHasShape, Rep::kBool, {object}, first, last, fixed};
  }
  static Node StoreShape(NodeId object, uint32_t from, uint32_t to) {
    return {Op::kStoreShape, Rep::kNone, {object}, to, from};
  }
  static Node Load(NodeId object, uint32_t slot, uint32_t alias, Rep rep,
                   bool constant, uint8_t kinds) {
    return {Op::kLoad, rep, {object}, slot, alias, constant, kinds};
  }
  static Node Store(NodeId object, uint32_t slot, uint32_t alias,
                    NodeId value) {
    return {Op::kStore, Rep::kNone, {object, value}, slot, alias};
  }

  bool Has(Trait trait) const { return (TraitsOf(op) & trait) == trait; }
  bool Repeats() const { return Has(kRepeats) || (Has(kMemory) && flag); }
  bool Has(CallTrait trait) const {
    return Has(kClobbers) && (aux & trait) != 0;
  }
  bool StoresInHeap() const {
    return op == Op::kStore || op == Op::kStoreElement || op == Op::kStoreAt;
  }
  bool MayWriteAnything() const {
    return op == Op::kCall || (op == Op::kCallRuntime && !flag);
  }

  Op op;
  Rep rep = Rep::kNone;
  absl::InlinedVector<NodeId, 4> inputs;
  uint64_t imm = 0;
  uint32_t aux = 0;
  bool flag = false;
  uint8_t kinds = Kinds::kAll;
  // Its exit means that a guess was wrong, and so discards the code. Any other
  // exit only leaves a rare case to the interpreter.
  bool speculative = false;
  // For a Guard or a Branch that has taken in its condition: the op of that,
  // whose inputs and immediates are now this node's.
  Op test = Op::kConst;
  void* data = nullptr;
  // Where the interpreter goes on: before the instruction for an exit, and
  // after it for a call.
  NodeId state;
  NodeId replacement;
};
static_assert(sizeof(Node) <= 64);

}  // namespace tenon::jit

#endif  // TENON_JIT_NODE_H_
