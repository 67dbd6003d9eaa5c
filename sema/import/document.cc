#include "sema/import/document.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/text.h"
#include "rapidjson/error/en.h"
#include "rapidjson/reader.h"

namespace tenon::json {
namespace {

constexpr absl::string_view kKeys[] = {
#define TENON_SPELLING(name, spelling) spelling,
    TENON_JSON_KEYS(TENON_SPELLING)
#undef TENON_SPELLING
};

constexpr absl::string_view kKinds[] = {"nothing",    "null",     "a boolean",
                                        "an integer", "a number", "a string",
                                        "an array",   "an object"};

// A node takes an object, and often an array round that.
constexpr size_t kMaxDepth = size_t{2} * kMaxNesting;

absl::string_view Spell(Key key) { return kKeys[static_cast<int>(key)]; }

}  // namespace

// RapidJSON's handler. Its DOM is not used, as entries are smaller and quicker.
// NOLINTBEGIN(readability-identifier-naming)
class Document::Builder
    : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  explicit Builder(Document& document) : document_(document) {
    for (size_t i = 0; i < std::size(kKeys); ++i) {
      keys_.emplace(kKeys[i], static_cast<json::Key>(i));
    }
  }

  bool Null() { return Add(Kind::kNull), true; }
  bool Bool(bool value) {
    return Add(Kind::kBool).integer = value ? 1 : 0, true;
  }
  bool Int(int value) { return Int64(value); }
  bool Uint(unsigned value) { return Int64(value); }
  bool Int64(int64_t value) {
    return Add(Kind::kInteger).integer = value, true;
  }
  bool Uint64(uint64_t value) {
    return std::in_range<int64_t>(value) ? Int64(static_cast<int64_t>(value))
                                         : Double(static_cast<double>(value));
  }
  bool Double(double value) { return Add(Kind::kFloat).number = value, true; }
  bool String(const char* text, uint32_t length, bool /*copy*/) {
    Add(Kind::kString).text = {
        static_cast<uint32_t>(text - document_.text_.data()), length};
    return true;
  }
  bool Key(const char* text, uint32_t length, bool /*copy*/) {
    const auto found = keys_.find(absl::string_view(text, length));
    if (found == keys_.end()) {
      return Refuse(absl::StrCat("unknown key \"",
                                 absl::string_view(text, length), "\""));
    }
    key_ = found->second;
    return true;
  }
  bool StartObject() { return Open(Kind::kObject); }
  bool StartArray() { return Open(Kind::kArray); }
  bool EndObject(uint32_t /*count*/) { return Close(); }
  bool EndArray(uint32_t /*count*/) { return Close(); }

 private:
  Entry& Add(Kind kind) {
    const auto next = static_cast<uint32_t>(document_.entries_.size() + 1);
    const json::Key key = std::exchange(key_, json::Key::kElementOfArray);
    return document_.entries_.emplace_back(
        Entry{kind, key, key == json::Key::kElementOfArray, next, {}});
  }

  bool Open(Kind kind) {
    if (open_.size() == kMaxDepth) {
      document_.status_ = Invalid(document_.path_, ": it is nested more than ",
                                  kMaxDepth, " deep");
      return false;
    }
    open_.push_back(document_.entries_.size());
    Add(kind).end = UINT32_MAX;
    return true;
  }

  bool Close() {
    document_.entries_[open_.back()].end = document_.entries_.size();
    open_.pop_back();
    return true;
  }

  bool Refuse(absl::string_view message) {
    document_.Fail(open_.back(), message);
    return false;
  }

  Document& document_;
  absl::flat_hash_map<absl::string_view, json::Key> keys_;
  std::vector<uint32_t> open_;
  json::Key key_ = json::Key::kElementOfArray;
};
// NOLINTEND(readability-identifier-naming)

Document::Document(std::string path, std::string text)
    : path_(std::move(path)), text_(std::move(text)) {
  if (!IsUtf8(text_) || absl::StrContains(text_, '\0')) {
    status_ = Invalid(path_, ": it is not JSON: it is not text in UTF-8");
    return;
  }
  entries_.reserve(text_.size() / 8);
  const size_t start =
      absl::StartsWith(text_, kByteOrderMark) ? kByteOrderMark.size() : 0;
  rapidjson::InsituStringStream stream(text_.data() + start);
  Builder builder(*this);
  const rapidjson::ParseResult result =
      rapidjson::Reader().Parse < rapidjson::kParseInsituFlag |
      rapidjson::kParseFullPrecisionFlag > (stream, builder);
  if (result.IsError()) {
    status_.Update(Invalid(path_, ": it is not JSON, at byte ",
                           start + result.Offset(), ": ",
                           rapidjson::GetParseError_En(result.Code())));
  }
}

void Document::CheckAllRead() {
  for (uint32_t i = 0; status_.ok() && i < entries_.size(); ++i) {
    if (!entries_[i].is_read) Fail(i, "this key has no meaning here");
  }
}

std::string Document::PathTo(uint32_t index) const {
  std::string path = "$";
  for (uint32_t at = 0; at != index;) {
    size_t position = 0;
    for (++at; entries_[at].end <= index; at = entries_[at].end) ++position;
    const Key key = entries_[at].key;
    path += key == Key::kElementOfArray ? absl::StrCat("[", position, "]")
                                        : absl::StrCat(".", Spell(key));
  }
  return path;
}

void Document::Fail(uint32_t index, absl::string_view message) {
  if (status_.ok()) {
    status_ = Invalid(path_, ": at ", PathTo(index), ": ", message);
  }
}

bool Json::Expect(Kind wanted) const {
  if (kind() == wanted) return true;
  Fail("expected ", kKinds[static_cast<int>(wanted)], ", not ",
       kKinds[static_cast<int>(kind())]);
  return false;
}

Json Json::Find(Key key) const {
  if (Expect(Kind::kObject)) {
    std::vector<Document::Entry>& entries = document_->entries_;
    for (uint32_t i = index_ + 1; i < entry().end; i = entries[i].end) {
      if (entries[i].key != key) continue;
      entries[i].is_read = true;
      return {document_, i};
    }
  }
  return {document_, index_, false};
}

Json Json::operator[](Key key) const {
  const Json member = Find(key);
  if (!member) Fail("\"", Spell(key), "\" is missing");
  return member;
}

Json Json::Optional(Key key) const {
  const Json member = Find(key);
  return member.kind() == Kind::kNull ? Json(document_, index_, false) : member;
}

bool Json::Flag(Key key) const {
  const Json member = Optional(key);
  return member && member.AsBool();
}

bool Json::AsBool() const {
  return Expect(Kind::kBool) && entry().integer != 0;
}

int64_t Json::AsInteger() const {
  return Expect(Kind::kInteger) ? entry().integer : 0;
}

double Json::AsNumber() const {
  if (kind() == Kind::kInteger) return static_cast<double>(entry().integer);
  return Expect(Kind::kFloat) ? entry().number : 0;
}

absl::string_view Json::AsString() const {
  if (!Expect(Kind::kString)) return {};
  return {document_->text_.data() + entry().text.offset, entry().text.length};
}

Json::Iterator Json::begin() const {
  return {document_, *this && Expect(Kind::kArray) ? index_ + 1 : 0};
}

}  // namespace tenon::json
