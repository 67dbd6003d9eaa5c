#include "vm/shape.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "vm/module.h"

namespace tenon::vm {
namespace {

// One object with many properties must not make all of its class large.
constexpr uint32_t kMaxInlineProperties = 64;

}  // namespace

size_t Callable::Arity() const {
  return function == nullptr ? 0
                             : function->definition.parameter_count - leading;
}

bool Callable::IsDirect(size_t count) const {
  return function != nullptr && function->TakesAny(leading, count);
}

Place Shape::PlaceOf(uint32_t property) const {
  if (property_count <= capacity || property + 1 < capacity) {
    return {field_count + property};
  }
  return {field_count + capacity - 1, property + 1 - capacity};
}

uint32_t Shape::BufferLength() const {
  if (property_count <= capacity) return 0;
  return std::bit_ceil(std::max(property_count + 1 - capacity, 4U));
}

void Class::Inherit(const Class& from) {
  base = &from;
  display.insert(display.begin(), from.display.begin(), from.display.end());
  fields = from.fields;
  methods = from.methods;
  method_indices = from.method_indices;
  hooks = from.hooks;
  call = from.call;
  open = from.open;
  expected_properties = from.expected_properties;
}

const Member* Class::FindMember(Key key) const {
  for (const Class* each = this; each != nullptr; each = each->base) {
    const auto found = each->members.find(key);
    if (found != each->members.end()) return &found->second;
  }
  return nullptr;
}

ShapeTable::ShapeTable(Heap& heap) : heap_(heap) {
  for (ShapeId id = kNoShape; id < kBuiltinShapeCount; ++id) {
    Layout layout;
    if (id == kRopeShape) {
      layout = {.size = sizeof(Rope), .tagged = 0b110};
    } else if (id == kTableShape) {
      layout = {.size = sizeof(Table), .tagged = 0b11};
    } else if (id == kI64Shape || id == kResourceShape) {
      layout.size = SizeForSlots(1);
    } else if (id >= kFirstArrayShape) {
      layout.size = sizeof(Array);
      layout.SetTagged(Array::kBufferSlot);
    }
    AddShape(layout);
  }
  table_[kI64Shape]->flags = Object::kComparedByContent;
}

Shape& ShapeTable::AddShape(Layout layout) {
  if (free_ids_.empty()) {
    free_ids_.push_back(table_.size());
    shapes_.emplace_back();
    table_.emplace_back();
    base_ = table_.data();
  }
  const ShapeId id = free_ids_.back();
  free_ids_.pop_back();
  shapes_[id] = std::make_unique<Shape>(id, layout.size);
  heap_.layout(id) = std::move(layout);
  return *(table_[id] = shapes_[id].get());
}

Class& ShapeTable::AddClass(std::string name) {
  Class& added = *classes_.emplace_back(std::make_unique<Class>());
  added.name = std::move(name);
  added.display.push_back(&added);
  return added;
}

Shape& ShapeTable::EmptyShape(Class& of, uint32_t properties) {
  const auto field_count = static_cast<uint32_t>(of.fields.size());
  const uint32_t capacity =
      of.open ? std::clamp(properties, 1U, kMaxInlineProperties) : 0;
  Shape*& empty = of.empty_shapes[capacity];
  if (empty != nullptr) return *empty;

  Layout layout = {
      .size = static_cast<uint32_t>(SizeForSlots(field_count + capacity)),
      .anchor = of.object};
  for (uint32_t i = 0; i < field_count; ++i) {
    if (of.fields[i].type.is_tagged()) layout.SetTagged(i);
  }
  Shape& shape = AddShape(std::move(layout));
  shape.callable = of.call;
  shape.depth = of.display.size();
  shape.display = of.display.data();
  shape.methods = of.methods.data();
  shape.owner = &of;
  shape.field_count = field_count;
  shape.capacity = capacity;
  shape.properties = std::make_shared<absl::flat_hash_map<Key, uint32_t>>();
  Adopt(of, shape.id, 0);
  return *(empty = &shape);
}

Shape& ShapeTable::AddCallableShape(uint32_t slots, Callable callable) {
  Layout layout = {.size = static_cast<uint32_t>(SizeForSlots(slots))};
  for (uint32_t i = 0; i < slots; ++i) layout.SetTagged(i);
  Shape& shape = AddShape(std::move(layout));
  shape.callable = callable;
  return shape;
}

void ShapeTable::SetClassObject(Class& of, Object* object, size_t members) {
  of.object = heap_.layout(object->shape).anchor = object;
  Adopt(of, object->shape,
        sizeof(Class) + of.name.size() + sizeof(Class*) * of.display.size() +
            2 * sizeof(Member) * members);
}

// Makes the shape live and die with the class, and charges the heap for it.
void ShapeTable::Adopt(Class& of, ShapeId shape, size_t more_bytes) {
  const size_t size = more_bytes + 2 * (sizeof(Shape) + sizeof(Layout));
  of.shapes.push_back(shape);
  of.external_size += size;
  heap_.AddExternal(size);
}

Shape& ShapeTable::Transition(Shape& from, Key key) {
  if (auto found = from.transitions.find(key);
      found != from.transitions.end()) {
    return *found->second;
  }
  Layout layout = heap_.layout(from.id);
  if (from.property_count < from.capacity) layout.SetTagged(from.UsedSlots());
  Shape& next = AddShape(std::move(layout));
  next = {.id = next.id,
          .size = from.size,
          .callable = from.callable,
          .depth = from.depth,
          .display = from.display,
          .methods = from.methods,
          .owner = from.owner,
          .field_count = from.field_count,
          .capacity = from.capacity,
          .property_count = from.property_count + 1,
          .key = key,
          .previous = &from,
          .properties = from.properties};
  if (from.properties->size() > from.property_count) {
    // Another transition has the table, so this one starts its own.
    next.properties = std::make_shared<absl::flat_hash_map<Key, uint32_t>>();
    for (const auto& entry : *from.properties) {
      if (entry.second < from.property_count) next.properties->insert(entry);
    }
  }
  next.properties->emplace(key, from.property_count);
  Class& owner = *from.owner;
  const bool has_own_table = next.properties != from.properties;
  Adopt(owner, next.id,
        has_own_table ? 2 * sizeof(Slot) * next.property_count : 0);
  if (next.property_count > std::max(owner.expected_properties, 1U) &&
      next.property_count <= kMaxInlineProperties) {
    // The next instance will have room.
    owner.expected_properties = next.property_count;
    owner.initial_shape = nullptr;
  }
  return *(from.transitions[key] = &next);
}

Access ShapeTable::Resolve(Shape& shape, Key key, bool for_store) {
  if (shape.owner == nullptr) return {shape.id};
  const auto found = shape.properties->find(key);
  if (found != shape.properties->end() &&
      found->second < shape.property_count) {
    return {shape.id, Access::kProperty, shape.PlaceOf(found->second)};
  }
  const Class& owner = *shape.owner;
  const Member* member = owner.FindMember(key);
  if (member != nullptr && !member->is_method()) {
    const Field& field = owner.fields[member->slot];
    if (for_store && field.constant) return {shape.id};
    return {shape.id, Access::kField, {member->slot}};
  }
  Access access = {shape.id};
  // A property may hide a method that is a closure, but not a declared one.
  if (for_store && owner.open &&
      (member == nullptr || member->method.closure != nullptr)) {
    access.next = &Transition(shape, key);
    access.place = access.next->PlaceOf(shape.property_count);
    access.kind = access.next->BufferLength() == shape.BufferLength()
                      ? Access::kAdd
                      : Access::kGrow;
  } else if (!for_store && member != nullptr) {
    access.kind = Access::kMethod;
    access.method = &member->method;
  }
  return access;
}

bool ShapeTable::ForgetDead() {
  const size_t count = std::erase_if(classes_, [&](const auto& each) {
    if (each->object == nullptr || heap_.IsLive(each->object)) return false;
    heap_.RemoveExternal(each->external_size);
    for (ShapeId id : each->shapes) {
      shapes_[id].reset();
      table_[id] = nullptr;
      free_ids_.push_back(id);
    }
    return true;
  });
  if (count > 0) cache_.assign(kCacheSize, {});
  return count > 0;
}

}  // namespace tenon::vm
