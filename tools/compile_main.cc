#include "tools/compile.h"

int main(int argc, char** argv) {
  return tenon::tools::Main(tenon::tools::kCompile, argc, argv);
}
