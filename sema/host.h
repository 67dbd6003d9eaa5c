// Symbols, and the host that owns them for one compilation.
//
// Whatever a name can mean is a Symbol, types included. Syntax trees and typed
// trees refer to symbols by id and own none.

#ifndef TENON_SEMA_HOST_H_
#define TENON_SEMA_HOST_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "base/id.h"
#include "base/interner.h"
#include "ir/type.h"

namespace tenon::sema {

using SymbolId = Id<struct SymbolTag>;

struct Symbol {
  enum Kind : uint8_t {
    kType,
    kLocal,  // Also a parameter or a receiver.
    kGlobal,
    kFunction,  // Defined in the typed tree, or else in the prelude.
    kField,
    kMethod,  // A function that a subclass may override.
  };

  Kind kind;
  // For a global: using it before its declaration has run is an error, and it
  // is one variable with those of its name in other modules.
  bool late_bound = false;
  // For a field: only kNew sets it; no kProperty finds it.
  bool constant = false;
  bool hidden = false;
  NameId name;
  SymbolId type;  // Of a variable, or of a function's result.
  SymbolId
      parent;  // The class of a member, static or not, or the base of a class.
  ir::Type representation;  // Of a type. Lowering finds that of a class.
};

class Host {
 public:
  Host() {
    for (size_t i = 0; i < std::size(ir::kTypeNames); ++i) {
      symbols_.Add({.kind = Symbol::kType,
                    .name = Intern(ir::kTypeNames[i]),
                    .representation = {static_cast<ir::TypeKind>(i)}});
    }
  }

  // The well-known type that is just this representation.
  static constexpr SymbolId Primitive(ir::Type type) {
    return SymbolId(static_cast<size_t>(type.kind));
  }

  SymbolId Add(Symbol::Kind kind, absl::string_view name, SymbolId type,
               SymbolId parent = {}) {
    return symbols_.Add(
        {.kind = kind, .name = Intern(name), .type = type, .parent = parent});
  }

  Symbol& operator[](SymbolId id) { return symbols_[id]; }
  const Symbol& operator[](SymbolId id) const { return symbols_[id]; }
  size_t symbol_count() const { return symbols_.size(); }

  NameId Intern(absl::string_view name) { return names_.Intern(name); }
  absl::string_view text(NameId name) const { return names_[name]; }
  absl::string_view NameOf(SymbolId id) const {
    return text(symbols_[id].name);
  }

 private:
  Interner names_;
  IdVector<SymbolId, Symbol> symbols_;
};

inline constexpr SymbolId kVoidType = Host::Primitive(ir::kVoid);
inline constexpr SymbolId kBoolType = Host::Primitive(ir::kBool);
inline constexpr SymbolId kI32Type = Host::Primitive(ir::kI32);
inline constexpr SymbolId kI64Type = Host::Primitive(ir::kI64);
inline constexpr SymbolId kF64Type = Host::Primitive(ir::kF64);
inline constexpr SymbolId kAnyType = Host::Primitive(ir::kAny);
inline constexpr SymbolId kStringType = Host::Primitive(ir::kString);
inline constexpr SymbolId kArrayType = Host::Primitive(ir::kArray);

}  // namespace tenon::sema

#endif  // TENON_SEMA_HOST_H_
