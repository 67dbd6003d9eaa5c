// The native that writes plain data as JSON.

#ifndef TENON_VM_LIBRARY_JSON_PRINTER_H_
#define TENON_VM_LIBRARY_JSON_PRINTER_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> JsonPrinterNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_JSON_PRINTER_H_
