// Every engine must agree with the interpreter on random programs.
// TENON_SEEDS=FIRST-LAST tries others than the usual ones.

#include <cstdio>
#include <cstdlib>

#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"
#include "ir/text_parser.h"
#include "sema/lox/compiler.h"
#include "testdata/engines.h"
#include "testdata/random_ir.h"
#include "testdata/random_lox.h"

namespace tenon::testdata {
namespace {

void Compare(uint32_t usual_count,
             absl::FunctionRef<std::string(uint32_t)> generate,
             absl::FunctionRef<ir::Module(const std::string&)> compile) {
  uint32_t first = 1;
  uint32_t last = kDebug ? usual_count / 5 : usual_count;
  if (const char* seeds = std::getenv("TENON_SEEDS")) {
    ASSERT_EQ(std::sscanf(seeds, "%u-%u", &first, &last), 2);
  }
  std::vector<NamedMode> modes = AllModes();
  // The programs are too short to get hot by themselves.
  modes[1].mode.stress_compiler = true;
  for (uint32_t seed = first; seed <= last; ++seed) {
    const std::string text = generate(seed);
    SCOPED_TRACE(testing::Message() << "seed " << seed << "\n" << text);
    const ir::Module module = compile(text);
    const Observation expected = Observe(module, modes[0].mode);
    ASSERT_EQ(expected.failure, "");
    // Each seed tries two of the four: one with a profile, and one without.
    for (size_t i : {seed % 2 == 0 ? 1 : 3, seed / 2 % 2 == 0 ? 2 : 4}) {
      ASSERT_EQ(Observe(module, modes[i].mode), expected) << modes[i].name;
    }
  }
}

TEST(DifferentialTest, EnginesAgreeOnRandomLox) {
  Compare(150, RandomLox, [](const std::string& text) {
    const SourceFile source("random.lox", text);
    Diagnostics diagnostics;
    return lox::Compile({&source, 1}, {}, diagnostics).value();
  });
}

TEST(DifferentialTest, EnginesAgreeOnRandomIr) {
  Compare(1000, RandomIr, [](const std::string& text) {
    return ir::ParseModule(text).value();
  });
}

}  // namespace

}  // namespace tenon::testdata
