#include "ir/text_parser.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"
#include "ir/builder.h"
#include "ir/text_printer.h"
#include "ir/text_scanner.h"
#include "ir/version.h"

namespace tenon::ir {
namespace {

// Names may be used before they are declared, so there are three passes: for
// the names, for the declarations, and for the functions' bodies.
class TextParser {
 public:
  explicit TextParser(const SourceFile& source) : in_(source) {}

  absl::StatusOr<Module> Run() && {
    in_.NextLine();
    in_.Expect("tenon-ir");
    const uint32_t version = in_.Unsigned();
    TENON_RETURN_IF_ERROR(in_.status());
    TENON_RETURN_IF_ERROR(CheckFormatVersion(version));

    const uint32_t start = in_.offset();
    for (; in_.NextLine(); in_.SkipLine()) DeclareName();
    for (in_.Seek(start); in_.NextLine(); in_.ExpectLineEnd()) {
      ParseDeclaration();
    }
    for (Body& body : bodies_) ParseBody(body);
    TENON_RETURN_IF_ERROR(in_.status());
    return std::move(builder_).Finish();
  }

 private:
  struct Body {
    FunctionId id;
    uint32_t offset = 0;
    absl::flat_hash_map<std::string, Register> registers;
    absl::flat_hash_map<std::string, BlockId> labels;
  };

  Module& module() { return builder_.module(); }

  void DeclareName() {
    auto fresh = [&](auto find) {
      const uint32_t start = in_.offset();
      std::string name = in_.Name();
      if ((builder_.*find)(name)) Repeated(start, name);
      return name;
    };
    if (AtLabel()) return;
    if (in_.Accept("class")) {
      builder_.Add(Class{.name = fresh(&ModuleBuilder::FindClass)});
    } else if (in_.Accept("global") && in_.Accept("@")) {
      builder_.Add(Global{.name = fresh(&ModuleBuilder::FindGlobal)});
    } else if (in_.Accept("func") && in_.Accept("@")) {
      builder_.Declare(fresh(&ModuleBuilder::FindFunction), {}, kVoid);
    }
  }

  void Repeated(uint32_t offset, const std::string& name) {
    in_.FailAt(offset, absl::StrCat(PrintName(name), " is declared twice"));
  }

  // Reads a name and looks it up. On failure the result converts to false.
  template <typename Finder>
  auto Lookup(absl::string_view what, Finder find) {
    const uint32_t start = in_.offset();
    const std::string name = in_.Name();
    const auto found = find(name);
    if (!found) {
      in_.FailAt(start, absl::StrCat("unknown ", what, " ", PrintName(name)));
    }
    return found;
  }

  template <typename Map>
  auto LookupIn(absl::string_view what, const Map& map) {
    return Lookup(what, [&](const std::string& name) {
      const auto found = map.find(name);
      return found == map.end() ? typename Map::mapped_type() : found->second;
    });
  }

  ClassId ParseClassName() {
    return Lookup("class",
                  [&](auto& name) { return builder_.FindClass(name); });
  }
  GlobalId ParseGlobalName() {
    in_.Expect("@");
    return Lookup("global",
                  [&](auto& name) { return builder_.FindGlobal(name); });
  }
  FunctionId ParseFunctionName() {
    in_.Expect("@");
    return Lookup("function",
                  [&](auto& name) { return builder_.FindFunction(name); });
  }

  Type ParseType() {
    for (size_t i = 0; i < std::size(kTypeNames); ++i) {
      if (in_.Accept(kTypeNames[i])) return {static_cast<TypeKind>(i)};
    }
    return Type::Object(ParseClassName());
  }

  std::string ParseText() { return RepairUtf8(in_.Quoted()); }

