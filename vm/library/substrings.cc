#include "vm/library/substrings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstring>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "base/text.h"
#include "vm/arrays.h"
#include "vm/library/operands.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

// The empty string and those of one Latin-1 unit. They are interned, so that
// comparing one with a constant compares two addresses.
class ShortStrings final : public Resource {
 public:
  explicit ShortStrings(Runtime& runtime)
      : runtime_(runtime), empty_(Intern("")) {}

  String* empty() const { return empty_; }
  String* Of(uint8_t unit) {
    return units_[unit] != nullptr ? units_[unit] : Add(unit);
  }

 private:
  String* Intern(absl::string_view text) {
    return runtime_.InternedString(runtime_.Intern(text));
  }
  [[gnu::noinline]] String* Add(uint8_t unit) {
    return units_[unit] = Intern(EncodeUtf8(unit));
  }

  Runtime& runtime_;
  String* empty_;
  std::array<String*, 256> units_ = {};
};

String* FromUnit(NativeCall call, int32_t value) {
  const auto unit = static_cast<char16_t>(value);
  return unit <= 0xFF ? call.runtime.Service<ShortStrings>().Of(unit)
                      : NewString(call.runtime, std::u16string_view(&unit, 1));
}

template <typename Unit>
Unit* CopyRange(const String* flat, size_t from, size_t to, Unit* out) {
  return VisitUnits(flat, [&](auto units) {
    return std::copy(units.begin() + from, units.begin() + to, out);
  });
}

bool IsRangeWide(const String* flat, size_t from, size_t to) {
  return flat->shape == kUtf16Shape &&
         UnitBits(std::u16string_view(flat->units<char16_t>() + from,
                                      to - from)) > 0xFF;
}

// Two to eight units, in one load and one store whatever their number. The
// load may reach back into the header, and the store fills the padding.
String* WordOf(Runtime& runtime, const String* latin1, size_t from, size_t to) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t word;
  std::memcpy(&word, latin1->units<char>() + to - sizeof word, sizeof word);
  word >>= CHAR_BIT * (sizeof word - (to - from));
  String* piece = AllocateString(runtime, to - from, /*wide=*/false);
  if (piece != nullptr) std::memcpy(piece->units<char>(), &word, sizeof word);
  return piece;
}

String* CopyOf(Runtime& runtime, String* flat, size_t from, size_t to) {
  const Rooted<String> source(runtime.fiber, flat);
  const bool wide = IsRangeWide(flat, from, to);
  String* piece = AllocateString(runtime, to - from, wide);
  if (piece == nullptr) return nullptr;
  if (wide) {
    CopyRange(source.get(), from, to, piece->units<char16_t>());
  } else {
    CopyRange(source.get(), from, to, piece->units<uint8_t>());
  }
  return piece;
}

[[gnu::always_inline]] inline String* Substring(NativeCall call, String* flat,
                                                size_t from, size_t to) {
  const size_t length = to - from;
  if (length == flat->length) return flat;
  if (length == 0) return call.runtime.Service<ShortStrings>().empty();
  if (length == 1) return FromUnit(call, UnitAt(flat, from));
  return length <= sizeof(uint64_t) && flat->shape == kLatin1Shape
             ? WordOf(call.runtime, flat, from, to)
             : CopyOf(call.runtime, flat, from, to);
}

String* Slice(NativeCall call, String* text, int32_t from, int32_t to) {
  if (!CheckRange(call, from, to, text->length) ||
      !FlattenAll(call.runtime, text)) {
    return nullptr;
  }
  return Substring(call, text, from, to);
}

// Calls `visit` with the units of two flat strings as views of one type.
template <typename Visitor>
auto VisitAlike(const String* a, const String* b, Visitor visit) {
  auto narrow = [](const String* flat) {
    return std::string_view(flat->units<char>(), flat->length);
  };
  if (a->shape == kLatin1Shape && b->shape == kLatin1Shape) [[likely]] {
    return visit(narrow(a), narrow(b));
  }
  std::u16string widened;
  auto wide = [&](const String* flat) -> std::u16string_view {
    if (flat->shape == kLatin1Shape) return widened = ToUtf16(flat);
    return {flat->units<char16_t>(), flat->length};
  };
  return visit(wide(a), wide(b));
}

// A wide string is no part of a narrow one, and finding that out by a search
// would widen all of the text.
bool MayContain(const String* text, const String* part) {
  return text->shape == kUtf16Shape || part->shape == kLatin1Shape;
}

int32_t Find(NativeCall call, String* text, String* part, int32_t from) {
  if (!FlattenAll(call.runtime, text, part) || !MayContain(text, part)) {
    return -1;
  }
  return VisitAlike(text, part, [&](auto units, auto wanted) {
    return static_cast<int32_t>(units.find(wanted, std::max(from, 0)));
  });
}

int32_t FindLast(NativeCall call, String* text, String* part, int32_t from) {
  if (from < 0 || !FlattenAll(call.runtime, text, part) ||
      !MayContain(text, part)) {
    return -1;
  }
  return VisitAlike(text, part, [&](auto units, auto wanted) {
    return static_cast<int32_t>(units.rfind(wanted, from));
  });
}

