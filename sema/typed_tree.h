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
using ClassId = Id<struct TypedClassTag>;

// Each kind, with its payload and then its children.
enum class Kind : uint8_t {
  kConstant,  // constant
  kVariable,  // symbol; a function's only as the callee of a kCall
  kDeclare,   // symbol: value. In scope to the end of the enclosing kBlock.
  kAssign,    // a kVariable or a kMember, value
  kMember,    // name, to be looked up at run time: object
  kUnary,     // operator: operand
  kBinary,    // operator: left, right. They meet in the wider of their types.
  kAnd,       // left, right. The value is the operand that decided.
  kOr,        // likewise
  kConvert,   // operand
  kCall,      // callee, arguments. A kMember callee passes its object along.
  kCallOn,    // callee, receiver, arguments
  kFunction,  // function: body. The value is a closure.
  kClass,     // class: base or null, a kFunction for each method
  kBlock,     // nodes. The value is the last one's.
  kIf,        // condition, then, perhaps else
  kLoop,      // condition, body, step
  kBreak,
  kContinue,
  kReturn,  // perhaps a value
  kThrow,   // value
  kTry,     // symbol for the exception: body, handler
};

// A condition of another type than bool holds unless it is null, undefined or
// false. A language with other rules inserts its own test.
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

struct Node {
  SymbolId symbol() const { return SymbolId(payload); }
  NameId name() const { return NameId(payload); }
  Operator op() const { return static_cast<Operator>(payload); }
  ir::ConstantId constant() const { return ir::ConstantId(payload); }
  FunctionId function() const { return FunctionId(payload); }
  ClassId class_id() const { return ClassId(payload); }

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

// A class that is made when its node is evaluated.
struct Class {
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
  IdVector<ClassId, Class> classes;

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
