#include "vm/library/tables.h"

#include <algorithm>
#include <bit>

#include "vm/arrays.h"
#include "vm/conversions.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

constexpr size_t kMinCapacity = 4;
constexpr Slot kRemoved = Value::kUndefined;

struct Entry {
  Slot key;
  Slot value;
};

Buffer* StorageOf(const Table* table) {
  return Value(table->entries).As<Buffer>();
}
Entry* EntriesOf(const Table* table) {
  return reinterpret_cast<Entry*>(StorageOf(table)->data());
}
absl::Span<const Entry> UsedEntries(const Table* table) {
  return {EntriesOf(table), table->used};
}
bool IsWeak(const Table* table) {
  return StorageOf(table)->shape == kWeakBufferShape;
}

uint32_t* CellsOf(const Table* table) {
  return reinterpret_cast<uint32_t*>(Value(table->index).As<Buffer>()->data());
}
bool IsDirect(const Table* table) { return table->direct != 0; }

// Where a key would be in a direct index. Beyond any, unless it is an integer.
uint64_t PositionOf(Value key) { return key.bits() - Value::Int(0).bits(); }

// No count is kept, since the collector removes entries too.
size_t CountLive(absl::Span<const Entry> entries) {
  return std::ranges::count_if(
      entries, [](const Entry& entry) { return entry.key != kRemoved; });
}

