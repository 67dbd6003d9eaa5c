// The arguments with which haxe types a program, from a .hx or an .hxml file.
// They name a main class, and no target.

#ifndef TENON_SEMA_HAXE_HXML_H_
#define TENON_SEMA_HAXE_HXML_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace tenon::haxe {

using Arguments = std::vector<std::string>;

// The main class is the one that the file is named after, and the class path is
// the folder in which its package starts.
absl::StatusOr<Arguments> ArgumentsOfModule(const std::string& path);

// Those of the first build that has a main class, less what chooses or tunes a
// target, runs a command or writes a file. Paths are relative to the working
// directory, as they are for haxe.
absl::StatusOr<Arguments> ArgumentsOfHxml(const std::string& path);

}  // namespace tenon::haxe

#endif  // TENON_SEMA_HAXE_HXML_H_
