#include "vm/library/calendar.h"

#include <algorithm>
#include <cmath>

#include "absl/time/civil_time.h"
#include "absl/time/time.h"
#include "vm/library/numbers.h"

namespace tenon::vm {
namespace {

// A hundred million days, so that a year always fits an i32.
constexpr double kMaxSeconds = 8.64e12;

struct LocalZone : Resource {
  explicit LocalZone(Runtime&) {}

  const absl::TimeZone zone = absl::LocalTimeZone();
};

absl::TimeZone ZoneOf(NativeCall call, bool local) {
  return local ? call.runtime.Service<LocalZone>().zone : absl::UTCTimeZone();
}

Array* Split(NativeCall call, double milliseconds, bool local) {
  const double seconds = std::isnan(milliseconds)
                             ? 0
                             : std::clamp(std::floor(milliseconds / 1000),
                                          -kMaxSeconds, kMaxSeconds);
  const absl::TimeZone::CivilInfo info =
      ZoneOf(call, local)
          .At(absl::FromUnixSeconds(static_cast<int64_t>(seconds)));
  const absl::CivilSecond& civil = info.cs;
  const int days_since_monday = static_cast<int>(absl::GetWeekday(civil));
  return NewNumbers(call.runtime,
                    {static_cast<int32_t>(civil.year()), civil.month() - 1,
                     civil.day(), civil.hour(), civil.minute(), civil.second(),
                     (days_since_monday + 1) % 7, info.offset});
}

// Where the clocks change, the offset from before the change applies.
double Join(NativeCall call, int32_t year, int32_t month, int32_t day,
            int32_t hour, int32_t minute, int32_t second, bool local) {
  const absl::CivilSecond civil(year, int64_t{month} + 1, day, hour, minute,
                                second);
  const absl::Time time = ZoneOf(call, local).At(civil).pre;
  return 1000 * static_cast<double>(absl::ToUnixSeconds(time));
}

constexpr Native kNatives[] = {
    Bind<Split>("date.split", Native::kReadsOnly),
    Bind<Join>("date.join", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> CalendarNatives() { return kNatives; }

}  // namespace tenon::vm
