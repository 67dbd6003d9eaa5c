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
    } else if (id == kI64Shape) {
      layout.size = SizeForSlots(1);
    } else if (id >= kFirstArrayShape) {
      layout.size = sizeof(Array);
      layout.SetTagged(Array::kBufferSlot);
    }
    AddShape(layout);
  }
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

Shape& ShapeTable::MakeInitialShape(Class& of) {
  const auto field_count = static_cast<uint32_t>(of.fields.size());
  const uint32_t capacity =
      of.open ? std::clamp(of.expected_properties, 1U, kMaxInlineProperties)
              : 0;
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
  of.shapes.push_back(shape.id);
  return *(of.initial_shape = &shape);
}

Shape& ShapeTable::AddCallableShape(uint32_t slots, Callable callable) {
  Layout layout = {.size = static_cast<uint32_t>(SizeForSlots(slots))};
  for (uint32_t i = 0; i < slots; ++i) layout.SetTagged(i);
  Shape& shape = AddShape(std::move(layout));
  shape.callable = callable;
  return shape;
}

void ShapeTable::SetClassObject(Class& of, Object* object) {
  of.object = heap_.layout(object->shape).anchor = object;
  of.shapes.push_back(object->shape);
  heap_.AddPressure(sizeof(Class) + 4 * sizeof(Shape));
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
          .parent = &from};
  Class& owner = *from.owner;
  owner.shapes.push_back(next.id);
  if (next.property_count > std::max(owner.expected_properties, 1U) &&
      next.property_count <= kMaxInlineProperties) {
    // The next instance will have room.
    owner.expected_properties = next.property_count;
    owner.initial_shape = nullptr;
  }
  return *(from.transitions[key] = &next);
}

Access ShapeTable::Lookup(ShapeId shape, Key key, bool for_store) {
  if (table_[shape]->owner == nullptr) return {shape};
  if (cache_.empty()) cache_.resize(kCacheSize);
  const uint32_t tag = 2 * key.index() + (for_store ? 1 : 0);
  CacheEntry& entry = cache_[(shape * 61 + tag) % kCacheSize];
  if (entry.access.shape != shape || entry.tag != tag) [[unlikely]] {
    entry = {tag, Resolve(*table_[shape], key, for_store)};
  }
  return entry.access;
}

Access ShapeTable::Resolve(Shape& shape, Key key, bool for_store) {
  for (const Shape* each = &shape; each->parent != nullptr;
       each = each->parent) {
    if (each->key != key) continue;
    return {shape.id, Access::kProperty,
            shape.PlaceOf(each->property_count - 1)};
  }
  const Class& owner = *shape.owner;
  const Member* member = owner.FindMember(key);
  if (member != nullptr && !member->is_method()) {
    const Field& field = owner.fields[member->slot];
    if (for_store && field.constant) return {shape.id};
    return {shape.id, Access::kField, {member->slot}};
  }
  Access access = {shape.id};
  if (for_store && owner.open) {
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
    for (ShapeId id : each->shapes) {
      shapes_[id].reset();
      table_[id] = nullptr;
      free_ids_.push_back(id);
    }
    return true;
  });
  if (count > 0) cache_.clear();
  return count > 0;
}

}  // namespace tenon::vm
