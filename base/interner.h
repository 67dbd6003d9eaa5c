// Names as small integers: equal text gets the same NameId.

#ifndef TENON_BASE_INTERNER_H_
#define TENON_BASE_INTERNER_H_

#include <deque>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "base/id.h"

namespace tenon {

using NameId = Id<struct NameTag>;

class Interner {
 public:
  Interner() = default;
  Interner(Interner&&) = default;
  Interner& operator=(Interner&&) = default;

  NameId Intern(absl::string_view text) {
    if (const NameId known = Find(text)) return known;
    NameId id(texts_.size());
    ids_.emplace(texts_.emplace_back(text), id);
    return id;
  }

  // None if the text has not been interned.
  NameId Find(absl::string_view text) const {
    const auto found = ids_.find(text);
    return found != ids_.end() ? found->second : NameId();
  }

  // Valid for as long as the interner is.
  absl::string_view operator[](NameId id) const { return texts_[id.index()]; }
  size_t size() const { return texts_.size(); }

 private:
  std::deque<std::string> texts_;
  absl::flat_hash_map<absl::string_view, NameId> ids_;
};

}  // namespace tenon

#endif  // TENON_BASE_INTERNER_H_
