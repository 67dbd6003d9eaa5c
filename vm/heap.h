// The collected heap: precise, generational and moving.
//
// Objects are born in a nursery by bumping a pointer. A young collection copies
// its survivors to the old space, where they stay; a full collection then marks
// that space. The rules for all code that touches objects:
//
//  - Whatever may collect may move every young object. Across it, a pointer is
//    good only in a root: a live register, a global, or a Roots.
//  - A tagged slot of an object that may be old is written through Store.
//  - An object's tagged slots are filled before the next collection.

#ifndef TENON_VM_HEAP_H_
#define TENON_VM_HEAP_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "vm/mapping.h"
#include "vm/object.h"
#include "vm/old_space.h"

namespace tenon::vm {

// Is given each root, which holds a Value, and may rewrite it.
using RootVisitor = absl::FunctionRef<void(Slot&)>;

// All that the collector knows of a shape.
struct Layout {
  void SetTagged(uint32_t slot) {
    if (slot < 64) {
      tagged |= uint64_t{1} << slot;
    } else {
      far_tagged.push_back(slot);
    }
  }

  uint32_t size = 0;  // Zero for strings and buffers, which know their own.
  uint64_t tagged = 0;
  std::vector<uint32_t> far_tagged;
  // An old object that lives for as long as any object has the shape.
  Object* anchor = nullptr;
};

class Heap {
 public:
  // The nursery's address range, of which a part is in use.
  static constexpr size_t kNurseryReserve = size_t{8} << 20;

  struct Report {
    bool is_full;
    double seconds;
    size_t before;  // Bytes in the nursery, or in the old space.
    size_t survived;
  };

  class Client {
   public:
    // Roots that hold only old objects may be left out unless `full`.
    virtual void VisitRoots(RootVisitor visit, bool full) = 0;
    // How many bytes of stack that has to go through.
    virtual size_t StackSize() const = 0;
    // Called in a full collection, once IsLive has its answers.
    virtual void ForgetDead() = 0;
    virtual void NoteCollection(const Report& report) = 0;
    // The heap has grown where it could not collect, and should do so soon.
    virtual void RequestCollection() = 0;
    // What is live exceeds the limit. Allocation goes on working meanwhile.
    virtual void ReportExhaustion() = 0;

   protected:
    ~Client() = default;
  };

  // What compiled code reads and writes to allocate and to remember a slot.
  struct Cursors {
    char* top;
    char* limit;
    char* nursery;
    Slot** remembered_top;
    Slot** remembered_limit;
  };

  struct Statistics {
    size_t young_collections = 0;
    size_t full_collections = 0;
  };

  // Under `stress` it collects as often as it can afford to.
  Heap(Client& client, size_t max_size, bool stress);

  // May collect. Only the header is set. A large object is born old.
  template <typename T = Object>
  T* Allocate(ShapeId shape, size_t size, uint8_t flags = 0) {
    Object* object = TryAllocate(shape, size, flags);
    if (object == nullptr) [[unlikely]] {
      object = AllocateSlowly(shape, size, flags);
    }
    return static_cast<T*>(object);
  }

  // Never collects: null if the object is large or the nursery is full.
  Object* TryAllocate(ShapeId shape, size_t size, uint8_t flags = 0) {
    if (size > OldSpace::kMaxSmallSize ||
        size > static_cast<size_t>(cursors_.limit - cursors_.top)) {
      return nullptr;
    }
    cursors_.top += size;
    return Initialize(cursors_.top - size, shape, flags);
  }

  // These never collect either, and never fail.
  Object* AllocateOld(ShapeId shape, size_t size, uint8_t flags = 0);
  Object* AllocateWithoutCollecting(ShapeId shape, size_t size,
                                    uint8_t flags = 0);

