// The slow path of both engines: the whole meaning of each instruction that can
// fail, allocate or call. The engines add only fast paths.

#ifndef TENON_VM_EXECUTE_H_
#define TENON_VM_EXECUTE_H_

#include "vm/runtime.h"

namespace tenon::vm {

// `operands` need not be roots. May collect, and may fail. A scalar op, a field
// op or a length comes here only in order to raise its fault.
Slot Execute(Runtime& runtime, Site& site, const Slot* operands);

}  // namespace tenon::vm

#endif  // TENON_VM_EXECUTE_H_
