#include "vm/library/reflection.h"

#include <array>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "vm/arrays.h"
#include "vm/dynamic.h"
#include "vm/objects.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

// A captured stack is cut off here, so that capturing takes little time.
constexpr size_t kMaxCapturedCalls = 100;

const Shape& ShapeOfValue(NativeCall call, Value value) {
  return call.runtime.shapes[ShapeOf(value)];
}

// The keys that names have lately stood for, by the hash that a string keeps.
class RecentKeys final : public Resource {
 public:
  explicit RecentKeys(Runtime& runtime) : runtime_(runtime) {}

  Key Find(String* name) {
    if (name->shape == kRopeShape) return FindKey(runtime_, name);
    Entry& entry = entries_[HashOf(name) % entries_.size()];
    if (entry.name == name ||
        (entry.key && StringsEqual(runtime_.heap, entry.name, name))) {
      return entry.key;
    }
    const Key key = FindKey(runtime_, name);
    if (key) entry = {runtime_.InternedString(key), key};
    return key;
  }

 private:
  struct Entry {
    String* name = nullptr;  // Interned, and so it never moves.
    Key key;
  };

  Runtime& runtime_;
  std::array<Entry, 256> entries_;
};

Access Find(NativeCall call, Value object, String* name) {
  const Key key = call.runtime.Service<RecentKeys>().Find(name);
  if (!key) return {};
  return call.self.module.Lookup(call.runtime.shapes, ShapeOf(object), key,
                                 false);
}

Value Get(NativeCall call, Value object, String* name, Value otherwise) {
  const Access access = Find(call, object, name);
  return access.kind == Access::kMissing
             ? otherwise
             : ReadMember(call.runtime, access, object);
}

bool Has(NativeCall call, Value object, String* name) {
  return Find(call, object, name).kind != Access::kMissing;
}

bool Set(NativeCall call, Value object, String* name, Value value) {
  const Access access = Find(call, object, name);
  if (access.kind != Access::kProperty) {
    return SetByName(call.runtime, call.self, object, ToUtf8(name), value);
  }
  WriteMember(call.runtime, call.self, access, object, value);
  return true;
}

bool Delete(NativeCall call, Value object, String* name) {
  const Key key = FindKey(call.runtime, name);
  return key && DeleteProperty(call.runtime, call.self, object, key);
}

// An array of `make(key)` for each of the object's keys. `make` must not
// collect.
template <typename Maker>
Array* MapKeys(NativeCall call, const Shape& shape, Maker make) {
  const Keys keys = KeysOf(shape);
  Array* array = NewArray(call.runtime, kLastArrayShape, keys.size());
  for (size_t i = 0; array != nullptr && i < keys.size(); ++i) {
    SetElement(call.runtime.heap, array, kLastArrayShape, i,
               make(keys[i]).bits());
  }
  return array;
}

Array* ListKeys(NativeCall call, Value object) {
  return MapKeys(call, ShapeOfValue(call, object), [&](Key key) {
    return Value(call.runtime.InternedString(key));
  });
}

Array* Values(NativeCall call, Value value) {
  const Rooted<> object(call.runtime.fiber, value);
  const Shape& shape = ShapeOfValue(call, value);
  return MapKeys(call, shape, [&](Key key) {
    const Access access = call.runtime.shapes.Lookup(shape.id, key, false);
    return access.kind == Access::kMethod
               ? Value()
               : ReadMember(call.runtime, access, object.value());
  });
}

// Null for what is no instance.
Value Copy(NativeCall call, Value value) {
  Runtime& runtime = call.runtime;
  const Shape& shape = ShapeOfValue(call, value);
  if (shape.owner == nullptr) return {};
  const Rooted<> from(runtime.fiber, value);
  Rooted<Buffer> buffer(runtime.fiber, Value());
  const uint32_t last = shape.UsedSlots() - 1;
  if (shape.BufferLength() > 0) {
    buffer.Set(Value(NewBuffer(runtime, true, shape.BufferLength())));
    if (runtime.failed()) return {};
    CopyBuffer(runtime.heap, Value(from->slots()[last]).As<Buffer>(),
               buffer.get());
  }
  Object* copy = runtime.heap.Allocate(shape.id, shape.size);
  for (uint32_t i = 0; i < shape.UsedSlots(); ++i) {
    const bool is_buffer = i == last && shape.BufferLength() > 0;
    const Value slot = is_buffer ? buffer.value() : Value(from->slots()[i]);
    copy->slots()[i] = slot.bits();
    if (i >= shape.field_count || shape.owner->fields[i].type.is_tagged()) {
      runtime.heap.Store(copy, copy->slots()[i], slot);
    }
  }
  return Value(copy);
}

