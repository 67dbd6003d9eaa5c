// The one walker, for any tree that has `children(id)`.

#ifndef TENON_BASE_WALK_H_
#define TENON_BASE_WALK_H_

#include <cstdint>
#include <utility>
#include <vector>

namespace tenon {

// Calls `enter` before and `leave` after each node's children. It does not
// recurse, so it suits a tree of any depth.
template <typename Tree, typename NodeId, typename Enter, typename Leave>
void Walk(const Tree& tree, NodeId top, Enter enter, Leave leave) {
  std::vector<std::pair<NodeId, uint32_t>> path = {{top, 0}};
  enter(top);
  while (!path.empty()) {
    auto& [id, next] = path.back();
    const auto children = tree.children(id);
    if (next == children.size()) {
      leave(id);
      path.pop_back();
    } else {
      enter(path.emplace_back(children[next++], 0).first);
    }
  }
}

}  // namespace tenon

#endif  // TENON_BASE_WALK_H_
