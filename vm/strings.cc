#include "vm/strings.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/hash/hash.h"
#include "base/text.h"

namespace tenon::vm {
namespace {

// Below this length, copying costs less than a rope would later.
constexpr size_t kMinRopeLength = 25;
// A comparison that follows more links than this flattens the rope for the
// next,
constexpr size_t kMaxComparedLinks = 128;
// unless there are more units than this to copy for each link that it saves.
constexpr size_t kMaxCopiedUnitsPerLink = 128;

// Gives the flat pieces of a string in order, without recursing or allocating
// in the heap.
class Pieces {
 public:
  explicit Pieces(const String* string) : pending_({string}) {}

  // Null after the last.
  const String* Next() {
    if (pending_.empty()) return nullptr;
    const String* piece = pending_.back();
    pending_.pop_back();
    while (piece->shape == kRopeShape) {
      const auto* rope = static_cast<const Rope*>(piece);
      if (const Value right(rope->right); !right.IsNull()) {
        pending_.push_back(right.As<String>());
        ++links_;
      }
      piece = Value(rope->left).As<String>();
    }
    return piece;
  }

  size_t links() const { return links_; }

 private:
  absl::InlinedVector<const String*, 64> pending_;
  size_t links_ = 0;
};

template <typename Unit>
Unit* CopyFlat(const String* flat, Unit* out) {
  return VisitUnits(flat, [&](auto units) {
    return std::copy_n(units.data(), units.size(), out);
  });
}

template <typename Unit>
[[gnu::noinline]] Unit* CopyRope(const String* rope, Unit* out) {
  Pieces pieces(rope);
  while (const String* piece = pieces.Next()) out = CopyFlat(piece, out);
  return out;
}

ShapeId FlatShape(bool wide) { return wide ? kUtf16Shape : kLatin1Shape; }
uint8_t WideFlag(bool wide) { return wide ? Object::kWide : 0; }

// For a flat string that AllocateString did not make.
String* SetLength(Object* object, size_t length) {
  auto* string = static_cast<String*>(object);
  string->length = length;
  string->hash = 0;
  return string;
}

// For short Latin-1 strings. It copies whole words, which is much quicker than
// to call memcpy, and so needs a spare word in the nursery. Null without that.
String* TryJoin(Heap& heap, const String* left, const String* right) {
  const size_t length = left->length + right->length;
  Object* object = heap.TryAllocate(
      kLatin1Shape, String::SizeFor(length, false) + sizeof(Slot),
      Object::kComparedByContent);
  if (object == nullptr) return nullptr;
  heap.cursors().top -= sizeof(Slot);
  String* joined = SetLength(object, length);
  char* out = joined->units<char>();
  for (const String* part : {left, right}) {
    for (size_t i = 0; i < kMinRopeLength && i < part->length;
         i += sizeof(Slot)) {
      std::memcpy(out + i, part->units<char>() + i, sizeof(Slot));
    }
    out += part->length;
  }
  return joined;
}

bool RangesEqual(const String* a, size_t i, const String* b, size_t j,
                 size_t count) {
  if (a->shape == kLatin1Shape && b->shape == kLatin1Shape) {
    return std::memcmp(a->units<uint8_t>() + i, b->units<uint8_t>() + j,
                       count) == 0;
  }
  for (; count > 0; --count) {
    if (UnitAt(a, i++) != UnitAt(b, j++)) return false;
  }
  return true;
}

// Copies the text into `flat`, which has just been allocated for it.
void Collapse(Heap& heap, Rope* rope, String* flat) {
  if (flat->shape == kLatin1Shape) {
    CopyRope(rope, flat->units<uint8_t>());
  } else {
    CopyRope(rope, flat->units<char16_t>());
  }
  heap.Store(rope, rope->left, Value(flat));
  rope->right = Value::kNull;
}

bool PiecesEqual(Pieces& a_pieces, Pieces& b_pieces) {
  size_t i = 0;
  size_t j = 0;
  for (const String *a = a_pieces.Next(), *b = b_pieces.Next(); a != nullptr;) {
    const size_t count = std::min(a->length - i, b->length - j);
    if (!RangesEqual(a, i, b, j, count)) return false;
    if ((i += count) == a->length) a = a_pieces.Next(), i = 0;
    if ((j += count) == b->length) b = b_pieces.Next(), j = 0;
  }
  return true;
}

[[gnu::noinline]] bool RopesEqual(Heap& heap, String* a, String* b) {
  Pieces pieces[] = {Pieces(a), Pieces(b)};
  const bool equal = PiecesEqual(pieces[0], pieces[1]);
  for (const auto& [string, walked] :
       {std::pair(a, &pieces[0]), std::pair(b, &pieces[1])}) {
    const size_t links = walked->links();
    if (links <= kMaxComparedLinks ||
        string->length > links * kMaxCopiedUnitsPerLink) {
      continue;
    }
    const bool wide = string->Has(Object::kWide);
    const size_t size = String::SizeFor(string->length, wide);
    if (!heap.HasRoomNow(size)) continue;
    Object* flat = heap.AllocateWithoutCollecting(
        FlatShape(wide), size, WideFlag(wide) | Object::kComparedByContent);
    Collapse(heap, static_cast<Rope*>(string), SetLength(flat, string->length));
  }
  return equal;
}

}  // namespace

String* NewString(Runtime& runtime, absl::string_view utf8) {
  return UnitBits(utf8) < 0x80 ? NewLatin1String(runtime, utf8)
                               : NewString(runtime, tenon::ToUtf16(utf8));
}

String* NewString(Runtime& runtime, std::u16string_view units) {
  return NewFlatString(runtime, units.size(), UnitBits(units) > 0xFF,
                       [&](auto* out) { std::ranges::copy(units, out); });
}

String* NewLatin1String(Runtime& runtime, absl::string_view units) {
  String* string = AllocateString(runtime, units.size(), /*wide=*/false);
  if (string != nullptr) {
    std::copy_n(units.data(), units.size(), string->units<char>());
  }
  return string;
}

String* NewInternedString(Heap& heap, absl::string_view utf8) {
  const std::u16string units = tenon::ToUtf16(utf8);
  const bool wide = UnitBits(units) > 0xFF;
  String* string = SetLength(
      heap.AllocateOld(FlatShape(wide), String::SizeFor(units.size(), wide),
                       WideFlag(wide)),
      units.size());
  if (wide) {
    std::ranges::copy(units, string->units<char16_t>());
  } else {
    std::ranges::copy(units, string->units<uint8_t>());
  }
  return string;
}

String* Concatenate(Runtime& runtime, String* left, String* right) {
  if (left->length == 0) return right;
  if (right->length == 0) return left;
  const size_t length = size_t{left->length} + right->length;
  if (length < kMinRopeLength && left->shape == kLatin1Shape &&
      right->shape == kLatin1Shape) {
    if (String* joined = TryJoin(runtime.heap, left, right)) return joined;
  }
  const bool wide = left->Has(Object::kWide) || right->Has(Object::kWide);
  Slot parts[] = {Value(left).bits(), Value(right).bits()};
  const Roots roots(runtime.fiber, absl::MakeSpan(parts));
  if (length < kMinRopeLength) {
    return NewFlatString(runtime, length, wide, [&](auto* out) {
      for (Slot part : parts) out = CopyFlat(Value(part).As<String>(), out);
    });
  }
  if (!Reserve(runtime, length, sizeof(Rope))) return nullptr;
  auto* rope = runtime.heap.Allocate<Rope>(
      kRopeShape, sizeof(Rope), WideFlag(wide) | Object::kComparedByContent);
  rope->length = length;
  rope->left = parts[0];
  rope->right = parts[1];
  return rope;
}

String* FlattenRope(Runtime& runtime, Rope* rope) {
  if (Value(rope->right).IsNull()) return Value(rope->left).As<String>();
  const Rooted<Rope> rooted(runtime.fiber, rope);
  String* flat =
      AllocateString(runtime, rope->length, rope->Has(Object::kWide));
  if (flat != nullptr) Collapse(runtime.heap, rooted.get(), flat);
  return flat;
}

uint8_t* CopyUnits(const String* string, uint8_t* out) {
  return string->shape == kRopeShape ? CopyRope(string, out)
                                     : CopyFlat(string, out);
}

char16_t* CopyUnits(const String* string, char16_t* out) {
  return string->shape == kRopeShape ? CopyRope(string, out)
                                     : CopyFlat(string, out);
}

uint32_t ComputeHash(const String* flat) {
  return std::max<uint32_t>(absl::HashOf(BytesOf(flat)), 1);
}

bool StringsEqual(Heap& heap, String* a, String* b) {
  if (a->length != b->length) return false;
  if (a->shape == kRopeShape || b->shape == kRopeShape) {
    return RopesEqual(heap, a, b);
  }
  return BytesOf(a) == BytesOf(b);
}

std::string ToUtf8(const String* string) {
  if (!string->Has(Object::kWide)) {
    std::string bytes(string->length, '\0');
    CopyUnits(string, reinterpret_cast<uint8_t*>(bytes.data()));
    if (UnitBits(bytes) < 0x80) return bytes;
  }
  return tenon::ToUtf8(ToUtf16(string));
}

std::u16string ToUtf16(const String* string) {
  std::u16string units(string->length, u'\0');
  CopyUnits(string, units.data());
  return units;
}

}  // namespace tenon::vm
