// What the documents declare: classes, enums, their members, and the types that
// name them. Declarations may come in any order, and in any of the documents.
//
// Types are erased as they are read. An interface and a function type are
// `any`. All the methods that override one another share one signature, in
// which each type is wide enough for all of them; so no override needs a
// bridge.

#ifndef TENON_SEMA_IMPORT_PROGRAM_H_
#define TENON_SEMA_IMPORT_PROGRAM_H_

#include <deque>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "sema/import/document.h"
#include "sema/typed_tree.h"

namespace tenon::json {

using sema::SymbolId;

struct Class;

struct Signature {
  std::vector<SymbolId> parameters;
  SymbolId result;
};

struct Member {
  SymbolId symbol;  // A field, a method, a global or a function.
  Json node;
  Signature* signature = nullptr;
  // For a method that can be replaced: the field that holds it.
  SymbolId field;
  // For a variant of an enum.
  const Class* variant = nullptr;
  int32_t index = 0;
};

struct Class {
  using Members = absl::flat_hash_map<absl::string_view, Member*>;

  // Also looks in the ancestors. Null if there is none.
  const Member* FindInherited(absl::string_view name) const;

  Json node;
  SymbolId symbol;  // What its members belong to.
  SymbolId type;    // Of its instances: `symbol`, unless that is erased.
  Class* base = nullptr;
  bool is_declared = false;
  size_t depth = 0;
  size_t definition =
      0;  // Its index in TypedTree::classes, unless it is erased.
  Members instance;
  Members statics;
  std::vector<const Member*> members;      // Both of those, in order.
  std::vector<const Member*> replaceable;  // With the inherited ones.
};

class Program {
 public:
  Program(sema::Host& host, sema::TypedTree& tree);

  // Takes a document's root. Declare follows, once all have been added.
  void Add(Json root);
  void Declare();

  // `type` may be left out. A type of storage is never void.
  SymbolId ReadType(Json type, SymbolId otherwise = sema::kAnyType);
  SymbolId ReadStorageType(Json type, SymbolId otherwise = sema::kAnyType);
  SymbolId ArrayOf(SymbolId element);
  // `any` for what is not known to be an array.
  SymbolId ElementOf(SymbolId type) const;
  // The narrowest type that holds the values of both.
  SymbolId Join(SymbolId a, SymbolId b) const;
  // Every class is `any` here.
  ir::Type Representation(SymbolId type) const;

  ir::Position ReadPosition(Json at);

  // These fail, and give null, if there is none with the name.
  const Class* FindClass(Json name) const;
  const Member* FindStatic(Json class_name, Json name) const;
  // Null if the type has no declared members.
  const Class* ClassOf(SymbolId type) const;

  // The class of the objects that start with these properties.
  SymbolId LiteralClass(const std::vector<absl::string_view>& names);
  SymbolId Native(absl::string_view name, std::vector<SymbolId> parameters,
                  SymbolId result);

  sema::Host& host;
  sema::TypedTree& tree;
  std::deque<Class> classes;  // In the order of the documents.
  Class top_level;            // Its statics are the functions outside classes.
  SymbolId enum_index;        // A field of every enum's variants.
  std::vector<Json> hooks;
  Json entry;

 private:
  // What one document's indices refer to.
  struct Tables {
    std::vector<Json> type_nodes;
    std::vector<SymbolId> types;
    std::vector<ir::FileId> files;
  };

  // program.cc
  void AddDeclaration(Json node);
  Class& AddClass(absl::string_view name, Class* base);
  void Define(Class& of);
  void DeclareClass(Class& of, size_t descendants);
  void DeclareVariants(Class& of);
  void DeclareField(Class& of, Json node);
  void DeclareMethod(Class& of, Json node, bool is_static);
  Member& AddMember(Class& of, bool is_static, Json node, SymbolId symbol);

  // types.cc
  SymbolId ReadNamedType(Json name);
  SymbolId ReadTypeNode(Json type);

  std::deque<Class> generated_;
  std::deque<Member> members_;
  std::deque<Signature> signatures_;
  absl::flat_hash_map<absl::string_view, Class*> by_name_;
  absl::flat_hash_map<SymbolId, Class*> by_type_;
  absl::flat_hash_map<const Document*, Tables> tables_;
  absl::flat_hash_map<SymbolId, SymbolId> arrays_;
  absl::flat_hash_map<std::string, SymbolId> literals_;
  absl::flat_hash_map<std::pair<NameId, std::vector<SymbolId>>, SymbolId>
      natives_;
  std::vector<const Document*> documents_;
  std::vector<Json> functions_;
  Class* any_enum_;
  Json object_class_;
};

// The name of a class's constructor among its methods.
inline constexpr absl::string_view kConstructor = "new";

}  // namespace tenon::json

#endif  // TENON_SEMA_IMPORT_PROGRAM_H_
