// Elapsed time, by a clock that never goes back.

#ifndef TENON_BASE_STOPWATCH_H_
#define TENON_BASE_STOPWATCH_H_

#include <chrono>

namespace tenon {

class Stopwatch {
 public:
  // Since it was made.
  double Seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
};

}  // namespace tenon

#endif  // TENON_BASE_STOPWATCH_H_
