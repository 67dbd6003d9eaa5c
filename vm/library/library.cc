#include "vm/library/library.h"

#include <vector>

#include "vm/library/array_ranges.h"
#include "vm/library/calendar.h"
#include "vm/library/children.h"
#include "vm/library/compression.h"
#include "vm/library/encodings.h"
#include "vm/library/environment.h"
#include "vm/library/files.h"
#include "vm/library/floats.h"
#include "vm/library/json_parser.h"
#include "vm/library/json_printer.h"
#include "vm/library/letter_case.h"
#include "vm/library/numerals.h"
#include "vm/library/reflection.h"
#include "vm/library/regex.h"
#include "vm/library/sockets.h"
#include "vm/library/streams.h"
#include "vm/library/substrings.h"
#include "vm/library/tables.h"
#include "vm/library/tasks.h"
#include "vm/library/threads.h"

namespace tenon::vm {

absl::Span<const Native> LibraryNatives() {
  static const auto& all = *[] {
    auto* natives = new std::vector<Native>;
    for (absl::Span<const Native> area : {
             ArrayRangeNatives(),  CalendarNatives(),   ChildNatives(),
             CompressionNatives(), EncodingNatives(),   EnvironmentNatives(),
             FileNatives(),        FloatNatives(),      JsonParserNatives(),
             JsonPrinterNatives(), LetterCaseNatives(), NumeralNatives(),
             ReflectionNatives(),  RegexNatives(),      SocketNatives(),
             StreamNatives(),      SubstringNatives(),  TableNatives(),
             TaskNatives(),        ThreadNatives(),
         }) {
      natives->insert(natives->end(), area.begin(), area.end());
    }
    return natives;
  }();
  return all;
}

}  // namespace tenon::vm
