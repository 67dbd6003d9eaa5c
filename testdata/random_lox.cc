#include "testdata/random_lox.h"

#include <algorithm>
#include <array>
#include <random>
#include <utility>
#include <vector>

#include "absl/strings/substitute.h"
#include "absl/types/span.h"

namespace tenon::testdata {
namespace {

// Every object has the fields n and o, and the method m. `wrap` keeps numbers
// small, and `note` folds what the program sees into its output.
constexpr char kPreamble[] = R"(
fun wrap(x) { return x - ((x / 64 + 6755399441055744) - 6755399441055744) * 64; }
var hash = 0;
fun note(x) { hash = wrap(hash * 3 + x); return x; }
class A {
  init(n) { this.n = n; this.o = this; }
  m(x) { return this.n + x; }
}
class B < A {
  init(n) { this.o = A(1); if (n > 0) this.extra = n; this.n = n * 2; }
  m(x) { this.n = wrap(this.n + 1); return super.m(x) - 1; }
}
class C < A {
  init(n) { this.n = wrap(n); this.o = nil; this.o = B(n); }
}
var gn = 1; var go = A(2); var gf = wrap; var gv = nil;
)";

// A template's capital letters after `$` stand for an expression of that type;
// its small letters for a variable of it.
//   N number, O object, F function of a number, V anything, C condition
constexpr absl::string_view kTypes = "NOFVC";
constexpr const char* kLeaves[][4] = {{"$n", "$n", "3", "0.5"},
                                      {"$o", "$o", "$o", "A(1)"},
                                      {"$f", "$f", "$f", "note"},
                                      {"$v", "nil", "\"ab\"", "$n"},
                                      {"$v", "$n < $n", "true", "$n > 2"}};
constexpr const char* kNumbers[] = {
    "($N + $N)",        "($N - $N)", "wrap($N * $N)",
    "($N / 4)",         "-$n",       "$O.n",
    "$O.m($N)",         "$F($N)",    "note($N)",
    "($n = wrap($N))",  "$O.o.n",    "($C and $N or $N)",
    "($O.n = wrap($N))"};
constexpr const char* kObjects[] = {"A($N)",    "A($N)", "B($N)",
                                    "C($N)",    "$O.o",  "($C and $O or $O)",
                                    "($o = $O)"};
constexpr const char* kFunctions[] = {"$O.m", "($C and $F or $F)", "$f"};
constexpr const char* kValues[] = {"$N", "$O", "($C)", "($V or $V)",
                                   "(\"a\" + ($C and \"b\" or \"c\"))"};
constexpr const char* kConditions[] = {"$N < $N",     "$N >= $N",  "$N == $N",
                                       "$V == $V",    "$O != $O",  "!($C)",
                                       "($C and $C)", "($C or $C)"};
constexpr absl::Span<const char* const> kCompounds[] = {
    kNumbers, kObjects, kFunctions, kValues, kConditions};
// A function is never assigned to a variable, so no call can recurse.
constexpr const char* kEffects[] = {
    "$n = wrap($N);", "$o = $O;",  "$v = $V;",       "$O.n = wrap($N);",
    "$O.o = $O;",     "note($N);", "$O.other = $V;", "if ($C) return $N;"};

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  std::string Run() {
    std::string text = kPreamble;
    for (int i = 0; i < 3; ++i) text += Function(3);
    return text + absl::Substitute(
                      "for (var i = 0; i < 12; i = i + 1) { print $0(i - 4); "
                      "print hash; }"
                      "print gn; print go.n; print gv;",
                      scope_.names[2].back());
  }

 private:
  struct Scope {
    std::array<std::vector<std::string>, 4> names = {
        {{"gn"}, {"go"}, {"gf"}, {"gv"}}};
  };

  template <typename List>
  auto Pick(const List& list) {
    return std::data(list)[random_() % std::size(list)];
  }
  std::string Fresh() { return "x" + std::to_string(count_++); }

  std::string Expand(absl::string_view pattern, int depth) {
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '$') {
        text += pattern[i];
      } else if (const size_t type = kTypes.find(pattern[++i]);
                 type < kTypes.size()) {
        const bool leaf = depth == 0 || random_() % 3 == 0;
        text += Expand(leaf ? Pick(kLeaves[type]) : Pick(kCompounds[type]),
                       leaf ? 0 : depth - 1);
      } else {
        // Recent variables are likelier.
        const auto& names =
            scope_.names[kTypes.find(static_cast<char>(pattern[i] - 32))];
        text +=
            names[std::max(random_() % names.size(), random_() % names.size())];
      }
    }
    return text;
  }

  std::string Function(int depth) {
    const std::string name = Fresh();
    const std::string parameter = Fresh();
    const Scope outer = scope_;
    scope_.names[0].push_back(parameter);
    std::string text = absl::Substitute("fun $0($1) {\n", name, parameter);
    text += Statements(depth);
    text += Expand("return wrap($N); }\n", 2);
    scope_ = outer;
    scope_.names[2].push_back(name);
    return text;
  }

  std::string Block(int depth) {
    const Scope outer = scope_;
    const std::string text = "{\n" + Statements(depth) + "}\n";
    scope_ = outer;
    return text;
  }

  std::string Statements(int depth) {
    std::string text;
    for (size_t count = 1 + random_() % 5; count > 0; --count) {
      text += Statement(depth) + "\n";
    }
    return text;
  }

  std::string Statement(int depth) {
    const size_t choice = random_() % (depth > 0 ? 12 : 8);
    const std::string name = Fresh();
    std::string text;
    if (choice < 4) {
      text =
          Expand(absl::Substitute("var $0 = $$$1;", name, kTypes[choice]), 2);
      scope_.names[choice].push_back(name);
    } else if (choice < 8) {
      text = Expand(Pick(kEffects), 2);
    } else if (choice == 8) {
      text = Function(depth - 1);
    } else if (choice == 9) {
      text = Expand("if ($C) ", 2);
      text += Block(depth - 1) + "else ";
      text += Block(depth - 1);
    } else {
      text = absl::Substitute("for (var $0 = 0; $0 < $1; $0 = $0 + 1) ", name,
                              1 + random_() % 4);
      text += Block(depth - 1);
    }
    return text;
  }

  std::mt19937 random_;
  Scope scope_;
  int count_ = 0;
};

}  // namespace

std::string RandomLox(uint32_t seed) { return Generator(seed).Run(); }

}  // namespace tenon::testdata
