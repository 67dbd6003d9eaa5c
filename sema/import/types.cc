// The part of Program that reads and combines types.

#include <algorithm>
#include <array>
#include <utility>

#include "sema/import/program.h"

namespace tenon::json {
namespace {

using sema::kAnyType;

constexpr std::pair<absl::string_view, SymbolId> kPrimitives[] = {
    {"Unit", sema::kVoidType}, {"Bool", sema::kBoolType},
    {"I32", sema::kI32Type},   {"I64", sema::kI64Type},
    {"F64", sema::kF64Type},   {"String", sema::kStringType},
    {"Any", kAnyType}};

// An element of a document's table.
template <typename T>
T At(const std::vector<T>& table, Json index, T otherwise) {
  if (std::cmp_less(index.AsInteger(), table.size()) &&
      index.AsInteger() >= 0) {
    return table[index.AsInteger()];
  }
  index.Fail("the table has no entry ", index.AsInteger());
  return otherwise;
}

}  // namespace

SymbolId Program::ReadType(Json type, SymbolId otherwise) {
  if (!type) return otherwise;
  if (type.kind() == Json::Kind::kInteger) {
    return At(tables_[type.document()].types, type, kAnyType);
  }
  return type.kind() == Json::Kind::kString ? ReadNamedType(type)
                                            : ReadTypeNode(type);
}

SymbolId Program::ReadStorageType(Json type, SymbolId otherwise) {
  const SymbolId read = ReadType(type, otherwise);
  return read == sema::kVoidType ? kAnyType : read;
}

SymbolId Program::ReadNamedType(Json name) {
  for (const auto& [spelling, type] : kPrimitives) {
    if (spelling == name.AsString()) return type;
  }
  name.Fail("unknown primitive type \"", name.AsString(), "\"");
  return kAnyType;
}

SymbolId Program::ReadTypeNode(Json type) {
  const absl::string_view kind = type[Key::kType].AsString();
  if (kind == "primitive") return ReadNamedType(type[Key::kKind]);
  if (kind == "array") {
    return ArrayOf(ReadStorageType(type.Optional(Key::kElement)));
  }
  if (kind == "enum" && !type.Optional(Key::kName)) return any_enum_->type;
  if (kind == "nominal" || kind == "enum") {
    const Class* named = FindClass(type[Key::kName]);
    return named != nullptr ? named->type : kAnyType;
  }
  if (kind == "function") {
    for (Json parameter : type.Optional(Key::kParams)) ReadType(parameter);
    ReadType(type.Optional(Key::kReturnType));
  } else {
    type[Key::kType].Fail("unknown type \"", kind, "\"");
  }
  return kAnyType;
}

SymbolId Program::ArrayOf(SymbolId element) {
  if (element == kAnyType) return sema::kArrayType;
  SymbolId& array = arrays_[element];
  if (!array) {
    array = host.Add(sema::Symbol::kType, "array", element);
    host[array].representation = ir::kArray;
  }
  return array;
}

SymbolId Program::ElementOf(SymbolId type) const {
  return host[type].type ? host[type].type : kAnyType;
}

ir::Type Program::Representation(SymbolId type) const {
  const ir::Type representation = host[type].representation;
  return representation.is_void() && type != sema::kVoidType ? ir::kAny
                                                             : representation;
}

SymbolId Program::Join(SymbolId a, SymbolId b) const {
  if (a == b) return a;
  if (std::minmax(a, b) == std::minmax(sema::kI32Type, sema::kF64Type)) {
    return sema::kF64Type;
  }
  if (Representation(a) == ir::kArray && Representation(b) == ir::kArray) {
    return sema::kArrayType;
  }
  const Class* left = ClassOf(a);
  const Class* right = ClassOf(b);
  while (left != nullptr && right != nullptr) {
    if (left == right) return left->type;
    const Class*& deeper = left->depth > right->depth ? left : right;
    deeper = deeper->base;
  }
  return kAnyType;
}

ir::Position Program::ReadPosition(Json at) {
  std::array<uint32_t, 3> numbers = {};
  ir::FileId file;
  size_t count = 0;
  for (Json each : at) {
    if (count == 0) file = At(tables_[at.document()].files, each, ir::FileId());
    if (count < numbers.size()) {
      numbers[count] = std::clamp<int64_t>(each.AsInteger(), 0, UINT32_MAX);
    }
    ++count;
  }
  if (count != numbers.size() || numbers[1] == 0) {
    at.Fail("expected a file, a line and a column; lines count from one");
  }
  return {file, numbers[1], numbers[2]};
}

}  // namespace tenon::json
