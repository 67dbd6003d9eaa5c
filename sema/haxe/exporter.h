// Has the installed Haxe compiler type a program and export it.
//
// The exporter is a macro in stdlib/haxe. The binary carries that library, and
// lends it to haxe in a temporary folder.

#ifndef TENON_SEMA_HAXE_EXPORTER_H_
#define TENON_SEMA_HAXE_EXPORTER_H_

#include <string>

#include "absl/status/statusor.h"

namespace tenon::haxe {

// The typed tree, as JSON, of the program in a .hx or an .hxml file. All that
// haxe prints goes to standard error. If it rejects the program it has said
// why, so the status is kAborted and has no message.
absl::StatusOr<std::string> Export(const std::string& path);

}  // namespace tenon::haxe

#endif  // TENON_SEMA_HAXE_EXPORTER_H_