bool IsFunction(NativeCall call, Value value) {
  return ShapeOfValue(call, value).callable.kind != Callable::kNone;
}

Value ApplyFunction(NativeCall call, Value callee, Value receiver,
                    Array* array) {
  if (array->length > kMaxArguments) {
    call.runtime.Raise(call.self, Fault::kArgument, "Too many arguments.");
    return {};
  }
  absl::InlinedVector<Slot, 8> arguments;
  for (size_t i = 0; i < array->length; ++i) {
    arguments.push_back(BoxedElement(call.runtime.heap, array, i).bits());
  }
  return Apply(call.runtime, call.self, callee, receiver, arguments);
}

Value GetFromModule(NativeCall call, String* name, Value otherwise) {
  const std::string text = ToUtf8(name);
  if (const Global* global = call.self.module.FindGlobal(text)) {
    return Box(call.runtime.heap, global->value, global->type.kind);
  }
  Function* function = call.self.module.FindFunction(text);
  return function != nullptr ? call.runtime.FunctionValue(*function)
                             : otherwise;
}

bool SetInModule(NativeCall call, String* name, Value value) {
  Global* global = call.self.module.FindGlobal(ToUtf8(name));
  if (global == nullptr) return false;
  const Slot slot = Cast(call.runtime, call.self, value, global->type);
  if (!call.runtime.failed()) call.runtime.SetGlobal(*global, slot);
  return true;
}

Value Instantiate(NativeCall call, String* name) {
  Class* of = call.self.module.FindClass(ToUtf8(name));
  return of != nullptr ? Value(NewInstance(call.runtime, *of)) : Value();
}

// Four elements for each call that has a position: the function's display name,
// the file, the line and the column.
Array* DescribeCalls(Runtime& runtime, absl::Span<const Site* const> sites) {
  std::vector<Slot> values;
  auto add_text = [&](absl::string_view text) {
    values.push_back(
        Value(runtime.InternedString(runtime.Intern(text))).bits());
  };
  for (const Site* site : sites) {
    const ir::Position& position = site->instruction().position;
    if (!position.file || values.size() == 4 * kMaxCapturedCalls) continue;
    add_text(site->function->definition.display_name);
    add_text(site->function->module.definition().files[position.file]);
    for (uint32_t number : {position.line, position.column}) {
      values.push_back(Value::Int(static_cast<int32_t>(number)).bits());
    }
  }
  return NewArray(runtime, values);  // They are immortal, and so need no roots.
}

Array* CurrentCalls(NativeCall call) {
  std::vector<const Site*> sites;
  call.runtime.VisitCalls([&](const Site& site) {
    if (site.instruction().position.file) sites.push_back(&site);
    return sites.size() < kMaxCapturedCalls;
  });
  return DescribeCalls(call.runtime, sites);
}

Array* UnwoundCalls(NativeCall call) {
  return DescribeCalls(call.runtime, call.runtime.fiber.trace);
}

constexpr Native kNatives[] = {
    Bind<Get>("object.get", Native::kReadsOnly),
    Bind<Has>("object.has", Native::kReadsOnly),
    Bind<Set>("object.set"),
    Bind<Delete>("object.delete"),
    Bind<ListKeys>("object.keys", Native::kReadsOnly),
    Bind<Values>("object.values", Native::kReadsOnly),
    Bind<Copy>("object.copy", Native::kReadsOnly),
    Bind<IsFunction>("function.is", Native::kReadsOnly),
    Bind<ApplyFunction>("function.apply"),
    Bind<GetFromModule>("module.get"),
    Bind<SetInModule>("module.set"),
    Bind<Instantiate>("module.instantiate", Native::kReadsOnly),
    Bind<CurrentCalls>("stack.current", Native::kReadsOnly),
    Bind<UnwoundCalls>("stack.unwound", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> ReflectionNatives() { return kNatives; }

}  // namespace tenon::vm
