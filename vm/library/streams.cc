#include "vm/library/streams.h"

#include <termios.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/strip.h"
#include "vm/library/numbers.h"
#include "vm/library/scheduler.h"
#include "vm/library/stream.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

void RaiseArgument(NativeCall call, absl::string_view message) {
  call.runtime.Raise(call.self, Fault::kArgument, message);
}

Value Standard(NativeCall call, int32_t number) {
  if (number >= STDIN_FILENO && number <= STDERR_FILENO) {
    return Stream::New(call.runtime, static_cast<Stream::Kind>(number),
                       Descriptor());
  }
  RaiseArgument(call, "The standard streams are 0, 1 and 2.");
  return {};
}

// Negative unless there is input afterwards.
int32_t EnsureInput(NativeCall call, Stream* stream) {
  return stream->input().empty() ? stream->ReadMore(call) : 0;
}

int32_t ReadByte(NativeCall call, Stream* stream) {
  if (const int32_t status = EnsureInput(call, stream); status < 0) {
    return status;
  }
  const auto byte = static_cast<uint8_t>(stream->input().front());
  stream->Take(1);
  return byte;
}

int32_t Read(NativeCall call, Stream* stream, Array* bytes, int32_t start,
             int32_t count) {
  const Rooted<Array> rooted(call.runtime.fiber, bytes);
  if (!ByteRange(call, bytes, start, count) || count == 0) return 0;
  if (const int32_t status = EnsureInput(call, stream); status < 0) {
    return status;
  }
  // Another fiber may have changed the array meanwhile.
  const auto range = ByteRange(call, rooted.get(), start, count);
  if (!range) return 0;
  const size_t copied = stream->input().copy(range->data(), range->size());
  stream->Take(copied);
  return static_cast<int32_t>(copied);
}

// Reads more, unless what has been read ahead no longer fits the heap.
int32_t Accumulate(NativeCall call, Stream* stream) {
  const size_t size = stream->input().size();
  return Reserve(call.runtime, size, size) ? stream->ReadMore(call)
                                           : Stream::kEnd;
}

Value ReadLine(NativeCall call, Stream* stream) {
  const Rooted<> pin = stream->Pin(call.runtime);
  size_t end = stream->input().find('\n');
  while (end == absl::string_view::npos) {
    const int32_t added = Accumulate(call, stream);
    if (added == Stream::kEnd && !call.runtime.failed()) break;
    if (added < 0) return Value::Int(added);
    end = stream->input().find('\n', stream->input().size() - added);
  }
  if (stream->input().empty()) return Value::Int(Stream::kEnd);
  absl::string_view line = stream->input().substr(0, end);
  stream->Take(std::min(line.size() + 1, stream->input().size()));
  if (end != absl::string_view::npos) absl::ConsumeSuffix(&line, "\r");
  return Value(NewString(call.runtime, line));
}

Array* ReadRest(NativeCall call, Stream* stream) {
  const Rooted<> pin = stream->Pin(call.runtime);
  int32_t status = 0;
  while (status >= 0) status = Accumulate(call, stream);
  if (status == Stream::kTimedOut || call.runtime.failed()) return nullptr;
  const absl::string_view rest = stream->input();
  Array* bytes = NewArray(call.runtime, kByteArrayShape, rest.size());
  if (bytes != nullptr) {
    stream->Take(rest.copy(bytes->data<char>(), rest.size()));
  }
  return bytes;
}

