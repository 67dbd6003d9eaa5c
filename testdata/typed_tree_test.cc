// Lowers and runs typed trees that use what Lox does not: static types, blocks
// with values, break, continue and exceptions.

#include "sema/typed_tree.h"

#include <utility>

#include "base/file.h"
#include "gtest/gtest.h"
#include "ir/text_parser.h"
#include "sema/lower/lower.h"
#include "testdata/engines.h"

namespace tenon::sema {
namespace {

class TypedTreeTest : public testing::Test {
 protected:
  NodeId Make(Kind kind, SymbolId type, absl::Span<const NodeId> children = {},
              uint32_t payload = 0) {
    return tree_.Add({kind, false, type, payload}, children);
  }
  NodeId Constant(const ir::Constant& value) {
    return Make(Kind::kConstant, Host::Primitive(ir::TypeOf(value)), {},
                tree_.constants.Add(value).index());
  }
  SymbolId Local(SymbolId type) {
    return host_.Add(Symbol::kLocal, "local", type);
  }
  NodeId Use(SymbolId symbol) {
    return Make(Kind::kVariable, host_[symbol].type, {}, symbol.index());
  }
  NodeId Declare(SymbolId symbol, NodeId value) {
    return Make(Kind::kDeclare, kVoidType, {value}, symbol.index());
  }
  NodeId Binary(SymbolId type, NodeId left, Operator op, NodeId right) {
    return Make(Kind::kBinary, type, {left, right}, static_cast<uint32_t>(op));
  }
  NodeId AddTo(SymbolId symbol, NodeId amount) {
    const SymbolId type = host_[symbol].type;
    return Make(
        Kind::kAssign, type,
        {Use(symbol), Binary(type, Use(symbol), Operator::kAdd, amount)});
  }
  NodeId Print(NodeId value) {
    return Make(Kind::kCall, kVoidType, {Use(print_), value});
  }
  NodeId MakeFunction(SymbolId symbol, std::vector<SymbolId> parameters,
                      NodeId body) {
    return Make(
        Kind::kFunction, kAnyType, {body},
        tree_.functions.Add({symbol, {}, std::move(parameters)}).index());
  }

  void ExpectOutput(absl::Span<const NodeId> statements,
                    const std::string& output) {
    tree_.roots.push_back(
        MakeFunction(host_.Add(Symbol::kFunction, "main", kVoidType), {},
                     Make(Kind::kBlock, kVoidType, statements)));
    const ir::Module module =
        Lower(host_, tree_,
              ir::ParseModule("tenon-ir 1\n" +
                              ReadFile("testdata/ir/library.tirt").value())
                  .value());
    for (const auto& [name, mode] : testdata::AllModes()) {
      EXPECT_EQ(testdata::Observe(module, mode), testdata::Observation{output})
          << name;
    }
  }

