// Every engine must agree with the interpreter on random programs.
// TENON_SEEDS=FIRST-LAST tries others than the usual ones.

#include <cstdio>
#include <cstdlib>

#include "gtest/gtest.h"
#include "sema/lox/compiler.h"
#include "testdata/engines.h"
#include "testdata/random_lox.h"

namespace tenon::testdata {
namespace {

TEST(DifferentialTest, EnginesAgreeOnRandomLox) {
  uint32_t first = 0;
  uint32_t last = kDebug ? 20 : 100;
  if (const char* seeds = std::getenv("TENON_SEEDS")) {
    ASSERT_EQ(std::sscanf(seeds, "%u-%u", &first, &last), 2);
  }
  std::vector<NamedMode> modes = AllModes();
  // The programs are too short to get hot by themselves.
  modes[1].mode.stress_compiler = true;
  for (uint32_t seed = first; seed <= last; ++seed) {
    const SourceFile source("random.lox", RandomLox(seed));
    SCOPED_TRACE(testing::Message() << "seed " << seed << source.text());
    Diagnostics diagnostics;
    const std::optional<ir::Module> module =
        lox::Compile({&source, 1}, {}, diagnostics);
    ASSERT_TRUE(module) << diagnostics.all()[0].Message();
    const Observation expected = Observe(*module, modes[0].mode);
    ASSERT_EQ(expected.failure, "");
    for (size_t i = 1; i < modes.size(); ++i) {
      ASSERT_EQ(Observe(*module, modes[i].mode), expected) << modes[i].name;
    }
  }
}

}  // namespace
}  // namespace tenon::testdata
