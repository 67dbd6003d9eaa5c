#include "vm/library/json_printer.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "vm/arrays.h"
#include "vm/objects.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

// The printer recurses on the native stack. This also ends a cycle.
constexpr size_t kMaxDepth = 128;

// The letter that stands for a unit after a backslash, or zero.
constexpr char EscapeOf(char16_t unit) {
  constexpr char kControls[] = "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu";
  if (unit < 0x20) return kControls[unit];
  return unit == '"' || unit == '\\' ? static_cast<char>(unit) : 0;
}

// Without branches, so that it is vectorized.
template <typename Unit>
bool NeedsEscapes(absl::Span<const Unit> units) {
  Unit found = 0;
  for (const Unit unit : units) {
    found |= (unit < 0x20) | (unit == '"') | (unit == '\\');
  }
  return found != 0;
}

struct Property {
  const String* name;
  Place place;
  std::string label;  // The name and a colon, if it is plain ASCII.
};

// Each shape's properties, in order.
class PropertyLists : public Resource {
 public:
  explicit PropertyLists(Runtime& runtime) : runtime_(runtime) {}

  // The shape must be of a declared class. Then it never dies, and nor do the
  // names.
  absl::Span<const Property> Of(const Shape& shape) {
    if (shape.id >= by_shape_.size()) by_shape_.resize(shape.id + 1);
    std::vector<Property>& list = by_shape_[shape.id];
    if (list.size() < shape.property_count) list = Describe(shape);
    return list;
  }

 private:
  std::vector<Property> Describe(const Shape& shape) {
    std::vector<Property> list;
    const Keys keys = KeysOf(shape);
    for (const Key key : absl::MakeSpan(keys).last(shape.property_count)) {
      const absl::string_view text = runtime_.NameOf(key);
      const bool plain = UnitBits(text) < 0x80 && !NeedsEscapes<char>(text);
      list.push_back({runtime_.InternedString(key), shape.PlaceOf(list.size()),
                      plain ? absl::StrCat("\"", text, "\":") : ""});
    }
    return list;
  }

  Runtime& runtime_;
  std::vector<std::vector<Property>> by_shape_;
};

// It never collects, so it needs no roots. A method that returns false has
// given up.
template <typename Unit>
class Printer {
 public:
  Printer(Runtime& runtime, const Class* root, const String* indent)
      : runtime_(runtime),
        properties_(runtime.Service<PropertyLists>()),
        root_(root),
        indent_(indent),
        max_length_(std::min<size_t>(kMaxLength, runtime.heap.max_size())) {}

  bool Print(Value value) {
    if (value.IsObject()) return PrintObject(value.As());
    if (value.IsNumber()) return PrintNumber(value.AsNumber());
    if (value.IsBool()) return value.AsBool() ? Put("true") : Put("false");
    return Put("null");
  }

  absl::Span<const Unit> text() const {
    return absl::MakeConstSpan(buffer_.get(), next_);
  }
  bool needs_wider_units() const { return needs_wider_units_; }

 private:
  bool PrintObject(Object* object) {
    if (object->IsString()) return PrintString(static_cast<String*>(object));
    if (object->IsArray()) return PrintArray(static_cast<Array*>(object));
    return PrintInstance(object);
  }

  bool PrintNumber(double number) {
    if (!std::isfinite(number)) return Put("null");
    char digits[32];
    const int32_t whole = ir::scalar::I32FromF64(number);
    const char* end = digits;
    if (whole == number) {
      end = std::to_chars(digits, std::end(digits), whole).ptr;
    } else if (std::abs(number) >= 1e-6 && std::abs(number) < 1e15) {
      // Here it agrees with FormatNumber, and is quicker.
      end = std::to_chars(digits, std::end(digits), number,
                          std::chars_format::fixed)
                .ptr;
    } else {
      return Put(FormatNumber(number));
    }
    return Put(absl::string_view(digits, end - digits));
  }

  bool PrintString(const String* string) {
    if (!Put("\"") || !PutUnits(string)) return false;
    const bool plain =
        !NeedsEscapes<Unit>({next_ - string->length, string->length});
    return (plain || EscapeLast(string->length)) && Put("\"");
  }

  bool EscapeLast(size_t count) {
    next_ -= count;
    unescaped_.assign(next_, next_ + count);
    for (const Unit unit : unescaped_) {
      if (!MakeRoom(6)) return false;
      const char letter = EscapeOf(unit);
      if (letter != 0) *next_++ = '\\';
      *next_++ = letter != 0 ? letter : unit;
      if (letter == 'u') {
        for (int shift : {12, 8, 4, 0}) {
          *next_++ = "0123456789abcdef"[(unit >> shift) & 0xF];
        }
      }
    }
    return true;
  }

