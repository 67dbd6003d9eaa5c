#include "vm/fiber.h"

namespace tenon::vm {

void Fiber::VisitRoots(RootVisitor visit) {
  visit(exception);
  for (const Roots* each = roots; each != nullptr; each = each->outer_) {
    for (Slot& slot : each->slots_) visit(slot);
  }
  for (Frame* frame = top; frame != nullptr; frame = frame->caller) {
    if (frame->function == nullptr) continue;
    Bytecode& bytecode = *frame->function->bytecode;
    for (ir::Register reg :
         bytecode.TaggedRegistersAt(bytecode.SiteOf(frame->pc).id)) {
      visit(frame->registers()[reg.index()]);
    }
  }
}

}  // namespace tenon::vm