int32_t ReadKey(NativeCall call, Stream* stream, bool echo) {
  const Rooted<> pin = stream->Pin(call.runtime);
  const int terminal = stream->descriptor();
  termios cooked = {};
  const bool is_terminal = tcgetattr(terminal, &cooked) == 0;
  if (is_terminal) {
    // Without signals, since one would end the process with the terminal raw.
    termios raw = cooked;
    raw.c_lflag &= ~(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(terminal, TCSANOW, &raw);
  }
  const int32_t key = ReadByte(call, stream);
  if (is_terminal) tcsetattr(stream->descriptor(), TCSANOW, &cooked);
  Console* console = call.runtime.options().console;
  if (echo && key >= 0 && console != nullptr) {
    const auto byte = static_cast<char>(key);
    console->Write(Console::Stream::kOutput, {&byte, 1});
  }
  return key;
}

int32_t WriteByte(NativeCall call, Stream* stream, int32_t value) {
  const auto byte = static_cast<char>(value);
  const absl::string_view bytes(&byte, 1);
  if (stream->TryHoldBack(bytes)) return 1;
  return stream->Write(call, [&] { return bytes; });
}

int32_t Write(NativeCall call, Stream* stream, Array* bytes, int32_t start,
              int32_t count) {
  const Rooted<Array> rooted(call.runtime.fiber, bytes);
  return stream->Write(call, [&]() -> absl::string_view {
    const auto range = ByteRange(call, rooted.get(), start, count);
    return range ? absl::string_view(range->data(), range->size()) : "";
  });
}

void Flush(NativeCall call, Stream* stream) { stream->Flush(call); }

double Seek(NativeCall call, Stream* stream, double offset, int32_t origin) {
  static_assert(SEEK_SET == 0 && SEEK_CUR == 1 && SEEK_END == 2);
  if (std::abs(offset) <= 0x1p53 && origin >= SEEK_SET && origin <= SEEK_END) {
    return static_cast<double>(
        stream->Seek(call, static_cast<off_t>(offset), origin));
  }
  RaiseArgument(call, "There is no such position.");
  return 0;
}

void Close(NativeCall call, Stream* stream) { stream->Close(call); }

void SetTimeout(NativeCall /*call*/, Stream* stream, double seconds) {
  stream->set_timeout(seconds);
}

// The bits of stream.select.
enum Event : int32_t { kReadable = 1, kWritable = 2, kUrgent = 4 };

short ToPollEvents(int32_t events) {
  return static_cast<short>(((events & kReadable) != 0 ? POLLIN : 0) |
                            ((events & kWritable) != 0 ? POLLOUT : 0) |
                            ((events & kUrgent) != 0 ? POLLPRI : 0));
}

// What can be done without waiting, even if only to fail.
int32_t ReadyEvents(const Stream& stream, short polled) {
  if (stream.descriptor() < 0 || (polled & (POLLERR | POLLHUP)) != 0) {
    return kReadable | kWritable | ((polled & POLLERR) != 0 ? kUrgent : 0);
  }
  return ((polled & POLLIN) != 0 || !stream.input().empty() ? kReadable : 0) |
         ((polled & POLLOUT) != 0 ? kWritable : 0) |
         ((polled & POLLPRI) != 0 ? kUrgent : 0);
}

// The streams and the events of one call of stream.select.
class Selection {
 public:
  bool Add(Value stream, Value events) {
    if (AsResource<Stream>(stream) == nullptr || !events.IsInt()) return false;
    streams_.push_back(stream.bits());
    wanted_.push_back(events.AsInt());
    polled_.push_back({AsResource<Stream>(stream)->descriptor(),
                       ToPollEvents(events.AsInt())});
    return true;
  }

  Array* Wait(NativeCall call, Deadline deadline) {
    const Roots roots(call.runtime.fiber, absl::MakeSpan(streams_));
    while (!Check(call) && !call.runtime.failed() && !HasPassed(deadline)) {
      // A stream that has hung up would end each wait at once.
      std::vector<pollfd> live = polled_;
      std::erase_if(live, [](const pollfd& each) {
        return each.fd < 0 || each.revents != 0;
      });
      Scheduler::Of(call).Block(deadline, live);
      if (call.runtime.failed()) break;
    }
    return call.runtime.failed() ? nullptr : NewNumbers(call.runtime, ready_);
  }

 private:
  // A stream may be listed often, and poll takes no more entries than there can
  // be open files.
  static constexpr size_t kMaxPolled = 256;

  bool Check(NativeCall call) {
    for (size_t i = 0; i < polled_.size(); i += kMaxPolled) {
      poll(&polled_[i], std::min(kMaxPolled, polled_.size() - i), 0);
    }
    ready_.clear();
    for (size_t i = 0; i < streams_.size(); ++i) {
      const Stream& stream = *AsResource<Stream>(Value(streams_[i]));
      if (!stream.CheckOpen(call)) return false;
      ready_.push_back(ReadyEvents(stream, polled_[i].revents) & wanted_[i]);
    }
    return std::ranges::any_of(ready_, [](int32_t each) { return each != 0; });
  }

  std::vector<Slot> streams_;
  std::vector<int32_t> wanted_;
  std::vector<pollfd> polled_;
  std::vector<int32_t> ready_;
};

Array* Select(NativeCall call, Array* streams, Array* events, double timeout) {
  Heap& heap = call.runtime.heap;
  Selection selection;
  for (size_t i = 0; i < streams->length; ++i) {
    if (i >= events->length || !selection.Add(BoxedElement(heap, streams, i),
                                              BoxedElement(heap, events, i))) {
      RaiseArgument(call, "Expected streams, and the events for each.");
      return nullptr;
    }
  }
  return selection.Wait(call, DeadlineAfter(timeout));
}

constexpr Native kNatives[] = {
    Bind<Standard>("stream.standard"),
    Bind<ReadByte>("stream.read_byte"),
    Bind<Read>("stream.read"),
    Bind<ReadLine>("stream.read_line"),
    Bind<ReadRest>("stream.read_rest"),
    Bind<ReadKey>("stream.read_key"),
    Bind<WriteByte>("stream.write_byte"),
    Bind<Write>("stream.write"),
    Bind<Flush>("stream.flush"),
    Bind<Seek>("stream.seek"),
    Bind<Close>("stream.close"),
    Bind<SetTimeout>("stream.set_timeout"),
    Bind<Select>("stream.select"),
};

}  // namespace

absl::Span<const Native> StreamNatives() { return kNatives; }

}  // namespace tenon::vm
