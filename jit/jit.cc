// Decides what to compile and when to discard it, and serves the stubs.

#include "jit/jit.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <utility>

#include "base/stopwatch.h"
#include "jit/build/build.h"
#include "jit/native_stack.h"
#include "jit/passes/passes.h"
#include "jit/x64/code_generator.h"
#include "vm/execute.h"
#include "vm/interpreter.h"

namespace tenon::jit {
namespace {

using vm::Slot;

// How often a function's code may be discarded before it is compiled with its
// cold paths, and before it is left to the interpreter.
constexpr size_t kMaxPrunedVersions = 8;
constexpr size_t kMaxVersions = 100;
constexpr uint32_t kMaxSlowCatches = 16;
// To compile this much code takes about as long as one exit and its aftermath.
constexpr size_t kCodeBytesPerExit = 32;
// Generic calls of one site between looks at what it has learned.
constexpr uint32_t kGenericCallPeriod = 512;

asmjit::JitAllocator::CreateParams CodeMemoryParameters(bool for_perf) {
  asmjit::JitAllocator::CreateParams parameters{};
  // One view is writable and the other executable. That takes a file, and perf
  // reads its map only for memory that has none.
  if (!for_perf) {
    parameters.options = asmjit::JitAllocatorOptions::kUseDualMapping;
  }
  return parameters;
}

class Jit final : public vm::Tier {
 public:
  Jit(vm::Runtime& runtime, Mode mode)
      : runtime_(runtime), mode_(std::move(mode)) {}

  const Statistics& statistics() const { return statistics_; }

  void Compile(vm::Function& function) override {
    if (const Code* code = CodeFor(function, ir::BlockId(), nullptr)) {
      function.entry = code->entry;
      function.is_compiled = true;
    }
  }

  const void* LoopEntry(vm::Frame& frame, ir::BlockId header) override {
    const Code* code = CodeFor(*frame.function, header, &frame);
    return code != nullptr ? code->entry : nullptr;
  }

  // The sanitizer would look for a signature before the stub.
  [[clang::no_sanitize("function")]] Slot Run(
      const void* entry, const vm::Function& function) override {
    const x64::Stubs::Result result = stubs_.enter(&runtime_, entry);
    return function.definition.result == ir::kF64 ? ir::ToSlot(result.number)
                                                  : result.bits;
  }

  void Invalidate(const vm::Global& global) override {
    const auto dependents = dependents_.extract(&global);
    if (!dependents) return;
    for (Code* code : dependents.mapped()) Discard(*code);
    stack_.Divert(runtime_);
  }

  bool VisitSites(const vm::NativeFrames& run,
                  absl::FunctionRef<bool(const vm::Site&)> visit) override {
    return stack_.ForEachFrame(run, [&](auto, const CompiledFrame& frame) {
      return std::ranges::all_of(frame.point.frames, [&](const auto& each) {
        return visit(*each.site);
      });
    });
  }

  void VisitRoots(const vm::Fiber& fiber, vm::RootVisitor visit,
                  bool full) override {
    stack_.ForEachFrame(fiber, [&](auto, const CompiledFrame& frame) {
      for (uint32_t slot : frame.point.tagged_slots) visit(frame.slots[slot]);
      for (uint32_t set = frame.point.tagged_registers; set != 0;
           set &= set - 1) {
        visit(frame.registers[std::countr_zero(set)]);
      }
      if (full) KeepRunning(frame.point, visit);
    });
  }

  void ForgetDead() override {
    auto is_live = [&](const vm::Object* each) {
      return runtime_.heap.IsLive(each);
    };
    for (const std::unique_ptr<Code>& code : codes_) {
      for (ShapeMemo& memo : code->memos) memo.entries = {};
      if (code->valid && !std::ranges::all_of(code->objects, is_live)) {
        Discard(*code);
      }
    }
    stack_.Divert(runtime_);
    std::erase_if(codes_, [&](const std::unique_ptr<Code>& code) {
      if (std::exchange(code->running, false) || code->valid) return false;
      for (const vm::Global* global : code->globals) {
        const auto found = dependents_.find(global);
        if (found != dependents_.end()) std::erase(found->second, code.get());
      }
      stack_.Unregister(*code);
      memory_->release(code->entry);
      return true;
    });
  }

 private:
  using Unit = std::pair<const vm::Function*, ir::BlockId>;

  static Jit& Of(vm::Runtime& runtime) {
    return static_cast<Jit&>(*runtime.tier());
  }