  // May collect. Whether the limit leaves room for `size` more bytes. It is
  // asked before an allocation whose size the guest chooses.
  bool HasRoomFor(size_t size) {
    return size <= OldSpace::kMaxSmallSize || MakeRoomFor(size);
  }
  // The same, without collecting, and so perhaps too wary.
  bool HasRoomNow(size_t size) const { return Footprint() + size <= max_size_; }
  // Counts memory outside the heap that the guest has caused to be held.
  void AddExternal(size_t size);
  void RemoveExternal(size_t size) { external_ -= size; }

  void Store(const Object* holder, Slot& slot, Value value) {
    slot = value.bits();
    if (holder->Has(Object::kOld) && IsYoung(value)) Remember(slot);
  }

  bool IsYoung(Value value) const {
    return value.bits() - reinterpret_cast<Slot>(cursors_.nursery) <
           kNurseryReserve;
  }
  bool IsLive(const Object* object) const {
    return (object->flags & Object::kMarked) == live_mark_;
  }

  // The same for an object all its life, wherever it moves. Never zero.
  uint32_t IdentityHash(Object* object) {
    while (object->identity == 0) object->identity = ++identities_;
    return object->identity;
  }

  // Empties the nursery, and goes on to a full collection if one is due.
  // Afterwards the nursery has room for `wanted` bytes.
  void Collect(size_t wanted = 0);
  void CollectAll();

  // Makes room in the remembered set. Never collects.
  void CompactRemembered();

  Layout& layout(ShapeId shape) {
    if (shape >= layouts_.size()) layouts_.resize(shape + 1);
    return layouts_[shape];
  }
  Cursors& cursors() { return cursors_; }
  const Statistics& statistics() const { return statistics_; }
  size_t old_size() const { return old_.size(); }
  size_t max_size() const { return max_size_; }

 private:
  static Object* Initialize(void* memory, ShapeId shape, uint8_t flags) {
    *static_cast<Slot*>(memory) = shape | Slot{flags} << 32;
    return static_cast<Object*>(memory);
  }

  void Remember(Slot& slot) {
    *cursors_.remembered_top++ = &slot;
    if (cursors_.remembered_top == cursors_.remembered_limit) [[unlikely]] {
      CompactRemembered();
    }
  }

  Object* AllocateSlowly(ShapeId shape, size_t size, uint8_t flags);
  bool MakeRoomFor(size_t size);
  size_t Footprint() const { return old_.size() + external_; }
  bool IsFullCollectionDue() const { return Footprint() > full_threshold_; }

  size_t SizeOf(const Object* object) const;
  template <typename Visitor>
  void VisitSlots(Object* object, Visitor visit);

  void Scavenge(size_t wanted);
  Object* Promote(Slot& slot);
  void ResizeNursery(size_t stack_size);
  void Mark();
  [[gnu::always_inline]] void Reach(Slot slot) {
    if (Value(slot).IsObject()) pending_.push_back(Value(slot).As());
  }
  void MarkPending();
  void MarkWeakValues();
  void ResetRemembered(size_t count);

  Cursors cursors_;
  Client& client_;
  const size_t max_size_;
  const bool stress_;
  Mapping nursery_;
  size_t nursery_size_;
  OldSpace old_;
  std::vector<Layout> layouts_;
  std::vector<Slot*> remembered_;  // Old slots that may point into the nursery.
  std::vector<Slot*>
      young_slots_;  // Those that a young collection has yet to update.
  std::vector<Object*> pending_;  // Reached, but not marked yet.
  std::vector<Buffer*> weak_;     // Those that a full collection has reached.
  absl::flat_hash_map<Object*, absl::InlinedVector<Slot, 1>> waiting_;
  uint32_t identities_ = 0;
  uint8_t live_mark_ = 0;
  size_t promoted_ = 0;     // Bytes, in the current young collection.
  size_t compactions_ = 0;  // Of the remembered set, since the last collection.
  double survival_ =
      0;  // The greatest share of the nursery to survive of late.
  size_t external_ = 0;
  size_t live_ = 0;  // Bytes, at the last full collection.
  size_t full_threshold_;
  Statistics statistics_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_HEAP_H_
