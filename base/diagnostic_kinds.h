// Every diagnostic that Tenon can give about source text.
//
// A row is X(name, code, message, book message). The code is what users see in
// brackets. The book message is the wording of Crafting Interpreters, for
// --diagnostics=book. `$0` stands for the diagnostic's argument.
//
// testdata/programs_test.cc fails for a code that no test program provokes.

#ifndef TENON_BASE_DIAGNOSTIC_KINDS_H_
#define TENON_BASE_DIAGNOSTIC_KINDS_H_

#include <cstdint>

// clang-format off
#define TENON_LEXICAL_DIAGNOSTICS(X)                                           \
  X(UnexpectedCharacter, "unexpected-character",                               \
    "unexpected character '$0'", "Unexpected character.")                      \
  X(UnterminatedString, "unterminated-string",                                 \
    "this string has no closing quotation mark", "Unterminated string.")       \
  X(InvalidEncoding, "invalid-encoding",                                       \
    "this text is not UTF-8; save the file as UTF-8", "Invalid UTF-8.")

#define TENON_DIAGNOSTICS(X)                                                   \
  TENON_LEXICAL_DIAGNOSTICS(X)                                                 \
  X(Expected, "syntax", "expected $0", "Expect $0.")                           \
  X(TooDeep, "too-deep",                                                       \
    "the code is nested more than $0 levels deep", "Too much nesting.")        \
  X(InvalidAssignment, "invalid-assignment",                                   \
    "only a variable or a property can be assigned to",                        \
    "Invalid assignment target.")                                              \
  X(TooMany, "too-many",                                                       \
    "a function takes at most 255 $0", "Can't have more than 255 $0.")         \
  X(Redeclared, "redeclared", "'$0' is already declared in this scope",        \
    "Already a variable with this name in this scope.")                        \
  X(OwnInitializer, "own-initializer", "'$0' is read in its own initializer",  \
    "Can't read local variable in its own initializer.")                       \
  X(TopLevelReturn, "top-level-return", "'return' is outside any function",    \
    "Can't return from top-level code.")                                       \
  X(InitializerReturn, "initializer-return", "'init' cannot return a value",   \
    "Can't return a value from an initializer.")                               \
  X(OutsideClass, "outside-class", "'$0' is outside any class",                \
    "Can't use '$0' outside of a class.")                                      \
  X(NoSuperclass, "no-superclass",                                             \
    "'super' is in a class that has no superclass",                            \
    "Can't use 'super' in a class with no superclass.")                        \
  X(InheritsItself, "inherits-itself", "class '$0' inherits from itself",      \
    "A class can't inherit from itself.")                                      \
  X(Runtime, "runtime", "$0", "$0")
// clang-format on

namespace tenon {

enum class DiagnosticKind : uint8_t {
#define TENON_KIND(name, ...) k##name,
  TENON_DIAGNOSTICS(TENON_KIND)
#undef TENON_KIND
};

}  // namespace tenon

#endif  // TENON_BASE_DIAGNOSTIC_KINDS_H_
