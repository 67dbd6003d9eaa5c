// The typed tree: a program with its names resolved and its types known, in no
// particular language. Front ends build it, and lowering reads it.
//
// Every node is an expression with a type, void if it has no value. Calls and
// assignments stand as the source has them; what a front end adds of its own is
// marked implicit. Where a node's value is used as another type than its own,
// lowering converts it, so only a conversion that the source spells out needs a
// kConvert.

#ifndef TENON_SEMA_TYPED_TREE_H_
#define TENON_SEMA_TYPED_TREE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/types/span.h"
#include "base/id.h"
#include "ir/module.h"
#include "sema/host.h"

namespace tenon::sema {

using NodeId = Id<struct TypedNodeTag>;
using FunctionId = Id<struct TypedFunctionTag>;
using OpenClassId = Id<struct OpenClassTag>;

// Each kind, with its payload and then its children.
enum class Kind : uint8_t {
  kConstant,  // constant
  kVariable,  // symbol. A function's is that function as a value.
  kDeclare,   // symbol: value. In scope to the end of the enclosing kBlock.
  kAssign,    // a kVariable, kMember, kProperty or kElement; value
  kModify,    // Yield: a place as for kAssign; its new value. The place's parts
              // are evaluated once.
  kCurrent,   // The old value, within the nearest kModify's new one.
  kMember,    // symbol of a field, or of a method, which is bound: object
  kProperty,  // name, to be looked up at run time: object
  kElement,   // Bounds: array, index
  kUnary,     // operator: operand
  kBinary,    // operator: left, right. They meet in the wider of their types.
  kAnd,       // perhaps a test: left, right. The value is the one that decided.
  kOr,        // likewise
  kConvert,   // operand
  kIs,        // symbol of a type: operand
  kPrimitive,  // an ir::Op whose row has all of its types: operands
  kCall,       // callee, arguments. A kMember or a kProperty passes its object.
  kCallOn,     // callee, receiver, arguments
  kNew,        // values for the first fields of its type
  kArray,      // symbol of the element type: elements
  kFunction,   // function: body. The value is a closure.
  kOpenClass,  // open class: base or null, a kFunction for each method
  kBlock,      // nodes. The value is the last one's.
  kIf,         // condition, then, perhaps else
  kLoop,       // Start: condition, body, step
  kSwitch,     // subject, each kCase, and what to do otherwise
  kCase,       // values to compare with the subject, body
  kBreak,
  kContinue,
  kReturn,   // perhaps a value
  kThrow,    // value
  kRethrow,  // a value that was just caught, whose trace goes on
  kTry,      // symbol for the exception: body, handler
};

// A condition of another type than bool holds unless it is null, undefined or
// false. A language with other rules wraps its conditions in a call, and gives
// kAnd and kOr the symbol of that function as their test.
enum class Operator : uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  // These take integers.
  kBitAnd,
  kBitOr,
  kBitXor,
  kShiftLeft,
  kShiftRight,
  kShiftRightUnsigned,
  // These give a bool.
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  // These take one operand.
  kNegate,
  kComplement,
  kNot,
};

constexpr bool IsComparison(Operator op) {
  return op >= Operator::kEqual && op <= Operator::kGreaterOrEqual;
}
constexpr bool IsBitwise(Operator op) {
  return op >= Operator::kBitAnd && op <= Operator::kShiftRightUnsigned;
}
constexpr bool IsShift(Operator op) {
  return IsBitwise(op) && op >= Operator::kShiftLeft;
}

// The payloads that are a choice of two.
enum Yield : uint8_t { kNewValue, kOldValue };
enum Start : uint8_t { kAtCondition, kAtBody };
enum Bounds : uint8_t {
  kChecked,  // An index past the end is a fault.
  kElastic,  // There a read gives the default, and a store grows the array.
};

struct Node {
  SymbolId symbol() const { return SymbolId(payload); }
  NameId name() const { return NameId(payload); }
  Operator op() const { return static_cast<Operator>(payload); }
  ir::ConstantId constant() const { return ir::ConstantId(payload); }
  FunctionId function() const { return FunctionId(payload); }
  OpenClassId open_class() const { return OpenClassId(payload); }

  Kind kind;
  bool implicit = false;
  SymbolId type = kVoidType;
  uint32_t payload = 0;
  ir::Position position;
};

struct Function {
  SymbolId symbol;    // Gives its name and the type of its result.
  SymbolId receiver;  // None unless it is a method.
  std::vector<SymbolId> parameters;
};

// A class that is known when the program is compiled. Its methods are roots.
// A type that is represented as `string` or `array` gives those its methods.
struct Class {
  SymbolId type;
  std::vector<SymbolId> members;
  bool open = false;  // Its instances take new properties.
  uint32_t expected_properties = 0;
};

// A function of the runtime. Its symbol has the native's name.
struct Native {
  SymbolId symbol;
  std::vector<SymbolId> parameter_types;
};

// A class that is made when its node is evaluated.
struct OpenClass {
  NameId name;
  NameId constructor;  // The name of the method that initializes an instance.
  int32_t expected_properties = 0;
};

class TypedTree {
 public:
  NodeId Add(Node node, absl::Span<const NodeId> children = {}) {
    Entry entry = {node, static_cast<uint32_t>(children_.size()),
                   static_cast<uint32_t>(children.size()),
                   node.kind == Kind::kAssign || node.kind == Kind::kModify};
    for (NodeId child : children) {
      children_.push_back(child);
      entry.assigns |= nodes_[child].assigns;
    }
    return nodes_.Add(entry);
  }

  const Node& operator[](NodeId id) const { return nodes_[id].node; }
  IdRange<NodeId> ids() const { return nodes_.ids(); }
  absl::Span<const NodeId> children(NodeId id) const {
    return {children_.data() + nodes_[id].first_child, nodes_[id].child_count};
  }
  NodeId child(NodeId id, size_t index) const { return children(id)[index]; }
  // Whether there is a kAssign or a kModify at or below the node.
  bool Assigns(NodeId id) const { return nodes_[id].assigns; }

  IdVector<ir::FileId, std::string> files;
  IdVector<ir::ConstantId, ir::Constant> constants;
  IdVector<FunctionId, Function> functions;
  IdVector<OpenClassId, OpenClass> open_classes;
  std::vector<Class> classes;  // Each after its base.

  // The kFunction nodes that are no closures, and are called by their symbols.
  // The last is the program's entry.
  std::vector<NodeId> roots;
  std::vector<Native> natives;
  // They replace those of the prelude.
  std::vector<std::pair<ir::Hook, SymbolId>> hooks;
  // Those that exist even if no node names them.
  std::vector<SymbolId> globals;

 private:
  struct Entry {
    Node node;
    uint32_t first_child;
    uint32_t child_count;
    bool assigns;
  };
  static_assert(sizeof(Entry) == 36);

  IdVector<NodeId, Entry> nodes_;
  std::vector<NodeId> children_;
};

}  // namespace tenon::sema

#endif  // TENON_SEMA_TYPED_TREE_H_
