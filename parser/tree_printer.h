// Any language's syntax tree as text, JSON or Graphviz.

#ifndef TENON_PARSER_TREE_PRINTER_H_
#define TENON_PARSER_TREE_PRINTER_H_

#include <string>

#include "parser/tree.h"

namespace tenon::parser {

// One node a line, as `|- Kind -> token`.
std::string PrintTree(const Tree& tree);

// Nested objects with the keys kind, text, line, column and children.
std::string PrintTreeAsJson(const Tree& tree);

std::string PrintTreeAsDot(const Tree& tree);

}  // namespace tenon::parser

#endif  // TENON_PARSER_TREE_PRINTER_H_
