// Which variables each closure captures, and how.
//
// A closure holds a copy of each variable that it uses. If the variable can
// change after the copy is made, it lives in a cell, and the copy is of that.

#ifndef TENON_SEMA_LOWER_CAPTURES_H_
#define TENON_SEMA_LOWER_CAPTURES_H_

#include <vector>

#include "sema/typed_tree.h"

namespace tenon::sema {

struct Captures {
  struct OfFunction {
    NodeId node;
    bool is_closure = false;
    // A variable that always holds this very closure, and so is not captured.
    SymbolId self;
    std::vector<SymbolId> variables;
  };

  struct OfVariable {
    bool in_cell = false;
    bool captured_by_initializer = false;
  };

  IdVector<FunctionId, OfFunction> functions;
  IdVector<SymbolId, OfVariable> variables;
};

Captures FindCaptures(const Host& host, const TypedTree& tree);

}  // namespace tenon::sema

#endif  // TENON_SEMA_LOWER_CAPTURES_H_
