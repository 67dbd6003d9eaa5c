#include "sema/lox/resolver.h"

#include <utility>

#include "base/walk.h"

namespace tenon::lox {
namespace {

using parser::NodeId;
using sema::Symbol;
using sema::SymbolId;

class Resolver {
 public:
  Resolver(const parser::Tree& tree, Dialect dialect, sema::Host& host,
           Diagnostics& diagnostics)
      : tree_(tree),
        relaxed_(dialect == Dialect::kRelaxed),
        host_(host),
        diagnostics_(diagnostics) {
    result_.symbols.resize(tree.size());
  }

  Resolution Run() && {
    Walk(
        tree_, tree_.root(), [&](NodeId id) { Enter(id); },
        [&](NodeId id) { Leave(id); });
    return std::move(result_);
  }

 private:
  // What a name means at the current place.
  struct Binding {
    SymbolId symbol;
    size_t depth = 0;  // Zero for a global.
    bool ready = true;
  };

  struct OpenClass {
    NodeId node;
    SymbolId receiver;  // Of the method that is open.
    absl::flat_hash_map<absl::string_view, SymbolId> inherited;
  };

  void Report(DiagnosticKind kind, NodeId at) {
    diagnostics_.Report(kind, tree_.tokens().source(), tree_.span(at),
                        tree_.text(at));
  }

  void Enter(NodeId id) {
    switch (tree_.kind(id)) {
      case Syntax::kVar:
        if (!relaxed_) Declare(id).ready = scopes_.empty();
        break;
      case Syntax::kParameter:
        Declare(id);
        break;
      case Syntax::kClass:
        Declare(id);
        EnterClass(id);
        break;
      case Syntax::kFunction:
      case Syntax::kMethod:
        EnterFunction(id);
        break;
      case Syntax::kVariable:
        Use(id);
        break;
      case Syntax::kThis:
      case Syntax::kSuper:
        UseReceiver(id);
        break;
      case Syntax::kAssign:
        NoteProperty(tree_.child(id, 0));
        break;
      case Syntax::kReturn:
        CheckReturn(id);
        break;
      default:
        break;
    }
    if (OpensScope(id)) scopes_.push_back(shadowed_.size());
  }

  void Leave(NodeId id) {
    if (OpensScope(id)) {
      for (; shadowed_.size() > scopes_.back(); shadowed_.pop_back()) {
        bindings_[shadowed_.back().first] = shadowed_.back().second;
      }
      scopes_.pop_back();
    }
    if (IsFunction(id)) functions_.pop_back();
    if (tree_.kind(id) == Syntax::kClass) classes_.pop_back();
    if (tree_.kind(id) == Syntax::kVar) {
      // A shadowing variable's initializer still sees the one before it.
      (relaxed_ ? Declare(id) : bindings_[tree_.text(id)]).ready = true;
    }
  }

  bool IsFunction(NodeId id) const {
    return tree_.kind(id) == Syntax::kFunction ||
           tree_.kind(id) == Syntax::kMethod;
  }

  // A function's body shares the scope of its parameters.
  bool OpensScope(NodeId id) const {
    return IsFunction(id) || tree_.kind(id) == Syntax::kFor ||
           (tree_.kind(id) == Syntax::kBlock && !IsFunction(tree_.parent(id)));
  }

  SymbolId NewLocal(absl::string_view name) {
    return host_.Add(Symbol::kLocal, name, sema::kAnyType);
  }

  // A name that no scope declares is a global, whether or not it ever is one.
  Binding& Find(absl::string_view name) {
    Binding& binding = bindings_[name];
    if (!binding.symbol) {
      SymbolId& global = globals_[name];
      if (!global) global = host_.Add(Symbol::kGlobal, name, sema::kAnyType);
      host_[global].late_bound = true;
      binding.symbol = global;
    }
    return binding;
  }

  Binding& Declare(NodeId id) {
    const absl::string_view name = tree_.text(id);
    Binding& binding = scopes_.empty() ? Find(name) : bindings_[name];
    if (!scopes_.empty()) {
      const bool may_shadow = relaxed_ && tree_.kind(id) != Syntax::kParameter;
      if (binding.depth == scopes_.size() && !may_shadow) {
        Report(DiagnosticKind::kRedeclared, id);
      }
      shadowed_.emplace_back(name, binding);
      binding = {NewLocal(name), scopes_.size()};
    }
    result_.symbols[id] = binding.symbol;
    return binding;
  }

  void Use(NodeId id) {
    const Binding& binding = Find(tree_.text(id));
    if (!binding.ready) Report(DiagnosticKind::kOwnInitializer, id);
    result_.symbols[id] = binding.symbol;
  }

  void EnterClass(NodeId id) {
    classes_.push_back({id});
    result_.classes[id] = {};
    const NodeId base = tree_.child(id, 0);
    if (tree_.kind(base) == Syntax::kVariable &&
        tree_.text(base) == tree_.text(id)) {
      Report(DiagnosticKind::kInheritsItself, base);
    }
  }

  void EnterFunction(NodeId id) {
    functions_.push_back(id);
    if (tree_.kind(id) == Syntax::kFunction) {
      Declare(id);
    } else {
      result_.symbols[id] = classes_.back().receiver = NewLocal("this");
    }
  }

  void UseReceiver(NodeId id) {
    if (classes_.empty()) return Report(DiagnosticKind::kOutsideClass, id);
    OpenClass& open = classes_.back();
    result_.symbols[id] = open.receiver;
    if (tree_.kind(id) == Syntax::kThis) return;
    if (tree_.kind(tree_.child(open.node, 0)) == Syntax::kEmpty) {
      return Report(DiagnosticKind::kNoSuperclass, id);
    }
    const NodeId name = tree_.child(id, 0);
    SymbolId& method = open.inherited[tree_.text(name)];
    if (!method) {
      method = NewLocal(tree_.text(name));
      result_.classes[open.node].inherited.push_back(method);
    }
    result_.symbols[name] = method;
  }

  void NoteProperty(NodeId target) {
    if (!classes_.empty() && tree_.kind(target) == Syntax::kProperty &&
        tree_.kind(tree_.child(target, 0)) == Syntax::kThis) {
      result_.classes[classes_.back().node].properties.insert(
          tree_.text(target));
    }
  }

  void CheckReturn(NodeId id) {
    if (functions_.empty()) {
      if (!relaxed_) Report(DiagnosticKind::kTopLevelReturn, id);
      return;
    }
    const NodeId function = functions_.back();
    if (tree_.kind(function) != Syntax::kMethod ||
        tree_.text(function) != kInitializer) {
      return;
    }
    result_.symbols[id] = result_.symbols[function];
    if (tree_.kind(tree_.child(id, 0)) != Syntax::kEmpty) {
      Report(DiagnosticKind::kInitializerReturn, id);
    }
  }

  const parser::Tree& tree_;
  const bool relaxed_;
  sema::Host& host_;
  Diagnostics& diagnostics_;
  Resolution result_;

  absl::flat_hash_map<absl::string_view, Binding> bindings_;
  absl::flat_hash_map<absl::string_view, SymbolId> globals_;
  // What each open scope must put back, and where each scope's part begins.
  std::vector<std::pair<absl::string_view, Binding>> shadowed_;
  std::vector<size_t> scopes_;
  std::vector<NodeId> functions_;
  std::vector<OpenClass> classes_;
};

}  // namespace

Resolution Resolve(const parser::Tree& tree, Dialect dialect, sema::Host& host,
                   Diagnostics& diagnostics) {
  return Resolver(tree, dialect, host, diagnostics).Run();
}

}  // namespace tenon::lox
