#include "base/diagnostic_printer.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/substitute.h"
#include "base/quote.h"
#include "base/text.h"

namespace tenon {
namespace {

using Json = nlohmann::ordered_json;

// A long stack shows this many calls at each end.
constexpr size_t kStackEnds = 10;
// A long line shows this many characters on each side of the caret.
constexpr size_t kContext = 100;
// People stop reading long before this; programs get every diagnostic.
constexpr size_t kMaxShown = 100;

template <typename Formatter>
void AppendStack(absl::Span<const StackEntry> stack, std::string& out,
                 Formatter format) {
  for (size_t i = 0; i < stack.size(); ++i) {
    if (i == kStackEnds && stack.size() > 2 * kStackEnds + 1) {
      absl::StrAppend(&out, "  ... ", stack.size() - 2 * kStackEnds,
                      " more calls\n");
      i = stack.size() - kStackEnds;
    }
    absl::StrAppend(&out, Printable(format(stack[i])), "\n");
  }
}

std::string Place(const std::string& path, LineColumn place) {
  if (place.line == 0) return path;
  if (place.column == 0) return absl::StrCat(path, ":", place.line);
  return absl::StrCat(path, ":", place.line, ":", place.column);
}

// The offset that lies `count` code points after `offset`.
size_t Skip(absl::string_view text, size_t offset, size_t count) {
  for (; count > 0 && offset < text.size(); --count) {
    do {
      ++offset;
    } while (offset < text.size() && IsUtf8Continuation(text[offset]));
  }
  return offset;
}

void AppendExcerpt(const Diagnostic& diagnostic, bool colour,
                   std::string& out) {
  const absl::string_view line = diagnostic.source->Line(diagnostic.place.line);
  const size_t before = std::max(diagnostic.place.column, 1U) - 1;
  const size_t hidden = before - std::min(before, kContext);
  const size_t begin = Skip(line, 0, hidden);
  const size_t caret = Skip(line, begin, before - hidden);
  const size_t end = Skip(line, caret, kContext);

  const std::string lead =
      (hidden > 0 ? "..." : "") + Printable(line.substr(begin, caret - begin));
  absl::StrAppend(&out, "  ", lead, Printable(line.substr(caret, end - caret)),
                  end < line.size() ? "...\n  " : "\n  ");
  for (char byte : lead) {
    if (!IsUtf8Continuation(byte)) out += byte == '\t' ? '\t' : ' ';
  }
  out += colour ? "\x1b[1;32m^" : "^";
  const size_t span_end =
      std::min(end, caret + diagnostic.span.end - diagnostic.span.begin);
  for (size_t i = caret + 1; i < span_end; ++i) {
    if (!IsUtf8Continuation(line[i])) out += '~';
  }
  out += colour ? "\x1b[0m\n" : "\n";
}

void AppendText(const Diagnostic& diagnostic, bool colour, std::string& out) {
  absl::StrAppend(
      &out, absl::Substitute(
                colour ? "\x1b[1m$0: \x1b[31merror:\x1b[39m $1\x1b[0m [$2]\n"
                       : "$0: error: $1 [$2]\n",
                Printable(Place(diagnostic.path, diagnostic.place)),
                Printable(diagnostic.Message()), diagnostic.info().code));
  if (diagnostic.source != nullptr) AppendExcerpt(diagnostic, colour, out);
  AppendStack(diagnostic.stack, out, [](const StackEntry& entry) {
    return absl::StrCat("  at ",
                        entry.function.empty() ? "top level" : entry.function,
                        " (", Place(entry.path, entry.place), ")");
  });
}

bool IsLexical(DiagnosticKind kind) {
#define TENON_KIND(name, ...) DiagnosticKind::k##name,
  constexpr DiagnosticKind kLexical[] = {TENON_LEXICAL_DIAGNOSTICS(TENON_KIND)};
#undef TENON_KIND
  return std::ranges::count(kLexical, kind) > 0;
}

void AppendBook(const Diagnostic& diagnostic, std::string& out) {
  const std::string message =
      absl::Substitute(diagnostic.info().book_message, diagnostic.argument);
  if (diagnostic.kind == DiagnosticKind::kRuntime) {
    absl::StrAppend(&out, message, "\n");
    AppendStack(diagnostic.stack, out, [](const StackEntry& entry) {
      return absl::StrCat(
          "[line ", entry.place.line, "] in ",
          entry.function.empty() ? "script" : entry.function + "()");
    });
    return;
  }
  // The book counts a token's line where the token ends.
  absl::StrAppend(&out, "[line ",
                  diagnostic.source->Locate(diagnostic.span.end).line,
                  "] Error");
  if (!IsLexical(diagnostic.kind)) {
    const absl::string_view token = diagnostic.source->Text(diagnostic.span);
    out += token.empty() ? " at end" : " at '" + Printable(token) + "'";
  }
  absl::StrAppend(&out, ": ", message, "\n");
}

Json ToJson(const Diagnostic& diagnostic) {
  Json json = {{"path", diagnostic.path},
               {"line", diagnostic.place.line},
               {"column", diagnostic.place.column},
               {"severity", "error"},
               {"code", std::string(diagnostic.info().code)},
               {"message", diagnostic.Message()}};
  for (const StackEntry& entry : diagnostic.stack) {
    json["stack"].push_back({{"function", entry.function},
                             {"path", entry.path},
                             {"line", entry.place.line},
                             {"column", entry.place.column}});
  }
  return json;
}

std::string ToUri(absl::string_view path) {
  std::string uri;
  for (char byte : path) {
    if (absl::ascii_isalnum(byte) || absl::StrContains("/-._~", byte)) {
      uri += byte;
    } else {
      absl::StrAppendFormat(&uri, "%%%02X", static_cast<uint8_t>(byte));
    }
  }
  return uri;
}

Json ToSarifResult(const Diagnostic& diagnostic) {
  Json location = {{"artifactLocation", {{"uri", ToUri(diagnostic.path)}}}};
  if (diagnostic.place.line > 0) {
    location["region"] = {
        {"startLine", diagnostic.place.line},
        {"startColumn", std::max(diagnostic.place.column, 1U)}};
  }
  return {{"ruleId", std::string(diagnostic.info().code)},
          {"level", "error"},
          {"message", {{"text", diagnostic.Message()}}},
          {"locations", Json::array({{{"physicalLocation", location}}})}};
}

Json ToSarifLog(const Json& results) {
  const Json run = {{"tool", {{"driver", {{"name", "tenon"}}}}},
                    {"columnKind", "unicodeCodePoints"},
                    {"results", results}};
  return {{"version", "2.1.0"}, {"runs", Json::array({run})}};
}

}  // namespace

std::string PrintDiagnostics(absl::Span<const Diagnostic> diagnostics,
                             DiagnosticFormat format) {
  if (format == DiagnosticFormat::kJson || format == DiagnosticFormat::kSarif) {
    const bool sarif = format == DiagnosticFormat::kSarif;
    Json list = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) {
      list.push_back(sarif ? ToSarifResult(diagnostic) : ToJson(diagnostic));
    }
    return (sarif ? ToSarifLog(list) : list)
               .dump(2, ' ', false, Json::error_handler_t::replace) +
           "\n";
  }
  std::string out;
  for (const Diagnostic& diagnostic : diagnostics.subspan(0, kMaxShown)) {
    if (format == DiagnosticFormat::kBook) {
      AppendBook(diagnostic, out);
    } else {
      AppendText(diagnostic, format == DiagnosticFormat::kColourText, out);
    }
  }
  if (diagnostics.size() > kMaxShown) {
    absl::StrAppend(&out, diagnostics.size() - kMaxShown,
                    " more errors; --diagnostics=json lists them all\n");
  }
  return out;
}

}  // namespace tenon
