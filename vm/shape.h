// The one object model: classes, and the shapes of their instances.
//
// An instance has its class's typed fields in its first slots. If the class is
// open, properties follow in the order in which they were added, and each
// addition moves the instance to another shape. When the instance has no more
// room, its last slot becomes a Buffer for the rest.
//
// A closure is an instance of a class that can be called. A class made at run
// time is an object too, with a shape of its own. Classes never change, so what
// a shape says about a key or a call is true for good.

#ifndef TENON_VM_SHAPE_H_
#define TENON_VM_SHAPE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/interner.h"
#include "ir/ops.h"
#include "vm/heap.h"
#include "vm/object.h"

namespace tenon::vm {

struct Class;
struct Function;

// The name of a property, interned by the runtime.
using Key = NameId;

// An ir::Type whose class has been loaded.
struct Type {
  bool is_tagged() const { return kind >= ir::TypeKind::kAny; }

  ir::TypeKind kind = ir::TypeKind::kVoid;
  const Class* of = nullptr;
};

// What a call runs, and which arguments go before those of the call site.
struct Callable {
  enum Kind : uint8_t {
    kNone,
    kFunction,         // nothing
    kClosure,          // the callee
    kReceiverClosure,  // the callee, the receiver
    kBound,            // the callee's slots
    kMethod,           // the receiver
    kClosureMethod,    // *closure, the receiver
    kConstructor,      // *closure, a new instance of `constructs`
  };

  // How many arguments the call site must give.
  size_t Arity() const;
  // Whether a call with `count` of them needs no conversion, nor does its
  // result.
  bool IsDirect(size_t count) const;

  Kind kind = kNone;
  uint8_t leading = 0;
  Function* function = nullptr;  // Null for a class without a constructor.
  const Slot* closure = nullptr;
  Class* constructs = nullptr;
  mutable const void* signature = nullptr;  // See SignatureOf in module.h.
};

struct Member {
  bool is_method() const { return method.kind != Callable::kNone; }

  Callable method;
  uint32_t slot = 0;  // For a field.
};

struct Field {
  Type type;
  Key key;
  bool constant;
  bool hidden;
};

// Where a property is: in `slot`, or at `index` of the Buffer that is there.
struct Place {
  static constexpr uint32_t kInline = UINT32_MAX;
  bool is_inline() const { return index == kInline; }
  bool operator==(const Place&) const = default;

  uint32_t slot = 0;
  uint32_t index = kInline;
};

struct Shape {
  Place PlaceOf(uint32_t property) const;
  // Whether its objects are instances of this class or of a descendant.
  bool Extends(const Class& ancestor) const;
  // Of a new object with this many slots, which only a Buffer needs told.
  size_t SizeWith(size_t slots) const {
    return size != 0 ? size : SizeForSlots(slots);
  }
  // How long the Buffer is. Zero if there is none.
  uint32_t BufferLength() const;
  // The slots that hold something. The collector ignores the others.
  uint32_t UsedSlots() const {
    return field_count + std::min(property_count, capacity);
  }

  ShapeId id = kNoShape;
  uint32_t size = 0;
  uint8_t flags = 0;  // That a new object has, unless it is a string.
  Callable callable;

  // The rest is for instances. Compiled code reads the first three, which are
  // copied from the class.
  uint32_t depth = 0;
  const Class* const* display = nullptr;
  Function* const* methods = nullptr;
  Class* owner = nullptr;
  uint32_t field_count = 0;
  uint32_t capacity = 0;  // Slots for properties.
  uint32_t property_count = 0;
  // The last property, and the shape without it.
  Key key;
  const Shape* previous = nullptr;
  // From key to property number. A line of shapes shares one, so it may hold
  // numbers from `property_count` on, which are not this shape's.
  std::shared_ptr<absl::flat_hash_map<Key, uint32_t>> properties;
  absl::flat_hash_map<Key, Shape*> transitions;
};

struct Class {
  // Before anything else is added.
  void Inherit(const Class& from);
  // Also looks in the ancestors. Null if there is none.
  const Member* FindMember(Key key) const;

