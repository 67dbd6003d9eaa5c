#include "ir/serialize.h"

#include <google/protobuf/arena.h>
#include <google/protobuf/util/json_util.h>

#include <array>
#include <utility>
#include <vector>

#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "ir/ir.pb.h"
#include "ir/scalar.h"
#include "ir/version.h"

namespace tenon::ir {
namespace {

using google::protobuf::Arena;
using ProtoHooks = google::protobuf::RepeatedPtrField<proto::Hook>;

// Ops and constants are listed in the order in which the code first uses them.
class Writer {
 public:
  Writer(const Module& module, proto::Module& out)
      : module_(module), out_(out), constants_(module.constants.size()) {}

  void Run() {
    out_.set_format_version(kFormatVersion);
    for (const std::string& file : module_.files) out_.add_files(file);
    for (const Class& each : module_.classes) Write(each, *out_.add_classes());
    for (const Global& global : module_.globals) {
      proto::Global& out = *out_.add_globals();
      out.set_name(global.name);
      Write(global.type, *out.mutable_type());
      out.set_late(global.late);
      out.set_shared(global.shared);
    }
    for (const Function& function : module_.functions) {
      Write(function, *out_.add_functions());
    }
    for (const BuiltinMethod& method : module_.builtin_methods) {
      proto::BuiltinMethod& out = *out_.add_builtin_methods();
      Write(method.receiver, *out.mutable_receiver());
      out.set_name(method.name);
      out.set_function(method.function.index());
    }
    Write(module_.hooks, *out_.mutable_hooks());
    out_.set_entry(module_.entry.index());
  }

 private:
  static void Write(Type type, proto::Type& out) {
    out.set_kind(static_cast<proto::Type::Kind>(type.kind));
    if (type.class_id) out.set_class_index(type.class_id.index());
  }

  static void Write(const Hooks& hooks, ProtoHooks& list) {
    hooks.ForEach([&](Hook hook, FunctionId id) {
      proto::Hook& out = *list.Add();
      out.set_name(std::string(Info(hook).spelling));
      out.set_function(id.index());
    });
  }

  static void Write(const Class& each, proto::Class& out) {
    out.set_name(each.name);
    if (each.base) out.set_base(each.base.index());
    out.set_open(each.open);
    out.set_expected_properties(each.expected_properties);
    for (const Field& field : each.fields) {
      proto::Field& item = *out.add_fields();
      item.set_name(field.name);
      Write(field.type, *item.mutable_type());
      item.set_constant(field.constant);
      item.set_hidden(field.hidden);
    }
    for (const Method& method : each.methods) {
      proto::Method& item = *out.add_methods();
      item.set_name(method.name);
      item.set_function(method.function.index());
    }
    if (each.call) {
      out.set_call(each.call.index());
      out.set_call_takes_receiver(each.call_takes_receiver);
    }
    Write(each.hooks, *out.mutable_hooks());
  }

  void Write(const Function& function, proto::Function& out) {
    out.set_name(function.name);
    out.set_display_name(function.display_name);
    for (Register reg : function.registers.ids()) {
      Write(function.registers[reg],
            reg.index() < function.parameter_count
                ? *out.add_parameters()
                : *out.mutable_body()->add_registers());
    }
    Write(function.result, *out.mutable_result());
    if (function.is_native()) return out.set_native(function.native);
    for (const Block& block : function.blocks) {
      proto::Block& item = *out.mutable_body()->add_blocks();
      if (block.handler) item.set_handler(block.handler.index());
      for (uint32_t i = block.begin; i < block.end; ++i) {
        Write(function.code[InstructionId(i)], *item.add_instructions());
      }
    }
  }

  void Write(const Instruction& instruction, proto::Instruction& out) {
    out.set_op(Number(instruction.op));
    if (instruction.result) out.set_result(instruction.result.index());
    for (Operand operand : instruction.operands) {
      if (!operand.is_register()) operand = Number(operand.constant());
      out.add_operands(operand.code());
    }
    switch (Info(instruction.op).immediate) {
      case Immediate::kField:
      case Immediate::kMethod:
        out.set_member(instruction.member);
        [[fallthrough]];
      case Immediate::kFunction:
      case Immediate::kGlobal:
      case Immediate::kClass:
        out.set_symbol(instruction.symbol);
        break;
      case Immediate::kName:
        out.set_symbol(Number(instruction.name()).index());
        break;
      case Immediate::kType:
        Write(instruction.type, *out.mutable_type());
        break;
      default:
        break;
    }
    for (BlockId id : instruction.successors()) out.add_targets(id.index());
    if (const Position& position = instruction.position; position.file) {
      out.set_file(position.file.index());
      out.set_line(position.line);
      out.set_column(position.column);
    }
  }