  void ParseDeclaration() {
    if (in_.Accept("file")) {
      builder_.AddFile(in_.Quoted());
    } else if (in_.Accept("entry")) {
      module().entry = ParseFunctionName();
    } else if (in_.Accept("hook")) {
      ParseHook(module().hooks);
    } else if (in_.Accept("method")) {
      BuiltinMethod& method = module().builtin_methods.emplace_back();
      method.receiver = ParseType();
      ParseMethod(method);
    } else if (in_.Accept("global")) {
      if (GlobalId id = ParseGlobalName()) ParseGlobal(module().globals[id]);
    } else if (in_.Accept("class")) {
      if (ClassId id = ParseClassName()) ParseClass(module().classes[id]);
    } else if (in_.Accept("func")) {
      if (FunctionId id = ParseFunctionName()) ParseHeading(id);
    } else {
      in_.Fail("expected file, entry, hook, method, global, class or func");
    }
  }

  void ParseHook(Hooks& hooks) {
    const std::optional<Hook> hook = Lookup("hook", FindHook);
    in_.Expect("=");
    if (hook) hooks[*hook] = ParseFunctionName();
  }

  void ParseMethod(Method& method) {
    method.name = in_.Name();
    in_.Expect("=");
    method.function = ParseFunctionName();
  }

  void ParseGlobal(Global& global) {
    in_.Expect(":");
    global.type = ParseType();
    global.late = in_.Accept("late");
    global.shared = in_.Accept("shared");
  }

  // Moves to the next line within braces, or past the closing one.
  bool InBraces() {
    if (!in_.NextLine()) in_.Expect("}");
    return in_.status().ok() && !in_.Accept("}");
  }

  void ParseClass(Class& each) {
    if (in_.Accept(":")) each.base = ParseClassName();
    each.open = in_.Accept("open");
    if (in_.Accept("expects")) each.expected_properties = in_.Unsigned();
    for (in_.Expect("{"); InBraces(); in_.ExpectLineEnd()) {
      if (in_.Accept("field")) {
        Field& field = each.fields.emplace_back(in_.Name());
        in_.Expect(":");
        field.type = ParseType();
        field.constant = in_.Accept("const");
        field.hidden = in_.Accept("hidden");
      } else if (in_.Accept("method")) {
        ParseMethod(each.methods.emplace_back());
      } else if (in_.Accept("call")) {
        each.call = ParseFunctionName();
        each.call_takes_receiver = in_.Accept("receiver");
      } else if (in_.Accept("hook")) {
        ParseHook(each.hooks);
      } else {
        in_.Fail("expected field, method, call or hook");
      }
    }
  }

  void ParseHeading(FunctionId id) {
    Function& function = module().functions[id];
    Body body = {id};
    in_.Expect("(");
    if (in_.Peek() != ')') ParseRegisters(body);
    in_.Expect(")");
    function.parameter_count = function.registers.size();
    if (in_.Accept("->")) function.result = ParseType();
    if (in_.Accept("as")) function.display_name = ParseText();
    if (in_.Accept("=")) {
      function.native = ParseText();
      return;
    }
    in_.Expect("{");
    in_.ExpectLineEnd();
    body.offset = in_.offset();
    for (; InBraces(); in_.SkipLine()) {
      const uint32_t start = in_.offset();
      if (!AtLabel()) continue;
      const std::string label = in_.Name();
      if (!body.labels.emplace(label, BlockId(body.labels.size())).second) {
        Repeated(start, label);
      }
    }
    bodies_.push_back(std::move(body));
  }

  bool AtLabel() {
    if (!IsNameCharacter(in_.Peek())) return false;
    const uint32_t start = in_.offset();
    in_.Name();
    const bool label = in_.Peek() == ':';
    in_.Seek(start);
    return label;
  }

  void ParseRegisters(Body& body) {
    do {
      in_.Expect("%");
      DeclareRegister(body);
    } while (in_.Accept(","));
  }

  Register DeclareRegister(Body& body) {
    const uint32_t start = in_.offset();
    const std::string name = in_.Name();
    in_.Expect(":");
    const Register reg = module().functions[body.id].registers.Add(ParseType());
    if (!body.registers.emplace(name, reg).second) Repeated(start, name);
    return reg;
  }

