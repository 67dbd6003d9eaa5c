#include "tools/ir.h"

#include <sysexits.h>

#include <utility>

#include "base/status.h"
#include "tools/engine.h"
#include "tools/ir_files.h"

namespace tenon::tools {
namespace {

constexpr Option kOptions[] = {kOutputOption, kIrFormatOption, kShowOption,
                               kLanguageOption};

// Nothing runs, so the compiler has no feedback.
Result Show(ir::VerifiedModule definition, Arguments arguments) {
  arguments.values[kEngineOption.name] = "jit";
  TENON_ASSIGN_OR_RETURN(const std::unique_ptr<Engine> engine,
                         Engine::Create(arguments, stdout));
  const absl::StatusOr<vm::Module*> module =
      engine->runtime().Load(std::move(definition));
  TENON_RETURN_IF_ERROR(InContext(arguments.files[0], module.status()));
  for (vm::Function& function : (*module)->functions) {
    if (function.native == nullptr) engine->runtime().tier()->Compile(function);
  }
  return EX_OK;
}

Result Run(const Arguments& arguments) {
  const std::string& path = arguments.files[0];
  TENON_ASSIGN_OR_RETURN(const Language language, LanguageOf(path, arguments));
  if (!IsIr(language)) {
    return UsageError(path + " is source, which 'tenon compile' turns into IR");
  }
  TENON_ASSIGN_OR_RETURN(ir::VerifiedModule module, ReadIr(path, language));
  const bool shows = arguments.Find(kShowOption).has_value();
  if (!shows || arguments.Find(kOutputOption)) {
    TENON_RETURN_IF_ERROR(WriteIr(module, arguments));
  }
  return shows ? Show(std::move(module), arguments) : EX_OK;
}

}  // namespace

constexpr Command kIr = {
    "ir",
    "Verifies IR, and converts it or shows what the optimizer makes of it.",
    Command::kOne, kOptions, Run};

}  // namespace tenon::tools
