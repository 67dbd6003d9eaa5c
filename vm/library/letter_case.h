// The natives that change the case of letters, by Unicode's simple mappings:
// one code point for another, whatever its context and the locale.

#ifndef TENON_VM_LIBRARY_LETTER_CASE_H_
#define TENON_VM_LIBRARY_LETTER_CASE_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> LetterCaseNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_LETTER_CASE_H_
