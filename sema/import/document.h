// A typed-tree JSON file, parsed into one flat array, and a handle that reads
// it.
//
// A value that is not what the reader asks for gives the document an error,
// which names the value's path, and reads as empty. So a reader need not check
// at each step. Only the first error is kept.

#ifndef TENON_SEMA_IMPORT_DOCUMENT_H_
#define TENON_SEMA_IMPORT_DOCUMENT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace tenon::json {

// Every key of the format. X(name, spelling)
#define TENON_JSON_KEYS(X)        \
  X(Type, "type")                 \
  X(Name, "name")                 \
  X(Id, "id")                     \
  X(At, "at")                     \
  X(Kind, "kind")                 \
  X(Value, "value")               \
  X(ValueType, "value_type")      \
  X(Version, "version")           \
  X(Files, "files")               \
  X(Types, "types")               \
  X(Declarations, "declarations") \
  X(Entry, "entry")               \
  X(Hooks, "hooks")               \
  X(Hook, "hook")                 \
  X(ObjectClass, "object_class")  \
  X(Class, "class")               \
  X(Extends, "extends")           \
  X(Represents, "represents")     \
  X(Fields, "fields")             \
  X(Methods, "methods")           \
  X(Variants, "variants")         \
  X(Initializer, "initializer")   \
  X(Params, "params")             \
  X(ReturnType, "return_type")    \
  X(Default, "default")           \
  X(Body, "body")                 \
  X(Element, "element")           \
  X(Elements, "elements")         \
  X(IsStatic, "is_static")        \
  X(IsAsync, "is_async")          \
  X(IsDynamic, "is_dynamic")      \
  X(IsHidden, "is_hidden")        \
  X(IsOpen, "is_open")            \
  X(IsInterface, "is_interface")  \
  X(IsDirect, "is_direct")        \
  X(IsDo, "is_do")                \
  X(YieldsOld, "yields_old")      \
  X(Target, "target")             \
  X(Object, "object")             \
  X(Array, "array")               \
  X(Index, "index")               \
  X(Operator, "operator")         \
  X(Operand, "operand")           \
  X(Left, "left")                 \
  X(Right, "right")               \
  X(Callee, "callee")             \
  X(Arguments, "arguments")       \
  X(Enum, "enum")                 \
  X(Variant, "variant")           \
  X(Statements, "statements")     \
  X(Condition, "condition")       \
  X(ThenBranch, "then_branch")    \
  X(ElseBranch, "else_branch")    \
  X(Step, "step")                 \
  X(Handler, "handler")           \
  X(Cases, "cases")               \
  X(Values, "values")

enum class Key : uint8_t {
#define TENON_ENUMERATOR(name, spelling) k##name,
  TENON_JSON_KEYS(TENON_ENUMERATOR)
#undef TENON_ENUMERATOR
      kElementOfArray,
};

class Json;

class Document {
 public:
  enum class Kind : uint8_t {
    kMissing,
    kNull,
    kBool,
    kInteger,
    kFloat,
    kString,
    kArray,
    kObject
  };

  Document(std::string path, std::string text);
  Document(const Document&) = delete;

  Json root();

  // Fails for a member of an object that nothing has read.
  void CheckAllRead();

  const absl::Status& status() const { return status_; }

 private:
  friend class Json;
  class Builder;

  // Its children follow it, up to `end`.
  struct Entry {
    Kind kind;
    Key key;
    bool is_read = false;
    uint32_t end;
    union {
      int64_t integer;
      double number;
      struct {
        uint32_t offset;
        uint32_t length;
      } text;
    };
  };
  static_assert(sizeof(Entry) == 16);

  std::string PathTo(uint32_t index) const;
  void Fail(uint32_t index, absl::string_view message);

  std::string path_;
  std::string text_;  // Its strings are decoded in place.
  std::vector<Entry> entries_;
  absl::Status status_;
};

class Json {
 public:
  using Kind = Document::Kind;

  struct Iterator {
    Json operator*() const { return {document, index}; }
    void operator++() { index = document->entries_[index].end; }
    bool operator==(const Iterator&) const = default;

    Document* document;
    uint32_t index;
  };

  Json() = default;

  // A member that is left out converts to false.
  explicit operator bool() const { return kind() != Kind::kMissing; }
  Kind kind() const { return present_ ? entry().kind : Kind::kMissing; }
  const Document* document() const { return document_; }

  // A member of an object. Only the first of these requires it, and the last
  // takes null to mean that it is left out.
  Json operator[](Key key) const;
  Json Find(Key key) const;
  Json Optional(Key key) const;
  bool Flag(Key key) const;

  bool AsBool() const;
  int64_t AsInteger() const;
  double AsNumber() const;
  absl::string_view AsString() const;

  // The elements of an array. One that is left out has none.
  Iterator begin() const;
  Iterator end() const {
    return {document_, kind() == Kind::kArray ? entry().end : 0};
  }

  template <typename... Parts>
  void Fail(const Parts&... parts) const {
    document_->Fail(index_, absl::StrCat(parts...));
  }

 private:
  friend class Document;

  Json(Document* document, uint32_t index, bool present = true)
      : document_(document), index_(index), present_(present) {}

  const Document::Entry& entry() const { return document_->entries_[index_]; }
  bool Expect(Kind wanted) const;

  Document* document_ = nullptr;
  uint32_t index_ = 0;  // Of the object, for a member that is left out.
  bool present_ = false;
};

inline Json Document::root() { return {this, 0, status_.ok()}; }

}  // namespace tenon::json

#endif  // TENON_SEMA_IMPORT_DOCUMENT_H_
