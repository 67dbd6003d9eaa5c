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
  kVariable,  // symbol; a function's only as the callee of a kCall
  kDeclare,   // symbol: value. In scope to the end of the enclosing kBlock.
  kAssign,    // a kVariable, kMember, kProperty or kElement; value
  kMember,    // symbol of a field, or as a callee of a method: object
  kProperty,  // name, to be looked up at run time: object
  kElement,   // array, index
  kUnary,     // operator: operand
  kBinary,    // operator: left, right. They meet in the wider of their types.
  kAnd,       // perhaps a test: left, right. The value is the one that decided.
  kOr,        // likewise
  kConvert,   // operand
  kCall,      // callee, arguments. A kMember or a kProperty passes its object.
  kCallOn,    // callee, receiver, arguments
  kNew,       // values for the first fields of its type
  kArray,     // symbol of the element type: elements
  kFunction,  // function: body. The value is a closure.
  kOpenClass,  // open class: base or null, a kFunction for each method
  kBlock,      // nodes. The value is the last one's.
  kIf,         // condition, then, perhaps else
  kLoop,       // condition, body, step
  kBreak,
  kContinue,
  kReturn,  // perhaps a value
  kThrow,   // value
  kTry,     // symbol for the exception: body, handler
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
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kNegate,
  kNot,
};

constexpr bool IsComparison(Operator op) {
  return op == Operator::kEqual || op == Operator::kNotEqual ||
         op == Operator::kLess || op == Operator::kLessOrEqual ||
         op == Operator::kGreater || op == Operator::kGreaterOrEqual;
}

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
struct Class {
  SymbolId type;
  std::vector<SymbolId> members;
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
                   node.kind == Kind::kAssign};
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
  // Whether there is a kAssign at or below the node.
  bool Assigns(NodeId id) const { return nodes_[id].assigns; }

  IdVector<ir::FileId, std::string> files;
  IdVector<ir::ConstantId, ir::Constant> constants;
  IdVector<FunctionId, Function> functions;
  IdVector<OpenClassId, OpenClass> open_classes;
  std::vector<Class> classes;  // Each after its base.

  // The kFunction nodes that are no closures, and are called by their symbols.
  // The last is the program's entry.
  std::vector<NodeId> roots;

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
