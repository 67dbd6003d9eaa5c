// The natives for TCP and UDP over IPv4, and for the names of hosts.

#ifndef TENON_VM_LIBRARY_SOCKETS_H_
#define TENON_VM_LIBRARY_SOCKETS_H_

#include "absl/types/span.h"
#include "vm/native_binding.h"

namespace tenon::vm {

absl::Span<const Native> SocketNatives();

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_SOCKETS_H_
