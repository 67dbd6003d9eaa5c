// What is known about the heap and the globals at one point of the graph: the
// values in some slots, and the shapes of some objects.
//
// The graph builder carries one along so that it can specialize on shapes, and
// load elimination carries one through loops. It forgets its oldest facts when
// it has many, which keeps both linear.

#ifndef TENON_JIT_KNOWN_MEMORY_H_
#define TENON_JIT_KNOWN_MEMORY_H_

#include <optional>
#include <vector>

#include "jit/graph.h"

namespace tenon::jit {

class KnownMemory {
 public:
  // The value of a load or of a shape test, if it is known.
  NodeId Find(Graph& graph, const Node& node) const;

  // Steps over a node, whose inputs are resolved.
  void Apply(const Graph& graph, NodeId id);

  // Takes note of what a load would give.
  void Remember(const Node& load, NodeId value);

  // Forgets what the node could change, wherever it stands.
  void Forget(const Graph& graph, const Node& node);

  // Takes note that a condition holds.
  void Assume(const Graph& graph, NodeId condition);

  // Keeps what `other` knows too.
  void Intersect(const KnownMemory& other);
  // What is known after the edges into a block, with new phis for the values
  // that differ.
  static KnownMemory Merge(Graph& graph, BlockId block,
                           absl::Span<const KnownMemory> incoming);
  // Keeps what no code can change.
  void ForgetChangeable();

  std::optional<vm::ShapeId> ShapeOf(const Graph& graph, NodeId object) const;

 private:
  enum class Kind : uint8_t { kSlot, kElement, kGlobal, kShape, kFixedShape };

  struct Fact {
    bool operator==(const Fact&) const = default;

    Kind kind;
    NodeId object;
    uint64_t where = 0;  // A slot, an index node or a Global.
    uint32_t value = 0;  // A node or a shape.
    uint32_t alias = kAnyAlias;
  };

  static std::optional<Fact> Accessed(const Node& node);
  void Add(const Fact& fact);
  void AddShape(const Graph& graph, NodeId object, vm::ShapeId shape);

  std::vector<Fact> facts_;
};

}  // namespace tenon::jit

#endif  // TENON_JIT_KNOWN_MEMORY_H_
