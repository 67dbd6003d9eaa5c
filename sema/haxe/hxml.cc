#include "sema/haxe/hxml.h"

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/file.h"
#include "base/status.h"
#include "base/text.h"

namespace tenon::haxe {
namespace {

namespace fs = std::filesystem;

// Files that include one another are the only way to get this deep.
constexpr int kMaxIncludeDepth = 64;

enum class Role : uint8_t {
  kKept,
  kNext,
  kEach,
  kDroppedFlag,
  // The rest take a value.
  kDropped,
  kMain,
  kRun,  // What follows the class is for the program.
  kLibrary,
  kDefine,
  kDirectory,
};

constexpr std::pair<Role, absl::string_view> kSpellings[] = {
    {Role::kNext, "--next"},
    {Role::kEach, "--each"},
    {Role::kDroppedFlag, "--interp --flash-strict --prompt -prompt"},
    {Role::kDropped,
     "--js -js --lua -lua --swf -swf --neko -neko --php -php --cpp -cpp "
     "--cppia -cppia --cs -cs --java -java --jvm --python -python --hl -hl"},
    {Role::kDropped,
     "--swf-version -swf-version --swf-header -swf-header --swf-lib -swf-lib "
     "--swf-lib-extern -swf-lib-extern --java-lib -java-lib --java-lib-extern "
     "--net-lib -net-lib --net-std -net-std --c-arg -c-arg"},
    {Role::kDropped,
     "--cmd -cmd --xml -xml --json --display --connect --server-connect "
     "--server-listen --wait"},
    {Role::kMain, "-m --main -main -x"},
    {Role::kRun, "--run"},
    {Role::kLibrary, "-L --library -lib"},
    {Role::kDefine, "-D --define"},
    {Role::kDirectory, "-C --cwd"},
};

// Each of these is the run-time support of one target.
constexpr absl::string_view kTargetLibraries[] = {"tenon", "hxcpp", "hxcs",
                                                  "hxjava", "hxnodejs"};

Role RoleOf(absl::string_view word) {
  for (const auto& [role, spellings] : kSpellings) {
    for (const absl::string_view spelling : absl::StrSplit(spellings, ' ')) {
      if (word == spelling) return role;
    }
  }
  return Role::kKept;
}

absl::string_view Before(char separator, absl::string_view text) {
  return text.substr(0, text.find(separator));
}

absl::string_view Unquote(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const bool quoted = text.size() >= 2 && text.front() == text.back() &&
                      (text.front() == '"' || text.front() == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

// A line is one word, or else an option and all that follows it.
Arguments SplitIntoWords(absl::string_view text) {
  absl::ConsumePrefix(&text, kByteOrderMark);
  Arguments words;
  for (absl::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"))) {
    line = Unquote(line);
    if (line.empty() || line.front() == '#') continue;
    const size_t end = line.find_first_of(" =");
    if (line.front() == '-' && end != absl::string_view::npos) {
      words.emplace_back(line.substr(0, end));
      words.emplace_back(Unquote(line.substr(end + 1)));
    } else {
      words.emplace_back(line);
    }
  }
  return words;
}

class HxmlReader {
 public:
  absl::StatusOr<Arguments> Read(const std::string& path) {
    TENON_RETURN_IF_ERROR(Include(path, 0));
    if (build_.main.empty()) {
      return Invalid(path, " names no main class: add --main NAME");
    }
    if (!directory_.empty()) Keep({"--cwd", directory_.string()});
    Keep({"--main", build_.main});
    return std::move(build_.arguments);
  }

 private:
  struct Build {
    Arguments arguments;
    std::string main;
    bool empty = true;
  };

  absl::Status Include(const std::string& name, int depth) {
    const std::string path = (directory_ / name).string();
    if (depth > kMaxIncludeDepth) return Invalid(path, " includes itself");
    TENON_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
    const Arguments words = SplitIntoWords(text);
    for (size_t i = 0; i < words.size() && !done_; ++i) {
      const std::string& word = words[i];
      const Role role = RoleOf(word);
      if (role == Role::kKept && absl::EndsWith(word, ".hxml")) {
        TENON_RETURN_IF_ERROR(Include(word, depth + 1));
      } else if (role < Role::kDropped) {
        Take(role, word, "");
      } else if (++i < words.size()) {
        Take(role, word, words[i]);
      } else {
        return Invalid(path, ": ", word, " needs a value");
      }
    }
    return absl::OkStatus();
  }

  void Take(Role role, const std::string& word, const std::string& value) {
    const bool was_empty = std::exchange(build_.empty, false);
    switch (role) {
      case Role::kKept:
        Keep({word});
        break;
      case Role::kNext:
        done_ = !was_empty && !build_.main.empty();
        if (!done_) build_ = shared_;
        break;
      case Role::kEach:
        build_.empty = true;
        shared_ = build_;
        break;
      case Role::kDroppedFlag:
      case Role::kDropped:
        break;
      case Role::kMain:
      case Role::kRun:
        build_.main = value;
        done_ = role == Role::kRun;
        break;
      case Role::kLibrary:
        if (!absl::c_linear_search(kTargetLibraries, Before(':', value))) {
          Keep({word, value});
        }
        break;
      case Role::kDefine:
        if (const absl::string_view name = Before('=', value);
            name != "tenon-output" && name != "tenon_output") {
          Keep({word, value});
        }
        break;
      case Role::kDirectory:
        directory_ /= value;
        break;
    }
  }

  void Keep(std::initializer_list<std::string> words) {
    build_.arguments.insert(build_.arguments.end(), words);
  }

  Build shared_;  // What came before --each.
  Build build_;
  fs::path directory_;  // It outlasts the build that changes it.
  bool done_ = false;
};

// Takes the next word or punctuation mark off Haxe source. Empty at the end.
absl::string_view TakeToken(absl::string_view& source) {
  const auto skip_to = [&](size_t end) {
    source.remove_prefix(std::min(end, source.size()));
  };
  while (true) {
    source = absl::StripLeadingAsciiWhitespace(source);
    if (absl::StartsWith(source, "//") || absl::StartsWith(source, "#!")) {
      skip_to(source.find_first_of("\r\n"));
    } else if (absl::ConsumePrefix(&source, "/*")) {
      skip_to(source.find("*/"));
      skip_to(2);
    } else {
      break;
    }
  }
  const auto end = absl::c_find_if_not(
      source, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
  const absl::string_view token =
      source.substr(0, std::max<size_t>(end - source.begin(), 1));
  skip_to(token.size());
  return token;
}

// Haxe itself reports a declaration that is malformed.
Arguments PackageOf(absl::string_view source) {
  absl::ConsumePrefix(&source, kByteOrderMark);
  Arguments parts;
  if (TakeToken(source) != "package") return parts;
  do {
    const absl::string_view part = TakeToken(source);
    if (part.empty() || part == ";") break;
    parts.emplace_back(part);
  } while (TakeToken(source) == ".");
  return parts;
}

}  // namespace

absl::StatusOr<Arguments> ArgumentsOfModule(const std::string& path) {
  TENON_ASSIGN_OR_RETURN(const std::string source, ReadFile(path));
  Arguments name = PackageOf(source);
  const std::string folders = absl::StrJoin(name, "/");

  fs::path root = fs::path(path).parent_path();
  for (size_t i = 0; i < name.size(); ++i) root /= "..";
  root = (root / ".").lexically_normal();
  std::error_code ignored;
  if (!fs::equivalent(root / folders / fs::path(path).filename(), path,
                      ignored)) {
    return Invalid(path, " is in package ", absl::StrJoin(name, "."),
                   ", so it must be in a folder ", folders);
  }
  name.push_back(fs::path(path).stem().string());
  return Arguments{"--class-path", root.string(), "--main",
                   absl::StrJoin(name, ".")};
}

absl::StatusOr<Arguments> ArgumentsOfHxml(const std::string& path) {
  return HxmlReader().Read(path);
}

}  // namespace tenon::haxe
