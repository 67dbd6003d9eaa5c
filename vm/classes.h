// Classes that a program makes while it runs.
//
// Such a class is open, and its methods are closures that take a receiver. Its
// value is an object; calling that makes an instance and runs the constructor,
// whose result is the call's.

#ifndef TENON_VM_CLASSES_H_
#define TENON_VM_CLASSES_H_

#include "vm/runtime.h"

namespace tenon::vm {

// The class that `value` is, or null.
inline Class* AsClass(const Runtime& runtime, Value value) {
  return runtime.shapes[ShapeOf(value)].callable.constructs;
}

// Null if there is none.
const Member* FindMember(const Runtime& runtime, const Class& of,
                         const String* name);

// `base` is a class or null. `methods` holds names and closures by turns, and
// the one named `constructor`, which may be inherited, is the constructor.
// `properties` guesses how many an instance will get beyond those of its base.
// Raises a fault in `native` if the arguments are not as said.
Value MakeClass(Runtime& runtime, const Function& native, const String* name,
                Value base, const Array* methods, const String* constructor,
                int32_t properties);

}  // namespace tenon::vm

#endif  // TENON_VM_CLASSES_H_
