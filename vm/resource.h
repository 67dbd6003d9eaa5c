// State outside the heap that natives keep, such as an open file.

#ifndef TENON_VM_RESOURCE_H_
#define TENON_VM_RESOURCE_H_

#include "vm/heap.h"

#include <bit>
#include <memory>

namespace tenon::vm {

class Runtime;

// Either a guest object owns it, and it goes with that (see NewResource), or it
// is a Service of the runtime. A destructor must not touch the heap, unless it
// is a service's.
class Resource {
 public:
  Resource() = default;
  Resource(const Resource&) = delete;
  virtual ~Resource() = default;

  // Only a service may hold guest values.
  virtual void VisitRoots(RootVisitor /*visit*/) {}
};

// Never collects. `bytes` is what it counts for toward the heap's limit.
Value NewResource(Runtime& runtime, std::unique_ptr<Resource> resource,
                  size_t bytes);

// Null unless the value owns a T.
template <typename T>
T* AsResource(Value value) {
  if (ShapeOf(value) != kResourceShape) return nullptr;
  return dynamic_cast<T*>(std::bit_cast<Resource*>(value.As()->slots()[0]));
}

}  // namespace tenon::vm

#endif  // TENON_VM_RESOURCE_H_
