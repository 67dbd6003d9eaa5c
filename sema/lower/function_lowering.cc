#include "sema/lower/function_lowering.h"

#include <algorithm>
#include <utility>

#include "sema/lower/operators.h"

namespace tenon::sema {

using ir::Op;
using ir::Operand;
using ir::Register;

FunctionLowering::FunctionLowering(Declarations& declarations, FunctionId id)
    : declarations_(declarations),
      tree_(declarations.tree),
      id_(id),
      out_(declarations.builder,
           declarations.FunctionOf(tree_.functions[id].symbol)) {}

void FunctionLowering::Run() {
  const Function& function = tree_.functions[id_];
  const Captures::OfFunction& captures = declarations_.captures.functions[id_];
  out_.set_position(declarations_.Translate(tree_[captures.node].position));
  size_t next = 0;
  if (captures.is_closure) {
    if (captures.self) locals_[captures.self] = Register(0);
    for (SymbolId each : captures.variables) {
      captured_.emplace(each, captured_.size());
    }
    ++next;
  }
  if (function.receiver) Bind(function.receiver, Register(next++));
  for (SymbolId each : function.parameters) Bind(each, Register(next++));
  Return(tree_.children(captures.node));
  out_.Finish();
}

Register FunctionLowering::Take(ir::Type type) {
  std::vector<Register>& free = free_[type];
  if (free.empty()) return taken_.emplace_back(out_.NewRegister(type));
  taken_.push_back(free.back());
  free.pop_back();
  return taken_.back();
}

void FunctionLowering::GiveBack(size_t mark) {
  for (; taken_.size() > mark; taken_.pop_back()) {
    free_[out_.type(taken_.back())].push_back(taken_.back());
  }
}

// The registers above `mark` hold the operands, and are free afterwards.
Operand FunctionLowering::Emit(NodeId at, ir::Instruction instruction,
                               ir::Type result, size_t mark, Register hint) {
  GiveBack(mark);
  if (at) out_.set_position(declarations_.Translate(tree_[at].position));
  if (!result.is_void()) {
    const bool usable = hint && declarations_.builder.module().IsSubtype(
                                    result, out_.type(hint));
    instruction.result = usable ? hint : Take(result);
  }
  const Register reg = instruction.result;
  out_.Emit(std::move(instruction));
  return reg ? reg : Constant(ir::Null());
}

void FunctionLowering::Move(Register target, Operand value) {
  if (value != target) out_.Emit({Op::kMove, target, {value}});
}

Operand FunctionLowering::Convert(Operand value, ir::Type to, Register hint) {
  const ir::Module& module = declarations_.builder.module();
  const ir::Type from = TypeOf(value);
  if (module.IsSubtype(from, to) || (to == ir::kAny && !value.is_register())) {
    return value;
  }
  if (!value.is_register()) {
    const ir::Constant& constant = module.constants[value.constant()];
    if (const auto* whole = std::get_if<int32_t>(&constant);
        whole != nullptr && to == ir::kF64) {
      return Constant(static_cast<double>(*whole));
    }
    if (to.is_reference() && std::holds_alternative<ir::Null>(constant)) {
      return Emit({}, {Op::kMove, {}, {value}}, to, taken_.size(), hint);
    }
  }
  Op op = to == ir::kAny ? Op::kBox : Op::kCast;
  if (const std::optional<Op> conversion = SelectConversion(from, to)) {
    op = *conversion;
  } else if (op == Op::kCast) {
    value = Convert(value, ir::kAny);
  }
  return Emit({}, {op, {}, {value}}, to, taken_.size(), hint);
}

// Copies `value` if it may be a variable that the `later` nodes assign to.
Operand FunctionLowering::Preserve(Operand value,
                                   absl::Span<const NodeId> later) {
  if (!value.is_register() || std::ranges::none_of(later, [&](NodeId id) {
        return tree_.Assigns(id);
      })) {
    return value;
  }
  return Emit({}, {Op::kMove, {}, {value}}, TypeOf(value), taken_.size());
}

Operand FunctionLowering::Constant(const ir::Constant& constant) {
  return declarations_.builder.Intern(constant);
}

ir::ConstantId FunctionLowering::Text(NameId name) {
  return declarations_.builder.Intern(
      std::string(declarations_.host.text(name)));
}

ir::Type FunctionLowering::TypeOf(NodeId id) const {
  return declarations_.Representation(tree_[id].type);
}

ir::Type FunctionLowering::TypeOf(Operand operand) const {
  if (operand.is_register()) return out_.type(operand.reg());
  return ir::TypeOf(
      declarations_.builder.module().constants[operand.constant()]);
}

void FunctionLowering::Bind(SymbolId variable, Register value) {
  if (declarations_.IsInCell(variable)) {
    const ir::Type cell = declarations_.StorageOf(variable);
    value = Emit({}, {Op::kNew, {}, {value}, cell.class_id.index()}, cell,
                 taken_.size())
                .reg();
  }
  locals_[variable] = value;
}

Operand FunctionLowering::Storage(SymbolId variable, Register hint) {
  if (auto found = locals_.find(variable); found != locals_.end()) {
    return found->second;
  }
  return Emit({},
              {Op::kFieldGet,
               {},
               {Register(0)},
               declarations_.ClosureOf(id_).index(),
               captured_.at(variable)},
              declarations_.StorageOf(variable), taken_.size(), hint);
}

Operand FunctionLowering::Read(NodeId id, Register hint) {
  const SymbolId symbol = tree_[id].symbol();
  const ir::Type type = declarations_.TypeOf(symbol);
  const size_t mark = taken_.size();
  if (declarations_.host[symbol].kind == Symbol::kFunction) {
    return Emit(
        id, {Op::kFunction, {}, {}, declarations_.FunctionOf(symbol).index()},
        ir::kAny, mark, hint);
  }
  if (declarations_.host[symbol].kind == Symbol::kGlobal) {
    return Emit(
        id, {Op::kGlobalGet, {}, {}, declarations_.GlobalOf(symbol).index()},
        type, mark, hint);
  }
  if (!declarations_.IsInCell(symbol)) return Storage(symbol, hint);
  const Operand cell = Storage(symbol);
  return Emit(id, {Op::kFieldGet, {}, {cell}, TypeOf(cell).class_id.index()},
              type, mark, hint);
}

void FunctionLowering::Declare(NodeId id) {
  const SymbolId symbol = tree_[id].symbol();
  const NodeId value = tree_.child(id, 0);
  const ir::Type type = declarations_.TypeOf(symbol);
  if (declarations_.host[symbol].kind == Symbol::kGlobal) {
    const size_t mark = taken_.size();
    Emit(id,
         {Op::kGlobalDefine,
          {},
          {ValueAs(value, type)},
          declarations_.GlobalOf(symbol).index()},
         ir::kVoid, mark);
  } else if (declarations_.captures.variables[symbol].captured_by_initializer) {
    const ir::Type cell = declarations_.StorageOf(symbol);
    const uint32_t of = cell.class_id.index();
    const Operand reg = Emit(id, {Op::kNew, {}, {}, of}, cell, taken_.size());
    locals_[symbol] = reg.reg();
    const size_t mark = taken_.size();
    Emit(id, {Op::kFieldSet, {}, {reg, ValueAs(value, type)}, of}, ir::kVoid,
         mark);
  } else {
    const Register reg = Take(type);
    ValueInto(value, reg);
    Bind(symbol, reg);
  }
}

// `variable` is a kVariable, and `value` has its type.
void FunctionLowering::Write(NodeId variable, Operand value) {
  const SymbolId symbol = tree_[variable].symbol();
  ir::Instruction store;
  if (declarations_.host[symbol].kind == Symbol::kGlobal) {
    store = {
        Op::kGlobalSet, {}, {value}, declarations_.GlobalOf(symbol).index()};
  } else if (declarations_.IsInCell(symbol)) {
    const Operand cell = Storage(symbol);
    store = {Op::kFieldSet, {}, {cell, value}, TypeOf(cell).class_id.index()};
  } else {
    return Move(locals_.at(symbol), value);
  }
  Emit(variable, std::move(store), ir::kVoid, taken_.size());
}

// The operands stay taken, since one of them is the value.
Operand FunctionLowering::Assign(NodeId id) {
  const NodeId target = tree_.child(id, 0);
  const NodeId source = tree_.child(id, 1);
  if (tree_[target].kind != Kind::kVariable) {
    ir::Instruction store = Access(target, source);
    const Operand value = store.operands.back();
    Emit(target, std::move(store), ir::kVoid, taken_.size());
    return value;
  }
  const Operand value = ValueAs(source, TypeOf(target), RegisterOf(target));
  Write(target, value);
  return value;
}

Operand FunctionLowering::Modify(NodeId id) {
  const NodeId target = tree_.child(id, 0);
  const NodeId source = tree_.child(id, 1);
  const ir::Type type = TypeOf(target);
  const bool is_variable = tree_[target].kind == Kind::kVariable;
  ir::Instruction access;
  if (!is_variable) {
    access = Access(target);
    for (Operand& each : access.operands) each = Preserve(each, {source});
  }
  Operand old = is_variable ? Read(target, {})
                            : Emit(target, access, type, taken_.size());
  const bool gives_old = tree_[id].payload == kOldValue && id != unwanted_;
  if (RegisterOf(target) && (gives_old || tree_.Assigns(source))) {
    old = Emit({}, {Op::kMove, {}, {old}}, type, taken_.size());
  }

  const Operand outer = std::exchange(current_, old);
  const Operand value = ValueAs(source, type, RegisterOf(target));
  current_ = outer;
  if (is_variable) {
    Write(target, value);
  } else {
    access.op = StoreFor(access.op);
    access.operands.push_back(value);
    Emit(target, std::move(access), ir::kVoid, taken_.size());
  }
  return tree_[id].payload == kOldValue ? old : value;
}

Register FunctionLowering::RegisterOf(NodeId place) const {
  if (tree_[place].kind != Kind::kVariable) return {};
  const auto found = locals_.find(tree_[place].symbol());
  return found == locals_.end() || declarations_.IsInCell(found->first)
             ? Register()
             : found->second;
}

}  // namespace tenon::sema
