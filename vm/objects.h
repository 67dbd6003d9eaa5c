// The members of instances: reading and writing what a shape has found, and
// reflection by names that a program computes. All of it may collect and fail;
// faults are raised in `function`.

#ifndef TENON_VM_OBJECTS_H_
#define TENON_VM_OBJECTS_H_

#include "absl/container/inlined_vector.h"
#include "vm/runtime.h"

namespace tenon::vm {

inline Slot& SlotAt(Object*& holder, Place place) {
  if (place.is_inline()) return holder->slots()[place.slot];
  auto* buffer = Value(holder->slots()[place.slot]).As<Buffer>();
  holder = buffer;
  return buffer->data()[place.index];
}

// A value that calls `method`, or `closure`, on `receiver`.
Value Bind(Runtime& runtime, const Callable& method, Value closure,
           Value receiver);
const Shape& BoundShape(Runtime& runtime, const Callable& method);

// `access` is for the object's shape, and is not kMissing. A method is bound.
Value ReadMember(Runtime& runtime, const Access& access, Value object);
void WriteMember(Runtime& runtime, const Function& function,
                 const Access& access, Value object, Value value);

// None if no member can have this name. Never collects.
Key FindKey(const Runtime& runtime, const String* name);

// Stores a field or a property, whose name is UTF-8. Returns false, having done
// nothing, if the object cannot take it. Since keys and shapes last as long as
// the runtime, that is also so once the object has very many properties, or
// very many different names have followed the ones that it has, or its class
// has very many shapes. The caller then keeps the entry in a hash table.
bool SetByName(Runtime& runtime, const Function& function, Value object,
               absl::string_view name, Value value);

// The fields that are not hidden, and then the properties from the oldest on.
// Never collects.
using Keys = absl::InlinedVector<Key, 16>;
Keys KeysOf(const Shape& shape);

// Returns false if there is no such property. Once the class has very many
// shapes, it also refuses any but the newest.
bool DeleteProperty(Runtime& runtime, const Function& function, Value object,
                    Key key);

}  // namespace tenon::vm

#endif  // TENON_VM_OBJECTS_H_
