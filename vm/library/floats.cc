#include "vm/library/floats.h"

#include <cmath>

#include "absl/random/random.h"

namespace tenon::vm {
namespace {

template <double (*kFunction)(double)>
double Unary(NativeCall, double x) {
  return kFunction(x);
}

template <double (*kFunction)(double, double)>
double Binary(NativeCall, double x, double y) {
  return kFunction(x, y);
}

struct RandomBits : Resource {
  explicit RandomBits(Runtime&) {}

  absl::InsecureBitGen generator;
};

// The top 53 bits, as a fraction.
double Random(NativeCall call) {
  const uint64_t bits = call.runtime.Service<RandomBits>().generator();
  return static_cast<double>(bits >> 11) * 0x1p-53;
}

constexpr Native kNatives[] = {
    Bind<Unary<std::sin>>("math.sin", Native::kReadsOnly),
    Bind<Unary<std::cos>>("math.cos", Native::kReadsOnly),
    Bind<Unary<std::tan>>("math.tan", Native::kReadsOnly),
    Bind<Unary<std::asin>>("math.asin", Native::kReadsOnly),
    Bind<Unary<std::acos>>("math.acos", Native::kReadsOnly),
    Bind<Unary<std::atan>>("math.atan", Native::kReadsOnly),
    Bind<Unary<std::exp>>("math.exp", Native::kReadsOnly),
    Bind<Unary<std::log>>("math.log", Native::kReadsOnly),
    Bind<Binary<std::atan2>>("math.atan2", Native::kReadsOnly),
    Bind<Binary<std::pow>>("math.pow", Native::kReadsOnly),
    Bind<Random>("math.random", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> FloatNatives() { return kNatives; }

}  // namespace tenon::vm
