#include "ir/verifier.h"

#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/text.h"
#include "ir/flow.h"
#include "ir/signature.h"
#include "ir/text_printer.h"

namespace tenon::ir {
namespace {

absl::Status CheckType(const Module& module, Type type, bool may_be_void) {
  if (type.kind > TypeKind::kObject) return Invalid("unknown kind of type");
  if (type.is_void() && !may_be_void) return Invalid("void is not a value");
  if (type.kind == TypeKind::kObject ? !module.classes.contains(type.class_id)
                                     : static_cast<bool>(type.class_id)) {
    return Invalid("a type names no class of the module");
  }
  return absl::OkStatus();
}

template <typename Items>
absl::Status CheckNames(absl::string_view what, const Items& items) {
  absl::flat_hash_set<absl::string_view> names;
  for (const auto& item : items) {
    if (!IsUtf8(item.name)) {
      return Invalid("the name of a ", what, " is not UTF-8");
    }
    if (!names.insert(item.name).second) {
      return Invalid("there is more than one ", what, " named ",
                     PrintName(item.name));
    }
  }
  return absl::OkStatus();
}

// Checks a function's body, once all declarations are known to be sound.
class BodyVerifier {
 public:
  BodyVerifier(const Module& module, const Function& function)
      : module_(module), function_(function) {}

  absl::Status Run() {
    TENON_RETURN_IF_ERROR(CheckLayout());
    for (BlockId id : function_.blocks.ids()) {
      const Block& block = function_.blocks[id];
      if (block.handler && !IsHandler(block.handler)) {
        return Invalid("the handler of b", id.index(),
                       " is not a block that starts with catch");
      }
      for (uint32_t i = block.begin; i < block.end; ++i) {
        const Instruction& instruction = function_.code[InstructionId(i)];
        const absl::Status status =
            Check(instruction, i == block.begin, i + 1 == block.end);
        if (status.ok()) continue;
        return InContext(absl::StrCat("block b", id.index(), ", instruction ",
                                      i - block.begin + 1, " (",
                                      Info(instruction.op).spelling, ")"),
                         status);
      }
    }
    return CheckInitialization();
  }

 private:
  absl::Status CheckLayout() {
    if (function_.blocks.empty()) return Invalid("it has no blocks");
    uint32_t next = 0;
    for (BlockId id : function_.blocks.ids()) {
      const Block& block = function_.blocks[id];
      if (block.begin != next || block.end <= block.begin) {
        return Invalid("b", id.index(), " is empty");
      }
      next = block.end;
    }
    if (next != function_.code.size()) {
      return Invalid("its blocks do not cover its code");
    }
    if (IsHandler(BlockId(0))) return Invalid("its entry starts with catch");
    if (function_.blocks.size() * function_.registers.size() > kMaxFlowBits) {
      return Invalid("it is too large: blocks times registers exceeds ",
                     kMaxFlowBits);
    }
    return absl::OkStatus();
  }

  bool IsHandler(BlockId id) const {
    return function_.blocks.contains(id) &&
           function_.code[InstructionId(function_.blocks[id].begin)].op ==
               Op::kCatch;
  }

  absl::Status Check(const Instruction& instruction, bool first, bool last) {
    const OpInfo& info = Info(instruction.op);
    if (info.Has(kEnds) != last) {
      return Invalid(last ? "a block must end in jump, branch, return or throw"
                          : "it is not at the end of its block");
    }
    if (instruction.op == Op::kCatch && !first) {
      return Invalid("it is not at the start of its block");
    }
    const Position& position = instruction.position;
    if (position.file && !module_.files.contains(position.file)) {
      return Invalid("its position names no file of the module");
    }
    TENON_RETURN_IF_ERROR(CheckIndices(instruction));
    TENON_RETURN_IF_ERROR(CheckImmediate(instruction));
    return CheckTypes(instruction);
  }

