// Building IR from C++.
//
//   ModuleBuilder module;
//   FunctionBuilder main(module, module.Declare("main", {}, kI32));
//   Register sum = main.Emit(Op::kI32Add, kI32,
//                            {module.Intern(2), module.Intern(3)});
//   main.Return({sum});
//   main.Finish();
//
// The builders keep names unique and constants shared. They check no types:
// that is the verifier's job.

#ifndef TENON_IR_BUILDER_H_
#define TENON_IR_BUILDER_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "ir/module.h"

namespace tenon::ir {

class ModuleBuilder {
 public:
  // Continues `start`, such as a language's prelude.
  explicit ModuleBuilder(Module start = {});

  ConstantId Intern(const Constant& constant);
  FileId AddFile(absl::string_view path);

  // Each of these adds a suffix to a name that is taken.
  ClassId Add(Class definition);
  GlobalId Add(Global definition);
  FunctionId Declare(absl::string_view name, absl::Span<const Type> parameters,
                     Type result);

  // None if there is none.
  ClassId FindClass(absl::string_view name) const;
  GlobalId FindGlobal(absl::string_view name) const;
  FunctionId FindFunction(absl::string_view name) const;

  Module& module() { return module_; }
  Module Finish() && { return std::move(module_); }

 private:
  template <typename IdType>
  class Names {
   public:
    std::string Claim(absl::string_view name, IdType id);
    IdType Find(absl::string_view name) const;

   private:
    absl::flat_hash_map<std::string, IdType> ids_;
  };

  Module module_;
  absl::flat_hash_map<std::string, ConstantId> constants_;
  Names<ClassId> classes_;
  Names<GlobalId> globals_;
  Names<FunctionId> functions_;
};

// Gives a declared function its body. Blocks are laid out in the order in which
// they are started.
class FunctionBuilder {
 public:
  // The entry block is started.
  FunctionBuilder(ModuleBuilder& module, FunctionId id);

  Register NewRegister(Type type) { return function_.registers.Add(type); }
  Type type(Register reg) const { return function_.registers[reg]; }

  // Makes a label for a block, which Start places.
  BlockId NewBlock() { return labels_.Add(BlockId()); }

  // Ends the current block, if it is open, with a jump to the new one. A block
  // that no instruction names yet cannot be reached and is left out, so emit
  // the jump to a block, or give it as a handler, before starting it.
  void Start(BlockId label, BlockId handler = BlockId());

  // Whether there is a block to append to. If not, instructions are dropped.
  bool is_open() const { return open_; }

  void set_position(Position position) { position_ = position; }

  void Emit(Instruction instruction);
  // Emits an op without an immediate, into a new register.
  Register Emit(Op op, Type result, absl::Span<const Operand> operands);
  void Jump(BlockId target);
  void Branch(Operand condition, BlockId if_true, BlockId if_false);
  void Return(absl::Span<const Operand> value);

  void Finish();

 private:
  void MarkUsed(BlockId label);

  ModuleBuilder& module_;
  FunctionId id_;
  Function function_;
  IdVector<BlockId, BlockId> labels_;  // Where each label was placed.
  std::vector<bool> used_;
  Position position_;
  bool open_ = true;
};

}  // namespace tenon::ir

#endif  // TENON_IR_BUILDER_H_