// Fibonacci hashing: it spreads consecutive numbers evenly over the high bits.
uint32_t Spread(uint64_t bits) { return bits * 0x9E37'79B9'7F4A'7C15 >> 32; }

// For a key in its normal form.
[[gnu::always_inline]] inline uint32_t Hash(Heap& heap, Value key) {
  if (key.IsInt()) return Spread(static_cast<uint32_t>(key.AsInt()));
  if (!key.IsObject()) return Spread(key.bits() ^ key.bits() >> 32);
  Object* object = key.As();
  if (object->IsString()) return HashOf(key.As<String>());
  if (object->Has(Object::kComparedByContent)) [[unlikely]] {
    const Value content(object->slots()[0]);
    if (object->shape == kI64Shape || !content.IsObject()) {
      return Spread(content.bits());
    }
    object = content.As();
  }
  return Spread(heap.IdentityHash(object));
}

// The first cell, from the hash's own on, that is empty or that leads to a key
// that `matches`.
struct Probe {
  uint32_t* cell;
  uint32_t tag;
  Entry* entry;  // Null if the cell is empty.
};

template <typename Predicate>
[[gnu::always_inline]] inline Probe Search(const Table* table, uint32_t hash,
                                           Predicate matches) {
  uint32_t* cells = CellsOf(table);
  const uint64_t size = 2 * Value(table->index).As<Buffer>()->length;
  const uint64_t product = hash * size;
  const auto tag = static_cast<uint32_t>(product);
  for (size_t i = product >> 32;; i = (i + 1) & (size - 1)) {
    if (cells[i] == 0) return {&cells[i], tag, nullptr};
    // An entry's number counts from one, so that no cell in use is zero.
    if (const uint32_t number = cells[i] ^ tag; number < size) {
      Entry* entry = EntriesOf(table) + number - 1;
      if (matches(Value(entry->key))) return {&cells[i], tag, entry};
    }
  }
}

// There must be room, and the key must be new.
[[gnu::always_inline]] inline void Append(Heap& heap, Table* table, Value key,
                                          Value value) {
  // Taking over a removed entry's cell keeps a key that comes and goes from
  // leaving a trail.
  auto is_removed = [](Value other) { return other.bits() == kRemoved; };
  const Probe probe = IsDirect(table)
                          ? Probe{.cell = CellsOf(table) + PositionOf(key)}
                          : Search(table, Hash(heap, key), is_removed);
  Entry& entry = EntriesOf(table)[table->used];
  *probe.cell = probe.tag | ++table->used;
  heap.Store(StorageOf(table), entry.key, key);
  heap.Store(StorageOf(table), entry.value, value);
}

// Gives `table` new storage, and in it the entries of `source`, if there is
// one. It may be the same table. There is room for a key at `position`.
bool Rebuild(Runtime& runtime, const Rooted<Table>& table, bool weak,
             const Rooted<Table>* source, uint64_t position = 0) {
  auto kept = [&] {
    return source != nullptr ? UsedEntries(source->get())
                             : absl::Span<const Entry>();
  };
  const size_t count = CountLive(kept());
  const size_t capacity =
      std::bit_ceil(std::max(count + count / 2, kMinCapacity));
  const Rooted<Buffer> entries(runtime.fiber,
                               NewBuffer(runtime, true, 2 * capacity));
  if (runtime.failed()) return false;
  const Buffer* index = NewBuffer(runtime, false, capacity);
  if (index == nullptr) return false;
  if (weak) entries->shape = kWeakBufferShape;

  const absl::Span<const Entry> old = kept();
  const size_t cells = 2 * capacity;
  const bool direct = count > 0 && position < cells &&
                      std::ranges::all_of(
                          old,
                          [&](const Entry& entry) {
                            return PositionOf(Value(entry.key)) < cells ||
                                   entry.key == kRemoved;
                          });
  Heap& heap = runtime.heap;
  Table* target = table.get();
  heap.Store(target, target->entries, entries.value());
  heap.Store(target, target->index, Value(index));
  target->used = 0;
  target->direct = direct ? cells : 0;
  for (const auto [key, value] : old) {
    if (key != kRemoved) Append(heap, target, Value(key), Value(value));
  }
  return true;
}

Value MakeTable(Runtime& runtime, bool weak, const Rooted<Table>* source) {
  const Rooted<Table> table(
      runtime.fiber, runtime.heap.Allocate<Table>(kTableShape, sizeof(Table)));
  table->entries = table->index = Value::kNull;
  return Rebuild(runtime, table, weak, source) ? table.value() : Value::Null();
}

// In a key's normal form a whole number is an int32, a string is flat, and
// undefined is null.
bool IsNormal(Value key) {
  if (key.IsObject()) return key.As()->shape != kRopeShape;
  return !key.IsDouble() && !key.IsUndefined();
}

// May collect, and then keeps `table` and `value` up to date. Gives null if it
// fails.
[[gnu::noinline]] Value Normalize(Runtime& runtime, Value key, Table*& table,
                                  Value& value) {
  if (key.IsUndefined()) return Value::Null();
  if (key.IsDouble()) {
    const int32_t whole = ir::scalar::I32FromF64(key.AsDouble());
    return whole == key.AsDouble() ? Value::Int(whole) : key;
  }
  const Rooted<Table> rooted_table(runtime.fiber, table);
  const Rooted<> rooted_value(runtime.fiber, value);
  key = Value(Flatten(runtime, key.As<String>()));
  table = rooted_table.get();
  value = rooted_value.value();
  return key;
}

[[gnu::always_inline]] inline Entry* FindSame(Table* table, uint32_t hash,
                                              Value key) {
  auto is_same = [&](Value other) { return other.bits() == key.bits(); };
  return Search(table, hash, is_same).entry;
}

// Out of line, so that looking up an integer saves no registers for it.
[[gnu::noinline]] Entry* FindObject(Heap& heap, Table* table, Value key) {
  const uint32_t hash = Hash(heap, key);
  if (IsString(key)) {
    const String* text = key.As<String>();
    auto has_text = [&](Value other) {
      return other.bits() == key.bits() ||
             (ShapeOf(other) == text->shape &&
              BytesOf(other.As<String>()) == BytesOf(text));
    };
    return Search(table, hash, has_text).entry;
  }
  if (!key.As()->Has(Object::kComparedByContent)) {
    return FindSame(table, hash, key);
  }
  auto is_equal = [&](Value other) { return Equal(heap, other, key); };
  return Search(table, hash, is_equal).entry;
}

// For a key in its normal form.
[[gnu::always_inline]] inline Entry* Find(Heap& heap, Table* table, Value key) {
  if (IsDirect(table)) {
    const uint32_t number =
        PositionOf(key) < table->direct ? CellsOf(table)[PositionOf(key)] : 0;
    if (number == 0) return nullptr;
    Entry* entry = EntriesOf(table) + number - 1;
    return entry->key != kRemoved ? entry : nullptr;
  }
  return key.IsObject() ? FindObject(heap, table, key)
                        : FindSame(table, Hash(heap, key), key);
}

// For any key. Keeps `table` up to date.
[[gnu::always_inline]] inline Entry* LookUp(Runtime& runtime, Table*& table,
                                            Value key) {
  if (!IsNormal(key)) [[unlikely]] {
    Value none;
    key = Normalize(runtime, key, table, none);
  }
  return Find(runtime.heap, table, key);
}

Value New(NativeCall call, bool weak) {
  return MakeTable(call.runtime, weak, nullptr);
}

Value Copy(NativeCall call, Table* table) {
  const Rooted<Table> source(call.runtime.fiber, table);
  return MakeTable(call.runtime, IsWeak(table), &source);
}

void Clear(NativeCall call, Table* table) {
  const Rooted<Table> rooted(call.runtime.fiber, table);
  if (table->used > 0) Rebuild(call.runtime, rooted, IsWeak(table), nullptr);
}

Value Get(NativeCall call, Table* table, Value key) {
  const Entry* entry = LookUp(call.runtime, table, key);
  return entry != nullptr ? Value(entry->value) : Value::Null();
}

bool Has(NativeCall call, Table* table, Value key) {
  return LookUp(call.runtime, table, key) != nullptr;
}

bool Remove(NativeCall call, Table* table, Value key) {
  Entry* entry = LookUp(call.runtime, table, key);
  if (entry == nullptr) return false;
  *entry = {kRemoved, kRemoved};
  return true;
}

[[gnu::noinline]] void GrowAndAppend(Runtime& runtime, Table* table, Value key,
                                     Value value) {
  const Rooted<Table> rooted(runtime.fiber, table);
  Slot entry[] = {key.bits(), value.bits()};
  const Roots roots(runtime.fiber, absl::MakeSpan(entry));
  if (Rebuild(runtime, rooted, IsWeak(table), &rooted, PositionOf(key))) {
    Append(runtime.heap, rooted.get(), Value(entry[0]), Value(entry[1]));
  }
}

void Set(NativeCall call, Table* table, Value key, Value value) {
  Runtime& runtime = call.runtime;
  if (!IsNormal(key)) [[unlikely]] {
    key = Normalize(runtime, key, table, value);
    if (runtime.failed()) return;
  }
  if (Entry* entry = Find(runtime.heap, table, key)) {
    runtime.heap.Store(StorageOf(table), entry->value, value);
  } else if (2 * table->used < StorageOf(table)->length &&
             (!IsDirect(table) || PositionOf(key) < table->direct)) {
    Append(runtime.heap, table, key, value);
  } else {
    GrowAndAppend(runtime, table, key, value);
  }
}

template <Slot Entry::* kColumn>
Array* List(NativeCall call, Table* table) {
  Runtime& runtime = call.runtime;
  const Rooted<Table> rooted(runtime.fiber, table);
  Array* list =
      NewArray(runtime, kLastArrayShape, CountLive(UsedEntries(table)));
  if (list == nullptr) return nullptr;
  // Making the array may have dropped more from a weak table.
  size_t length = 0;
  for (const Entry& entry : UsedEntries(rooted.get())) {
    if (entry.key == kRemoved) continue;
    SetElement(runtime.heap, list, kLastArrayShape, length++, entry.*kColumn);
  }
  list->length = length;
  return list;
}

constexpr Native kNatives[] = {
    Bind<New>("table.new", Native::kReadsOnly),
    Bind<Copy>("table.copy", Native::kReadsOnly),
    Bind<Clear>("table.clear"),
    Bind<Get>("table.get", Native::kReadsOnly),
    Bind<Has>("table.has", Native::kReadsOnly),
    Bind<Set>("table.set"),
    Bind<Remove>("table.remove"),
    Bind<List<&Entry::key>>("table.keys", Native::kReadsOnly),
    Bind<List<&Entry::value>>("table.values", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> TableNatives() { return kNatives; }

}  // namespace tenon::vm
