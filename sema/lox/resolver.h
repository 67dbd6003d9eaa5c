// Finds what each name in a Lox program means, and reports the errors that do
// not need a run to be found.

#ifndef TENON_SEMA_LOX_RESOLVER_H_
#define TENON_SEMA_LOX_RESOLVER_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "base/diagnostic.h"
#include "parser/lox/parser.h"
#include "sema/host.h"

namespace tenon::lox {

// The side tables of a syntax tree.
struct Resolution {
  struct Class {
    // Each method that `super` reaches is looked up once, when the class is
    // made, and kept in a hidden variable that is named after it.
    std::vector<sema::SymbolId> inherited;
    // The names that its methods assign to on `this`.
    absl::flat_hash_set<absl::string_view> properties;
  };

  // For a declaration, a Parameter or a Variable: the variable.
  // For a Method, a This or a Super: the receiver. So too for a Return in
  // `init`. For a Name: the hidden variable.
  IdVector<parser::NodeId, sema::SymbolId> symbols;
  absl::flat_hash_map<parser::NodeId, Class> classes;
};

// The tree must have no syntax errors.
Resolution Resolve(const parser::Tree& tree, Dialect dialect, sema::Host& host,
                   Diagnostics& diagnostics);

inline constexpr absl::string_view kInitializer = "init";

}  // namespace tenon::lox

#endif  // TENON_SEMA_LOX_RESOLVER_H_