  bool PrintArray(const Array* array) {
    return array->kind() != ir::TypeKind::kI64 &&
           PrintList("[", "]", array->length, [&](size_t i) {
             return Print(BoxedElement(runtime_.heap, array, i));
           });
  }

  // What a declared field holds is for the language to say.
  bool PrintInstance(Object* object) {
    const Shape& shape = runtime_.shapes[object->shape];
    if (root_ == nullptr || !shape.Extends(*root_) ||
        shape.owner->object != nullptr) {
      return false;
    }
    for (size_t i = 0; i < shape.field_count; ++i) {
      if (object->slots()[i] != Value::kNull) return false;
    }
    const absl::Span<const Property> properties = properties_.Of(shape);
    return PrintList("{", "}", properties.size(), [&](size_t i) {
      const auto& [name, place, label] = properties[i];
      Object* holder = object;
      return (label.empty() ? PrintString(name) && Put(":") : Put(label)) &&
             (indent_ == nullptr || Put(" ")) &&
             Print(Value(SlotAt(holder, place)));
    });
  }

  template <typename ItemPrinter>
  bool PrintList(absl::string_view open, absl::string_view close, size_t count,
                 ItemPrinter print_item) {
    if (++depth_ > kMaxDepth || !Put(open)) return false;
    for (size_t i = 0; i < count; ++i) {
      if ((i > 0 && !Put(",")) || !BreakLine() || !print_item(i)) return false;
    }
    --depth_;
    return (count == 0 || BreakLine()) && Put(close);
  }

  bool BreakLine() { return indent_ == nullptr || StartIndentedLine(); }

  bool StartIndentedLine() {
    bool fits = Put("\n");
    for (size_t i = 0; fits && i < depth_; ++i) fits = PutUnits(indent_);
    return fits;
  }

  [[gnu::always_inline]] bool Put(absl::string_view ascii) {
    if (!MakeRoom(ascii.size())) return false;
    next_ = std::copy_n(reinterpret_cast<const uint8_t*>(ascii.data()),
                        ascii.size(), next_);
    return true;
  }

  bool PutUnits(const String* string) {
    needs_wider_units_ = sizeof(Unit) == 1 && string->Has(Object::kWide);
    if (needs_wider_units_ || !MakeRoom(string->length)) return false;
    next_ = CopyUnits(string, next_);
    return true;
  }

  bool MakeRoom(size_t count) {
    return count <= static_cast<size_t>(end_ - next_) || Grow(count);
  }

  [[gnu::noinline]] bool Grow(size_t count) {
    const size_t length = text().size() + count;
    if (length > max_length_) return false;
    const size_t capacity =
        std::clamp<size_t>(4 * length, 256, max_length_ + 256);
    auto larger = std::make_unique_for_overwrite<Unit[]>(capacity);
    next_ = std::ranges::copy(text(), larger.get()).out;
    end_ = larger.get() + capacity;
    buffer_ = std::move(larger);
    return true;
  }

  Runtime& runtime_;
  PropertyLists& properties_;
  const Class* const root_;
  const String* const indent_;
  const size_t max_length_;
  std::unique_ptr<Unit[]> buffer_;
  Unit* next_ = nullptr;
  Unit* end_ = nullptr;
  std::vector<Unit> unescaped_;
  size_t depth_ = 0;
  bool needs_wider_units_ = false;
};

// It starts again with wide units when it meets a string that has one.
template <typename Unit>
String* PrintAs(Runtime& runtime, Value value, const Class* root,
                const String* indent) {
  Printer<Unit> printer(runtime, root, indent);
  if (!printer.Print(value)) {
    return printer.needs_wider_units()
               ? PrintAs<char16_t>(runtime, value, root, indent)
               : nullptr;
  }
  return NewFlatString(
      runtime, printer.text().size(), sizeof(Unit) > 1,
      [&](auto* out) { std::ranges::copy(printer.text(), out); });
}

String* Print(NativeCall call, Value value, Value sample, Value indent) {
  const Class* of = call.runtime.shapes[ShapeOf(sample)].owner;
  return PrintAs<uint8_t>(call.runtime, value,
                          of != nullptr ? of->display.front() : nullptr,
                          IsString(indent) ? indent.As<String>() : nullptr);
}

constexpr Native kNatives[] = {Bind<Print>("json.print", Native::kReadsOnly)};

}  // namespace

absl::Span<const Native> JsonPrinterNatives() { return kNatives; }

}  // namespace tenon::vm
