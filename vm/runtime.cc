#include "vm/runtime.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "vm/allocation.h"
#include "vm/conversions.h"
#include "vm/interpreter.h"
#include "vm/loader.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

// Native stack that is kept free below the limit, for the collector, the
// compiler and the natives.
constexpr size_t kNativeReserve = (kDebug ? 512 : 256) << 10;
// How far a fault hook may go past the limit of either stack.
constexpr size_t kFaultAllowance = 64 << 10;

constexpr absl::string_view kFaultNames[] = {
    "null", "bounds", "cast", "divide", "stack", "unsupported", "argument"};

[[gnu::always_inline]] inline uintptr_t NativeStackPointer() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
}

}  // namespace

Runtime::Runtime(RuntimeOptions options)
    : heap(*this, options.max_heap, options.stress_collector),
      shapes(heap),
      options_(options),
      start_(std::chrono::steady_clock::now()) {}

Runtime::~Runtime() = default;

absl::StatusOr<Module*> Runtime::Load(ir::VerifiedModule definition) {
  return Loader(*this).Load(std::move(definition));
}

Outcome Runtime::Run(Function& function, absl::Span<const Slot> arguments) {
  const bool outermost = fiber.top->caller == nullptr;
  if (outermost) {
    fiber.native_stack_end = NativeStackPointer() - options_.native_stack;
    ResetLimits();
  }
  Outcome outcome = {Call(*this, function, arguments)};
  if (state.failure == Failure::kExit) {
    outcome.exit_status = exit_status_;
  } else if (failed()) {
    outcome.error = DescribeFailure();
  }
  // An exit or a limit ends the outer run too.
  if (outermost || state.failure == Failure::kException) Catch();
  if (outermost) interrupts_ = 0;
  return outcome;
}

Diagnostic Runtime::DescribeFailure() {
  Diagnostic error = {DiagnosticKind::kRuntime};
  const Value exception(fiber.exception);
  if (state.failure == Failure::kHalt) {
    error.argument = halt_message_;
  } else if (IsString(exception) &&
             exception.As<String>()->length <= kMaxTextLength) {
    error.argument = ToUtf8(exception.As<String>());
  } else {
    error.argument = "Uncaught exception: " + Describe(*this, exception) + ".";
  }
  // Code without positions is a prelude's, which users need not see.
  for (const Site* site : fiber.trace) {
    const ir::Position& position = site->instruction().position;
    if (!position.file) continue;
    error.stack.push_back(
        {site->function->definition.display_name,
         site->function->module.definition().files[position.file],
         {position.line, position.column}});
  }
  if (!error.stack.empty()) {
    error.path = error.stack.front().path;
    error.place = error.stack.front().place;
  }
  return error;
}

void Runtime::Throw(Value exception) {
  state.failure = Failure::kException;
  fiber.exception = exception.bits();
  fiber.trace.clear();
}

void Runtime::Raise(const Function& function, Fault fault,
                    absl::string_view message, Value a, Value b) {
  const Key kind = Intern(kFaultNames[static_cast<int>(fault)]);
  Slot parts[] = {Value(InternedString(kind)).bits(), Value::kNull, a.bits(),
                  b.bits()};
  const Roots roots(fiber, absl::MakeSpan(parts));
  Slot exception = parts[1] = Value(NewString(*this, message)).bits();
  Function* hook = function.hook(ir::Hook::kFault);
  if (!failed() && hook != nullptr && !fiber.in_fault_hook) {
    fiber.in_fault_hook = true;
    ResetLimits();
    exception = Call(*this, *hook, parts);
    fiber.in_fault_hook = false;
    ResetLimits();
  }
  if (!failed()) Throw(Value(exception));
}

void Runtime::Halt(std::string message) {
  state.failure = Failure::kHalt;
  halt_message_ = std::move(message);
  fiber.trace.clear();
}

void Runtime::Exit(int status) {
  state.failure = Failure::kExit;
  exit_status_ = status;
}

Value Runtime::Catch() {
  state.failure = Failure::kNone;
  return Value(std::exchange(fiber.exception, Value::kNull));
}

ir::BlockId Runtime::HandlerAt(const Site& site) const {
  if (state.failure != Failure::kException) return {};
  const ir::Function& function = site.function->definition;
  return function.blocks[function.BlockOf(site.id)].handler;
}

uintptr_t Runtime::NativeLimit() const {
  return fiber.native_stack_end + kNativeReserve -
         (fiber.in_fault_hook ? kFaultAllowance : 0);
}

