#include "ir/text_printer.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "ir/version.h"

namespace tenon::ir {
namespace {

std::string Quote(absl::string_view text) {
  return absl::StrCat("\"", absl::Utf8SafeCEscape(text), "\"");
}

std::string PrintDouble(double value) {
  if (value == 0) return std::signbit(value) ? "-0.0" : "0.0";
  const std::string text = FormatNumber(value);
  return text.find_first_not_of("-0123456789") == std::string::npos
             ? text + ".0"
             : text;
}

class Printer {
 public:
  explicit Printer(const Module& module) : module_(module) {}

  std::string Run() && {
    Line("tenon-ir ", kFormatVersion);
    for (const std::string& file : module_.files) Line("file ", Quote(file));
    Line("entry ", Name(module_.entry));
    PrintHooks(module_.hooks, "");
    for (const BuiltinMethod& method : module_.builtin_methods) {
      Line("method ", Name(method.receiver), " ", PrintName(method.name), " = ",
           Name(method.function));
    }
    for (const Global& global : module_.globals) {
      Line("global @", PrintName(global.name), ": ", Name(global.type),
           global.late ? " late" : "", global.shared ? " shared" : "");
    }
    for (ClassId id : module_.classes.ids()) PrintClass(id);
    for (const Function& function : module_.functions) PrintFunction(function);
    return std::move(out_);
  }

 private:
  template <typename... Parts>
  void Line(const Parts&... parts) {
    absl::StrAppend(&out_, parts..., "\n");
  }

  std::string Name(Type type) const { return PrintType(module_, type); }
  std::string Name(ClassId id) const { return Name(Type::Object(id)); }
  std::string Name(FunctionId id) const {
    return "@" + PrintName(module_.functions[id].name);
  }
  static std::string Name(BlockId id) { return absl::StrCat("b", id.index()); }
  std::string Name(Operand operand) const {
    return operand.is_register()
               ? absl::StrCat("%", operand.reg().index())
               : PrintConstant(module_.constants[operand.constant()]);
  }

  void PrintHooks(const Hooks& hooks, absl::string_view indent) {
    hooks.ForEach([&](Hook hook, FunctionId id) {
      Line(indent, "hook ", Info(hook).spelling, " = ", Name(id));
    });
  }

  void PrintClass(ClassId id) {
    const Class& each = module_.classes[id];
    Line("\nclass ", Name(id), each.base ? ": " + Name(each.base) : "",
         each.open ? " open" : "",
         each.expected_properties > 0
             ? absl::StrCat(" expects ", each.expected_properties)
             : "",
         " {");
    for (const Field& field : each.fields) {
      Line("  field ", PrintName(field.name), ": ", Name(field.type),
           field.constant ? " const" : "", field.hidden ? " hidden" : "");
    }
    for (const Method& method : each.methods) {
      Line("  method ", PrintName(method.name), " = ", Name(method.function));
    }
    if (each.call) {
      Line("  call ", Name(each.call),
           each.call_takes_receiver ? " receiver" : "");
    }
    PrintHooks(each.hooks, "  ");
    Line("}");
  }

  std::string Registers(const Function& function, size_t begin, size_t end) {
    std::vector<std::string> items;
    for (size_t i = begin; i < end; ++i) {
      items.push_back(
          absl::StrCat("%", i, ": ", Name(function.registers[Register(i)])));
    }
    return absl::StrJoin(items, ", ");
  }

  void PrintFunction(const Function& function) {
    absl::StrAppend(&out_, "\nfunc @", PrintName(function.name), "(",
                    Registers(function, 0, function.parameter_count), ")");
    if (!function.result.is_void()) out_ += " -> " + Name(function.result);
    if (!function.display_name.empty()) {
      out_ += " as " + Quote(function.display_name);
    }
    if (function.is_native()) return Line(" = ", Quote(function.native));
    Line(" {");
    constexpr size_t kPerLine = 6;
    const size_t count = function.registers.size();
    for (size_t i = function.parameter_count; i < count; i += kPerLine) {
      Line("  var ", Registers(function, i, std::min(i + kPerLine, count)));
    }
    for (BlockId id : function.blocks.ids()) {
      const Block& block = function.blocks[id];
      Line(Name(id), ":", block.handler ? " try " + Name(block.handler) : "");
      for (uint32_t i = block.begin; i < block.end; ++i) {
        PrintInstruction(function.code[InstructionId(i)]);
      }
    }
    Line("}");
  }

  // Empty for those that follow the operands.
  std::string LeadingImmediate(const Instruction& instruction) const {
    auto member = [&](const auto Class::* members) {
      const Class& owner = module_.classes[instruction.class_id()];
      return absl::StrCat(Name(instruction.class_id()), "::",
                          PrintName((owner.*members)[instruction.member].name));
    };
    switch (Info(instruction.op).immediate) {
      case Immediate::kFunction:
        return Name(instruction.function());
      case Immediate::kGlobal:
        return "@" + PrintName(module_.globals[instruction.global()].name);
      case Immediate::kClass:
        return Name(instruction.class_id());
      case Immediate::kField:
        return member(&Class::fields);
      case Immediate::kMethod:
        return member(&Class::methods);
      case Immediate::kName:
        return PrintName(module_.text(instruction.name()));
      case Immediate::kType:
        return Name(instruction.type);
      default:
        return "";
    }
  }

  void PrintInstruction(const Instruction& instruction) {
    std::vector<std::string> items;
    if (std::string first = LeadingImmediate(instruction); !first.empty()) {
      items.push_back(std::move(first));
    }
    for (Operand operand : instruction.operands) items.push_back(Name(operand));
    for (BlockId id : instruction.successors()) items.push_back(Name(id));
    const Position& at = instruction.position;
    Line("  ", instruction.result ? Name(instruction.result) + " = " : "",
         Info(instruction.op).spelling, items.empty() ? "" : " ",
         absl::StrJoin(items, ", "),
         at.file
             ? absl::StrCat(" !", at.file.index(), ":", at.line, ":", at.column)
             : "");
  }

  const Module& module_;
  std::string out_;
};

}  // namespace

std::string PrintModule(const Module& module) { return Printer(module).Run(); }

std::string PrintName(absl::string_view name) {
  const bool plain =
      !name.empty() && std::ranges::all_of(name, IsNameCharacter);
  return plain ? std::string(name) : Quote(name);
}

std::string PrintType(const Module& module, Type type) {
  if (type.kind != TypeKind::kObject) {
    return std::string(kTypeNames[static_cast<int>(type.kind)]);
  }
  const std::string& name = module.classes[type.class_id].name;
  return std::ranges::count(kTypeNames, name) > 0 ? Quote(name)
                                                  : PrintName(name);
}

std::string PrintConstant(const Constant& constant) {
  struct Visitor {
    std::string operator()(Null) { return "null"; }
    std::string operator()(Undefined) { return "undefined"; }
    std::string operator()(bool value) { return value ? "true" : "false"; }
    std::string operator()(int32_t value) { return absl::StrCat(value); }
    std::string operator()(int64_t value) { return absl::StrCat(value, "L"); }
    std::string operator()(double value) { return PrintDouble(value); }
    std::string operator()(const std::string& value) { return Quote(value); }
  };
  return std::visit(Visitor(), constant);
}

}  // namespace tenon::ir
