// For tests: random Lox programs that always end, made to provoke the
// optimizer.

#ifndef TENON_TESTDATA_RANDOM_LOX_H_
#define TENON_TESTDATA_RANDOM_LOX_H_

#include <cstdint>
#include <string>

namespace tenon::testdata {

// The same seed gives the same program.
std::string RandomLox(uint32_t seed);

}  // namespace tenon::testdata

#endif  // TENON_TESTDATA_RANDOM_LOX_H_
