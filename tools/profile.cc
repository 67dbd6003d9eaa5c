#include "tools/profile.h"

#include <pthread.h>
#include <algorithm>
#include <chrono>
#include <ctime>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/quote.h"
#include "vm/module.h"

namespace tenon::tools {
namespace {

constexpr size_t kRows = 20;

using Times = absl::flat_hash_map<std::string, uint64_t>;

std::vector<std::pair<std::string, uint64_t>> Longest(const Times& times) {
  std::vector<std::pair<std::string, uint64_t>> rows(times.begin(),
                                                     times.end());
  std::ranges::sort(rows, [](const auto& a, const auto& b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  rows.resize(std::min(rows.size(), kRows));
  return rows;
}

}  // namespace

// The kernel's own profiling timer ticks too seldom.
void Profile::Start(std::atomic<uint32_t>& ticks) {
  clockid_t clock{};
  pthread_getcpuclockid(pthread_self(), &clock);
  auto milliseconds = [clock] {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<uint32_t>(time.tv_sec * 1000 + time.tv_nsec / 1'000'000);
  };
  timer_ = std::jthread([&ticks, milliseconds, before = milliseconds()](
                            const std::stop_token& stop) mutable {
    while (!stop.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      const uint32_t now = milliseconds();
      ticks += now - std::exchange(before, now);
    }
  });
}

void Profile::Add(absl::Span<const vm::Site* const> calls, uint32_t ticks) {
  std::vector<std::string> stack;
  for (const vm::Site* site : calls) {
    const ir::Position& position = site->instruction().position;
    if (!position.file) continue;
    const std::string& name = site->function->definition.display_name;
    stack.push_back(name.empty() ? "top level" : Printable(name));
    if (stack.size() > 1) continue;
    lines_[absl::StrFormat(
        "%s:%d",
        Printable(site->function->module.definition().files[position.file]),
        position.line)] += ticks;
  }
  std::ranges::reverse(stack);
  if (!stack.empty()) stacks_[std::move(stack)] += ticks;
}

std::string Profile::Tables() const {
  Times own;
  Times with_callees;
  uint64_t total = 0;
  for (const auto& [stack, time] : stacks_) {
    total += time;
    own[stack.back()] += time;
    for (const std::string& name : std::set(stack.begin(), stack.end())) {
      with_callees[name] += time;
    }
  }
  auto share = [&](uint64_t time) {
    return 100.0 * static_cast<double>(time) / static_cast<double>(total);
  };

  std::string text =
      absl::StrFormat("Profile of %d ms\n\n   self   total  function\n", total);
  for (const auto& [name, time] : Longest(own)) {
    absl::StrAppendFormat(&text, "%6.1f%% %6.1f%%  %s\n", share(time),
                          share(with_callees[name]), name);
  }
  text += "\n   self  line\n";
  for (const auto& [line, time] : Longest(lines_)) {
    absl::StrAppendFormat(&text, "%6.1f%%  %s\n", share(time), line);
  }
  return text;
}

}  // namespace tenon::tools
