// For tests: what the comments of a program say must happen.
//
//   out: TEXT, err: TEXT   a line of standard output, or of standard error
//   error: CODE            a diagnostic on this line
//   fails: MESSAGE         a run-time error on this line
//   exit: STATUS           the program's own exit status

#ifndef TENON_TESTDATA_EXPECTATIONS_H_
#define TENON_TESTDATA_EXPECTATIONS_H_

#include <string>
#include <vector>

#include "testdata/engines.h"

namespace tenon::testdata {

struct Expectations {
  Observation run;
  std::vector<std::string> errors;  // As "line: code".
};

Expectations ReadExpectations(const std::string& text);

}  // namespace tenon::testdata

#endif  // TENON_TESTDATA_EXPECTATIONS_H_
