// From a resolved Lox syntax tree to the typed tree. What Lox does that the
// typed tree has no node for becomes an implicit call of its prelude.

#ifndef TENON_SEMA_LOX_TRANSLATOR_H_
#define TENON_SEMA_LOX_TRANSLATOR_H_

#include "parser/tree.h"
#include "sema/lox/options.h"
#include "sema/lox/resolver.h"
#include "sema/typed_tree.h"

namespace tenon::lox {

// Adds one file's top-level code to `out`, as a root.
void Translate(const parser::Tree& tree, const Resolution& resolution,
               const Options& options, sema::Host& host, sema::TypedTree& out);

// Adds the root that starts the program and runs the other roots in order.
void AddEntry(const Options& options, sema::Host& host, sema::TypedTree& out);

}  // namespace tenon::lox

#endif  // TENON_SEMA_LOX_TRANSLATOR_H_
