// Where objects live once they have survived the nursery. They never move
// again.
//
// The space is chunks divided into lines. A full collection marks the lines
// that live objects touch, and allocation then bumps a pointer through each run
// of unmarked lines, so there is no sweep over objects. A large object has
// memory of its own.

#ifndef TENON_VM_OLD_SPACE_H_
#define TENON_VM_OLD_SPACE_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <future>
#include <memory>
#include <vector>

#include "vm/mapping.h"
#include "vm/object.h"

namespace tenon::vm {

class OldSpace {
 public:
  static constexpr size_t kMaxSmallSize = 16 << 10;

  void* AllocateSmall(size_t size) {
    if (void* memory = small_.Take(size)) [[likely]] {
      return memory;
    }
    return Refill(size);
  }
  void* AllocateLarge(size_t size);

  // Bytes that were live at the last full collection or were handed out since.
  size_t size() const { return size_; }

  // A full collection: Begin, MarkLines for each live small object, Finish.
  void BeginMarking();
  static void MarkLines(const Object* object, size_t size) {
    const auto address = reinterpret_cast<uintptr_t>(object);
    const size_t offset = address % kChunkSize;
    auto* marks = std::bit_cast<uint8_t*>(address - offset);
    for (size_t line = offset / kLineSize; line * kLineSize < offset + size;
         ++line) {
      marks[line] = 1;
    }
  }
  // Frees the large objects whose kMarked bit is not `live_mark`.
  void FinishMarking(uint8_t live_mark);

 private:
  static constexpr size_t kChunkSize = kHugePageSize;
  static constexpr size_t kLineSize = 256;
  static constexpr size_t kLines = kChunkSize / kLineSize;
  // A chunk starts with its marks, a byte for each line.
  static constexpr size_t kFirstLine = kLines / kLineSize;
  // Runs are handed out in pieces, so that size() follows what is in use.
  static constexpr size_t kMaxRunLines = 4 * kMaxSmallSize / kLineSize;

  // A position in the chunks, and the run of free lines that ends there.
  struct Cursor {
    void* Take(size_t size) {
      if (size > static_cast<size_t>(limit - top)) return nullptr;
      top += size;
      return top - size;
    }

    char* top = nullptr;
    char* limit = nullptr;
    size_t chunk = 0;
    size_t line = kFirstLine;
  };

  struct LargeObject {
    std::unique_ptr<Object, decltype([](Object* p) { std::free(p); })> object;
    size_t size;
  };

  void* Refill(size_t size);
  Mapping NewChunk();
  void Advance(Cursor& cursor, size_t size);

  // Objects larger than a line have their own cursor, or each would make the
  // small ones skip the gaps that it does not fit.
  Cursor small_;
  Cursor medium_;
  std::vector<Mapping> chunks_;
  std::deque<std::future<Mapping>> ahead_;
  std::vector<LargeObject> large_;
  size_t size_ = 0;
};

}  // namespace tenon::vm

#endif  // TENON_VM_OLD_SPACE_H_
