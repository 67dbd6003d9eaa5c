#include "tools/run.h"

int main(int argc, char** argv) {
  return tenon::tools::Main(tenon::tools::kRun, argc, argv);
}
