// The version of the IR's exchange formats: binary, text and JSON.

#ifndef TENON_IR_VERSION_H_
#define TENON_IR_VERSION_H_

#include <cstdint>

#include "base/status.h"

namespace tenon::ir {

inline constexpr uint32_t kFormatVersion = 2;

inline absl::Status CheckFormatVersion(uint32_t version) {
  if (version == 0) return Invalid("it has no IR format version");
  if (version <= kFormatVersion) return absl::OkStatus();
  return Invalid("it is in IR format ", version,
                 ", and this Tenon reads formats up to ", kFormatVersion);
}

}  // namespace tenon::ir

#endif  // TENON_IR_VERSION_H_
