// The interpreter's handlers, as the bytecode generator chooses among them.
// Each says which fields of its Step it reads; `result`, `a` and `b` are
// registers unless it says otherwise.

#ifndef TENON_VM_HANDLERS_H_
#define TENON_VM_HANDLERS_H_

#include <cstddef>
#include <cstdint>

#include "vm/dispatch.h"

namespace tenon::vm {

// Which operand of an operator is the step's `constant`, if any.
enum class ConstantOperand : uint8_t { kNone, kLeft, kRight };

// A scalar op, any.eq, any.test or a dynamic operator: result = a op b. If
// `branches`, the op gives a bool, the next step is a Branch on it, and the
// handler takes that branch itself. A dynamic operator's constant is a double;
// a scalar op and any.eq have none on the left.
Handler OperatorHandler(ir::Op op, ConstantOperand constant, bool branches);

// An op whose handler depends on a type, given the type's kind:
//   box                    result = a
//   cast, is               result = a; the class is `of`
//   field.set              a.slots[b] = result
//   array.get, array.load  result = a[b]
//   array.set, array.store a[b] = result
//   array.push             a[a.length] = result
Handler TypedHandler(ir::Op op, ir::TypeKind kind);

// A call with `count` arguments in `cache`. `b` is the size of the frame.
//   call          cache->function
//   call.virtual  method number `a`
//   dyn.*         `a` is the callee or the receiver
Handler CallHandler(ir::Op op, size_t count);

TENON_HANDLER(Move);          // result = a
TENON_HANDLER(LoadConstant);  // result = constant
TENON_HANDLER(GlobalGet);     // result = global
TENON_HANDLER(GlobalSet);     // global = result
TENON_HANDLER(New);           // `b` bytes of `shape`, from `cache->arguments`
TENON_HANDLER(FieldGet);      // result = a.slots[b]
TENON_HANDLER(Length);        // of the array or the string `a`
TENON_HANDLER(StringAt);      // result = a[b]
TENON_HANDLER(DynGet);        // result = a.key; b is the slot for `shape`
TENON_HANDLER(DynSet);        // a.key = result; likewise
TENON_HANDLER(CallNative);    // result = cache->function(cache->arguments)
TENON_HANDLER(Catch);         // result = the exception
TENON_HANDLER(Sample);        // see sampling.h
TENON_HANDLER(Jump);          // by `result`
TENON_HANDLER(Branch);        // on `a`: by `result` if true, else by `b`
TENON_HANDLER(Loop);          // by `result`, back to the block numbered `b`
TENON_HANDLER(Return);        // a
TENON_HANDLER(ReturnConstant);

}  // namespace tenon::vm

#endif  // TENON_VM_HANDLERS_H_