  Host host_;
  TypedTree tree_;
  const SymbolId print_ = host_.Add(Symbol::kFunction, "print", kVoidType);
};

TEST_F(TypedTreeTest, OperandsChooseTheOp) {
  ExpectOutput(
      {Print(
           Binary(kI32Type, Constant(INT32_MAX), Operator::kAdd, Constant(1))),
       Print(Binary(kI64Type, Constant(INT32_MAX), Operator::kAdd,
                    Constant(int64_t{1}))),
       Print(Binary(kI32Type, Constant(7), Operator::kDivide, Constant(2))),
       Print(Binary(kF64Type, Constant(7), Operator::kDivide, Constant(2.0))),
       Print(Binary(kBoolType, Constant(2), Operator::kGreater, Constant(1.5))),
       Print(Binary(kStringType, Constant(std::string("a")), Operator::kAdd,
                    Constant(std::string("b")))),
       Print(Make(Kind::kUnary, kI32Type, {Constant(5)},
                  static_cast<uint32_t>(Operator::kNegate))),
       Print(Make(Kind::kConvert, kI32Type, {Constant(-2.9)}))},
      "-2147483648\n2147483648L\n3\n3.5\ntrue\nab\n-5\n-2\n");
}

TEST_F(TypedTreeTest, LoopsBreakAndContinue) {
  const SymbolId i = Local(kI32Type);
  const SymbolId sum = Local(kF64Type);
  auto when = [&](int32_t value, Kind jump) {
    return Make(Kind::kIf, kVoidType,
                {Binary(kBoolType, Use(i), Operator::kEqual, Constant(value)),
                 Make(jump, kVoidType)});
  };
  const NodeId body = Make(
      Kind::kBlock, kVoidType,
      {when(3, Kind::kContinue), when(5, Kind::kBreak), AddTo(sum, Use(i))});
  ExpectOutput({Declare(i, Constant(0)), Declare(sum, Constant(0.5)),
                Make(Kind::kLoop, kVoidType,
                     {Constant(true), body, AddTo(i, Constant(1))}),
                Print(Use(sum))},
               "7.5\n");
}

TEST_F(TypedTreeTest, TryAndIfHaveValuesAndAnOperandMayJump) {
  const SymbolId check = host_.Add(Symbol::kFunction, "check", kI32Type);
  const SymbolId n = Local(kI32Type);
  const NodeId negative =
      Binary(kBoolType, Use(n), Operator::kLess, Constant(0));
  const NodeId checked =
      Make(Kind::kIf, kI32Type,
           {negative, Make(Kind::kThrow, kVoidType, {Use(n)}), Use(n)});
  tree_.roots.push_back(MakeFunction(
      check, {n}, Binary(kI32Type, Constant(100), Operator::kAdd, checked)));
  auto attempt = [&](int32_t argument) {
    const SymbolId error = Local(kAnyType);
    return Print(
        Make(Kind::kTry, kI32Type,
             {Make(Kind::kCall, kI32Type, {Use(check), Constant(argument)}),
              Use(error)},
             error.index()));
  };
  ExpectOutput({attempt(1), attempt(-1)}, "101\n-1\n");
}

TEST_F(TypedTreeTest, DeclaredClassesHaveFieldsAndVirtualMethods) {
  const SymbolId base = host_.Add(Symbol::kType, "Base", {});
  const SymbolId derived = host_.Add(Symbol::kType, "Derived", {}, base);
  const SymbolId size = host_.Add(Symbol::kField, "size", kF64Type, base);
  auto field = [&](NodeId object) {
    return Make(Kind::kMember, kF64Type, {object}, size.index());
  };
  auto method = [&](SymbolId type, double factor) {
    const SymbolId symbol =
        host_.Add(Symbol::kMethod, "scaled", kF64Type, type);
    const SymbolId self = Local(type);
    const NodeId body = Binary(kF64Type, field(Use(self)), Operator::kMultiply,
                               Constant(factor));
    tree_.roots.push_back(Make(Kind::kFunction, kAnyType, {body},
                               tree_.functions.Add({symbol, self}).index()));
    return symbol;
  };
  const SymbolId scaled = method(base, 1);
  tree_.classes = {{base, {size, scaled}}, {derived, {method(derived, 10)}}};

  const SymbolId all = Local(kArrayType);
  auto at = [&](int32_t index) {
    return Make(Kind::kElement, base, {Use(all), Constant(index)});
  };
  auto show = [&](int32_t index) {
    return Print(
        Make(Kind::kCall, kF64Type,
             {Make(Kind::kMember, kAnyType, {at(index)}, scaled.index())}));
  };
  ExpectOutput({Declare(all, Make(Kind::kArray, kArrayType,
                                  {Make(Kind::kNew, base, {Constant(2)}),
                                   Constant(ir::Null())},
                                  base.index())),
                Make(Kind::kAssign, base, {at(1), Make(Kind::kNew, derived)}),
                Make(Kind::kAssign, kF64Type, {field(at(1)), Constant(3)}),
                show(0), show(1)},
               "2\n30\n");
}

TEST_F(TypedTreeTest, ALanguageMayHaveItsOwnTruth) {
  const SymbolId nonzero = host_.Add(Symbol::kFunction, "nonzero", kBoolType);
  const SymbolId value = Local(kAnyType);
  tree_.roots.push_back(MakeFunction(
      nonzero, {value},
      Binary(kBoolType, Use(value), Operator::kNotEqual, Constant(0))));
  ExpectOutput({Print(Make(Kind::kOr, kI32Type, {Constant(0), Constant(5)},
                           nonzero.index())),
                Print(Make(Kind::kOr, kI32Type, {Constant(0), Constant(5)}))},
               "5\n0\n");
}

TEST_F(TypedTreeTest, ATypedClosureSharesAnUnboxedVariable) {
  const SymbolId total = Local(kF64Type);
  const SymbolId amount = Local(kI32Type);
  const SymbolId add = Local(kAnyType);
  auto call = [&] {
    return Make(Kind::kCall, kAnyType, {Use(add), Constant(2)});
  };
  ExpectOutput(
      {Declare(total, Constant(0.25)),
       Declare(add, MakeFunction(host_.Add(Symbol::kFunction, "add", kF64Type),
                                 {amount}, AddTo(total, Use(amount)))),
       call(), Print(call()), Print(Use(total))},
      "4.25\n4.25\n");
}

}  // namespace
}  // namespace tenon::sema