  uint32_t Number(Op op) {
    std::optional<uint32_t>& number = ops_[static_cast<int>(op)];
    if (!number) {
      number = out_.ops_size();
      out_.add_ops(std::string(Info(op).spelling));
    }
    return *number;
  }

  ConstantId Number(ConstantId id) {
    struct Visitor {
      void operator()(Null) { out.set_nothing(proto::Constant::NULL_VALUE); }
      void operator()(Undefined) {
        out.set_nothing(proto::Constant::UNDEFINED_VALUE);
      }
      void operator()(bool value) { out.set_boolean(value); }
      void operator()(int32_t value) { out.set_i32(value); }
      void operator()(int64_t value) { out.set_i64(value); }
      void operator()(double value) { out.set_f64(value); }
      void operator()(const std::string& value) { out.set_text(value); }
      proto::Constant& out;
    };
    if (!constants_[id]) {
      constants_[id] = ConstantId(out_.constants_size());
      std::visit(Visitor{*out_.add_constants()}, module_.constants[id]);
    }
    return constants_[id];
  }

  const Module& module_;
  proto::Module& out_;
  std::array<std::optional<uint32_t>, kOpCount> ops_;
  IdVector<ConstantId, ConstantId> constants_;
};

// Refuses only what a Module cannot hold, and leaves the rest to the verifier.
class Reader {
 public:
  absl::StatusOr<Module> Run(const proto::Module& in) && {
    TENON_RETURN_IF_ERROR(CheckFormatVersion(in.format_version()));
    if (!in.has_entry()) return Invalid("it is cut short, or has no entry");
    for (const std::string& spelling : in.ops()) {
      const std::optional<Op> op = FindOp(spelling);
      if (!op) return Invalid("unknown op ", spelling);
      ops_.push_back(*op);
    }
    Module module = {.hooks = Read(in.hooks()),
                     .entry = FunctionId(in.entry())};
    for (const std::string& file : in.files()) module.files.Add(file);
    for (const auto& item : in.constants()) module.constants.Add(Read(item));
    for (const auto& item : in.classes()) module.classes.Add(Read(item));
    for (const auto& item : in.globals()) {
      module.globals.Add(
          {item.name(), Read(item.type()), item.late(), item.shared()});
    }
    for (const auto& item : in.functions()) module.functions.Add(Read(item));
    for (const auto& item : in.builtin_methods()) {
      module.builtin_methods.push_back(
          {{item.name(), FunctionId(item.function())}, Read(item.receiver())});
    }
    TENON_RETURN_IF_ERROR(status_);
    return module;
  }

 private:
  Type Read(const proto::Type& in) {
    if (in.kind() == proto::Type::OBJECT) {
      return Type::Object(ClassId(in.class_index()));
    }
    if (!proto::Type::Kind_IsValid(in.kind())) {
      status_.Update(Invalid("unknown kind of type ", in.kind()));
    }
    return {static_cast<TypeKind>(in.kind())};
  }

  Constant Read(const proto::Constant& in) {
    switch (in.value_case()) {
      case proto::Constant::kNothing:
        if (in.nothing() == proto::Constant::NULL_VALUE) return Null();
        if (in.nothing() == proto::Constant::UNDEFINED_VALUE) {
          return Undefined();
        }
        break;
      case proto::Constant::kBoolean:
        return in.boolean();
      case proto::Constant::kI32:
        return in.i32();
      case proto::Constant::kI64:
        return in.i64();
      case proto::Constant::kF64:
        return Canonical(in.f64());
      case proto::Constant::kText:
        return in.text();
      case proto::Constant::VALUE_NOT_SET:
        break;
    }
    status_.Update(Invalid("a constant has no value"));
    return Null();
  }

  Hooks Read(const ProtoHooks& in) {
    Hooks hooks;
    for (const proto::Hook& item : in) {
      if (const std::optional<Hook> hook = FindHook(item.name())) {
        hooks[*hook] = FunctionId(item.function());
      } else {
        status_.Update(Invalid("unknown hook ", item.name()));
      }
    }
    return hooks;
  }

