#include "vm/objects.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "vm/allocation.h"
#include "vm/conversions.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

// Past these, a computed name gets no shape.
constexpr uint32_t kMaxComputedProperties = 128;
constexpr size_t kMaxComputedTransitions = 256;
constexpr size_t kMaxComputedShapes = 8192;  // Of one class.

// Gives an object the Buffer that the shape `access.next` needs.
void GrowProperties(Runtime& runtime, const Rooted<>& object,
                    const Access& access) {
  Buffer* buffer = NewBuffer(runtime, true, access.next->BufferLength());
  if (buffer == nullptr) return;
  Slot& slot = object->slots()[access.place.slot];
  if (runtime.shapes[access.shape].BufferLength() == 0) {
    runtime.heap.Store(buffer, buffer->data()[0], Value(slot));
  } else {
    CopyBuffer(runtime.heap, Value(slot).As<Buffer>(), buffer);
  }
  runtime.heap.Store(object.get(), slot, Value(buffer));
}

}  // namespace

const Shape& BoundShape(Runtime& runtime, const Callable& method) {
  const Shape*& shape = method.function->bound_shapes[method.leading - 1];
  if (shape == nullptr) {
    Shape& added = runtime.shapes.AddCallableShape(
        method.leading, {Callable::kBound, method.leading, method.function});
    // A declared method that is bound twice to one receiver gives equal values.
    if (method.kind == Callable::kMethod) {
      added.flags = Object::kComparedByContent;
    }
    shape = &added;
  }
  return *shape;
}

Value Bind(Runtime& runtime, const Callable& method, Value closure,
           Value receiver) {
  const Shape& shape = BoundShape(runtime, method);
  Slot parts[] = {closure.bits(), receiver.bits()};
  const Roots roots(runtime.fiber, absl::MakeSpan(parts));
  Object* bound = runtime.heap.Allocate(shape.id, shape.size, shape.flags);
  std::copy(std::end(parts) - method.leading, std::end(parts), bound->slots());
  return Value(bound);
}

Value ReadMember(Runtime& runtime, const Access& access, Value object) {
  Object* holder = object.As();
  if (access.kind == Access::kProperty) {
    return Value(SlotAt(holder, access.place));
  }
  if (access.kind == Access::kField) {
    const Class& owner = *runtime.shapes[access.shape].owner;
    return Box(runtime.heap, holder->slots()[access.place.slot],
               owner.fields[access.place.slot].type.kind);
  }
  const Slot* closure = access.method->closure;
  return Bind(runtime, *access.method,
              closure != nullptr ? Value(*closure) : Value(), object);
}

void WriteMember(Runtime& runtime, const Function& function,
                 const Access& access, Value object, Value value) {
  const Rooted<> target(runtime.fiber, object);
  Rooted<> stored(runtime.fiber, value);
  if (access.kind == Access::kField) {
    const Type type =
        runtime.shapes[access.shape].owner->fields[access.place.slot].type;
    const Slot slot = Cast(runtime, function, value, type);
    if (runtime.failed()) return;
    if (!type.is_tagged()) {
      target->slots()[access.place.slot] = slot;
      return;
    }
    stored.Set(Value(slot));
  } else if (access.kind == Access::kGrow) {
    GrowProperties(runtime, target, access);
    if (runtime.failed()) return;
  }
  Object* holder = target.get();
  Slot& slot = SlotAt(holder, access.place);
  runtime.heap.Store(holder, slot, stored.value());
  if (access.adds()) target->shape = access.next->id;
}

Key FindKey(const Runtime& runtime, const String* name) {
  if (name->length > kMaxTextLength) return {};
  if (name->shape == kLatin1Shape) {
    const absl::string_view text(name->units<char>(), name->length);
    if (std::ranges::all_of(text, absl::ascii_isascii)) {
      return runtime.FindKey(text);
    }
  }
  return runtime.FindKey(ToUtf8(name));
}

bool SetByName(Runtime& runtime, const Function& function, Value object,
               absl::string_view name, Value value) {
  const Shape& shape = runtime.shapes[ShapeOf(object)];
  if (shape.owner == nullptr || name.size() > kMaxTextLength) return false;
  Key key = runtime.FindKey(name);
  if (shape.property_count >= kMaxComputedProperties ||
      shape.transitions.size() >= kMaxComputedTransitions ||
      shape.owner->shapes.size() >= kMaxComputedShapes) {
    const bool known =
        key &&
        (shape.transitions.contains(key) ||
         runtime.shapes.Lookup(shape.id, key, false).kind != Access::kMissing);
    if (!known) return false;
  }
  if (!key && !shape.owner->open) return false;
  if (!key) key = runtime.Intern(name);
  const Access access = runtime.shapes.Lookup(shape.id, key, true);
  if (access.kind == Access::kMissing) return false;
  WriteMember(runtime, function, access, object, value);
  return true;
}

Keys KeysOf(const Shape& shape) {
  Keys keys;
  keys.reserve(shape.field_count + shape.property_count);
  for (size_t i = 0; i < shape.field_count; ++i) {
    const Field& field = shape.owner->fields[i];
    if (!field.hidden) keys.push_back(field.key);
  }
  keys.resize(keys.size() + shape.property_count);
  auto last = keys.rbegin();
  for (const Shape* each = &shape; each->previous != nullptr;
       each = each->previous) {
    *last++ = each->key;
  }
  return keys;
}

// The object goes back to its first shape, and gets the others again.
bool DeleteProperty(Runtime& runtime, const Function& function, Value object,
                    Key key) {
  const Shape* shape = &runtime.shapes[ShapeOf(object)];
  if (runtime.shapes.Lookup(shape->id, key, false).kind != Access::kProperty) {
    return false;
  }
  if (shape->key != key && shape->owner->shapes.size() >= kMaxComputedShapes) {
    return false;
  }
  std::vector<Key> keys;
  std::vector<Slot> values;
  for (const Shape* each = shape; each->previous != nullptr;
       each = each->previous) {
    if (each->key == key) continue;
    Object* holder = object.As();
    keys.push_back(each->key);
    values.push_back(SlotAt(holder, shape->PlaceOf(each->property_count - 1)));
  }
  while (shape->previous != nullptr) shape = shape->previous;

  const Roots roots(runtime.fiber, absl::MakeSpan(values));
  const Rooted<> target(runtime.fiber, object);
  target->shape = shape->id;
  for (size_t i = keys.size(); i-- > 0 && !runtime.failed();) {
    const Access access = runtime.shapes.Lookup(target->shape, keys[i], true);
    WriteMember(runtime, function, access, target.value(), Value(values[i]));
  }
  return true;
}

}  // namespace tenon::vm
