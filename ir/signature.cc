#include "ir/signature.h"

namespace tenon::ir {
namespace {

Signature OfCall(const Function& callee) {
  return {callee.result,
          {callee.parameters().begin(), callee.parameters().end()}};
}

Signature OfRow(const OpInfo& info, const Instruction& instruction) {
  Signature signature = {info.types.result.value_or(kVoid)};
  for (size_t i = 0; i < info.types.count; ++i) {
    signature.operands.push_back(info.types.operands[i].value_or(kVoid));
  }
  if (info.Has(kList)) {
    signature.operands.resize(instruction.operands.size(), kAny);
  }
  return signature;
}

}  // namespace

Type TypeOf(const Module& module, const Function& function, Operand operand) {
  return operand.is_register() ? function.registers[operand.reg()]
                               : TypeOf(module.constants[operand.constant()]);
}

Signature SignatureOf(const Module& module, const Function& function,
                      const Instruction& instruction) {
  auto result = [&] { return function.registers[instruction.result]; };
  auto last = [&] {
    return TypeOf(module, function, instruction.operands.back());
  };
  auto owner = [&] { return Type::Object(instruction.class_id()); };
  auto field = [&] {
    return module.classes[instruction.class_id()]
        .fields[instruction.member]
        .type;
  };
  switch (instruction.op) {
    case Op::kMove:
      return {result(), {result()}};
    case Op::kBox:
      return {kAny, {last()}};
    case Op::kCast:
      return {result(), {kAny}};
    case Op::kGlobalGet:
      return {module.globals[instruction.global()].type, {}};
    case Op::kGlobalSet:
    case Op::kGlobalDefine:
      return {kVoid, {module.globals[instruction.global()].type}};
    case Op::kNew: {
      // The fields that it leaves out get their defaults.
      Signature signature = {owner()};
      for (const Field* each : module.AllFields(instruction.class_id())) {
        if (signature.operands.size() == instruction.operands.size()) break;
        signature.operands.push_back(each->type);
      }
      return signature;
    }
    case Op::kFieldGet:
      return {field(), {owner()}};
    case Op::kFieldSet:
      return {kVoid, {owner(), field()}};
    case Op::kArrayGet:
    case Op::kArrayLoad:
      return {result(), {kArray, kI32}};
    case Op::kArraySet:
    case Op::kArrayStore:
      return {kVoid, {kArray, kI32, last()}};
    case Op::kArrayPush:
      return {kVoid, {kArray, last()}};
    case Op::kCall:
      return OfCall(module.functions[instruction.function()]);
    case Op::kCallVirtual: {
      const Method& method =
          module.classes[instruction.class_id()].methods[instruction.member];
      Signature signature = OfCall(module.functions[method.function]);
      signature.operands[0] = owner();
      return signature;
    }
    case Op::kReturn:
      if (function.result.is_void()) return {};
      return {kVoid, {function.result}};
    default:
      return OfRow(Info(instruction.op), instruction);
  }
}

}  // namespace tenon::ir
