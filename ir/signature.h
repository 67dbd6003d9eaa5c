// The types that one instruction takes and gives.
//
// The verifier checks operands against these, and the engines use them to
// decide how a constant operand is represented: where an `any` is wanted, a
// constant of any type may stand, and is boxed.

#ifndef TENON_IR_SIGNATURE_H_
#define TENON_IR_SIGNATURE_H_

#include "absl/container/inlined_vector.h"
#include "ir/module.h"

namespace tenon::ir {

struct Signature {
  Type result;
  absl::InlinedVector<Type, 4> operands;
};

// The instruction's indices must be in range, and it must have the operands
// and the result that its row lists.
Signature SignatureOf(const Module& module, const Function& function,
                      const Instruction& instruction);

Type TypeOf(const Module& module, const Function& function, Operand operand);

}  // namespace tenon::ir

#endif  // TENON_IR_SIGNATURE_H_
