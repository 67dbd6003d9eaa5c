#include "vm/natives.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <string>
#include <system_error>

#include "base/status.h"
#include "base/text.h"
#include "vm/classes.h"
#include "vm/dynamic.h"
#include "vm/native_binding.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

template <Console::Stream kStream>
void Write(NativeCall call, String* text) {
  Console* console = call.runtime.options().console;
  // Flattening charges the heap for the text, and serves the next write too.
  text = Flatten(call.runtime, text);
  if (text == nullptr || console == nullptr) return;
  if (!console->Write(kStream, ToUtf8(text))) {
    call.runtime.Halt("Cannot write the output: " +
                      std::system_category().message(errno) + ".");
  }
}

int32_t ReadCodePoint(NativeCall call) {
  Console* console = call.runtime.options().console;
  const int first = console != nullptr ? console->ReadByte() : -1;
  if (first < 0x80) return first;
  std::string bytes(1, static_cast<char>(first));
  const size_t length = std::countl_one(static_cast<uint8_t>(first));
  while (bytes.size() < length && (console->PeekByte() & ~0x3F) == 0x80) {
    bytes += static_cast<char>(console->ReadByte());
  }
  return static_cast<int32_t>(FirstCodePoint(bytes));
}

double Seconds(NativeCall call) { return call.runtime.SecondsSinceStart(); }

void Exit(NativeCall call, int32_t status) { call.runtime.Exit(status); }

String* FromCodePoint(NativeCall call, int32_t code_point) {
  return NewString(call.runtime, EncodeUtf8(code_point));
}

String* NumberToString(NativeCall call, double value) {
  return NewString(call.runtime, FormatNumber(value));
}

Value NewClass(NativeCall call, String* name, Value base, Array* methods,
               String* constructor, int32_t properties) {
  return MakeClass(call.runtime, call.self, name, base, methods, constructor,
                   properties);
}

bool IsClass(NativeCall call, Value value) {
  return AsClass(call.runtime, value) != nullptr;
}

String* ClassName(NativeCall call, Value value) {
  const Class* of = AsClass(call.runtime, value);
  if (of == nullptr) of = call.runtime.shapes[ShapeOf(value)].owner;
  if (of == nullptr) return nullptr;
  // Only a class that is made at run time can die, and its name with it.
  if (of->object != nullptr) return NewString(call.runtime, of->name);
  if (!of->interned_name) of->interned_name = call.runtime.Intern(of->name);
  return call.runtime.InternedString(of->interned_name);
}

Value ClassMethod(NativeCall call, Value value, String* name) {
  const Class* of = AsClass(call.runtime, value);
  const Member* member =
      of != nullptr ? FindMember(call.runtime, *of, name) : nullptr;
  return member != nullptr ? Value(*member->method.closure) : Value();
}

String* FunctionName(NativeCall call, Value value) {
  const Callable& callable = call.runtime.shapes[ShapeOf(value)].callable;
  if (callable.kind == Callable::kNone || callable.constructs != nullptr) {
    return nullptr;
  }
  return NewString(call.runtime, callable.function->definition.display_name);
}

Value BindFunction(NativeCall call, Value closure, Value receiver) {
  const Callable& callable = call.runtime.shapes[ShapeOf(closure)].callable;
  if (callable.kind != Callable::kReceiverClosure) return closure;
  return Bind(call.runtime, callable, closure, receiver);
}

constexpr Native kNatives[] = {
    Bind<Write<Console::Stream::kOutput>>("io.write"),
    Bind<Write<Console::Stream::kError>>("io.write_error"),
    Bind<ReadCodePoint>("io.read_code_point"),
    Bind<Seconds>("time.seconds"),
    Bind<Exit>("process.exit"),
    Bind<FromCodePoint>("string.from_code_point"),
    Bind<NumberToString>("f64.to_string", Native::kReadsOnly),
    Bind<NewClass>("open_class.make"),
    Bind<IsClass>("open_class.is"),
    Bind<ClassName>("class.name", Native::kReadsOnly),
    Bind<ClassMethod>("open_class.method"),
    Bind<FunctionName>("function.name"),
    Bind<BindFunction>("function.bind"),
};

}  // namespace

absl::StatusOr<const Native*> FindNative(const ir::Function& declaration,
                                         absl::Span<const Native> library) {
  const Native* native = nullptr;
  for (absl::Span<const Native> each :
       {absl::MakeConstSpan(kNatives), library}) {
    const Native* found =
        std::ranges::find(each, declaration.native, &Native::name);
    if (found != each.end()) native = found;
  }
  if (native == nullptr) {
    return Invalid("there is no native named \"", declaration.native, "\"");
  }
  if (declaration.result != native->result ||
      declaration.parameters() != native->parameters) {
    return Invalid("function @", declaration.name,
                   " does not have the signature of native \"", native->name,
                   "\"");
  }
  return native;
}

}  // namespace tenon::vm