  absl::Status CheckIndices(const Instruction& instruction) {
    const OpInfo& info = Info(instruction.op);
    const size_t count = instruction.operands.size();
    if (count < info.types.count ||
        (count > info.types.count && !info.Has(kList))) {
      return WrongCount(info.types.count, count);
    }
    if (info.Has(kCalls) && count > kMaxArguments) {
      return Invalid("a call takes at most ", kMaxArguments, " operands");
    }
    for (Operand operand : instruction.operands) {
      if (operand.is_register()
              ? !function_.registers.contains(operand.reg())
              : !module_.constants.contains(operand.constant())) {
        return Invalid("an operand is out of range");
      }
    }
    if (instruction.result ? !function_.registers.contains(instruction.result)
                           : info.types.result != kVoid && !info.Has(kCalls)) {
      return Invalid("it needs a register for its result");
    }
    return absl::OkStatus();
  }

  absl::Status CheckImmediate(const Instruction& instruction) {
    auto require = [](bool holds, absl::string_view what) {
      return holds ? absl::OkStatus() : Invalid("it names no ", what);
    };
    const ClassId id = instruction.class_id();
    const Class* owner =
        module_.classes.contains(id) ? &module_.classes[id] : nullptr;
    switch (Info(instruction.op).immediate) {
      case Immediate::kNone:
        return absl::OkStatus();
      case Immediate::kFunction:
        return require(module_.functions.contains(instruction.function()),
                       "function");
      case Immediate::kGlobal:
        return require(module_.globals.contains(instruction.global()),
                       "global");
      case Immediate::kClass:
        return require(owner != nullptr, "class");
      case Immediate::kField:
        TENON_RETURN_IF_ERROR(require(
            owner != nullptr && instruction.member < owner->fields.size(),
            "field"));
        return require(instruction.op != Op::kFieldSet ||
                           !owner->fields[instruction.member].constant,
                       "field that can change");
      case Immediate::kMethod:
        return require(
            owner != nullptr && instruction.member < owner->methods.size(),
            "method");
      case Immediate::kName:
        return require(
            module_.constants.contains(instruction.name()) &&
                TypeOf(module_.constants[instruction.name()]) == kString,
            "string constant");
      case Immediate::kType:
        TENON_RETURN_IF_ERROR(CheckType(module_, instruction.type, false));
        return require(
            instruction.op != Op::kArrayNew || !instruction.type.is_reference(),
            "element kind: bool, i32, i64, f64 or any");
      case Immediate::kTarget:
      case Immediate::kTargets:
        for (BlockId target : instruction.successors()) {
          TENON_RETURN_IF_ERROR(
              require(function_.blocks.contains(target) && !IsHandler(target),
                      "block that can be jumped to"));
        }
        return absl::OkStatus();
    }
    TENON_UNREACHABLE();
  }

  absl::Status CheckTypes(const Instruction& instruction) {
    const Signature signature = SignatureOf(module_, function_, instruction);
    if (signature.operands.size() != instruction.operands.size()) {
      return WrongCount(signature.operands.size(), instruction.operands.size());
    }
    for (size_t i = 0; i < signature.operands.size(); ++i) {
      const Operand operand = instruction.operands[i];
      if (!Fits(operand, signature.operands[i])) {
        return Invalid("operand ", i, " is ",
                       PrintType(module_, TypeOf(module_, function_, operand)),
                       ", not ", PrintType(module_, signature.operands[i]));
      }
    }
    if (!instruction.result) return absl::OkStatus();
    const Type type = function_.registers[instruction.result];
    if (module_.IsSubtype(signature.result, type)) return absl::OkStatus();
    return Invalid("it gives ", PrintType(module_, signature.result), ", but %",
                   instruction.result.index(), " is ",
                   PrintType(module_, type));
  }

  bool Fits(Operand operand, Type wanted) const {
    if (!operand.is_register()) {
      const Constant& constant = module_.constants[operand.constant()];
      if (wanted == kAny) return true;
      if (std::holds_alternative<Null>(constant)) return wanted.is_tagged();
    }
    return module_.IsSubtype(TypeOf(module_, function_, operand), wanted);
  }

