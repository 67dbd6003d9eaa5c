#include "jit/known_memory.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "jit/simplifier.h"

namespace tenon::jit {
namespace {

constexpr size_t kMaxFacts = 64;

bool MayBeSame(const Graph& graph, NodeId a, NodeId b) {
  auto is_unique = [&](NodeId id) {
    return graph[id].op == Op::kNew || graph[id].op == Op::kConst;
  };
  return a == b || !a || !is_unique(a) || !is_unique(b);
}

bool IsStore(Op op) {
  return op == Op::kStore || op == Op::kStoreElement || op == Op::kStoreGlobal;
}

}  // namespace

std::optional<KnownMemory::Fact> KnownMemory::Accessed(const Node& node) {
  switch (node.op) {
    case Op::kLoad:
    case Op::kStore:
      return Fact{Kind::kSlot, node.inputs[0], node.imm, 0, node.aux};
    case Op::kLoadElement:
    case Op::kStoreElement:
      return Fact{Kind::kElement, node.inputs[0], node.inputs[1].index(), 0,
                  node.aux};
    case Op::kLoadGlobal:
    case Op::kStoreGlobal:
      return Fact{Kind::kGlobal, {}, reinterpret_cast<uintptr_t>(node.data)};
    default:
      return std::nullopt;
  }
}

NodeId KnownMemory::Find(Graph& graph, const Node& node) const {
  if (node.op == Op::kHasShape || node.op == Op::kIsObject) {
    const std::optional<vm::ShapeId> shape = ShapeOf(graph, node.inputs[0]);
    if (!shape) return {};
    return graph.Bool(node.op == Op::kIsObject ||
                      (*shape >= node.imm && *shape <= node.aux));
  }
  const std::optional<Fact> wanted = Accessed(node);
  if (!wanted || IsStore(node.op)) return {};
  for (const Fact& fact : facts_) {
    if (fact.kind == wanted->kind && fact.object == wanted->object &&
        fact.where == wanted->where &&
        graph[NodeId(fact.value)].rep == node.rep) {
      return NodeId(fact.value);
    }
  }
  return {};
}

void KnownMemory::Apply(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  Forget(graph, node);
  if (node.op == Op::kStoreElement && node.aux == vm::kByteArrayShape) {
    // What is read back is only a part of the value.
  } else if (Accessed(node)) {
    Remember(node, IsStore(node.op) ? node.inputs.back() : id);
  } else if (node.op == Op::kStoreShape) {
    AddShape(graph, node.inputs[0], node.imm);
  } else if (node.op == Op::kNew) {
    if (!graph.IsFixed(node.imm)) AddShape(graph, id, node.imm);
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      Add({Kind::kSlot, id, i, node.inputs[i].index()});
    }
  } else if (node.op == Op::kGuard && node.flag) {
    Assume(graph, node.inputs[0]);
  }
}

void KnownMemory::Remember(const Node& load, NodeId value) {
  if (std::optional<Fact> fact = Accessed(load)) {
    fact->value = value.index();
    Add(*fact);
  }
}

void KnownMemory::Forget(const Graph& graph, const Node& node) {
  if (node.MayWriteAnything()) return ForgetChangeable();
  if (node.Has(kGrowsArray)) {
    std::erase_if(facts_, [&](const Fact& fact) {
      return fact.kind == Kind::kElement ||
             (fact.kind == Kind::kSlot && fact.alias >= kLengthAlias &&
              MayBeSame(graph, fact.object, node.inputs[0]));
    });
  } else if (node.op == Op::kStoreAt) {
    std::erase_if(facts_, [&](const Fact& fact) {
      return fact.kind == Kind::kSlot &&
             (fact.alias == kAnyAlias || fact.alias == node.aux);
    });
  } else if (node.op == Op::kStoreShape) {
    std::erase_if(facts_, [&](const Fact& fact) {
      return fact.kind == Kind::kShape && fact.value == node.aux &&
             MayBeSame(graph, fact.object, node.inputs[0]);
    });
  } else if (IsStore(node.op)) {
    const Fact stored = *Accessed(node);
    std::erase_if(facts_, [&](const Fact& fact) {
      return fact.kind == stored.kind &&
             (fact.kind == Kind::kElement || fact.where == stored.where) &&
             (fact.alias == kAnyAlias || fact.alias == stored.alias) &&
             MayBeSame(graph, fact.object, stored.object);
    });
  }
}

void KnownMemory::Assume(const Graph& graph, NodeId condition) {
  const Node& node = graph[condition];
  if (node.op == Op::kHasShape && node.imm == node.aux) {
    AddShape(graph, node.inputs[0], node.imm);
  }
}

void KnownMemory::Intersect(const KnownMemory& other) {
  std::erase_if(facts_, [&](const Fact& fact) {
    return std::ranges::find(other.facts_, fact) == other.facts_.end();
  });
}

KnownMemory KnownMemory::Merge(Graph& graph, BlockId block,
                               absl::Span<const KnownMemory> incoming) {
  KnownMemory merged;
  for (Fact fact : incoming[0].facts_) {
    const bool has_value = fact.kind < Kind::kShape;
    Node phi = {Op::kPhi,
                has_value ? graph[NodeId(fact.value)].rep : Rep::kNone};
    auto matches = [&](const Fact& other) {
      if (!has_value) return other == fact;
      return other.kind == fact.kind && other.object == fact.object &&
             other.where == fact.where && other.alias == fact.alias &&
             graph[NodeId(other.value)].rep == phi.rep;
    };
    for (const KnownMemory& each : incoming) {
      const auto found = std::ranges::find_if(each.facts_, matches);
      if (found == each.facts_.end()) break;
      phi.inputs.emplace_back(found->value);
    }
    if (phi.inputs.size() < incoming.size()) continue;
    if (std::ranges::adjacent_find(phi.inputs, std::not_equal_to()) !=
        phi.inputs.end()) {
      fact.value =
          graph[block].phis.emplace_back(graph.Add(std::move(phi))).index();
    }
    merged.facts_.push_back(fact);
  }
  return merged;
}

void KnownMemory::ForgetChangeable() {
  std::erase_if(
      facts_, [](const Fact& fact) { return fact.kind != Kind::kFixedShape; });
}

std::optional<vm::ShapeId> KnownMemory::ShapeOf(const Graph& graph,
                                                NodeId object) const {
  for (const Fact& fact : facts_) {
    if (fact.kind >= Kind::kShape && fact.object == object) return fact.value;
  }
  return FixedShapeOf(graph, object);
}

void KnownMemory::Add(const Fact& fact) {
  if (facts_.size() == kMaxFacts) {
    facts_.erase(facts_.begin(), facts_.begin() + kMaxFacts / 4);
  }
  facts_.push_back(fact);
}

void KnownMemory::AddShape(const Graph& graph, NodeId object,
                           vm::ShapeId shape) {
  Add({graph.IsFixed(shape) ? Kind::kFixedShape : Kind::kShape, object, 0,
       shape});
}

}  // namespace tenon::jit
