// The one way from the typed tree to the IR.

#ifndef TENON_SEMA_LOWER_LOWER_H_
#define TENON_SEMA_LOWER_LOWER_H_

#include "ir/module.h"
#include "sema/typed_tree.h"

namespace tenon::sema {

// Adds the program to `prelude`, which has the hooks of its language and each
// function that the tree calls but does not define. The result is not verified.
ir::Module Lower(const Host& host, const TypedTree& tree, ir::Module prelude);

}  // namespace tenon::sema

#endif  // TENON_SEMA_LOWER_LOWER_H_
