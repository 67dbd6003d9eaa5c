// Zeroed pages from the operating system, owned.

#ifndef TENON_VM_MAPPING_H_
#define TENON_VM_MAPPING_H_

#include <cstddef>
#include <utility>

namespace tenon::vm {

inline constexpr size_t kHugePageSize = size_t{2} << 20;

class Mapping {
 public:
  // Both arguments are multiples of the page size, and `alignment` is a power
  // of two. If the system refuses, the process ends with a message.
  explicit Mapping(size_t size, size_t alignment = 0);
  Mapping(Mapping&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(other.size_) {}
  Mapping& operator=(Mapping&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Mapping();

  char* begin() const { return data_; }
  char* end() const { return data_ + size_; }
  size_t size() const { return size_; }

  // Worth it only for memory that will be filled.
  void PreferHugePages() const;

 private:
  char* data_;
  size_t size_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_MAPPING_H_
