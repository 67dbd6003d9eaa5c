// One isolated world of guest code: its modules, heap and fiber. Runtimes share
// nothing, and each is used by one thread at a time.
//
//   Runtime runtime({.console = &console});
//   TENON_ASSIGN_OR_RETURN(Module* module, runtime.Load(std::move(verified)));
//   Outcome outcome = runtime.Run(*module);
//
// No C++ exception is used. An operation that fails records why in the runtime
// and returns anything at all; its caller asks failed().

#ifndef TENON_VM_RUNTIME_H_
#define TENON_VM_RUNTIME_H_

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "base/diagnostic.h"
#include "base/interner.h"
#include "base/limits.h"
#include "base/stopwatch.h"
#include "ir/verifier.h"
#include "vm/console.h"
#include "vm/fiber.h"
#include "vm/heap.h"
#include "vm/module.h"
#include "vm/resource.h"
#include "vm/shape.h"
#include "vm/tier.h"

namespace tenon::vm {

struct Native;

struct RuntimeOptions {
  Console* console = nullptr;  // Without one, output is dropped.
  // The natives beyond the core ones, which reach nothing but the console.
  absl::Span<const Native> library;
  // What the program is told of its command line.
  std::string program_path;
  std::vector<std::string> arguments;
  size_t max_heap = size_t{4} << 30;
  // How much of the calling thread's stack is free for the runtime.
  size_t native_stack = size_t{1} << 20;
  bool stress_collector = false;
  // If set, it is given the calls that are under way, innermost first, and the
  // ticks that they are charged with: see sampling.h.
  std::function<void(absl::Span<const Site* const>, uint32_t)> sampler;
  // If set, it is told of each collection.
  std::function<void(const Heap::Report&)> note_collection;
  // How many calls, and how many iterations, make code hot.
  int32_t hot_calls = 3000;
  int32_t hot_iterations = 5000;
};

// How a run ended.
struct Outcome {
  Slot result = 0;
  std::optional<int> exit_status;   // The program asked to exit.
  std::optional<Diagnostic> error;  // An uncaught exception, or a limit.
};

// What the engines themselves can find wrong. A module's `fault` hook turns
// one into an exception of its language.
enum class Fault : uint8_t {
  kNull,
  kBounds,  // With the index and the length.
  kCast,    // With the value and the name of the type.
  kDivide,
  kStack,
  kUnsupported,  // A dynamic op has no hook. With its first operand.
  kArgument,     // A native was given a value that it cannot use.
  kSystem,       // The operating system or a library refused.
};

class Runtime final : private Heap::Client {
 public:
  enum class Failure : uint8_t { kNone, kException, kHalt, kExit };
  enum Interrupt : uint8_t {
    kTimeout = 1,
    kExhaustion = 2,
    kCollection = 4,
    kStop = 8,
    kSlice = 16,
  };

  // What the interpreter and compiled code touch on their fast paths.
  struct State {
    // Calls and back edges compare their stack pointer with one of these. An
    // interrupt sets both so that the comparison fails.
    std::atomic<uintptr_t> native_limit;
    std::atomic<uintptr_t> frame_limit;
    std::atomic<uint32_t> ticks;
    Failure failure = Failure::kNone;
  };

  explicit Runtime(RuntimeOptions options = {});
  Runtime(const Runtime&) = delete;
  ~Runtime();

  // Set before any module is loaded.
  void SetTier(std::unique_ptr<Tier> tier) { tier_ = std::move(tier); }

  // Fails if a native or a shared global is not as the module declares it.
  absl::StatusOr<Module*> Load(ir::VerifiedModule definition);

  // Calls a function from the host, or the module's entry. The arguments must
  // have the types of the parameters. A native may call this too.
  Outcome Run(Function& function, absl::Span<const Slot> arguments);
  Outcome Run(Module& module) {
    return Run(module.function(module.definition().entry), {});
  }

  // Takes effect at the next call or back edge. Safe in a signal handler and
  // from another thread.
  void Request(Interrupt interrupt);

  // The rest is for the engines and the natives.