  std::string name;
  mutable Key interned_name;  // Once it has been asked for.
  const Class* base = nullptr;
  std::vector<const Class*> display;  // From the root down to this class.
  std::vector<Field> fields;          // With the inherited ones.
  std::vector<Function*> methods;     // The virtual ones, likewise.
  absl::flat_hash_map<Key, uint32_t> method_indices;
  absl::flat_hash_map<Key, Member> members;  // What the dyn ops can see.
  std::array<Function*, ir::kHookCount> hooks = {};
  Callable call;
  bool open = false;
  bool is_leaf = true;  // No declared class extends it.
  // By method index: whether a descendant has another function there.
  std::vector<bool> overridden;

  // How many properties its instances are expected to get.
  uint32_t expected_properties = 0;
  Shape* initial_shape = nullptr;  // Made when needed.
  // The shapes without properties, by their capacity.
  absl::flat_hash_map<uint32_t, Shape*> empty_shapes;
  // For a class made at run time: its value. The class and its shapes are
  // freed with it.
  Object* object = nullptr;
  std::vector<ShapeId> shapes;
  size_t external_size = 0;  // What the heap has been charged for all that.
};

inline bool Shape::Extends(const Class& ancestor) const {
  const size_t wanted = ancestor.display.size();
  return depth >= wanted && display[wanted - 1] == &ancestor;
}

// What a key means for the objects of one shape.
struct Access {
  enum Kind : uint8_t {
    kMissing,
    kProperty,  // An `any` at `place`.
    kField,     // A typed field at `place`.
    kMethod,
    kAdd,   // A store makes it, at `place`, and moves the object to `next`.
    kGrow,  // The same, once the object has a new Buffer.
  };

  bool adds() const { return kind == kAdd || kind == kGrow; }

  ShapeId shape = kNoShape;
  Kind kind = kMissing;
  Place place;
  union {
    const Shape* next = nullptr;
    const Callable* method;
  };
};

class ShapeTable {
 public:
  explicit ShapeTable(Heap& heap);

  Shape& operator[](ShapeId id) const { return *table_[id]; }
  bool IsLive(ShapeId id) const { return table_[id] != nullptr; }
  // Where compiled code finds the array of all shapes, which may move.
  Shape** const* table_address() const { return &base_; }

  Class& AddClass(std::string name);

  const Shape& InitialShape(Class& of) {
    if (of.initial_shape == nullptr) {
      of.initial_shape = &EmptyShape(of, of.expected_properties);
    }
    return *of.initial_shape;
  }

  // For a new instance that is to get this many properties.
  Shape& EmptyShape(Class& of, uint32_t properties);
  // For an object that is no instance, and has `slots` tagged slots.
  Shape& AddCallableShape(uint32_t slots, Callable callable);
  // Makes `object`, which is old, the value of `of`, which has `members`
  // members.
  void SetClassObject(Class& of, Object* object, size_t members);

  // The result is good until the next lookup.
  const Access& Lookup(ShapeId shape, Key key, bool for_store) {
    const uint32_t tag = 2 * key.index() + (for_store ? 1 : 0);
    CacheEntry& entry = cache_[(shape * 61 + tag) % kCacheSize];
    if (entry.access.shape != shape || entry.tag != tag) [[unlikely]] {
      entry = {tag, Resolve(*table_[shape], key, for_store)};
    }
    return entry.access;
  }

  // Frees the classes whose objects died. Returns whether there were any.
  bool ForgetDead();

 private:
  struct CacheEntry {
    uint32_t tag = 0;
    Access access;
  };
  static constexpr size_t kCacheSize = 512;

  Shape& AddShape(Layout layout);
  void Adopt(Class& of, ShapeId shape, size_t more_bytes);

  Access Resolve(Shape& shape, Key key, bool for_store);
  Shape& Transition(Shape& from, Key key);

  Heap& heap_;
  std::vector<Shape*> table_;
  Shape** base_ = nullptr;
  std::vector<std::unique_ptr<Shape>> shapes_;
  std::vector<ShapeId> free_ids_;
  std::vector<std::unique_ptr<Class>> classes_;
  // Recent answers of Lookup, for the sites that see too many shapes.
  std::vector<CacheEntry> cache_{kCacheSize};
};

}  // namespace tenon::vm

#endif  // TENON_VM_SHAPE_H_
