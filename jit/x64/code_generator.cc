#include "jit/x64/code_generator.h"

#include "base/out_of_memory.h"
#include "jit/safepoint_builder.h"
#include "jit/x64/emitter.h"

namespace tenon::jit::x64 {
namespace {

// A frame is made before the stack is checked, so it must fit in the reserve.
constexpr uint32_t kMaxSlots = 2048;

}  // namespace

bool GenerateCode(const Graph& graph, const Stubs& stubs,
                  const GenerateOptions& options, asmjit::JitRuntime& memory,
                  Code& code) {
  const Schedule schedule(graph);
  const Allocation allocation = AllocateRegisters(
      graph, schedule, options.starve_registers ? kStarvedMachine : kMachine);
  if (allocation.slot_count > kMaxSlots) return false;
  code.frame_size = 8 * (allocation.slot_count | 1);
  code.register_lists = graph.register_lists;
  NoteObjects(graph, code);

  AbortOnError errors;
  asmjit::StringLogger logger;
  asmjit::CodeHolder holder;
  holder.init(memory.environment());
  holder.setErrorHandler(&errors);
  if (options.listing != nullptr) holder.setLogger(&logger);
  Emitter(graph, schedule, allocation, stubs, options, holder, code).Run();
  if (memory.add(&code.entry, &holder) != asmjit::kErrorOk) ExitOutOfMemory();
  code.size = holder.codeSize();
  if (options.listing != nullptr) *options.listing += logger.data();
  return true;
}

}  // namespace tenon::jit::x64
