// The grammar of Lox.

#ifndef TENON_PARSER_LOX_PARSER_H_
#define TENON_PARSER_LOX_PARSER_H_

#include <cstdint>

#include "base/diagnostic.h"
#include "base/source.h"
#include "parser/tree.h"

// Each kind of node, with its token and then its children.
// clang-format off
#define TENON_LOX_NODES(X)                                                     \
  X(Error)                                                                     \
  X(Program)      /* end of file: declarations */                              \
  X(Class)        /* name: a Variable or Empty superclass, Methods */          \
  X(Method)       /* name: Parameters, Block */                                \
  X(Function)     /* name: Parameters, Block */                                \
  X(Parameters)   /* '(': each Parameter */                                    \
  X(Parameter)    /* name */                                                   \
  X(Var)          /* name: initializer or Empty */                             \
  X(Block)        /* '{': declarations */                                      \
  X(Expression)   /* ';': expression */                                        \
  X(Print)        /* 'print': expression */                                    \
  X(Return)       /* 'return': value or Empty */                               \
  X(If)           /* 'if': condition, statement, statement or Empty */         \
  X(While)        /* 'while': condition, statement */                          \
  X(For)          /* 'for': three clauses, each perhaps Empty, statement */    \
  X(Empty)        /* the token after the part that was left out */             \
  X(Assign)       /* '=': Variable or Property, value */                       \
  X(Logical)      /* 'and' or 'or': left, right */                             \
  X(Binary)       /* operator: left, right */                                  \
  X(Unary)        /* operator: operand */                                      \
  X(Call)         /* '(': callee, arguments */                                 \
  X(Property)     /* name: object */                                           \
  X(Super)        /* 'super': Name */                                          \
  X(Name)         /* name */                                                   \
  X(Group)        /* '(': expression */                                        \
  X(Variable)     /* name */                                                   \
  X(This)         /* 'this' */                                                 \
  X(Literal)      /* number, string, 'true', 'false' or 'nil' */
// clang-format on

namespace tenon::lox {

struct Syntax {
  enum Kind : parser::NodeKind {
#define TENON_KIND(name) k##name,
    TENON_LOX_NODES(TENON_KIND)
#undef TENON_KIND
  };
};

enum class Dialect : uint8_t {
  kStandard,
  // Allows `return` at top level and shadowing within one scope. An `if` needs
  // no parentheses round its condition, but braces round its branches.
  kRelaxed,
};

// Lexes and parses. The tree is whole even if there are errors.
parser::Tree Parse(const SourceFile& source, Dialect dialect,
                   Diagnostics& diagnostics);

}  // namespace tenon::lox

#endif  // TENON_PARSER_LOX_PARSER_H_
