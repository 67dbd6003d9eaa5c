// The natives for regular expressions, which PCRE2 compiles to machine code.

#ifndef TENON_VM_LIBRARY_REGEX_H_
#define TENON_VM_LIBRARY_REGEX_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> RegexNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_REGEX_H_
