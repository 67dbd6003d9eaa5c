#include "tools/parse.h"

int main(int argc, char** argv) {
  return tenon::tools::Main(tenon::tools::kParse, argc, argv);
}
