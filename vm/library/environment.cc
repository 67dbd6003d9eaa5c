#include "vm/library/environment.h"

#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "vm/library/system.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

Array* Arguments(NativeCall call) {
  return NewStringArray(call.runtime, call.runtime.options().arguments);
}

String* ProgramPath(NativeCall call) {
  return NewString(call.runtime, call.runtime.options().program_path);
}

String* GetVariable(NativeCall call, String* name) {
  const std::optional<std::string> key = ToSystemText(call, name);
  const char* value = key ? std::getenv(key->c_str()) : nullptr;
  return value != nullptr ? NewString(call.runtime, value) : nullptr;
}

void SetVariable(NativeCall call, String* name, Value value) {
  if (!value.IsNull() && !IsString(value)) {
    return call.runtime.Raise(call.self, Fault::kArgument,
                              "Expected a string or null.", value);
  }
  const std::optional<std::string> key = ToSystemText(call, name);
  if (!key) return;
  int result = 0;
  if (value.IsNull()) {
    result = unsetenv(key->c_str());
  } else if (const auto text = ToSystemText(call, value.As<String>())) {
    result = setenv(key->c_str(), text->c_str(), /*replace=*/1);
  }
  if (result != 0) RaiseSystemError(call, "set the variable", *key);
}

Array* VariableNames(NativeCall call) {
  std::vector<std::string> names;
  for (char** each = environ; each != nullptr && *each != nullptr; ++each) {
    const absl::string_view entry = *each;
    names.emplace_back(entry.substr(0, entry.find('=')));
  }
  return NewStringArray(call.runtime, names);
}

template <clockid_t kClock>
double ReadClock(NativeCall /*call*/) {
  timespec time = {};
  clock_gettime(kClock, &time);
  return absl::ToDoubleSeconds(absl::DurationFromTimespec(time));
}

constexpr Native kNatives[] = {
    Bind<Arguments>("process.arguments"),
    Bind<ProgramPath>("process.program_path"),
    Bind<GetVariable>("environment.get"),
    Bind<SetVariable>("environment.set"),
    Bind<VariableNames>("environment.names"),
    Bind<ReadClock<CLOCK_REALTIME>>("time.since_epoch", Native::kReadsOnly),
    Bind<ReadClock<CLOCK_PROCESS_CPUTIME_ID>>("time.processor",
                                              Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> EnvironmentNatives() { return kNatives; }

}  // namespace tenon::vm
