#include "vm/strings.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "base/text.h"
#include "vm/allocation.h"

namespace tenon::vm {
namespace {

// Below this length, copying costs less than a rope would later.
constexpr size_t kMinRopeLength = 25;
// A comparison that follows more links than this flattens the rope for the
// next.
constexpr size_t kMaxComparedLinks = 128;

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
  if (flat->shape == kLatin1Shape) {
    return std::copy_n(flat->units<uint8_t>(), flat->length, out);
  }
  return std::copy_n(flat->units<char16_t>(), flat->length, out);
}

template <typename Unit>
void CopyAll(const String* string, Unit* out) {
  Pieces pieces(string);
  while (const String* piece = pieces.Next()) out = CopyFlat(piece, out);
}

// Calls `fill` with a pointer to the string's units, of whichever width.
template <typename Filler>
String* Fill(Object* object, size_t length, Filler fill) {
  auto* string = static_cast<String*>(object);
  string->length = length;
  if (string->shape == kLatin1Shape) {
    fill(string->units<uint8_t>());
  } else {
    fill(string->units<char16_t>());
  }
  return string;
}

constexpr uint8_t kTextFlags = Object::kWide | Object::kComparedByContent;

ShapeId FlatShape(bool wide) { return wide ? kUtf16Shape : kLatin1Shape; }
uint8_t WideFlag(bool wide) { return wide ? Object::kWide : 0; }

template <typename Filler>
String* NewFlat(Runtime& runtime, size_t length, bool wide, Filler fill) {
  const size_t size = String::SizeFor(length, wide);
  if (!Reserve(runtime, length, size)) return nullptr;
  return Fill(
      runtime.heap.Allocate(FlatShape(wide), size,
                            WideFlag(wide) | Object::kComparedByContent),
      length, fill);
}

bool IsWide(const std::u16string& units) {
  return std::ranges::any_of(units, [](char16_t unit) { return unit > 0xFF; });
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
void Collapse(Heap& heap, Rope* rope, Object* flat) {
  Fill(flat, rope->length, [&](auto* out) { CopyAll(rope, out); });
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
    // Copying must not cost much more than the walk did.
    const size_t links = walked->links();
    if (links <= kMaxComparedLinks ||
        string->length > links * kMaxComparedLinks) {
      continue;
    }
    const bool wide = string->Has(Object::kWide);
    const size_t size = String::SizeFor(string->length, wide);
    if (!heap.HasRoomNow(size)) continue;
    Collapse(heap, static_cast<Rope*>(string),
             heap.AllocateWithoutCollecting(FlatShape(wide), size,
                                            string->flags & kTextFlags));
  }
  return equal;
}

}  // namespace

String* NewString(Runtime& runtime, absl::string_view utf8) {
  const std::u16string units = ToUtf16(utf8);
  return NewFlat(runtime, units.size(), IsWide(units),
                 [&](auto* out) { std::ranges::copy(units, out); });
}

String* NewInternedString(Heap& heap, absl::string_view utf8) {
  const std::u16string units = ToUtf16(utf8);
  const bool wide = IsWide(units);
  return Fill(
      heap.AllocateOld(FlatShape(wide), String::SizeFor(units.size(), wide),
                       WideFlag(wide)),
      units.size(), [&](auto* out) { std::ranges::copy(units, out); });
}

String* Concatenate(Runtime& runtime, String* left, String* right) {
  if (left->length == 0) return right;
  if (right->length == 0) return left;
  const size_t length = size_t{left->length} + right->length;
  const bool wide = left->Has(Object::kWide) || right->Has(Object::kWide);
  Slot parts[] = {Value(left).bits(), Value(right).bits()};
  const Roots roots(runtime.fiber, absl::MakeSpan(parts));
  if (length < kMinRopeLength) {
    return NewFlat(runtime, length, wide, [&](auto* out) {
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

String* Flatten(Runtime& runtime, String* string) {
  if (string->shape != kRopeShape) return string;
  const Rooted<Rope> rope(runtime.fiber, static_cast<Rope*>(string));
  if (!Value(rope->right).IsNull()) {
    String* flat =
        NewFlat(runtime, rope->length, rope->Has(Object::kWide), [](auto*) {});
    if (flat == nullptr) return nullptr;
    Collapse(runtime.heap, rope.get(), flat);
  }
  return Value(rope->left).As<String>();
}

bool StringsEqual(Heap& heap, String* a, String* b) {
  if (a->length != b->length) return false;
  if (a->shape == kRopeShape || b->shape == kRopeShape) {
    return RopesEqual(heap, a, b);
  }
  return RangesEqual(a, 0, b, 0, a->length);
}

std::string ToUtf8(const String* string) {
  if (!string->Has(Object::kWide)) {
    std::string bytes(string->length, '\0');
    CopyAll(string, bytes.data());
    if (std::ranges::all_of(bytes, [](char c) { return (c & 0x80) == 0; })) {
      return bytes;
    }
  }
  std::u16string units(string->length, u'\0');
  CopyAll(string, units.data());
  return tenon::ToUtf8(units);
}

}  // namespace tenon::vm