  static absl::Status WrongCount(size_t wanted, size_t found) {
    return Invalid("it takes ", wanted, " operands, not ", found);
  }

  absl::Status CheckInitialization() {
    absl::Status status;
    Liveness(function_, BuildFlowGraph(function_))
        .AtEntry(BlockId(0))
        .ForEach([&](uint32_t reg) {
          if (reg < function_.parameter_count) return;
          status.Update(Invalid("%", reg, " may be read before it is written"));
        });
    return status;
  }

  const Module& module_;
  const Function& function_;
};

// Checks all but the bodies, each part before whatever looks at it.
class DeclarationVerifier {
 public:
  explicit DeclarationVerifier(const Module& module) : module_(module) {}

  absl::Status Run() {
    TENON_RETURN_IF_ERROR(CheckNames("class", module_.classes));
    TENON_RETURN_IF_ERROR(CheckNames("global", module_.globals));
    TENON_RETURN_IF_ERROR(CheckNames("function", module_.functions));
    for (const Constant& constant : module_.constants) {
      const auto* text = std::get_if<std::string>(&constant);
      if (text != nullptr && !IsUtf8(*text)) {
        return Invalid("a string constant is not UTF-8");
      }
    }
    for (const Global& global : module_.globals) {
      TENON_RETURN_IF_ERROR(In("global @", global, CheckGlobal(global)));
    }
    for (const Function& function : module_.functions) {
      TENON_RETURN_IF_ERROR(In("function @", function, CheckHeading(function)));
    }
    TENON_RETURN_IF_ERROR(CheckHierarchy());
    for (ClassId id : module_.classes.ids()) {
      TENON_RETURN_IF_ERROR(In("class ", module_.classes[id], CheckClass(id)));
    }
    for (const BuiltinMethod& method : module_.builtin_methods) {
      TENON_RETURN_IF_ERROR(In("method ", method, CheckBuiltin(method)));
    }
    TENON_RETURN_IF_ERROR(CheckHooks(module_.hooks, false));
    if (!module_.entry) return Invalid("the module names no entry");
    if (!module_.functions.contains(module_.entry) ||
        module_.functions[module_.entry].parameter_count != 0) {
      return Invalid("the entry must be a function without parameters");
    }
    return absl::OkStatus();
  }

  template <typename Item>
  static absl::Status In(absl::string_view what, const Item& item,
                         const absl::Status& status) {
    if (status.ok()) return status;
    return InContext(absl::StrCat(what, PrintName(item.name)), status);
  }

 private:
  absl::Status CheckGlobal(const Global& global) {
    if (global.shared && global.type.kind == TypeKind::kObject) {
      return Invalid("a shared global cannot have a class as its type");
    }
    return CheckType(module_, global.type, false);
  }

  absl::Status CheckHeading(const Function& function) {
    if (function.parameter_count > function.registers.size() ||
        function.parameter_count > kMaxArguments) {
      return Invalid("it has too many parameters");
    }
    for (Type type : function.registers) {
      TENON_RETURN_IF_ERROR(CheckType(module_, type, false));
    }
    if (!IsUtf8(function.display_name)) return Invalid("its name is not UTF-8");
    return CheckType(module_, function.result, true);
  }

  absl::Status CheckHierarchy() {
    IdVector<ClassId, size_t> depths;
    for (const Class& each : module_.classes) {
      if (each.base && !depths.contains(each.base)) {
        return In("class ", each, Invalid("its base must come before it"));
      }
      if (depths[depths.Add(each.base ? depths[each.base] + 1 : 0)] >
          kMaxClassDepth) {
        return In("class ", each,
                  Invalid("it has more than ", kMaxClassDepth, " ancestors"));
      }
    }
    return absl::OkStatus();
  }

