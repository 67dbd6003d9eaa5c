// The IR in memory: what lowering builds and what the engines read.
//
// It mirrors ir.proto. Nothing about a Module can be relied on, not even that
// its indices are in range, until verifier.h has accepted it.

#ifndef TENON_IR_MODULE_H_
#define TENON_IR_MODULE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "base/id.h"
#include "ir/ops.h"
#include "ir/type.h"

namespace tenon::ir {

using BlockId = Id<struct BlockTag>;
using ConstantId = Id<struct ConstantTag>;
using FileId = Id<struct FileTag>;
using FunctionId = Id<struct FunctionTag>;
using GlobalId = Id<struct GlobalTag>;
using InstructionId = Id<struct InstructionTag>;
using Register = Id<struct RegisterTag>;

struct Null {
  bool operator==(const Null&) const = default;
};
struct Undefined {
  bool operator==(const Undefined&) const = default;
};

// A string is UTF-8.
using Constant =
    std::variant<Null, Undefined, bool, int32_t, int64_t, double, std::string>;

// `any` for null and undefined.
Type TypeOf(const Constant& constant);

// A register or a constant.
class Operand {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Operand(Register reg) : code_(static_cast<int32_t>(reg.index())) {}
  Operand(ConstantId id) : code_(~static_cast<int32_t>(id.index())) {}
  // NOLINTEND(google-explicit-constructor)

  // As ir.proto encodes it.
  explicit Operand(int32_t code) : code_(code) {}
  int32_t code() const { return code_; }

  bool is_register() const { return code_ >= 0; }
  Register reg() const { return Register(code_); }
  ConstantId constant() const { return ConstantId(~code_); }
  bool operator==(const Operand&) const = default;

 private:
  int32_t code_;
};

struct Position {
  FileId file;  // None if the position is unknown.
  uint32_t line = 0;
  uint32_t column = 0;
};

struct Instruction {
  // `symbol`, as the op's Immediate says to read it.
  FunctionId function() const { return FunctionId(symbol); }
  GlobalId global() const { return GlobalId(symbol); }
  ClassId class_id() const { return ClassId(symbol); }
  ConstantId name() const { return ConstantId(symbol); }

  // The blocks that it may continue at, apart from a handler.
  absl::Span<const BlockId> successors() const {
    return {targets.data(), op == Op::kBranch ? 2U : op == Op::kJump ? 1U : 0U};
  }

  Op op;
  Register result;  // None if there is none, or if a call's is not wanted.
  absl::InlinedVector<Operand, 4> operands;
  uint32_t symbol = 0;
  uint32_t member = 0;
  Type type;
  std::array<BlockId, 2> targets;  // A branch takes the first if true.
  Position position;
};

struct Block {
  InstructionId last() const { return InstructionId(end - 1); }

  // A range of Function::code. Each block begins where the one before ends.
  uint32_t begin = 0;
  uint32_t end = 0;
  BlockId handler;
};

struct Function {
  bool is_native() const { return !native.empty(); }
  Type parameter(size_t index) const { return registers[Register(index)]; }
  absl::Span<const Type> parameters() const {
    return {std::to_address(registers.begin()), parameter_count};
  }
  BlockId BlockOf(InstructionId id) const;

  std::string name;
  std::string display_name;
  std::string native;
  Type result;
  uint32_t parameter_count = 0;
  IdVector<Register, Type> registers;  // The parameters come first.
  IdVector<BlockId, Block> blocks;
  IdVector<InstructionId, Instruction> code;
};

class Hooks {
 public:
  FunctionId& operator[](Hook hook) { return all_[static_cast<int>(hook)]; }
  FunctionId operator[](Hook hook) const {
    return all_[static_cast<int>(hook)];
  }

  // Visits each hook that is set, with its function.
  template <typename Visitor>
  void ForEach(Visitor visit) const {
    for (int i = 0; i < kHookCount; ++i) {
      if (all_[i]) visit(static_cast<Hook>(i), all_[i]);
    }
  }

 private:
  std::array<FunctionId, kHookCount> all_;
};

struct Field {
  std::string name;
  Type type;
  bool constant = false;
  bool hidden = false;
};

struct Method {
  std::string name;
  FunctionId function;
};

struct Class {
  std::string name;
  ClassId base;
  bool open = false;
  uint32_t expected_properties = 0;
  std::vector<Field> fields;
  std::vector<Method> methods;
  FunctionId call;
  bool call_takes_receiver = false;
  Hooks hooks;
};

// A method that the module's dyn ops find on every string, or on every array.
struct BuiltinMethod : Method {
  Type receiver;
};

struct Global {
  std::string name;
  Type type;
  bool late = false;
  bool shared = false;
};

struct Module {
  // Whether a `from` can stand, unchanged, where a `to` is wanted.
  bool IsSubtype(Type from, Type to) const;

  // The fields of a class, with the inherited ones first.
  std::vector<const Field*> AllFields(ClassId id) const;

  const std::string& text(ConstantId id) const {
    return std::get<std::string>(constants[id]);
  }

  IdVector<FileId, std::string> files;
  IdVector<ConstantId, Constant> constants;
  IdVector<ClassId, Class> classes;
  IdVector<GlobalId, Global> globals;
  IdVector<FunctionId, Function> functions;
  std::vector<BuiltinMethod> builtin_methods;
  Hooks hooks;
  FunctionId entry;
};

}  // namespace tenon::ir

#endif  // TENON_IR_MODULE_H_
