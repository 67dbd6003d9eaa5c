// An IR module as one runtime has loaded it: its functions, classes and globals
// with their run-time state. It lives as long as the runtime.

#ifndef TENON_VM_MODULE_H_
#define TENON_VM_MODULE_H_

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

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
  bool reads_only = false;  // Of a native: see Native::Effect.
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
  Object* value = nullptr;  // What the op `function` gives, once it has.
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

  // What a key means to this module's dyn ops.
  Access Lookup(ShapeTable& shapes, ShapeId shape, Key key,
                bool for_store) const;

  // See SignatureOf.
  const void* InternSignature(const Callable& callable);

  // Null if there is none.
  Function* FindFunction(absl::string_view name);
  Global* FindGlobal(absl::string_view name);
  Class* FindClass(absl::string_view name);

  std::deque<Function> functions;
  IdVector<ir::ClassId, Class*> classes;
  IdVector<ir::GlobalId, Global*> globals;
  IdVector<ir::ClassId, std::vector<uint32_t>> method_indices;

  // By the kind of the receiver, and the name.
  std::map<std::pair<ir::TypeKind, Key>, Callable> builtin_methods;

 private:
  ir::VerifiedModule definition_;
  std::set<std::vector<uint64_t>> signatures_;
  // Filled when they are first searched.
  absl::flat_hash_map<absl::string_view, Function*> named_functions_;
  absl::flat_hash_map<absl::string_view, Global*> named_globals_;
  absl::flat_hash_map<absl::string_view, Class*> named_classes_;
};

// Equal for callables that are called in the same way, with the same types.
// Null for one that only the runtime can call.
inline const void* SignatureOf(const Callable& callable) {
  if (callable.signature == nullptr && callable.function != nullptr)
      [[unlikely]] {
    callable.signature = callable.function->module.InternSignature(callable);
  }
  return callable.signature;
}

inline Function* Function::hook(ir::Hook hook) const {
  const ir::FunctionId id = module.definition().hooks[hook];
  return id ? &module.function(id) : nullptr;
}

}  // namespace tenon::vm

#endif  // TENON_VM_MODULE_H_
