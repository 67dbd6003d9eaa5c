// For tests: runs a module in every mode of the engines.

#ifndef TENON_TESTDATA_ENGINES_H_
#define TENON_TESTDATA_ENGINES_H_

#include <ostream>
#include <string>
#include <vector>

#include "ir/module.h"
#include "jit/jit.h"

namespace tenon::testdata {

struct NamedMode {
  std::string name;
  jit::Mode mode;
};

// The interpreter is first.
std::vector<NamedMode> AllModes();

// All that a run shows.
struct Observation {
  bool operator==(const Observation&) const = default;

  std::string output;
  std::string error_output;
  std::string failure;  // As "line: message".
  int exit_status = 0;
};

std::ostream& operator<<(std::ostream& out, const Observation& observation);

// A module that does not verify or load shows that as its failure.
Observation Observe(const ir::Module& module, const jit::Mode& mode);

}  // namespace tenon::testdata

#endif  // TENON_TESTDATA_ENGINES_H_
