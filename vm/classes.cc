#include "vm/classes.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "vm/arrays.h"
#include "vm/objects.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

Value ElementAt(const Array* array, size_t index) {
  return Value(GetElement(array, kLastArrayShape, index));
}

bool IsName(Value value) {
  return IsString(value) && value.As<String>()->length <= kMaxTextLength;
}

bool AreMethods(const Runtime& runtime, const Array* methods) {
  if (methods->kind() != ir::TypeKind::kAny || methods->length % 2 != 0) {
    return false;
  }
  for (size_t i = 0; i < methods->length; i += 2) {
    if (!IsName(ElementAt(methods, i)) ||
        runtime.shapes[ShapeOf(ElementAt(methods, i + 1))].callable.kind !=
            Callable::kReceiverClosure) {
      return false;
    }
  }
  return true;
}

}  // namespace

const Member* FindMember(const Runtime& runtime, const Class& of,
                         const String* name) {
  return of.FindMember(FindKey(runtime, name));
}

Value MakeClass(Runtime& runtime, const Function& native, const String* name,
                Value base, const Array* methods, const String* constructor,
                int32_t properties) {
  const Class* inherited = AsClass(runtime, base);
  if ((inherited == nullptr && !base.IsNull()) || !IsName(Value(name)) ||
      !AreMethods(runtime, methods)) {
    runtime.Raise(native, Fault::kArgument, "Malformed class definition.");
    return {};
  }
  if (inherited != nullptr && inherited->display.size() > kMaxClassDepth) {
    runtime.Raise(
        native, Fault::kArgument,
        absl::StrCat("A class has at most ", kMaxClassDepth, " ancestors."));
    return {};
  }
  Class& made = runtime.shapes.AddClass(ToUtf8(name));
  if (inherited != nullptr) made.Inherit(*inherited);
  made.open = true;
  made.expected_properties += std::clamp(properties, 0, 1 << 16);

  // The object holds the base and the closures. It is born old, so that the
  // members can point at its slots.
  const size_t count = methods->length / 2;
  Shape& shape = runtime.shapes.AddCallableShape(
      count + 1, {.kind = Callable::kConstructor, .constructs = &made});
  Object* object = runtime.heap.AllocateOld(shape.id, shape.size);
  runtime.shapes.SetClassObject(made, object, count);
  object->slots()[count] = base.bits();
  for (size_t i = 0; i < count; ++i) {
    const Value closure = ElementAt(methods, 2 * i + 1);
    runtime.heap.Store(object, object->slots()[i], closure);
    const Key key =
        runtime.Intern(ToUtf8(ElementAt(methods, 2 * i).As<String>()));
    made.members[key] = {{Callable::kClosureMethod, 2,
                          runtime.shapes[ShapeOf(closure)].callable.function,
                          &object->slots()[i]}};
  }
  if (const Member* member = FindMember(runtime, made, constructor)) {
    shape.callable = {Callable::kConstructor, 2, member->method.function,
                      member->method.closure, &made};
  }
  return Value(object);
}

}  // namespace tenon::vm
