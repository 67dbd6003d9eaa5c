// How a Lox program is to be compiled.

#ifndef TENON_SEMA_LOX_OPTIONS_H_
#define TENON_SEMA_LOX_OPTIONS_H_

#include "parser/lox/parser.h"

namespace tenon::lox {

struct Options {
  Dialect dialect = Dialect::kStandard;
  // The code continues a program that has run in the same runtime, so it must
  // not define the natives again.
  bool continues = false;
  // An expression statement at top level prints its value.
  bool echo = false;
};

}  // namespace tenon::lox

#endif  // TENON_SEMA_LOX_OPTIONS_H_
