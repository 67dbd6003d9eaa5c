#include "tools/lex.h"

int main(int argc, char** argv) {
  return tenon::tools::Main(tenon::tools::kLex, argc, argv);
}
