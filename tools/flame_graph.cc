#include "tools/flame_graph.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace tenon::tools {
namespace {

constexpr double kWidth = 1200;
constexpr int kRowHeight = 18;
constexpr double kNarrowest = 0.2;

struct Bar {
  const std::string* name;
  uint64_t start;
};

// A nested <svg> clips the text.
std::string Draw(const Bar& bar, size_t row, uint64_t end, uint64_t total) {
  const double scale = kWidth / static_cast<double>(total);
  const double width = scale * static_cast<double>(end - bar.start);
  if (width < kNarrowest) return "";
  const std::string name = absl::StrReplaceAll(
      *bar.name, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
  return absl::StrFormat(
      R"(<svg x="%.1f" y="%d" width="%.1f" height="%d"><title>%s: %d ms</title>)"
      R"svg(<rect width="100%%" height="100%%" rx="2" fill="hsl(%d,85%%,65%%)"/>)svg"
      R"(<text x="3" y="13">%s</text></svg>)"
      "\n",
      scale * static_cast<double>(bar.start), row * kRowHeight, width,
      kRowHeight - 1, name, end - bar.start,
      std::hash<std::string>()(name) % 55, name);
}

}  // namespace

// The stacks are sorted, so those that share a bar follow one another.
std::string FlameGraph(const Profile::Stacks& stacks) {
  uint64_t total = 0;
  size_t rows = 1;
  for (const auto& [stack, time] : stacks) {
    total += time;
    rows = std::max(rows, stack.size());
  }
  std::string text = absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%d" font-family="monospace" font-size="12">)"
      "\n",
      kWidth, rows * kRowHeight);
  std::vector<Bar> open;
  uint64_t now = 0;
  auto close_down_to = [&](size_t count) {
    for (; open.size() > count; open.pop_back()) {
      text += Draw(open.back(), open.size() - 1, now, total);
    }
  };
  for (const auto& [stack, time] : stacks) {
    size_t shared = 0;
    while (shared < std::min(open.size(), stack.size()) &&
           *open[shared].name == stack[shared]) {
      ++shared;
    }
    close_down_to(shared);
    while (open.size() < stack.size()) {
      open.push_back({&stack[open.size()], now});
    }
    now += time;
  }
  close_down_to(0);
  return text + "</svg>\n";
}

}  // namespace tenon::tools
