// An IR module as one runtime has loaded it: its functions, classes and globals
// with their run-time state. It lives as long as the runtime.

#ifndef TENON_VM_MODULE_H_
#define TENON_VM_MODULE_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "absl/types/span.h"
#include "ir/verifier.h"
#include "vm/bytecode.h"
#include "vm/shape.h"

namespace tenon::vm {

class Module;

// The arguments are not roots: a native keeps what it needs in a Roots.
using NativeFunction = Slot (*)(Runtime&, const Function& self,
                                const Slot* arguments);

struct Function {
  // Whether a call with `leading` arguments that are known to fit, and `count`
  // of type `any`, needs no conversion of them or of its result.
  bool TakesAny(size_t leading, size_t count) const {
    return leading + count == definition.parameter_count && leading >= any_from;
  }

  // The hook that applies to this function's instructions, or null.
  Function* hook(ir::Hook hook) const;

  Module& module;
  const ir::Function& definition;
  NativeFunction native = nullptr;
  uint32_t any_from = UINT32_MAX;

  // Calls that the interpreter may make before it must look at the function
  // again: to make its bytecode, to have it compiled, or to run that code.
  int32_t budget = 0;
  uint32_t frame_size = 0;
  Step* start = nullptr;
  std::unique_ptr<Bytecode> bytecode;

  // What compiled code calls: the function's own code if `is_compiled`, and
  // otherwise the tier's way into the interpreter.
  const void* entry = nullptr;
  bool is_compiled = false;

  // For when it is bound as a method, without and with a closure.
  const Shape* bound_shapes[2] = {};
};

struct Global {
  // Until its second write, compiled code takes the value for a constant.
  bool IsVariable() const { return writes > 1; }

  Slot value;
  uint8_t writes = 0;  // Stops at two.
  bool defined;
  Type type;
  std::string name;
};

class Module {
 public:
  explicit Module(ir::VerifiedModule definition)
      : definition_(std::move(definition)) {}

  const ir::Module& definition() const { return *definition_; }

  Function& function(ir::FunctionId id) { return functions[id.index()]; }

  Type Resolve(ir::Type type) const {
    return {type.kind, type.class_id ? classes[type.class_id] : nullptr};
  }
  // The slot of the field that an instruction names.
  uint32_t FieldSlot(const ir::Instruction& instruction) const {
    const Class* base = classes[instruction.class_id()]->base;
    return instruction.member + (base != nullptr ? base->fields.size() : 0);
  }
  // Where the method that an instruction names is in Class::methods.
  uint32_t MethodIndex(const ir::Instruction& instruction) const {
    return method_indices[instruction.class_id()][instruction.member];
  }

  std::deque<Function> functions;
  IdVector<ir::ClassId, Class*> classes;
  IdVector<ir::GlobalId, Global*> globals;
  IdVector<ir::ClassId, std::vector<uint32_t>> method_indices;

 private:
  ir::VerifiedModule definition_;
};

inline Function* Function::hook(ir::Hook hook) const {
  const ir::FunctionId id = module.definition().hooks[hook];
  return id ? &module.function(id) : nullptr;
}

}  // namespace tenon::vm

#endif  // TENON_VM_MODULE_H_