  // A frame that waits for a call can be deoptimized if its code must go, and
  // so needs only what its frame states name. One that allocates will go on.
  void KeepRunning(const Safepoint& point, vm::RootVisitor visit) {
    auto keep = [&](vm::Value value) {
      Slot slot = value.bits();
      visit(slot);
    };
    point.code->running = true;
    if (point.kind == Safepoint::kAllocation) {
      for (const vm::Object* object : point.code->objects) {
        keep(vm::Value(object));
      }
    }
    for (const ValueLocation& value : point.values) {
      if (value.kind == ValueLocation::kConstant && value.rep == Rep::kTagged) {
        keep(vm::Value(value.where));
      }
    }
    for (const Safepoint::Object& object : point.objects) {
      keep(vm::Value(runtime_.heap.layout(object.shape).anchor));
    }
  }

  // Null if there can be none.
  const Code* CodeFor(vm::Function& function, ir::BlockId loop,
                      vm::Frame* frame) {
    const Unit unit = {&function, loop};
    if (const auto found = current_.find(unit); found != current_.end()) {
      return found->second;
    }
    std::unique_ptr<Code> code;
    if (versions_[unit] < kMaxVersions) code = Make(unit, function, frame);
    if (code == nullptr) return current_[unit] = nullptr;
    ++versions_[unit];
    ++(loop ? statistics_.loops : statistics_.functions);
    stack_.Register(*code);
    for (const vm::Global* global : code->globals) {
      dependents_[global].push_back(code.get());
    }
    return current_[unit] = codes_.emplace_back(std::move(code)).get();
  }

  std::unique_ptr<Code> Make(const Unit& unit, vm::Function& function,
                             vm::Frame* frame) {
    if (!memory_) Start();
    // Whatever the code comes to name is then old, and stays where it is.
    runtime_.heap.Collect();
    const Stopwatch watch;
    const Observers& observers = mode_.observers;
    auto code = std::make_unique<Code>(function, unit.second);
    Graph graph(runtime_);
    const BuildOptions build = {
        .prune = mode_.engine == Mode::kTiered &&
                 versions_[unit] < kMaxPrunedVersions,
        .generic = CallGeneric,
        .note_inlining = std::bind_front(&Observers::OnCall, &observers),
        .frame = frame};
    if (!BuildGraph(*code, build, graph)) {
      return observers.OnRefusal(*code), nullptr;
    }
    std::ranges::sort(code->globals);
    code->globals.erase(std::ranges::unique(code->globals).begin(),
                        code->globals.end());
    Optimize(graph, kDebug || mode_.stress_compiler);
    observers.OnGraph(*code, graph);

    std::string listing;
    const x64::GenerateOptions generate = {
        .baseline = mode_.baseline,
        .starve_registers = mode_.stress_compiler && random_() % 2 == 0,
        .exit_countdown = mode_.stress_compiler ? &exit_countdown_ : nullptr,
        .listing = observers.assembly ? &listing : nullptr};
    if (!GenerateCode(graph, stubs_, generate, *memory_, *code)) {
      return observers.OnRefusal(*code), nullptr;
    }
    observers.OnCode(*code, listing, watch.Seconds());
    return code;
  }

  void Start() {
    const asmjit::JitAllocator::CreateParams parameters =
        CodeMemoryParameters(bool{mode_.observers.perf_map});
    stubs_ = x64::Stubs::Generate(
        memory_.emplace(&parameters), runtime_,
        {[](vm::Runtime& runtime) { return Of(runtime).Leave(); },
         [](vm::Runtime& runtime, size_t wanted) {
           runtime.heap.Collect(wanted);
         },
         CallInterpreted, float_arguments_});
    runtime_.SetInterpreterEntry(stubs_.interpret);
  }

  // Keeps the code from being entered again. NativeStack::Divert must follow if
  // it may be running.
  void Discard(Code& code) {
    if (!std::exchange(code.valid, false)) return;
    ++statistics_.invalidations;
    mode_.observers.OnDiscard(code);
    current_.erase({&code.function, code.loop});
    if (!code.loop) {
      code.function.entry = stubs_.interpret;
      code.function.is_compiled = false;
    }
    Cool(runtime_, code.function, code.loop);
  }

  void DiscardRunning(Code& code) {
    if (!code.valid) return;
    Discard(code);
    stack_.Divert(runtime_);
  }

