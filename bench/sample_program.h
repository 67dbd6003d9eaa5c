// For benchmarks: Lox source of any size, with a usual mix of constructs.

#ifndef TENON_BENCH_SAMPLE_PROGRAM_H_
#define TENON_BENCH_SAMPLE_PROGRAM_H_

#include <string>

#include "absl/strings/substitute.h"

namespace tenon {

inline constexpr int kLinesPerSampleUnit = 20;

inline std::string SampleProgram(int units) {
  std::string text;
  for (int i = 0; i < units; ++i) {
    absl::SubstituteAndAppend(&text, R"(// An account that pays interest.
class Account$0 {
  init(owner, balance) {
    this.owner = owner;
    this.balance = balance;
  }
  grow(rate, years) {
    for (var year = 0; year < years; year = year + 1) {
      if (this.balance > 1000 and rate != nil) this.balance = this.balance * (1 + rate);
    }
    return this.balance;
  }
}
fun open$0(amount) {
  var account = Account$0("owner " + "$0", amount);
  fun forecast(years) { return account.grow(0.025, years); }
  return forecast;
}
var total$0 = open$0(1500)(10) - $0;

)",
                              i);
  }
  return text;
}

}  // namespace tenon

#endif  // TENON_BENCH_SAMPLE_PROGRAM_H_
