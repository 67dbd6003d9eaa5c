// A set of small integers with a fixed upper bound, for data-flow analyses.

#ifndef TENON_BASE_BIT_SET_H_
#define TENON_BASE_BIT_SET_H_

#include <bit>
#include <cstddef>
#include <cstdint>

#include "absl/container/inlined_vector.h"

namespace tenon {

class BitSet {
 public:
  BitSet() = default;
  explicit BitSet(size_t bound) : words_((bound + 63) / 64) {}

  bool Contains(size_t i) const { return (words_[i / 64] & Bit(i)) != 0; }
  void Insert(size_t i) { words_[i / 64] |= Bit(i); }
  void Erase(size_t i) { words_[i / 64] &= ~Bit(i); }

  // Adds the members of a set with the same bound. Returns whether any was new.
  bool InsertAll(const BitSet& other) {
    uint64_t added = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      added |= other.words_[i] & ~words_[i];
      words_[i] |= other.words_[i];
    }
    return added != 0;
  }

  // Visits the members in increasing order.
  template <typename Visitor>
  void ForEach(Visitor visit) const {
    for (size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t word = words_[i]; word != 0; word &= word - 1) {
        visit(static_cast<uint32_t>(i * 64 + std::countr_zero(word)));
      }
    }
  }

 private:
  static uint64_t Bit(size_t i) { return uint64_t{1} << (i % 64); }

  absl::InlinedVector<uint64_t, 2> words_;
};

}  // namespace tenon

#endif  // TENON_BASE_BIT_SET_H_
