// What the typed tree's symbols become in the IR module.
//
// A closure is an instance of a class of its own, with a constant field for
// each capture. A cell is an instance of a class with one field. So the IR and
// the optimizer need nothing for closures beyond what they have for objects.

#ifndef TENON_SEMA_LOWER_DECLARATIONS_H_
#define TENON_SEMA_LOWER_DECLARATIONS_H_

#include "absl/container/flat_hash_map.h"
#include "ir/builder.h"
#include "sema/lower/captures.h"
#include "sema/typed_tree.h"

namespace tenon::sema {

class Declarations {
 public:
  // Declares every function of the tree.
  Declarations(const Host& host, const TypedTree& tree, ir::Module prelude);
  ir::Module Finish() && { return std::move(builder).Finish(); }

  ir::Type Representation(SymbolId type) const {
    const auto found = classes_.find(type);
    return found != classes_.end() ? ir::Type::Object(found->second)
                                   : host[type].representation;
  }
  // Of a variable's value, or of a function's result.
  ir::Type TypeOf(SymbolId symbol) const {
    return Representation(host[symbol].type);
  }
  // What a register or a capture holds for the variable: its value or its cell.
  ir::Type StorageOf(SymbolId variable);
  bool IsInCell(SymbolId variable) const {
    return captures.variables[variable].in_cell;
  }

  ir::FunctionId FunctionOf(SymbolId symbol);
  ir::ClassId ClosureOf(FunctionId id) const { return closures_[id]; }
  ir::GlobalId GlobalOf(SymbolId symbol);
  // A virtual call, unless the method is of a built-in type.
  ir::Instruction CallOfMethod(SymbolId method);

  // An instruction that names a field or a method.
  ir::Instruction OnMember(ir::Op op, SymbolId member) const;
  ir::FunctionId Native(absl::string_view name,
                        absl::Span<const ir::Type> parameters, ir::Type result);
  ir::Position Translate(ir::Position position) const;

  const Host& host;
  const TypedTree& tree;
  const Captures captures;
  ir::ModuleBuilder builder;

 private:
  std::string QualifiedName(SymbolId symbol) const;
  void Declare(FunctionId id);
  void DefineMembers(const Class& definition);

  IdVector<ir::FileId, ir::FileId> files_;
  IdVector<FunctionId, ir::ClassId> closures_;
  absl::flat_hash_map<SymbolId, ir::FunctionId> functions_;
  absl::flat_hash_map<SymbolId, ir::GlobalId> globals_;
  absl::flat_hash_map<SymbolId, ir::ClassId> classes_;
  absl::flat_hash_map<SymbolId, uint32_t> members_;
  absl::flat_hash_map<ir::Type, ir::ClassId> cells_;
};

}  // namespace tenon::sema

#endif  // TENON_SEMA_LOWER_DECLARATIONS_H_
