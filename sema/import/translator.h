// From the nodes of the documents to those of the typed tree: it resolves
// names, and infers each type that is left out. translator.cc has the
// variables, and the class below says which file has each of the other nodes.
//
// A node that is wrong fails its document, and stands as a null meanwhile.

#ifndef TENON_SEMA_IMPORT_TRANSLATOR_H_
#define TENON_SEMA_IMPORT_TRANSLATOR_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "sema/import/program.h"

namespace tenon::json {

using sema::Kind;
using sema::NodeId;

// A function that every program may call, unless it declares the name itself.
struct PreludeFunction {
  SymbolId symbol;
  Signature signature;
};
using Prelude = absl::flat_hash_map<std::string, PreludeFunction>;

class Translator {
 public:
  Translator(Program& program, const Prelude& prelude)
      : program_(program),
        host_(program.host),
        tree_(program.tree),
        prelude_(prelude) {}

  // Adds a root for each function. The last initializes the classes, and then
  // evaluates the program's entry, or else calls `main`.
  void Run(const Member* main);

 private:
  using Nodes = absl::InlinedVector<NodeId, 4>;
  using Handler = NodeId (Translator::*)(Json);

  // What is particular to the function that is being translated.
  struct Activation {
    SymbolId result;  // As it is declared.
    int loops = 0;
    SymbolId current;  // The type of "current", within an "update".
  };

  // Forgets the variables that were declared while it was in scope.
  class Scope {
   public:
    explicit Scope(Translator& translator)
        : translator_(translator), mark_(translator.shadowed_.size()) {}
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    Translator& translator_;
    size_t mark_;
  };

  // translator.cc
  NodeId Translate(Json node);
  NodeId TranslateAs(Json node, SymbolId type) {
    return As(Translate(node), type);
  }
  NodeId Dispatch(Json node);
  NodeId Add(Kind kind, SymbolId type, absl::Span<const NodeId> children = {},
             uint32_t payload = 0);
  NodeId Implicit(Kind kind, SymbolId type,
                  absl::Span<const NodeId> children = {}, uint32_t payload = 0);
  NodeId Constant(ir::Constant value, bool implicit = true);
  NodeId Null() { return Constant(ir::Null()); }
  NodeId Default(SymbolId type);
  NodeId As(NodeId value, SymbolId type);
  NodeId Read(SymbolId variable);
  // Adds the declaration to `block`.
  SymbolId Temporary(NodeId value, Nodes& block);
  SymbolId TypeOf(NodeId id) const { return tree_[id].type; }
  uint64_t ScopeKey(Json node);
  void Bind(Json node, SymbolId variable);
  NodeId Variable(Json node);
  NodeId This(Json node);
  NodeId Declare(Json node);

  // functions.cc
  void AddMembers(const Class& of, Nodes& constants, Nodes& initializers,
                  Nodes& values);
  NodeId CallOfRoot(absl::string_view name, const Class& of,
                    absl::FunctionRef<NodeId()> body);
  NodeId Function(Json node, SymbolId symbol, SymbolId receiver,
                  const Signature& signature);
  NodeId Body(Json node, SymbolId result);
  NodeId Closure(Json node);
  NodeId Await(Json node);
  NodeId CallNative(absl::string_view name, SymbolId result,
                    absl::Span<const NodeId> arguments);

  // expressions.cc
  NodeId Literal(Json node);
  NodeId Unary(Json node);
  NodeId Binary(Json node);
  NodeId Cast(Json node);
  NodeId Is(Json node);
  NodeId Place(Json node);
  NodeId Assign(Json node);
  NodeId Update(Json node);
  NodeId Current(Json node);
  NodeId Index(Json node);
  NodeId Array(Json node);
  NodeId Object(Json node);
  NodeId Op(Json node);

  // members.cc
  NodeId Static(Json node);
  NodeId Reference(const Member& member, NodeId object);
  NodeId MemberOf(Json node);
  NodeId Property(Json node);
  NodeId Call(Json node);
  Nodes Arguments(Json node, Nodes before, const Signature* signature);
  NodeId Native(Json node);
  NodeId New(Json node);
  NodeId NewVariant(const Member& member, Nodes values);
  NodeId VariantIndex(Json node);
  NodeId VariantField(Json node);

  // statements.cc
  SymbolId JoinBranches(absl::Span<const NodeId> branches) const;
  NodeId Block(Json node);
  NodeId If(Json node);
  NodeId While(Json node);
  NodeId Jump(Json node);
  NodeId Return(Json node);
  NodeId Throw(Json node);
  NodeId Try(Json node);
  NodeId Switch(Json node);

  Program& program_;
  sema::Host& host_;
  sema::TypedTree& tree_;
  const Prelude& prelude_;

  const Class* class_ = nullptr;
  SymbolId this_;
  Activation activation_;
  ir::Position position_;
  absl::flat_hash_map<uint64_t, SymbolId> variables_;
  std::vector<std::pair<uint64_t, SymbolId>> shadowed_;
  absl::flat_hash_map<SymbolId, const Member*> callables_;
  bool starts_tasks_ = false;
};

}  // namespace tenon::json

#endif  // TENON_SEMA_IMPORT_TRANSLATOR_H_