int32_t Compare(NativeCall call, String* a, String* b) {
  if (!FlattenAll(call.runtime, a, b)) return 0;
  // The first units settle most comparisons, for less than a call of memcmp.
  if (a->length > 0 && b->length > 0 && UnitAt(a, 0) != UnitAt(b, 0)) {
    return UnitAt(a, 0) < UnitAt(b, 0) ? -1 : 1;
  }
  const std::strong_ordering order = VisitUnits(a, [&](auto left) {
    return VisitUnits(b, [&](auto right) {
      return std::lexicographical_compare_three_way(left.begin(), left.end(),
                                                    right.begin(), right.end());
    });
  });
  return static_cast<int32_t>(order > 0) - static_cast<int32_t>(order < 0);
}

// Where each piece ends if the text is cut at every `separator`; the next
// starts after it. An empty separator lies between each two units.
using PieceEnds = absl::InlinedVector<uint32_t, 128>;

PieceEnds Cut(const String* text, const String* separator) {
  PieceEnds ends;
  if (separator->length == 0) {
    for (uint32_t i = 1; i < text->length; ++i) ends.push_back(i);
  } else if (MayContain(text, separator)) {
    VisitAlike(text, separator, [&](auto units, auto wanted) {
      auto find = [&](size_t from) {
        return wanted.size() == 1 ? units.find(wanted[0], from)
                                  : units.find(wanted, from);
      };
      for (size_t at = find(0); at != kNotFound;
           at = find(at + wanted.size())) {
        ends.push_back(at);
      }
    });
  }
  ends.push_back(text->length);
  return ends;
}

Array* Split(NativeCall call, String* text, String* separator) {
  Runtime& runtime = call.runtime;
  if (!FlattenAll(runtime, text, separator)) return nullptr;
  const size_t gap = separator->length;
  if (text->length + gap == 0) return NewArray(runtime, kLastArrayShape, 0);
  const PieceEnds ends = Cut(text, separator);
  const Rooted<String> source(runtime.fiber, text);
  const Rooted<Array> pieces(runtime.fiber,
                             NewArray(runtime, kLastArrayShape, ends.size()));
  for (size_t i = 0; i < ends.size() && !runtime.failed(); ++i) {
    const Value piece(
        Substring(call, source.get(), i == 0 ? 0 : ends[i - 1] + gap, ends[i]));
    SetElement(runtime.heap, pieces.get(), kLastArrayShape, i, piece.bits());
  }
  return runtime.failed() ? nullptr : pieces.get();
}

String* Replace(NativeCall call, String* text, String* part, String* by) {
  Runtime& runtime = call.runtime;
  if (!FlattenAll(runtime, text, part, by)) return nullptr;
  const PieceEnds ends = Cut(text, part);
  const size_t count = ends.size() - 1;
  if (count == 0) return text;
  const size_t gap = part->length;
  auto start = [&](size_t i) { return i == 0 ? 0 : ends[i - 1] + gap; };
  bool wide = by->shape == kUtf16Shape;
  for (size_t i = 0; i <= count && !wide; ++i) {
    wide = IsRangeWide(text, start(i), ends[i]);
  }
  const Rooted<String> source(runtime.fiber, text);
  const Rooted<String> filler(runtime.fiber, by);
  const size_t length = text->length - count * gap + count * by->length;
  return NewFlatString(runtime, length, wide, [&](auto* out) {
    for (size_t i = 0; i <= count; ++i) {
      if (i > 0) out = CopyRange(filler.get(), 0, filler->length, out);
      out = CopyRange(source.get(), start(i), ends[i], out);
    }
  });
}

String* Join(NativeCall call, Array* array, String* separator) {
  Runtime& runtime = call.runtime;
  const size_t count = array->length;
  if (count == 0) return runtime.Service<ShortStrings>().empty();
  if (array->shape != kLastArrayShape) return nullptr;
  size_t length = (count - 1) * separator->length;
  bool wide = count > 1 && separator->Has(Object::kWide);
  for (const Slot part : absl::MakeSpan(array->data<Slot>(), count)) {
    if (!IsString(Value(part))) return nullptr;
    length += Value(part).As<String>()->length;
    wide |= Value(part).As()->Has(Object::kWide);
  }
  const Rooted<Array> parts(runtime.fiber, array);
  const Rooted<String> between(runtime.fiber, separator);
  return NewFlatString(runtime, length, wide, [&](auto* out) {
    for (size_t i = 0; i < count; ++i) {
      if (i > 0 && between->length > 0) out = CopyUnits(between.get(), out);
      out = CopyUnits(Value(parts->data<Slot>()[i]).As<String>(), out);
    }
  });
}

constexpr Native kNatives[] = {
    Bind<FromUnit>("string.from_unit", Native::kReadsOnly),
    Bind<Slice>("string.slice", Native::kReadsOnly),
    Bind<Find>("string.find", Native::kReadsOnly),
    Bind<FindLast>("string.find_last", Native::kReadsOnly),
    Bind<Compare>("string.compare", Native::kReadsOnly),
    Bind<Split>("string.split", Native::kReadsOnly),
    Bind<Replace>("string.replace", Native::kReadsOnly),
    Bind<Join>("string.join", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> SubstringNatives() { return kNatives; }

}  // namespace tenon::vm
