// The natives that convert between an instant and its date and time of day.

#ifndef TENON_VM_LIBRARY_CALENDAR_H_
#define TENON_VM_LIBRARY_CALENDAR_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> CalendarNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_CALENDAR_H_