  Class Read(const proto::Class& in) {
    Class out = {.name = in.name(),
                 .base = in.has_base() ? ClassId(in.base()) : ClassId(),
                 .open = in.open(),
                 .expected_properties = in.expected_properties(),
                 .call = in.has_call() ? FunctionId(in.call()) : FunctionId(),
                 .call_takes_receiver = in.call_takes_receiver(),
                 .hooks = Read(in.hooks())};
    for (const proto::Field& item : in.fields()) {
      out.fields.push_back(
          {item.name(), Read(item.type()), item.constant(), item.hidden()});
    }
    for (const proto::Method& item : in.methods()) {
      out.methods.push_back({item.name(), FunctionId(item.function())});
    }
    return out;
  }

  Function Read(const proto::Function& in) {
    Function out = {
        .name = in.name(),
        .display_name = in.display_name(),
        .native = in.native(),
        .result = Read(in.result()),
        .parameter_count = static_cast<uint32_t>(in.parameters_size())};
    for (const auto& item : in.parameters()) out.registers.Add(Read(item));
    for (const auto& item : in.body().registers()) {
      out.registers.Add(Read(item));
    }
    for (const proto::Block& block : in.body().blocks()) {
      const auto begin = static_cast<uint32_t>(out.code.size());
      for (const auto& item : block.instructions()) out.code.Add(Read(item));
      out.blocks.Add(
          {begin, static_cast<uint32_t>(out.code.size()),
           block.has_handler() ? BlockId(block.handler()) : BlockId()});
    }
    return out;
  }

  Instruction Read(const proto::Instruction& in) {
    if (in.op() >= ops_.size()) {
      status_.Update(Invalid("op ", in.op(), " is not in the list of ops"));
      return {};
    }
    Instruction out = {
        .op = ops_[in.op()],
        .result = in.has_result() ? Register(in.result()) : Register(),
        .symbol = in.symbol(),
        .member = in.member(),
        .type = Read(in.type())};
    for (int32_t code : in.operands()) out.operands.emplace_back(code);
    if (std::cmp_equal(in.targets_size(), out.successors().size())) {
      for (int i = 0; i < in.targets_size(); ++i) {
        out.targets[i] = BlockId(in.targets(i));
      }
    } else {
      status_.Update(Invalid(Info(out.op).spelling, " has ", in.targets_size(),
                             " targets"));
    }
    if (in.line() > 0) {
      out.position = {FileId(in.file()), in.line(), in.column()};
    }
    return out;
  }

  std::vector<Op> ops_;
  absl::Status status_;
};

proto::Module& NewMessage(Arena& arena) {
  return *Arena::CreateMessage<proto::Module>(&arena);
}

}  // namespace

std::string WriteBinary(const Module& module) {
  Arena arena;
  proto::Module& message = NewMessage(arena);
  Writer(module, message).Run();
  return message.SerializeAsString();
}

std::string WriteJson(const Module& module) {
  Arena arena;
  proto::Module& message = NewMessage(arena);
  Writer(module, message).Run();
  google::protobuf::util::JsonPrintOptions options;
  options.add_whitespace = true;
  std::string text;
  TENON_CHECK(
      google::protobuf::util::MessageToJsonString(message, &text, options)
          .ok());
  return text;
}

absl::StatusOr<Module> ReadBinary(absl::string_view bytes) {
  Arena arena;
  proto::Module& message = NewMessage(arena);
  const google::protobuf::LogSilencer silencer;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return Invalid("it is cut short, damaged or not an IR file");
  }
  return Reader().Run(message);
}

absl::StatusOr<Module> ReadJson(absl::string_view text) {
  absl::ConsumePrefix(&text, kByteOrderMark);
  Arena arena;
  proto::Module& message = NewMessage(arena);
  const auto status =
      google::protobuf::util::JsonStringToMessage(std::string(text), &message);
  if (!status.ok()) {
    // A newer format may have fields that this one does not.
    google::protobuf::util::JsonParseOptions lenient;
    lenient.ignore_unknown_fields = true;
    if (JsonStringToMessage(std::string(text), &message, lenient).ok()) {
      TENON_RETURN_IF_ERROR(CheckFormatVersion(message.format_version()));
    }
    const std::string cause(status.message());
    return Invalid("it is not the JSON form of the IR: ",
                   cause.substr(0, cause.find('\n')));
  }
  return Reader().Run(message);
}

}  // namespace tenon::ir
