// Within a block, an allocation waits until something needs the object. Until
// then its stores only change what it will be made with.

#include <algorithm>
#include <vector>

#include "jit/passes/passes.h"

namespace tenon::jit {

void FoldInitializers(Graph& graph) {
  for (BlockId block : graph.blocks()) {
    std::vector<NodeId> waiting;
    auto need = [&](NodeId id) {
      if (graph[id].op == Op::kNew && std::erase(waiting, id) > 0) {
        graph[block].nodes.push_back(id);
      }
    };
    graph.Filter(block, [&](NodeId id) {
      const Node& node = graph[id];
      const bool stores = node.op == Op::kStore || node.op == Op::kStoreShape;
      for (size_t i = stores ? 1 : 0; i < node.inputs.size(); ++i) {
        need(node.inputs[i]);
      }
      if (!waiting.empty()) graph.ForEachStateInput(node, need);
      // Nothing may collect between a call that has thrown and its handler.
      while ((node.Has(kEnds) || node.Has(kIsCaught)) && !waiting.empty()) {
        need(waiting.front());
      }
      if (node.op == Op::kNew) {
        waiting.push_back(id);
        return false;
      }
      if (!stores || std::ranges::count(waiting, node.inputs[0]) == 0) {
        return true;
      }
      Node& object = graph[node.inputs[0]];
      if (node.op == Op::kStoreShape) {
        object.imm = node.imm;
      } else if (node.imm < object.inputs.size()) {
        object.inputs[node.imm] = node.inputs[1];
      } else if (node.imm == object.inputs.size()) {
        object.inputs.push_back(node.inputs[1]);
      } else {
        need(node.inputs[0]);
        return true;
      }
      return false;
    });
  }
}

}  // namespace tenon::jit