  void ParseBody(Body& body) {
    Function& function = module().functions[body.id];
    BlockId block;
    for (in_.Seek(body.offset); InBraces(); in_.ExpectLineEnd()) {
      if (AtLabel()) {
        in_.Name();
        in_.Expect(":");
        const auto here = static_cast<uint32_t>(function.code.size());
        block = function.blocks.Add(
            {here, here,
             in_.Accept("try") ? LookupIn("block", body.labels) : BlockId()});
      } else if (in_.Accept("var")) {
        ParseRegisters(body);
      } else if (block) {
        function.code.Add(ParseInstruction(body));
        ++function.blocks[block].end;
      } else {
        in_.Fail("expected a label before the first instruction");
      }
    }
  }

  Instruction ParseInstruction(Body& body) {
    Instruction instruction{};
    if (in_.Accept("%")) {
      instruction.result = AtLabel() ? DeclareRegister(body)
                                     : LookupIn("register", body.registers);
      in_.Expect("=");
    }
    instruction.op = Lookup("op", FindOp).value_or(Op::kReturn);

    // The immediate, the operands and the targets are one list.
    bool first = !ParseLeadingImmediate(instruction);
    auto separator = [&] {
      if (!std::exchange(first, false)) in_.Expect(",");
    };
    const OpInfo& info = Info(instruction.op);
    while (instruction.successors().empty()
               ? !in_.AtLineEnd() && in_.Peek() != '!'
               : instruction.operands.size() < info.types.count) {
      separator();
      instruction.operands.push_back(
          in_.Accept("%") ? Operand(LookupIn("register", body.registers))
                          : Operand(builder_.Intern(in_.Literal())));
    }
    for (size_t i = 0; i < instruction.successors().size(); ++i) {
      separator();
      instruction.targets[i] = LookupIn("block", body.labels);
    }
    if (in_.Accept("!")) instruction.position = ParsePosition();
    return instruction;
  }

  bool ParseLeadingImmediate(Instruction& instruction) {
    switch (Info(instruction.op).immediate) {
      case Immediate::kFunction:
        instruction.symbol = ParseFunctionName().index();
        return true;
      case Immediate::kGlobal:
        instruction.symbol = ParseGlobalName().index();
        return true;
      case Immediate::kClass:
        instruction.symbol = ParseClassName().index();
        return true;
      case Immediate::kField:
        ParseMember("field", &Class::fields, instruction);
        return true;
      case Immediate::kMethod:
        ParseMember("method", &Class::methods, instruction);
        return true;
      case Immediate::kName:
        instruction.symbol = builder_.Intern(in_.Name()).index();
        return true;
      case Immediate::kType:
        instruction.type = ParseType();
        return true;
      default:
        return false;
    }
  }

  template <typename Member>
  void ParseMember(absl::string_view what, std::vector<Member> Class::* list,
                   Instruction& instruction) {
    const ClassId id = ParseClassName();
    if (!id) return;
    in_.Expect("::");
    const std::vector<Member>& members = module().classes[id].*list;
    instruction.symbol = id.index();
    Lookup(what, [&](const std::string& name) {
      instruction.member =
          std::ranges::find(members, name, &Member::name) - members.begin();
      return instruction.member < members.size();
    });
  }

  Position ParsePosition() {
    Position position = {FileId(in_.Unsigned())};
    in_.Expect(":");
    if ((position.line = in_.Unsigned()) == 0) in_.Fail("lines count from one");
    in_.Expect(":");
    position.column = in_.Unsigned();
    return position;
  }

  TextScanner in_;
  ModuleBuilder builder_;
  std::vector<Body> bodies_;
};

}  // namespace

absl::StatusOr<Module> ParseModule(absl::string_view text) {
  const SourceFile source("", std::string(text));
  if (absl::StrContains(text.substr(0, 16), '\0')) {
    return Invalid("it is not UTF-8 text");
  }
  return TextParser(source).Run();
}

}  // namespace tenon::ir
