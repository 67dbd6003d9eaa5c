#include "tools/check.h"

int main(int argc, char** argv) {
  return tenon::tools::Main(tenon::tools::kCheck, argc, argv);
}
