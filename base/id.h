// Typed 32-bit indices, and the flat arrays that they index.

#ifndef TENON_BASE_ID_H_
#define TENON_BASE_ID_H_

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/check.h"

namespace tenon {

// An index that cannot be mixed up with one of another `Tag`. The default
// value names nothing and converts to false.
template <typename Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(size_t index) : index_(static_cast<uint32_t>(index)) {}

  constexpr uint32_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != UINT32_MAX; }
  constexpr auto operator<=>(const Id&) const = default;

  template <typename H>
  friend H AbslHashValue(H state, Id id) {
    return H::combine(std::move(state), id.index_);
  }

 private:
  uint32_t index_ = UINT32_MAX;
};

// The ids from zero up to a count, for use in a range-based for.
template <typename IdType>
class IdRange {
 public:
  struct Iterator {
    IdType operator*() const { return IdType(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
    size_t index;
  };

  explicit IdRange(size_t count) : count_(count) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }

 private:
  size_t count_;
};

// A vector indexed by an Id: an arena of `T`, or a side table of one.
template <typename IdType, typename T>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(size_t size) : items_(size) {}
  IdVector(size_t size, const T& fill) : items_(size, fill) {}

  IdType Add(T item) {
    items_.push_back(std::move(item));
    return IdType(items_.size() - 1);
  }
  void reserve(size_t size) { items_.reserve(size); }
  void resize(size_t size) { items_.resize(size); }

  decltype(auto) operator[](IdType id) {
    TENON_DCHECK(contains(id));
    return items_[id.index()];
  }
  decltype(auto) operator[](IdType id) const {
    TENON_DCHECK(contains(id));
    return items_[id.index()];
  }

  bool contains(IdType id) const { return id.index() < items_.size(); }
  bool empty() const { return items_.empty(); }
  size_t size() const { return items_.size(); }
  IdRange<IdType> ids() const { return IdRange<IdType>(items_.size()); }

  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  std::vector<T> items_;
};

}  // namespace tenon

#endif  // TENON_BASE_ID_H_
