#include "vm/library/json_parser.h"

#include <rapidjson/reader.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/match.h"
#include "base/text.h"
#include "vm/arrays.h"
#include "vm/dynamic.h"
#include "vm/objects.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

// The reader recurses on the native stack.
constexpr size_t kMaxDepth = 128;

// For text without \u, whose bytes the reader then only moves. A store of a
// char8_t, unlike one of a char, leaves its cursor in a register.
using Latin1 = rapidjson::UTF8<char8_t>;

// The library's own insists that a surrogate be one of a pair.
struct Utf16 : rapidjson::UTF16<char16_t> {
  template <typename Stream>
  static void Encode(Stream& out, unsigned code_point) {
    if (code_point > 0xFFFF) {
      rapidjson::UTF16<char16_t>::Encode(out, code_point);
    } else {
      out.Put(static_cast<char16_t>(code_point));
    }
  }
};

// The reader would copy the library's own stream for each token, which is slow.
template <typename Encoding>
struct Cursor : rapidjson::GenericInsituStringStream<Encoding> {};

const char* AsChars(const char8_t* units) {
  return reinterpret_cast<const char*>(units);
}

String* NewText(Runtime& runtime, std::u8string_view units) {
  return NewLatin1String(runtime, {AsChars(units.data()), units.size()});
}
String* NewText(Runtime& runtime, std::u16string_view units) {
  return NewString(runtime, units);
}

std::string Utf8Of(std::u16string_view units) { return tenon::ToUtf8(units); }
std::string Utf8Of(std::u8string_view units) {
  return UnitBits(units) < 0x80
             ? std::string(AsChars(units.data()), units.size())
             : Utf8Of(std::u16string(units.begin(), units.end()));
}

// The shapes that recent lists of names have led to, so that the next object
// with the same names is made in one step.
template <typename Unit>
class KnownShapes : public Resource {
 public:
  using Names = absl::Span<const std::basic_string_view<Unit>>;

  explicit KnownShapes(Runtime&) {}

  const Shape* Find(const Class& of, Names names) const {
    const Entry& entry = entries_[IndexOf(names)];
    return entry.shape != nullptr && entry.shape->owner == &of &&
                   std::ranges::equal(entry.names, names)
               ? entry.shape
               : nullptr;
  }

  void Add(Names names, const Shape& shape) {
    entries_[IndexOf(names)] = {&shape, {names.begin(), names.end()}};
  }

 private:
  static constexpr int kIndexBits = 10;

  struct Entry {
    const Shape* shape = nullptr;
    std::vector<std::basic_string<Unit>> names;
  };

  // A collision costs only time, so three samples of each name will do.
  static size_t IndexOf(Names names) {
    uint64_t hash = 0;
    for (const auto& name : names) {
      const uint64_t ends =
          name.empty() ? 0 : uint64_t{256} * name.front() + name.back();
      hash = (hash + (ends << 8) + name.size()) * 0x9E37'79B9'7F4A'7C15;
    }
    return hash >> (64 - kIndexBits);
  }

  std::array<Entry, 1 << kIndexBits> entries_;
};

// Values whose array or object has not ended yet. They are roots.
class ValueStack {
 public:
  explicit ValueStack(Fiber& fiber) : fiber_(fiber) { Grow(); }

  void Push(Value value) {
    if (size_ == slots_.size()) Grow();
    slots_[size_++] = value.bits();
  }
  absl::Span<const Slot> Top(size_t count) const {
    return {slots_.data() + size_ - count, count};
  }
  void Drop(size_t count) { size_ -= count; }

 private:
  // No other Roots may be newer than these while they are replaced.
  void Grow() {
    roots_.reset();
    slots_.resize(std::max<size_t>(2 * size_, 32), Value::kNull);
    roots_.emplace(fiber_, absl::MakeSpan(slots_));
  }

  Fiber& fiber_;
  std::vector<Slot> slots_;
  size_t size_ = 0;
  std::optional<Roots> roots_;
};

// The reader's handler. A method that returns false stops it.
template <typename Encoding>
class Builder : public rapidjson::BaseReaderHandler<Encoding> {
 public:
  using Unit = typename Encoding::Ch;
  using Text = std::basic_string_view<Unit>;

  Builder(NativeCall call, Class& of, Value setter)
      : runtime_(call.runtime),
        function_(call.self),
        class_(of),
        known_(runtime_.Service<KnownShapes<Unit>>()),
        setter_(runtime_.fiber, setter),
        values_(runtime_.fiber) {}

  // The reader decodes the strings within `text`.
  std::optional<Value> Read(std::basic_string<Unit> text) {
    // Its own conversion of numbers is not always the nearest.
    constexpr unsigned kOptions =
        rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
    cursor_ = {text.data()};
    rapidjson::GenericReader<Encoding, Encoding> reader;
    if (!reader.template Parse<kOptions>(cursor_, *this) ||
        cursor_.Tell() != text.size()) {
      return std::nullopt;
    }
    return Value(values_.Top(1)[0]);
  }

