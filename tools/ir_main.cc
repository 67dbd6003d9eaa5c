#include "tools/ir.h"

int main(int argc, char** argv) {
  return tenon::tools::Main(tenon::tools::kIr, argc, argv);
}
