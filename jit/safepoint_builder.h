// Works out, for the collector and the deoptimizer, where the values are at one
// node of allocated code.

#ifndef TENON_JIT_SAFEPOINT_BUILDER_H_
#define TENON_JIT_SAFEPOINT_BUILDER_H_

#include "jit/code.h"
#include "jit/register_allocator.h"

namespace tenon::jit {

// Adds a safepoint to the code. The caller sets its `return_offset`.
Safepoint& AddSafepoint(const Graph& graph, const Allocation& allocation,
                        const Node& node, const Allocation::OfNode& at,
                        Code& code);

// Fills Code::objects from the graph.
void NoteObjects(const Graph& graph, Code& code);

}  // namespace tenon::jit

#endif  // TENON_JIT_SAFEPOINT_BUILDER_H_
