#include "sema/lower/lower.h"

#include <utility>

#include "sema/lower/declarations.h"
#include "sema/lower/function_lowering.h"

namespace tenon::sema {

ir::Module Lower(const Host& host, const TypedTree& tree, ir::Module prelude) {
  Declarations declarations(host, tree, std::move(prelude));
  for (FunctionId id : tree.functions.ids()) {
    FunctionLowering(declarations, id).Run();
  }
  return std::move(declarations).Finish();
}

}  // namespace tenon::sema