  absl::Status CheckClass(ClassId id) {
    const Class& each = module_.classes[id];
    TENON_RETURN_IF_ERROR(CheckNames("field", each.fields));
    TENON_RETURN_IF_ERROR(CheckNames("method", each.methods));
    for (const Field& field : each.fields) {
      TENON_RETURN_IF_ERROR(CheckType(module_, field.type, false));
    }
    for (const Method& method : each.methods) {
      TENON_RETURN_IF_ERROR(In("method ", method, CheckMethod(id, method)));
    }
    if (each.call) {
      TENON_RETURN_IF_ERROR(
          InContext("call", CheckTakes(Type::Object(id), each.call)));
      const Function& call = module_.functions[each.call];
      if (each.call_takes_receiver &&
          (call.parameter_count < 2 || call.parameter(1) != kAny)) {
        return Invalid("call: the receiver must be an any, and come second");
      }
    }
    return CheckHooks(each.hooks, true);
  }

  absl::Status CheckBuiltin(const BuiltinMethod& method) {
    if (!IsUtf8(method.name)) return Invalid("its name is not UTF-8");
    if (!builtins_.emplace(method.receiver, method.name).second) {
      return Invalid("it is declared twice");
    }
    if (method.receiver != kString && method.receiver != kArray) {
      return Invalid("its receiver must be string or array");
    }
    return CheckTakes(method.receiver, method.function);
  }

  absl::Status CheckTakes(Type receiver, FunctionId function_id) {
    if (!module_.functions.contains(function_id)) {
      return Invalid("it names no function");
    }
    const Function& function = module_.functions[function_id];
    if (function.parameter_count == 0 ||
        !module_.IsSubtype(receiver, function.parameter(0))) {
      return Invalid("its first parameter must accept the class");
    }
    return absl::OkStatus();
  }

  absl::Status CheckMethod(ClassId id, const Method& method) {
    TENON_RETURN_IF_ERROR(CheckTakes(Type::Object(id), method.function));
    const Function& function = module_.functions[method.function];
    methods_[{id, method.name}] = &function;
    while ((id = module_.classes[id].base)) {
      const auto found = methods_.find({id, method.name});
      if (found == methods_.end()) continue;
      return Overrides(function, *found->second)
                 ? absl::OkStatus()
                 : Invalid("its signature does not match the one it overrides");
    }
    return absl::OkStatus();
  }

  bool Overrides(const Function& function, const Function& inherited) const {
    if (function.parameter_count != inherited.parameter_count) return false;
    for (size_t i = 1; i < function.parameter_count; ++i) {
      if (!module_.IsSubtype(inherited.parameter(i), function.parameter(i))) {
        return false;
      }
    }
    return module_.IsSubtype(function.result, inherited.result);
  }

  absl::Status CheckHooks(const Hooks& hooks, bool of_class) {
    absl::Status status;
    hooks.ForEach([&](Hook hook, FunctionId id) {
      const HookInfo& info = Info(hook);
      if (of_class && !IsClassHook(hook)) {
        status.Update(Invalid("only a module can have hook ", info.spelling));
      } else if (!module_.functions.contains(id) ||
                 !HasTypes(module_.functions[id], info.types)) {
        status.Update(Invalid("hook ", info.spelling,
                              " names no function with its signature"));
      }
    });
    return status;
  }

  static bool HasTypes(const Function& function, const RowTypes& types) {
    if (function.parameter_count != types.count) return false;
    for (size_t i = 0; i < types.count; ++i) {
      if (function.parameter(i) != types.operands[i]) return false;
    }
    return function.result == types.result;
  }

  const Module& module_;
  absl::flat_hash_map<std::pair<ClassId, absl::string_view>, const Function*>
      methods_;
  absl::flat_hash_set<std::pair<Type, absl::string_view>> builtins_;
};

}  // namespace

absl::StatusOr<VerifiedModule> Verify(Module module) {
  TENON_RETURN_IF_ERROR(DeclarationVerifier(module).Run());
  for (const Function& function : module.functions) {
    if (function.is_native()) continue;
    TENON_RETURN_IF_ERROR(DeclarationVerifier::In(
        "function @", function, BodyVerifier(module, function).Run()));
  }
  return VerifiedModule(std::move(module));
}

}  // namespace tenon::ir
