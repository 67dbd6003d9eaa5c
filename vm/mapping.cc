#include "vm/mapping.h"

#include <sys/mman.h>

#include <cstdint>

#include "base/out_of_memory.h"

namespace tenon::vm {

Mapping::Mapping(size_t size, size_t alignment) : size_(size) {
  void* start = mmap(nullptr, size + alignment, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) ExitOutOfMemory();
  data_ = static_cast<char*>(start);
  if (alignment == 0) return;
  const size_t lead = -reinterpret_cast<uintptr_t>(start) & (alignment - 1);
  data_ += lead;
  if (lead > 0) munmap(start, lead);
  munmap(end(), alignment - lead);
}

Mapping::~Mapping() {
  if (data_ != nullptr) munmap(data_, size_);
}

void Mapping::PreferHugePages() const { madvise(data_, size_, MADV_HUGEPAGE); }

}  // namespace tenon::vm
