// Modules to and from ir.proto, as binary or as protobuf's JSON.
//
// Writing is canonical: modules that print the same give the same bytes.
// Reading does not verify.

#ifndef TENON_IR_SERIALIZE_H_
#define TENON_IR_SERIALIZE_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "ir/module.h"

namespace tenon::ir {

// The module's indices must be in range.
std::string WriteBinary(const Module& module);
std::string WriteJson(const Module& module);

absl::StatusOr<Module> ReadBinary(absl::string_view bytes);
absl::StatusOr<Module> ReadJson(absl::string_view text);

}  // namespace tenon::ir

#endif  // TENON_IR_SERIALIZE_H_
