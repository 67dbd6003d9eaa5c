#include "vm/old_space.h"

#include <algorithm>
#include <chrono>
#include <cstring>

#include "base/check.h"
#include "base/out_of_memory.h"

namespace tenon::vm {

void* OldSpace::Refill(size_t size) {
  Cursor& cursor = size > kLineSize ? medium_ : small_;
  if (void* memory = cursor.Take(size)) return memory;
  Advance(cursor, size);
  return cursor.Take(size);
}

// To fault in a chunk can take longer than a young collection does, so another
// thread does that ahead of time. A short program never fills the first.
Mapping OldSpace::NewChunk() {
  constexpr size_t kMaxChunksAhead = 6;
  constexpr size_t kPageSize = 4096;
  if (chunks_.empty()) return Mapping(kChunkSize, kChunkSize);
  const size_t wanted =
      std::clamp<size_t>(chunks_.size() / 4, 2, kMaxChunksAhead);
  while (ahead_.size() <= wanted) {
    ahead_.push_back(std::async(std::launch::async | std::launch::deferred, [] {
      Mapping chunk(kChunkSize, kChunkSize);
      chunk.PreferHugePages();
      for (char* page = chunk.begin(); page < chunk.end(); page += kPageSize) {
        *page = 0;
      }
      return chunk;
    }));
  }
  // Small pages fault in one at a time, which is better than waiting.
  if (ahead_.front().wait_for(std::chrono::seconds(0)) ==
      std::future_status::timeout) {
    return Mapping(kChunkSize, kChunkSize);
  }
  Mapping chunk = ahead_.front().get();
  ahead_.pop_front();
  return chunk;
}

void OldSpace::Advance(Cursor& cursor, size_t size) {
  while (true) {
    if (cursor.line == kLines) cursor = {.chunk = cursor.chunk + 1};
    if (cursor.chunk == chunks_.size()) {
      chunks_.push_back(NewChunk());
    }
    char* marks = chunks_[cursor.chunk].begin();
    char* first = std::find(marks + cursor.line, marks + kLines, 0);
    char* last =
        std::find(first, std::min(first + kMaxRunLines, marks + kLines), 1);
    cursor.line = last - marks;
    const size_t run = (last - first) * kLineSize;
    if (run < size) continue;
    std::fill(first, last, 1);  // The other cursor must pass over it.
    cursor.top = marks + (first - marks) * kLineSize;
    cursor.limit = cursor.top + run;
    size_ += run;
    if (kDebug) std::memset(cursor.top, 0xdb, run);
    return;
  }
}

void* OldSpace::AllocateLarge(size_t size) {
  auto* object = static_cast<Object*>(std::malloc(size));
  if (object == nullptr) ExitOutOfMemory();
  large_.push_back({decltype(LargeObject::object)(object), size});
  size_ += size;
  return object;
}

void OldSpace::BeginMarking() {
  for (Mapping& chunk : chunks_) std::memset(chunk.begin(), 0, kLines);
}

void OldSpace::FinishMarking(uint8_t live_mark) {
  small_ = medium_ = {};
  size_ = 0;
  std::erase_if(large_, [&](const LargeObject& large) {
    // A buffer that has given up its first slots leaves zeros in their place.
    const Object* object = large.object.get();
    while (object->shape == kNoShape) ++object;
    return (object->flags & Object::kMarked) != live_mark;
  });
  for (const LargeObject& large : large_) size_ += large.size;

  std::vector<Mapping> empty;
  std::vector<Mapping> used;
  for (Mapping& chunk : chunks_) {
    const size_t lines = std::count(chunk.begin(), chunk.begin() + kLines, 1);
    size_ += lines * kLineSize;
    (lines == 0 ? empty : used).push_back(std::move(chunk));
  }
  // Keep the empty chunks that the next cycle is likely to fill.
  const size_t keep = std::min(empty.size(), used.size() + 4);
  std::move(empty.begin(), empty.begin() + static_cast<ptrdiff_t>(keep),
            std::back_inserter(used));
  chunks_ = std::move(used);
}

}  // namespace tenon::vm
