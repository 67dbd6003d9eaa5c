#include "ir/builder.h"

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "ir/scalar.h"

namespace tenon::ir {
namespace {

// Equal for constants that are the same bit for bit: 0.0 is not -0.0.
std::string KeyOf(const Constant& constant) {
  std::string key(1, static_cast<char>(constant.index()));
  std::visit(
      [&]<typename T>(const T& value) {
        if constexpr (std::is_arithmetic_v<T>) {
          key.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (std::is_same_v<T, std::string>) {
          key += value;
        }
      },
      constant);
  return key;
}

}  // namespace

template <typename IdType>
std::string ModuleBuilder::Names<IdType>::Claim(absl::string_view name,
                                                IdType id) {
  std::string unique(name);
  while (!ids_.emplace(unique, id).second) {
    absl::StrAppend(&unique, "$", id.index());
  }
  return unique;
}

template <typename IdType>
IdType ModuleBuilder::Names<IdType>::Find(absl::string_view name) const {
  const auto found = ids_.find(name);
  return found == ids_.end() ? IdType() : found->second;
}

ModuleBuilder::ModuleBuilder(Module start) : module_(std::move(start)) {
  for (ConstantId id : module_.constants.ids()) {
    constants_.emplace(KeyOf(module_.constants[id]), id);
  }
  auto claim_all = [](auto& names, const auto& items) {
    for (auto id : items.ids()) names.Claim(items[id].name, id);
  };
  claim_all(classes_, module_.classes);
  claim_all(globals_, module_.globals);
  claim_all(functions_, module_.functions);
}

ConstantId ModuleBuilder::Intern(const Constant& constant) {
  ConstantId& id = constants_[KeyOf(constant)];
  if (!id) id = module_.constants.Add(constant);
  return id;
}

FileId ModuleBuilder::AddFile(absl::string_view path) {
  return module_.files.Add(RepairUtf8(path));
}

ClassId ModuleBuilder::Add(Class definition) {
  definition.name =
      classes_.Claim(definition.name, ClassId(module_.classes.size()));
  return module_.classes.Add(std::move(definition));
}

GlobalId ModuleBuilder::Add(Global definition) {
  definition.name =
      globals_.Claim(definition.name, GlobalId(module_.globals.size()));
  return module_.globals.Add(std::move(definition));
}

FunctionId ModuleBuilder::Declare(absl::string_view name,
                                  absl::Span<const Type> parameters,
                                  Type result) {
  Function function = {
      .name = functions_.Claim(name, FunctionId(module_.functions.size())),
      .result = result,
      .parameter_count = static_cast<uint32_t>(parameters.size())};
  for (Type type : parameters) function.registers.Add(type);
  return module_.functions.Add(std::move(function));
}

ClassId ModuleBuilder::FindClass(absl::string_view name) const {
  return classes_.Find(name);
}

GlobalId ModuleBuilder::FindGlobal(absl::string_view name) const {
  return globals_.Find(name);
}

FunctionId ModuleBuilder::FindFunction(absl::string_view name) const {
  return functions_.Find(name);
}

FunctionBuilder::FunctionBuilder(ModuleBuilder& module, FunctionId id)
    : module_(module), id_(id), function_(module.module().functions[id]) {
  function_.blocks.Add({});
}

void FunctionBuilder::MarkUsed(BlockId label) {
  used_.resize(labels_.size());
  used_[label.index()] = true;
}

void FunctionBuilder::Start(BlockId label, BlockId handler) {
  Jump(label);
  used_.resize(labels_.size());
  if (!used_[label.index()]) return;
  if (handler) MarkUsed(handler);
  const auto here = static_cast<uint32_t>(function_.code.size());
  labels_[label] = function_.blocks.Add({here, here, handler});
  open_ = true;
}

void FunctionBuilder::Emit(Instruction instruction) {
  if (!open_) return;
  for (BlockId target : instruction.successors()) MarkUsed(target);
  open_ = !Info(instruction.op).Has(kEnds);
  instruction.position = position_;
  function_.code.Add(std::move(instruction));
  ++function_.blocks[BlockId(function_.blocks.size() - 1)].end;
}

Register FunctionBuilder::Emit(Op op, Type result,
                               absl::Span<const Operand> operands) {
  const Register reg = result.is_void() ? Register() : NewRegister(result);
  Emit({op, reg, {operands.begin(), operands.end()}});
  return reg;
}

void FunctionBuilder::Jump(BlockId target) {
  Emit({.op = Op::kJump, .targets = {target}});
}

void FunctionBuilder::Branch(Operand condition, BlockId if_true,
                             BlockId if_false) {
  Emit({.op = Op::kBranch,
        .operands = {condition},
        .targets = {if_true, if_false}});
}

void FunctionBuilder::Return(absl::Span<const Operand> value) {
  Emit(Op::kReturn, kVoid, value);
}

void FunctionBuilder::Finish() {
  auto place = [&](BlockId& label) {
    if (label) label = labels_[label];
  };
  for (Block& block : function_.blocks) place(block.handler);
  for (Instruction& instruction : function_.code) {
    for (BlockId& target : instruction.targets) place(target);
  }
  module_.module().functions[id_] = std::move(function_);
}

}  // namespace tenon::ir
