// The native that makes arrays and instances out of JSON.

#ifndef TENON_VM_LIBRARY_JSON_PARSER_H_
#define TENON_VM_LIBRARY_JSON_PARSER_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> JsonParserNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_JSON_PARSER_H_
