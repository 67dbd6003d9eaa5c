// The end of the process, for memory that it cannot go on without.

#ifndef TENON_BASE_OUT_OF_MEMORY_H_
#define TENON_BASE_OUT_OF_MEMORY_H_

#include <sysexits.h>

#include <cstdio>
#include <cstdlib>

namespace tenon {

[[noreturn, gnu::cold]] inline void ExitOutOfMemory() {
  std::fflush(stdout);
  std::fputs("tenon: error: the system is out of memory\n", stderr);
  std::_Exit(EX_SOFTWARE);
}

}  // namespace tenon

#endif  // TENON_BASE_OUT_OF_MEMORY_H_