uintptr_t Runtime::FrameLimit() const {
  return reinterpret_cast<uintptr_t>(fiber.stack.begin()) + Fiber::kStackSize +
         (fiber.in_fault_hook ? kFaultAllowance : 0);
}

bool Runtime::IsStackFull(const Frame* end) const {
  return reinterpret_cast<uintptr_t>(end) > FrameLimit() ||
         NativeStackPointer() < NativeLimit();
}

void Runtime::ResetLimits() {
  state.native_limit = NativeLimit();
  state.frame_limit = FrameLimit();
  // An interrupt may have come in meanwhile.
  if (interrupts_ != 0) Request(Interrupt{});
}

void Runtime::Request(Interrupt interrupt) {
  interrupts_ |= interrupt;
  state.native_limit = UINTPTR_MAX;
  state.frame_limit = 0;
}

void Runtime::Poll() {
  if (state.frame_limit.load(std::memory_order_relaxed) != 0) return;
  if ((interrupts_ & kExhaustion) != 0) {
    // The compiled code that was allocating may have held garbage alive.
    interrupts_ &= ~kExhaustion;
    heap.CollectAll();
  } else if ((interrupts_ & kCollection) != 0) {
    heap.Collect();
  }
  const uint8_t pending = interrupts_.exchange(0);
  ResetLimits();
  if ((pending & kExhaustion) != 0) {
    HaltOutOfMemory(*this);
  } else if ((pending & kTimeout) != 0) {
    Halt("Time limit exceeded.");
  } else if ((pending & kStop) != 0) {
    Halt("Interrupted.");
  }
}

Key Runtime::Intern(absl::string_view name) {
  const size_t count = names_.size();
  const Key key = names_.Intern(name);
  if (names_.size() > count) {
    heap.AddExternal(name.size() + 2 * sizeof(std::string));
  }
  return key;
}

String* Runtime::InternedString(Key key) {
  interned_.resize(names_.size());
  if (interned_[key] == nullptr) {
    interned_[key] = NewInternedString(heap, names_[key]);
    immortal_.push_back(Value(interned_[key]).bits());
  }
  return interned_[key];
}

Slot Runtime::Constant(const ir::Constant& constant, ir::Type as) {
  const Slot slot = std::visit(
      [&]<typename T>(const T& value) {
        if constexpr (std::is_same_v<T, std::string>) {
          return Value(InternedString(Intern(value))).bits();
        } else if constexpr (std::is_same_v<T, double>) {
          return ir::ToSlot(ir::Canonical(value));
        } else if constexpr (std::is_integral_v<T>) {
          return ir::ToSlot(value);
        } else {
          return std::is_same_v<T, ir::Null> ? Value::kNull : Value::kUndefined;
        }
      },
      constant);
  const ir::TypeKind kind = TypeOf(constant).kind;
  if (!as.is_tagged()) return slot;
  if (kind != ir::TypeKind::kI64) return BoxImmediate(slot, kind).bits();
  Object* box =
      heap.AllocateOld(kI64Shape, SizeForSlots(1), Object::kComparedByContent);
  box->slots()[0] = slot;
  return immortal_.emplace_back(Value(box).bits());
}

void Runtime::SetInterpreterEntry(const void* entry) {
  interpreter_entry_ = entry;
  for (const auto& module : modules_) {
    for (Function& function : module->functions) function.entry = entry;
  }
}

double Runtime::SecondsSinceStart() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                       start_)
      .count();
}

void Runtime::VisitRoots(RootVisitor visit, bool full) {
  for (Global& global : globals_) {
    if (global.type.is_tagged()) visit(global.value);
  }
  if (full) {
    for (Slot& slot : immortal_) visit(slot);
  }
  fiber.VisitRoots(visit);
  if (tier_ != nullptr) tier_->VisitRoots(visit, full);
}

size_t Runtime::StackSize() const {
  const uintptr_t native_start = fiber.native_stack_end + options_.native_stack;
  return (reinterpret_cast<char*>(fiber.top) - fiber.stack.begin()) +
         (fiber.native_frames != nullptr ? native_start - NativeStackPointer()
                                         : 0);
}

void Runtime::ForgetDead() {
  if (tier_ != nullptr) tier_->ForgetDead();
  if (!shapes.ForgetDead()) return;
  for (const auto& module : modules_) {
    for (Function& function : module->functions) {
      if (function.bytecode != nullptr) function.bytecode->ForgetDead(shapes);
    }
  }
}

}  // namespace tenon::vm
