// The limits on input. Each bounds a recursion or a table; input beyond one
// gets an error that names it.

#ifndef TENON_BASE_LIMITS_H_
#define TENON_BASE_LIMITS_H_

#include <cstddef>
#include <cstdint>

namespace tenon {

// Bytes in one input file. Offsets are 32-bit.
inline constexpr size_t kMaxFileSize = size_t{1} << 30;

// Depth of nested expressions and statements. A chain of left-associative
// binary operators counts once, however long it is.
inline constexpr int kMaxNesting = 2000;

// Parameters of an IR function, and operands of a call.
inline constexpr size_t kMaxArguments = 1024;

// Ancestors of a class.
inline constexpr size_t kMaxClassDepth = 1024;

// Blocks times registers of one IR function: the size of its liveness table.
inline constexpr uint64_t kMaxFlowBits = uint64_t{1} << 32;

// Code units of a name that a program makes as it runs, and of an error
// message.
inline constexpr uint32_t kMaxTextLength = uint32_t{1} << 16;

// Code units of a string, and elements of an array.
inline constexpr uint32_t kMaxLength = uint32_t{1} << 30;

}  // namespace tenon

#endif  // TENON_BASE_LIMITS_H_
