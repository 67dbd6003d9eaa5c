#include "sema/lower/captures.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "base/walk.h"

namespace tenon::sema {
namespace {

class CaptureFinder {
 public:
  CaptureFinder(const Host& host, const TypedTree& tree)
      : host_(host), tree_(tree), states_(host.symbol_count()) {
    result_.functions.resize(tree.functions.size());
    result_.variables.resize(host.symbol_count());
  }

  Captures Run() && {
    for (NodeId id : tree_.ids()) {
      if (tree_[id].kind != Kind::kAssign && tree_[id].kind != Kind::kModify) {
        continue;
      }
      const Node& target = tree_[tree_.child(id, 0)];
      if (target.kind == Kind::kVariable) {
        states_[target.symbol()].assigned = true;
      }
    }
    for (NodeId root : tree_.roots) {
      Walk(
          tree_, root, [&](NodeId id) { Enter(id); },
          [&](NodeId id) { Leave(tree_[id]); });
    }
    return std::move(result_);
  }

 private:
  struct State {
    size_t depth = 0;  // Of the function that declares it.
    bool assigned = false;
    bool initializing = false;
  };

  void Declare(SymbolId symbol) { states_[symbol].depth = open_.size(); }

  void Enter(NodeId id) {
    const Node& node = tree_[id];
    if (node.kind == Kind::kFunction) {
      result_.functions[node.function()].node = id;
      result_.functions[node.function()].is_closure = !open_.empty();
      open_.push_back(node.function());
      const Function& function = tree_.functions[node.function()];
      if (function.receiver) Declare(function.receiver);
      for (SymbolId parameter : function.parameters) Declare(parameter);
    } else if (node.kind == Kind::kTry) {
      Declare(node.symbol());
    } else if (node.kind == Kind::kDeclare && IsLocal(node.symbol())) {
      Declare(node.symbol());
      State& state = states_[node.symbol()];
      state.initializing = true;
      const Node& value = tree_[tree_.child(id, 0)];
      if (value.kind == Kind::kFunction && !state.assigned) {
        result_.functions[value.function()].self = node.symbol();
      }
    } else if (node.kind == Kind::kVariable && IsLocal(node.symbol())) {
      Use(node.symbol());
    }
  }

  void Leave(const Node& node) {
    if (node.kind == Kind::kFunction) open_.pop_back();
    if (node.kind == Kind::kDeclare) {
      states_[node.symbol()].initializing = false;
    }
  }

  bool IsLocal(SymbolId symbol) const {
    return host_[symbol].kind == Symbol::kLocal;
  }

  // Every function between the use and the declaration must pass it on.
  void Use(SymbolId symbol) {
    const State& state = states_[symbol];
    if (state.depth == open_.size()) return;
    for (size_t i = open_.size(); i > state.depth; --i) {
      Captures::OfFunction& function = result_.functions[open_[i - 1]];
      if (function.self == symbol) return;
      if (!seen_.emplace(open_[i - 1], symbol).second) return;
      function.variables.push_back(symbol);
    }
    Captures::OfVariable& variable = result_.variables[symbol];
    variable.captured_by_initializer |= state.initializing;
    variable.in_cell |= state.assigned || state.initializing;
  }

  const Host& host_;
  const TypedTree& tree_;
  IdVector<SymbolId, State> states_;
  std::vector<FunctionId> open_;
  absl::flat_hash_set<std::pair<FunctionId, SymbolId>> seen_;
  Captures result_;
};

}  // namespace

Captures FindCaptures(const Host& host, const TypedTree& tree) {
  return CaptureFinder(host, tree).Run();
}

}  // namespace tenon::sema
