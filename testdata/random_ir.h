// For tests: random typed IR that always ends, made to provoke the optimizer.

#ifndef TENON_TESTDATA_RANDOM_IR_H_
#define TENON_TESTDATA_RANDOM_IR_H_

#include <cstdint>
#include <string>

namespace tenon::testdata {

// As text. The same seed gives the same module, which prints a checksum.
std::string RandomIr(uint32_t seed);

}  // namespace tenon::testdata

#endif  // TENON_TESTDATA_RANDOM_IR_H_