  bool failed() const { return state.failure != Failure::kNone; }
  void Throw(Value exception);
  // The same, but it adds to the trace of the exception that was last caught.
  void Rethrow(Value exception);
  // The fault is in `function`, whose hooks apply. `a` and `b` are what was at
  // fault.
  void Raise(const Function& function, Fault fault, absl::string_view message,
             Value a = {}, Value b = {});
  // These two end the run, and no handler can catch them.
  void Halt(std::string message);
  void Exit(int status);
  // Makes the failure a halt whose report is settled, so that another fiber can
  // end the run with it.
  void Escalate(const Function& entry);
  Value Catch();
  // The block that would catch the current failure at a site, if any would.
  ir::BlockId HandlerAt(const Site& site) const;
  // Records a frame that the current failure has passed through.
  void AddToTrace(const Site& site) { fiber.trace.push_back(&site); }

  // Visits the place of each call that is under way, innermost first, for as
  // long as `visit` returns true.
  void VisitCalls(absl::FunctionRef<bool(const Site&)> visit);

  // Makes `other` the running fiber, and leaves the one that was running in it.
  // The caller switches the native stack.
  void Exchange(Fiber& other);

  // Whether a frame that ends at `end`, or the C++ caller, is past its limit.
  bool IsStackFull(const Frame* end) const;
  // Serves the pending interrupts. May collect, and may fail.
  void Poll();

  void SetGlobal(Global& global, Slot value);

  // A key lasts as long as the runtime.
  Key Intern(absl::string_view name);
  // None if no code has used the name.
  Key FindKey(absl::string_view name) const { return names_.Find(name); }
  absl::string_view NameOf(Key key) const { return names_[key]; }
  // These never collect, and what they give is old and never dies.
  String* InternedString(Key key);
  Slot Constant(const ir::Constant& constant, ir::Type as);
  Value FunctionValue(Function& function);
  Buffer* EmptyBuffer() const { return empty_buffer_; }

  // The runtime's one T, which is a Resource and is made from the runtime when
  // it is first asked for.
  template <typename T>
  T& Service() {
    static constexpr char kTag = 0;
    for (const auto& [tag, service] : services_) {
      if (tag == &kTag) return static_cast<T&>(*service);
    }
    auto made = std::make_unique<T>(*this);
    return static_cast<T&>(
        *services_.emplace_back(&kTag, std::move(made)).second);
  }

  // Sets what compiled code calls for a function that has no code.
  void SetInterpreterEntry(const void* entry);

  const RuntimeOptions& options() const { return options_; }
  Tier* tier() const { return tier_.get(); }
  double SecondsSinceStart() const { return age_.Seconds(); }

  State state;
  Heap heap;
  ShapeTable shapes;
  Fiber fiber;
  // The other fibers. Whoever makes one keeps it listed here while it has
  // frames.
  absl::flat_hash_set<Fiber*> suspended;
  // Called by Poll after a request for kSlice. It may switch fibers.
  std::function<void()> on_slice;
  // Operands on their way into a call or a slow path. Not roots, and good only
  // until the next such use.
  std::array<Slot, kMaxArguments> arguments;

 private:
  friend class Loader;
  friend Value NewResource(Runtime&, std::unique_ptr<Resource>, size_t);

  struct OwnedResource {
    const Object* owner;
    std::unique_ptr<Resource> resource;
    size_t bytes;
  };

  Object* AllocateImmortal(ShapeId shape, uint8_t flags = 0);

  void VisitRoots(RootVisitor visit, bool full) override;
  size_t StackSize() const override;
  void ForgetDead() override;
  void NoteCollection(const Heap::Report& report) override {
    if (options_.note_collection) options_.note_collection(report);
  }
  void RequestCollection() override { Request(kCollection); }
  void ReportExhaustion() override { Request(kExhaustion); }

  uintptr_t NativeLimit() const;
  uintptr_t FrameLimit() const;
  void ResetLimits();
  Diagnostic DescribeFailure(const Function& entry);
  std::string DescribeException(const Function& entry);

  const RuntimeOptions options_;
  const Stopwatch age_;
  std::atomic<uint8_t> interrupts_ = 0;

  std::string halt_message_;
  std::optional<Diagnostic> escalated_;
  int exit_status_ = 0;

  Interner names_;
  IdVector<Key, String*> interned_;
  std::vector<Slot> immortal_;
  Buffer* empty_buffer_;
  std::vector<OwnedResource> resources_;
  std::vector<std::pair<const char*, std::unique_ptr<Resource>>> services_;
  std::deque<Global> globals_;
  absl::flat_hash_map<std::string, Global*> shared_globals_;
  std::vector<std::unique_ptr<Module>> modules_;
  const void* interpreter_entry_ = nullptr;
  std::unique_ptr<Tier> tier_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_RUNTIME_H_
