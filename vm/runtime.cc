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
    "null",  "bounds",      "cast",     "divide",
    "stack", "unsupported", "argument", "system"};

[[gnu::always_inline]] inline uintptr_t NativeStackPointer() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
}

}  // namespace

Runtime::Runtime(RuntimeOptions options)
    : heap(*this, options.max_heap, options.stress_collector),
      shapes(heap),
      options_(std::move(options)) {
  empty_buffer_ = static_cast<Buffer*>(AllocateImmortal(kRawBufferShape));
}

// A service may use the rest of the runtime as it goes.
Runtime::~Runtime() {
  while (!services_.empty()) {
    const std::unique_ptr<Resource> last = std::move(services_.back().second);
    services_.pop_back();
  }
}

absl::StatusOr<Module*> Runtime::Load(ir::VerifiedModule definition) {
  return Loader(*this).Load(std::move(definition));
}

Outcome Runtime::Run(Function& function, absl::Span<const Slot> arguments) {
  const bool outermost = fiber.top->caller == nullptr;
  if (outermost) {
    fiber.native_stack_start = NativeStackPointer();
    fiber.native_stack_end = fiber.native_stack_start - options_.native_stack;
    ResetLimits();
  }
  Outcome outcome = {Call(*this, function, arguments)};
  if (state.failure == Failure::kExit) {
    outcome.exit_status = exit_status_;
  } else if (failed()) {
    outcome.error = DescribeFailure(function);
  }
  // An exit or a limit ends the outer run too.
  if (outermost || state.failure == Failure::kException) Catch();
  if (outermost) interrupts_ = 0;
  return outcome;
}

// The failure and its trace outlast the hook, whatever that does.
std::string Runtime::DescribeException(const Function& entry) {
  Value text(fiber.exception);
  if (Function* hook = entry.hook(ir::Hook::kReport)) {
    const std::vector<const Site*> trace = fiber.trace;
    const Rooted<> exception(fiber, Catch());
    text = Value(Call(*this, *hook, {exception.value().bits()}));
    if (failed()) text = exception.value();
    Throw(exception.value());
    fiber.trace = trace;
  }
  if (IsString(text) && text.As<String>()->length <= kMaxTextLength) {
    return ToUtf8(text.As<String>());
  }
  return "Uncaught exception: " + Describe(*this, Value(fiber.exception)) + ".";
}

void Runtime::Escalate(const Function& entry) {
  if (state.failure == Failure::kExit) return;
  escalated_ = DescribeFailure(entry);
  Catch();
  state.failure = Failure::kHalt;
}

Diagnostic Runtime::DescribeFailure(const Function& entry) {
  if (escalated_) return *std::exchange(escalated_, std::nullopt);
  Diagnostic error = {DiagnosticKind::kRuntime};
  error.argument = state.failure == Failure::kHalt ? halt_message_
                                                   : DescribeException(entry);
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
  fiber.trace.clear();
  Rethrow(exception);
}

void Runtime::Rethrow(Value exception) {
  state.failure = Failure::kException;
  fiber.exception = exception.bits();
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

void Runtime::VisitCalls(absl::FunctionRef<bool(const Site&)> visit) {
  const NativeFrames* run = fiber.native_frames;
  for (const Frame* frame = fiber.top; frame != nullptr;
       frame = frame->caller) {
    for (; run != nullptr && run->below == frame; run = run->outer) {
      if (!tier_->VisitSites(*run, visit)) return;
    }
    if (frame->function != nullptr &&
        !visit(frame->function->bytecode->SiteOf(frame->pc))) {
      return;
    }
  }
}

void Runtime::Exchange(Fiber& other) {
  std::swap(fiber, other);
  other.is_old = false;
  ResetLimits();
}

uintptr_t Runtime::NativeLimit() const {
  return fiber.native_stack_end + kNativeReserve -
         (fiber.in_fault_hook ? kFaultAllowance : 0);
}

uintptr_t Runtime::FrameLimit() const {
  return reinterpret_cast<uintptr_t>(fiber.stack.end()) - Fiber::kStackSlack +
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
  // A request from another thread may have set only one limit so far.
  if (state.frame_limit.load(std::memory_order_relaxed) != 0 &&
      state.native_limit.load(std::memory_order_relaxed) != UINTPTR_MAX) {
    return;
  }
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
  } else if ((pending & kSlice) != 0 && on_slice) {
    on_slice();
  }
}

void Runtime::SetGlobal(Global& global, Slot value) {
  global.value = value;
  global.defined = true;
  if (global.IsVariable()) return;
  ++global.writes;
  if (tier_ != nullptr) tier_->Invalidate(global);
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
  if (key.index() >= interned_.size()) interned_.resize(names_.size());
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
  Object* box = AllocateImmortal(kI64Shape, Object::kComparedByContent);
  box->slots()[0] = slot;
  return Value(box).bits();
}

Value Runtime::FunctionValue(Function& function) {
  if (function.value == nullptr) {
    function.value = AllocateImmortal(
        shapes.AddCallableShape(0, {Callable::kFunction, 0, &function}).id);
  }
  return Value(function.value);
}

// It has one slot, which is zero.
Object* Runtime::AllocateImmortal(ShapeId shape, uint8_t flags) {
  Object* object = heap.AllocateOld(shape, SizeForSlots(1), flags);
  object->slots()[0] = 0;
  immortal_.push_back(Value(object).bits());
  return object;
}

Value NewResource(Runtime& runtime, std::unique_ptr<Resource> resource,
                  size_t bytes) {
  Object* owner = runtime.heap.AllocateOld(kResourceShape, SizeForSlots(1));
  owner->slots()[0] = std::bit_cast<Slot>(resource.get());
  runtime.resources_.push_back({owner, std::move(resource), bytes});
  runtime.heap.AddExternal(bytes);
  return Value(owner);
}

void Runtime::SetInterpreterEntry(const void* entry) {
  interpreter_entry_ = entry;
  for (const auto& module : modules_) {
    for (Function& function : module->functions) function.entry = entry;
  }
}

void Runtime::VisitRoots(RootVisitor visit, bool full) {
  for (Global& global : globals_) {
    if (global.type.is_tagged()) visit(global.value);
  }
  if (full) {
    for (Slot& slot : immortal_) visit(slot);
  }
  for (const auto& [tag, service] : services_) service->VisitRoots(visit);
  auto visit_fiber = [&](Fiber& each) {
    each.VisitRoots(visit);
    if (tier_ != nullptr) tier_->VisitRoots(each, visit, full);
  };
  visit_fiber(fiber);
  for (Fiber* each : suspended) {
    if (!std::exchange(each->is_old, true) || full) visit_fiber(*each);
  }
}

size_t Runtime::StackSize() const {
  return (reinterpret_cast<char*>(fiber.top) - fiber.stack.begin()) +
         (fiber.native_frames != nullptr
              ? fiber.native_stack_start - NativeStackPointer()
              : 0);
}

void Runtime::ForgetDead() {
  if (tier_ != nullptr) tier_->ForgetDead();
  std::erase_if(resources_, [&](const OwnedResource& each) {
    if (heap.IsLive(each.owner)) return false;
    heap.RemoveExternal(each.bytes);
    return true;
  });
  if (!shapes.ForgetDead()) return;
  for (const auto& module : modules_) {
    for (Function& function : module->functions) {
      if (function.bytecode != nullptr) function.bytecode->ForgetDead(shapes);
    }
  }
}

}  // namespace tenon::vm
