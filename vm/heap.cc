#include "vm/heap.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "absl/container/flat_hash_set.h"
#include "base/stopwatch.h"

namespace tenon::vm {
namespace {

// The nursery starts at a size that fits a core's own cache, and grows while
// a collection handles more than one byte for each kTolerableSurvival of it.
constexpr size_t kMinNursery = 256 << 10;
constexpr size_t kTolerableSurvival = 32;
// But it stays small enough that about this much survives, which bounds a
// pause.
constexpr size_t kMaxSurvivors = 1 << 20;
// How fast a high rate of survival is forgotten, at each collection.
constexpr double kSurvivalDecay = 0.9;
// How far ahead of a copy the old space is fetched.
constexpr size_t kWriteAhead = 256;
// Entries in the remembered set, once it has first filled up.
constexpr size_t kMinRemembered = 4096;
constexpr size_t kMaxCompactions = 4;
// The least that the old space grows by between full collections.
constexpr size_t kMinOldGrowth = size_t{8} << 20;

// Objects wait in a queue of this size to be marked, while they are fetched.
constexpr size_t kMarkQueueSize = 16;

}  // namespace

Heap::Heap(Client& client, size_t max_size, bool stress)
    : client_(client),
      max_size_(max_size),
      stress_(stress),
      nursery_(kNurseryReserve, kHugePageSize),
      nursery_size_(kMinNursery),
      remembered_(256),
      full_threshold_(stress ? 0 : std::min(kMinOldGrowth, max_size)) {
  cursors_.nursery = cursors_.top = nursery_.begin();
  cursors_.limit = cursors_.top + (stress ? 0 : nursery_size_);
  ResetRemembered(0);
}

Object* Heap::AllocateSlowly(ShapeId shape, size_t size, uint8_t flags) {
  if (size <= OldSpace::kMaxSmallSize) {
    Collect(size);
    return TryAllocate(shape, size, flags);
  }
  if (IsFullCollectionDue()) Collect();
  return AllocateOld(shape, size, flags);
}

Object* Heap::AllocateOld(ShapeId shape, size_t size, uint8_t flags) {
  if (IsFullCollectionDue()) client_.RequestCollection();
  flags |= Object::kOld | live_mark_;
  return size <= OldSpace::kMaxSmallSize
             ? Initialize(old_.AllocateSmall(size), shape, flags)
             : Initialize(old_.AllocateLarge(size), shape,
                          flags | Object::kLarge);
}

Object* Heap::AllocateWithoutCollecting(ShapeId shape, size_t size,
                                        uint8_t flags) {
  Object* object = TryAllocate(shape, size, flags);
  return object != nullptr ? object : AllocateOld(shape, size, flags);
}

bool Heap::MakeRoomFor(size_t size) {
  if (HasRoomNow(size)) return true;
  CollectAll();
  return live_ + size <= max_size_;
}

void Heap::AddExternal(size_t size) {
  external_ += size;
  if (IsFullCollectionDue()) client_.RequestCollection();
}

void Heap::Collect(size_t wanted) {
  Scavenge(wanted);
  if (IsFullCollectionDue()) Mark();
}

void Heap::CollectAll() {
  Scavenge(0);
  Mark();
}

[[gnu::always_inline]] inline size_t Heap::SizeOf(const Object* object) const {
  if (const size_t size = layouts_[object->shape].size) [[likely]] {
    return size;
  }
  if (!object->IsString()) {
    return SizeForSlots(1 + static_cast<const Buffer*>(object)->length);
  }
  return String::SizeFor(static_cast<const String*>(object)->length,
                         object->shape == kUtf16Shape);
}

template <typename Visitor>
[[gnu::always_inline]] inline void Heap::VisitSlots(Object* object,
                                                    Visitor visit) {
  const Layout& layout = layouts_[object->shape];
  for (uint64_t bits = layout.tagged; bits != 0; bits &= bits - 1) {
    visit(object->slots()[std::countr_zero(bits)]);
  }
  for (uint32_t slot : layout.far_tagged) visit(object->slots()[slot]);
  if (object->shape == kTaggedBufferShape ||
      object->shape == kWeakBufferShape) {
    auto* buffer = static_cast<Buffer*>(object);
    for (size_t i = 0; i < buffer->length; ++i) visit(buffer->data()[i]);
  }
}

// Returns the copy if the object has just been moved.
[[gnu::always_inline]] inline Object* Heap::Promote(Slot& slot) {
  // A slot may have been listed twice.
  if (!IsYoung(Value(slot))) return nullptr;
  Object* object = Value(slot).As();
  if (object->shape == kNoShape) {
    slot = object->slots()[0];
    return nullptr;
  }
  const size_t size = SizeOf(object);
  auto* copy = static_cast<Object*>(old_.AllocateSmall(size));
  __builtin_prefetch(reinterpret_cast<char*>(copy) + kWriteAhead, 1);
  *copy = *object;
  copy->flags |= Object::kOld | live_mark_;
  const size_t count = size / sizeof(Slot) - 1;
  // Most objects are too small to repay a call of memcpy, or vectors.
#pragma clang loop vectorize(disable) unroll(disable)
  for (size_t i = 0; i < count; ++i) copy->slots()[i] = object->slots()[i];
  object->shape = kNoShape;
  slot = object->slots()[0] = Value(copy).bits();
  promoted_ += size;
  return copy;
}

void Heap::Scavenge(size_t wanted) {
  ++statistics_.young_collections;
  const Stopwatch watch;
  promoted_ = compactions_ = 0;
  auto reach = [&](Slot& slot) {
    if (IsYoung(Value(slot))) young_slots_.push_back(&slot);
  };
  auto promote = [&](Slot& slot) __attribute__((always_inline)) {
    if (Object* copy = Promote(slot)) VisitSlots(copy, reach);
  };
  // A root may be a temporary, so it is updated at once.
  client_.VisitRoots(promote, /*full=*/false);
  const size_t stack = client_.StackSize();
  std::for_each(remembered_.data(), cursors_.remembered_top,
                [&](Slot* slot) { reach(*slot); });
  while (!young_slots_.empty()) {
    Slot* slot = young_slots_.back();
    young_slots_.pop_back();
    promote(*slot);
  }
  ResetRemembered(0);

  client_.NoteCollection({false, watch.Seconds(),
                          static_cast<size_t>(cursors_.top - nursery_.begin()),
                          promoted_});

  size_t room = nursery_size_;
  if (stress_) {
    // A stale pointer then finds no shape. The room varies, so that each
    // allocation site gets its turn, and grows with the work of collecting.
    std::memset(nursery_.begin(), 0xdb, cursors_.top - nursery_.begin());
    const size_t count = statistics_.young_collections;
    room = std::min(8 * (count % 7 + stack / 512 + count / 4096), room);
    full_threshold_ -= std::min<size_t>(full_threshold_, 1024);
  } else {
    ResizeNursery(stack);
    room = nursery_size_;
  }
  cursors_.top = nursery_.begin();
  cursors_.limit = cursors_.top + std::max(room, wanted);
}

void Heap::ResizeNursery(size_t stack_size) {
  survival_ = std::max(
      survival_ * kSurvivalDecay,
      static_cast<double>(promoted_ + 1) / static_cast<double>(nursery_size_));
  // A deep stack makes the pause long in any case.
  const auto within_pause = static_cast<size_t>(
      static_cast<double>(std::max(kMaxSurvivors, stack_size)) / survival_);
  const bool grows =
      (promoted_ + stack_size) * kTolerableSurvival > nursery_size_;
  const size_t size = std::max(
      kMinNursery, std::min({grows ? 2 * nursery_size_ : nursery_size_,
                             within_pause, kNurseryReserve, max_size_ / 8}));
  if (nursery_size_ < kHugePageSize && size >= kHugePageSize) {
    nursery_.PreferHugePages();
  }
  nursery_size_ = size;
}

void Heap::MarkPending() {
  std::array<Object*, kMarkQueueSize> queue;
  size_t head = 0;
  size_t tail = 0;
  while (true) {
    for (; tail - head < queue.size() && !pending_.empty();
         pending_.pop_back()) {
      __builtin_prefetch(queue[tail++ % queue.size()] = pending_.back(), 1);
    }
    if (head == tail) return;
    Object* object = queue[head++ % queue.size()];
    if (IsLive(object)) continue;
    object->flags ^= Object::kMarked;
    const size_t size = SizeOf(object);
    live_ += size;
    if (!object->Has(Object::kLarge)) OldSpace::MarkLines(object, size);
    Object* anchor = layouts_[object->shape].anchor;
    if (anchor != nullptr && !IsLive(anchor)) pending_.push_back(anchor);
    if (!waiting_.empty()) [[unlikely]] {
      if (const auto values = waiting_.extract(object)) {
        for (Slot value : values.mapped()) Reach(value);
      }
    }
    if (object->shape == kWeakBufferShape) {
      weak_.push_back(static_cast<Buffer*>(object));
    } else {
      VisitSlots(object, [&](Slot slot) { Reach(slot); });
    }
  }
}

// The value of a key that is not marked yet waits for that to happen.
void Heap::MarkWeakValues() {
  // An equal key can be made again, so such a key never dies.
  auto may_die = [&](Value key) {
    return key.IsObject() && !IsLive(key.As()) && !IsString(key) &&
           !key.As()->Has(Object::kComparedByContent);
  };
  // NOLINTNEXTLINE(modernize-loop-convert): marking adds to it.
  for (size_t n = 0; n < weak_.size(); ++n) {
    for (size_t i = 0; i + 1 < weak_[n]->length; i += 2) {
      const Slot* pair = weak_[n]->data() + i;
      if (may_die(Value(pair[0]))) {
        waiting_[Value(pair[0]).As()].push_back(pair[1]);
      } else {
        Reach(pair[0]);
        Reach(pair[1]);
        MarkPending();
      }
    }
  }
  for (Buffer* buffer : std::exchange(weak_, {})) {
    for (size_t i = 0; i + 1 < buffer->length; i += 2) {
      Slot* pair = buffer->data() + i;
      if (may_die(Value(pair[0]))) pair[0] = pair[1] = Value::kUndefined;
    }
  }
  waiting_.clear();
}

void Heap::Mark() {
  ++statistics_.full_collections;
  const Stopwatch watch;
  const size_t before = old_.size();
  live_mark_ ^= Object::kMarked;
  old_.BeginMarking();
  live_ = 0;
  client_.VisitRoots([&](Slot& slot) { Reach(slot); }, /*full=*/true);
  MarkPending();
  MarkWeakValues();
  client_.ForgetDead();
  old_.FinishMarking(live_mark_);

  client_.NoteCollection({true, watch.Seconds(), before, live_});
  live_ += external_;
  if (live_ > max_size_) client_.ReportExhaustion();
  // Near the limit the threshold may pass it a little, lest we do nothing but
  // collect.
  const size_t headroom =
      std::max(max_size_ - std::min(live_, max_size_), live_ / 8);
  full_threshold_ =
      Footprint() +
      std::min(stress_ ? live_ : std::max(live_, kMinOldGrowth), headroom);
}

void Heap::CompactRemembered() {
  const size_t size = remembered_.size();
  absl::flat_hash_set<const Slot*> seen;
  std::erase_if(remembered_, [&](const Slot* slot) {
    return !IsYoung(Value(*slot)) || !seen.insert(slot).second;
  });
  const size_t count = remembered_.size();
  remembered_.resize(std::max({size, 8 * count, kMinRemembered}));
  ResetRemembered(count);
  // Young objects that are linked to this much had better be old.
  if (++compactions_ == kMaxCompactions) client_.RequestCollection();
}

void Heap::ResetRemembered(size_t count) {
  cursors_.remembered_top = remembered_.data() + count;
  cursors_.remembered_limit = remembered_.data() + remembered_.size();
}

}  // namespace tenon::vm
