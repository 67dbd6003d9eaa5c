#include "tools/repl.h"

int main(int argc, char** argv) {
  return tenon::tools::Main(tenon::tools::kRepl, argc, argv);
}
