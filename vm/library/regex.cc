#include "vm/library/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 16
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "vm/library/numbers.h"
#include "vm/library/operands.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

// Nothing interrupts a match, so it gives up after about a second's steps.
constexpr uint32_t kMatchLimit = 200'000'000;
constexpr size_t kMinStack = size_t{32} << 10;
constexpr size_t kMaxStack = size_t{256} << 20;

constexpr std::pair<char16_t, uint32_t> kFlags[] = {{u'i', PCRE2_CASELESS},
                                                    {u'm', PCRE2_MULTILINE},
                                                    {u's', PCRE2_DOTALL},
                                                    {u'x', PCRE2_EXTENDED}};

// The first of these that accepts a pattern applies. The second is for those
// that have \uXXXX, and the third for those that name surrogates.
constexpr uint32_t kUnicode = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;
constexpr uint32_t kDialects[] = {kUnicode, kUnicode | PCRE2_ALT_BSUX,
                                  PCRE2_ALT_BSUX};

template <typename T, void (*kFree)(T*)>
using Owned = std::unique_ptr<T, std::integral_constant<void (*)(T*), kFree>>;

std::string ErrorText(int error) {
  std::array<PCRE2_UCHAR, 256> text;
  const int length = pcre2_get_error_message(error, text.data(), text.size());
  return {text.begin(), text.begin() + std::max(length, 0)};
}

struct Pattern final : Resource {
  explicit Pattern(pcre2_code* compiled)
      : code(compiled),
        groups(pcre2_match_data_create_from_pattern(compiled, nullptr)) {
    pcre2_jit_compile(compiled, PCRE2_JIT_COMPLETE);
    pcre2_pattern_info(compiled, PCRE2_INFO_JITSIZE, &machine_code_size);
  }

  size_t Footprint() const {
    size_t size = 0;
    pcre2_pattern_info(code.get(), PCRE2_INFO_SIZE, &size);
    return sizeof(*this) + size + machine_code_size;
  }

  const Owned<pcre2_code, pcre2_code_free> code;
  const Owned<pcre2_match_data, pcre2_match_data_free> groups;
  size_t machine_code_size = 0;  // Zero if PCRE2 has to interpret it.
};

// Gives Latin-1 subjects as UTF-16. It keeps the last few long ones, so that a
// loop over the matches in one takes linear time.
class Widener {
 public:
  // Good until the next call or collection.
  const PCRE2_UCHAR* Widen(const Heap& heap, const String* flat) {
    if (flat->shape == kUtf16Shape) return flat->units<PCRE2_UCHAR>();
    const uint8_t* units = flat->units<uint8_t>();
    if (flat->length <= short_.size()) {
      std::copy_n(units, flat->length, short_.begin());
      return short_.data();
    }
    // An address names one string for as long as none can move or die there.
    const Heap::Statistics& counts = heap.statistics();
    const size_t epoch = flat->Has(Object::kOld) ? counts.full_collections
                                                 : counts.young_collections;
    auto entry = std::ranges::find(recent_, flat, &Entry::subject);
    if (entry == recent_.end()) --entry;
    if (entry->subject != flat || entry->epoch != epoch) {
      entry->subject = flat;
      entry->epoch = epoch;
      entry->units.assign(units, units + flat->length);
    }
    std::rotate(recent_.begin(), entry, entry + 1);
    return recent_.front().units.data();
  }

 private:
  struct Entry {
    const String* subject = nullptr;
    size_t epoch = 0;
    std::vector<PCRE2_UCHAR> units;
  };

  std::array<PCRE2_UCHAR, 256> short_ = {};
  std::array<Entry, 4> recent_;  // From the last one used.
};

struct Matcher : Resource {
  explicit Matcher(Runtime&) {
    pcre2_set_match_limit(context.get(), kMatchLimit);
    pcre2_jit_stack_assign(context.get(), nullptr, stack.get());
  }

  const Owned<pcre2_jit_stack, pcre2_jit_stack_free> stack{
      pcre2_jit_stack_create(kMinStack, kMaxStack, nullptr)};
  const Owned<pcre2_match_context, pcre2_match_context_free> context{
      pcre2_match_context_create(nullptr)};
  Widener widener;
};

Value Compile(NativeCall call, String* source, String* flags) {
  const std::u16string text = ToUtf16(source);
  const auto refuse = [&](absl::string_view cause) {
    call.runtime.Raise(
        call.self, Fault::kSystem,
        absl::StrCat("Bad regular expression /",
                     tenon::ToUtf8(text.substr(0, 200)), "/: ", cause, "."));
    return Value();
  };

  uint32_t options = PCRE2_NEVER_BACKSLASH_C;  // It could split a character.
  for (const char16_t letter : ToUtf16(flags)) {
    const auto* flag = std::ranges::find_if(
        kFlags, [&](const auto& each) { return each.first == letter; });
    if (flag == std::end(kFlags)) {
      return refuse("there is no flag " + EncodeUtf8(letter));
    }
    options |= flag->second;
  }

  int error = 0;
  size_t offset = 0;
  for (const uint32_t dialect : kDialects) {
    if (pcre2_code* code = pcre2_compile(
            reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(),
            options | dialect, &error, &offset, nullptr)) {
      auto pattern = std::make_unique<Pattern>(code);
      const size_t footprint = pattern->Footprint();
      return NewResource(call.runtime, std::move(pattern), footprint);
    }
  }
  return refuse(absl::StrCat(ErrorText(error), " at offset ", offset));
}

Array* Match(NativeCall call, Value regex, String* subject, int32_t from,
             int32_t to) {
  Runtime& runtime = call.runtime;
  // A collection would otherwise be free to destroy the pattern.
  const Rooted<> owner(runtime.fiber, regex);
  const Pattern* pattern = AsResource<Pattern>(regex);
  if (pattern == nullptr) {
    runtime.Raise(call.self, Fault::kArgument, "Not a regular expression.");
    return nullptr;
  }
  subject = Flatten(runtime, subject);
  if (subject == nullptr || !CheckRange(call, from, to, subject->length)) {
    return nullptr;
  }
  Matcher& matcher = runtime.Service<Matcher>();
  pcre2_match_data* groups = pattern->groups.get();
  const auto match =
      pattern->machine_code_size != 0 ? pcre2_jit_match : pcre2_match;
  const int status =
      match(pattern->code.get(), matcher.widener.Widen(runtime.heap, subject),
            to, from, 0, groups, matcher.context.get());
  if (status == PCRE2_ERROR_NOMATCH) return nullptr;
  if (status < 0) {
    runtime.Raise(call.self, Fault::kSystem,
                  absl::StrCat("Gave up matching a regular expression: ",
                               ErrorText(status), "."));
    return nullptr;
  }
  // A group that took no part has PCRE2_UNSET, which becomes -1.
  return NewNumbers<size_t>(runtime,
                            {pcre2_get_ovector_pointer(groups),
                             size_t{2} * pcre2_get_ovector_count(groups)});
}

constexpr Native kNatives[] = {
    Bind<Compile>("regex.compile", Native::kReadsOnly),
    Bind<Match>("regex.match", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> RegexNatives() { return kNatives; }

}  // namespace tenon::vm