  // The top compiled frame cannot go on. An exception passes through frames
  // until one has a handler. Unless that is compiled, the interpreter then
  // takes over, as it does after an exit.
  x64::Continuation Leave() {
    auto slot = static_cast<NativeStack::ReturnSlot>(
        runtime_.fiber.native_frames->stack_pointer);
    while (!stack_.IsEnd(slot)) {
      const CompiledFrame frame = stack_.FrameAt(slot);
      const Safepoint& point = frame.point;
      if (point.kind == Safepoint::kExit) Blame(point);
      const bool catches = Catches(runtime_, point);
      if (catches && point.is_caught && point.code->valid) {
        for (const Safepoint::Frame& each : point.frames) {
          runtime_.AddToTrace(*each.site);
          if (runtime_.HandlerAt(*each.site)) return {slot, nullptr};
        }
      }
      if (catches) NoteCatch(*point.code);
      stack_.Pop(slot);
      slot = NativeStack::CallerOf(slot, frame);
      if (runtime_.failed() && !catches) {
        for (const Safepoint::Frame& each : point.frames) {
          runtime_.AddToTrace(*each.site);
        }
        continue;
      }
      // If the interpreter called this frame, it can go on without nesting.
      const bool nests = !stack_.IsEnd(slot);
      if (nests) PushBoundary(runtime_.fiber);
      ++statistics_.exits;
      mode_.observers.OnExit(point, runtime_.failed());
      Deoptimize(
          runtime_, frame,
          runtime_.failed()
              ? 0
              : frame.registers[x64::kMachine.ResultRegister(point.result)]);
      return {slot, nests ? ResumeInterpreter : nullptr};
    }
    return {slot, nullptr};
  }

  // The handler has run now, so the next version will have it.
  void NoteCatch(Code& code) {
    if (++code.catches == kMaxSlowCatches &&
        versions_[{&code.function, code.loop}] < kMaxPrunedVersions) {
      DiscardRunning(code);
    }
  }

  // A path that is rarely taken costs less in the interpreter than a new
  // compilation does, and the next version takes in all that have shown up
  // meanwhile.
  bool CanWait(const Safepoint& point) const {
    return point.frames[0].site->instruction().op == ir::Op::kBranch &&
           !mode_.stress_compiler &&
           ++point.code->new_paths < point.code->size / kCodeBytesPerExit;
  }

  void Blame(const Safepoint& point) {
    if (exit_countdown_ == 0) {
      // Forced exits get rarer, so that a long program still ends.
      exit_countdown_ =
          static_cast<int32_t>(1 + random_() % (16 + statistics_.exits / 16));
      if (random_() % (4 + statistics_.invalidations) == 0) {
        DiscardRunning(*point.code);
      }
    } else if (point.speculative && point.code->valid && !CanWait(point)) {
      uint8_t& failures = point.frames[0].site->failures;
      failures += failures < UINT8_MAX ? 1 : 0;
      DiscardRunning(*point.code);
    }
  }

  static Slot ResumeInterpreter(vm::Runtime& runtime, void*, const Slot*) {
    return Resume(runtime);
  }

  static Slot CallInterpreted(vm::Runtime& runtime, void* data,
                              const Slot* arguments) {
    auto& function = *static_cast<vm::Function*>(data);
    const size_t count = function.definition.parameter_count;
    for (size_t i = 0; i < std::min(count, std::size(x64::kArgumentRegisters));
         ++i) {
      if (function.definition.parameter(i) == ir::kF64) {
        runtime.arguments[i] = Of(runtime).float_arguments_[i];
      }
    }
    return Call(runtime, function, {arguments, count});
  }

  static Slot CallGeneric(vm::Runtime& runtime, void* data,
                          const Slot* arguments) {
    auto& call = *static_cast<GenericCall*>(data);
    if (++call.count % kGenericCallPeriod == 0 &&
        call.site->FeedbackVersion() != call.feedback_version) {
      Of(runtime).DiscardRunning(*call.code);
    }
    return Execute(runtime, *call.site, arguments);
  }

  vm::Runtime& runtime_;
  const Mode mode_;
  Statistics statistics_;

  std::optional<asmjit::JitRuntime> memory_;
  x64::Stubs stubs_ = {};
  NativeStack stack_{stubs_};
  Slot float_arguments_[std::size(x64::kArgumentRegisters)] = {};

  std::vector<std::unique_ptr<Code>> codes_;
  absl::flat_hash_map<Unit, Code*>
      current_;  // Null for what cannot be compiled.
  absl::flat_hash_map<Unit, size_t> versions_;
  absl::flat_hash_map<const vm::Global*, std::vector<Code*>> dependents_;

  std::minstd_rand random_;
  int32_t exit_countdown_ = 5;
};

}  // namespace

std::unique_ptr<vm::Runtime> NewRuntime(const Mode& mode,
                                        vm::RuntimeOptions options) {
  options.stress_collector = mode.stress_collector;
  if (mode.engine == Mode::kCompiler) {
    options.hot_calls = options.hot_iterations = 0;
  } else if (mode.stress_compiler) {
    options.hot_calls = 2;
    options.hot_iterations = 1;
  }
  auto runtime = std::make_unique<vm::Runtime>(std::move(options));
  if (mode.engine != Mode::kInterpreter) {
    runtime->SetTier(std::make_unique<Jit>(*runtime, mode));
  }
  return runtime;
}

Statistics StatisticsOf(const vm::Runtime& runtime) {
  const auto* jit = static_cast<const Jit*>(runtime.tier());
  return jit != nullptr ? jit->statistics() : Statistics();
}

}  // namespace tenon::jit