  bool Null() { return Push(Value::Null()); }
  bool Bool(bool value) { return Push(Value::Bool(value)); }

  // The reader's pointer is right only for a stream that it copies.
  bool RawNumber(const Unit* /*units*/, size_t length, bool /*copy*/) {
    const Unit* units = cursor_.src_ - length;
    if constexpr (sizeof(Unit) == 1) {
      return Number(AsChars(units), AsChars(units + length));
    } else {
      const absl::InlinedVector<char, 32> digits(units, units + length);
      return Number(digits.begin(), digits.end());
    }
  }

  bool String(const Unit* units, size_t length, bool /*copy*/) {
    return Push(Value(NewText(runtime_, Text(units, length))));
  }

  bool StartArray() { return ++depth_ <= kMaxDepth; }
  bool EndArray(size_t count) {
    return End(count, Value(NewArray(runtime_, values_.Top(count))));
  }

  bool StartObject() { return ++depth_ <= kMaxDepth; }
  bool Key(const Unit* units, size_t length, bool /*copy*/) {
    names_.emplace_back(units, length);
    return true;
  }
  bool EndObject(size_t count) {
    const Value object =
        NewObject(absl::MakeConstSpan(names_).last(count), values_.Top(count));
    names_.resize(names_.size() - count);
    return End(count, object);
  }

 private:
  bool Push(Value value) {
    values_.Push(value);
    return !runtime_.failed();
  }

  bool End(size_t count, Value container) {
    --depth_;
    values_.Drop(count);
    return Push(container);
  }

  bool Number(const char* begin, const char* end) {
    int32_t whole = 0;
    const std::from_chars_result read = std::from_chars(begin, end, whole);
    if (read.ptr == end && read.ec == std::errc()) {
      return Push(Value::Int(whole));
    }
    double number = 0;
    return std::from_chars(begin, end, number).ec == std::errc() &&
           Push(Value::Double(number));
  }

  Value NewObject(absl::Span<const Text> names, absl::Span<const Slot> values) {
    const Shape* known = known_.Find(class_, names);
    if (known == nullptr) return NewObjectByNames(names, values);
    Object* object = NewInstance(runtime_, *known);
    Slot* slot = object->slots() + known->field_count;
    for (const Slot value : values) {
      runtime_.heap.Store(object, *slot++, Value(value));
    }
    return Value(object);
  }

  Value NewObjectByNames(absl::Span<const Text> names,
                         absl::Span<const Slot> values) {
    const Rooted<> object(runtime_.fiber,
                          NewInstance(runtime_, runtime_.shapes.EmptyShape(
                                                    class_, names.size())));
    bool refused =
        false;  // The setter then gets the rest too, for their order.
    for (size_t i = 0; i < names.size() && !runtime_.failed(); ++i) {
      refused = refused || !SetByName(runtime_, function_, object.value(),
                                      Utf8Of(names[i]), Value(values[i]));
      if (!refused) continue;
      const Value name(NewText(runtime_, names[i]));
      if (runtime_.failed()) break;
      Apply(runtime_, function_, setter_.value(), Value(),
            {object.value().bits(), name.bits(), values[i]});
    }
    const Shape& shape = runtime_.shapes[object->shape];
    if (!refused && shape.property_count == names.size() &&
        shape.BufferLength() == 0) {
      known_.Add(names, shape);
    }
    return object.value();
  }

  Runtime& runtime_;
  const Function& function_;
  Class& class_;
  KnownShapes<Unit>& known_;
  const Rooted<> setter_;
  ValueStack values_;
  Cursor<Encoding> cursor_ = {nullptr};
  std::vector<Text> names_;  // Of the objects that have not ended yet.
  size_t depth_ = 0;
};

Value Parse(NativeCall call, String* text, Value sample, Value setter) {
  Runtime& runtime = call.runtime;
  Class* of = runtime.shapes[ShapeOf(sample)].owner;
  if (of == nullptr || !of->open || of->object != nullptr) {
    runtime.Raise(call.self, Fault::kArgument,
                  "Not an instance of a declared open class.");
    return {};
  }
  const Rooted<> refusal(runtime.fiber, sample);
  const Rooted<> set(runtime.fiber, setter);
  text = Flatten(runtime, text);
  if (text == nullptr) return {};
  const std::optional<Value> value =
      text->shape == kLatin1Shape && !absl::StrContains(BytesOf(text), "\\u")
          ? Builder<Latin1>(call, *of, set.value())
                .Read({text->units<char8_t>(), text->length})
          : Builder<Utf16>(call, *of, set.value()).Read(ToUtf16(text));
  return value.value_or(refusal.value());
}

constexpr Native kNatives[] = {Bind<Parse>("json.parse")};

}  // namespace

absl::Span<const Native> JsonParserNatives() { return kNatives; }

}  // namespace tenon::vm
