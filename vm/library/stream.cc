#include "vm/library/stream.h"

#include <sys/socket.h>

#include <csignal>
#include <memory>
#include <utility>

#include "vm/library/scheduler.h"

namespace tenon::vm {
namespace {

constexpr size_t kBufferSize = 16 << 10;

ssize_t Refuse(int error) {
  errno = error;
  return -1;
}

// A pipe has no MSG_NOSIGNAL, and to ignore the signal would change it for the
// whole process and for its children.
ssize_t WriteWithoutSignal(int pipe, absl::string_view bytes) {
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  const ssize_t count = write(pipe, bytes.data(), bytes.size());
  const int error = errno;
  // A write that is cut short raises it too.
  if (std::cmp_less(count, bytes.size())) {
    const timespec no_wait = {};
    sigtimedwait(&broken_pipe, nullptr, &no_wait);
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return count < 0 ? Refuse(error) : count;
}

}  // namespace

Value Stream::New(Runtime& runtime, Kind kind, Descriptor descriptor) {
  return Adopt(runtime,
               std::make_unique<Stream>(kind, std::move(descriptor),
                                        runtime.options().console),
               kBufferSize);
}

Stream::Stream(Kind kind, Descriptor descriptor, Console* console)
    : kind_(kind), descriptor_(std::move(descriptor)), console_(console) {}

int Stream::descriptor() const {
  return kind_ == Kind::kInput && console_ != nullptr
             ? console_->InputDescriptor()
             : descriptor_.get();
}

bool Stream::CheckOpen(NativeCall call) const {
  if (!is_closed_) return true;
  call.runtime.Raise(call.self, Fault::kSystem, "The stream is closed.");
  return false;
}

int32_t Stream::Attempt(NativeCall call, absl::string_view action, short events,
                        absl::FunctionRef<ssize_t()> system_call) {
  const Rooted<> pin = Pin(call.runtime);
  const Deadline deadline = DeadlineAfter(timeout_);
  while (!call.runtime.failed() && CheckOpen(call)) {
    const ssize_t result = system_call();
    if (call.runtime.failed()) break;
    if (result >= 0) return static_cast<int32_t>(result);
    if (errno == EINTR) {
      call.runtime.Poll();
    } else if (errno != EAGAIN || descriptor() < 0) {
      RaiseSystemError(call, action);
    } else if (HasPassed(deadline)) {
      return kTimedOut;
    } else {
      Scheduler::Of(call).Block(deadline, {{descriptor(), events}});
    }
  }
  return kEnd;
}

int32_t Stream::ReadMore(NativeCall call) {
  const int32_t count = Attempt(call, "read", POLLIN, [&] {
    // By way of the stack, so that a quiet stream keeps a small buffer.
    char chunk[kBufferSize];
    const ssize_t received = ReadSome(absl::MakeSpan(chunk));
    if (received > 0) {
      input_.erase(0, std::exchange(taken_, 0));
      input_.append(chunk, received);
    }
    return received;
  });
  return count == 0 ? kEnd : count;
}

ssize_t Stream::ReadSome(absl::Span<char> bytes) {
  if (kind_ != Kind::kInput) {
    return read(descriptor(), bytes.data(), bytes.size());
  }
  if (console_ == nullptr) return 0;
  // Other processes share this descriptor, so it cannot be made non-blocking.
  pollfd ready = {descriptor(), POLLIN};
  if (ready.fd < 0 || poll(&ready, 1, 0) > 0) return console_->Read(bytes);
  console_->Flush();  // A prompt, perhaps.
  return Refuse(EAGAIN);
}

int32_t Stream::Write(NativeCall call,
                      absl::FunctionRef<absl::string_view()> bytes) {
  return Attempt(call, "write", POLLOUT, [&]() -> ssize_t {
    const absl::string_view current = bytes();
    return current.empty() ? 0 : WriteSome(current);
  });
}

// The first write goes to the system, which tells if the file takes none.
bool Stream::TryHoldBack(absl::string_view bytes) {
  if (!has_written_ || held_back_.size() + bytes.size() > kBufferSize) {
    return false;
  }
  held_back_.append(bytes.data(), bytes.size());
  return true;
}

ssize_t Stream::WriteSome(absl::string_view bytes) {
  const auto all = static_cast<ssize_t>(bytes.size());
  if (IsConsoleOutput()) {
    const auto stream = kind_ == Kind::kOutput ? Console::Stream::kOutput
                                               : Console::Stream::kError;
    return console_ == nullptr || console_->Write(stream, bytes) ? all : -1;
  }
  if (kind_ == Kind::kInput) return Refuse(EBADF);
  if (kind_ == Kind::kPipe) return WriteWithoutSignal(descriptor(), bytes);
  if (kind_ == Kind::kSocket) {
    return send(descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }
  if (TryHoldBack(bytes)) return all;
  if (!WriteHeldBack()) return -1;
  if (TryHoldBack(bytes)) return all;
  const ssize_t count = write(descriptor(), bytes.data(), bytes.size());
  has_written_ = count >= 0;
  return count;
}

// What the system refuses is dropped, so that it is reported only once.
bool Stream::WriteHeldBack() {
  absl::string_view rest = held_back_;
  while (!rest.empty()) {
    const ssize_t count = write(descriptor(), rest.data(), rest.size());
    if (count < 0) break;
    rest.remove_prefix(count);
  }
  held_back_.clear();
  return rest.empty();
}

void Stream::Flush(NativeCall call) {
  Attempt(call, "write", POLLOUT, [&] {
    const bool to_console = IsConsoleOutput() && console_ != nullptr;
    return (to_console ? console_->Flush() : WriteHeldBack()) ? 0 : -1;
  });
}

off_t Stream::Seek(NativeCall call, off_t offset, int origin) {
  Flush(call);
  if (call.runtime.failed()) return 0;
  // The system's position is past what has been read ahead.
  const auto ahead =
      static_cast<off_t>(origin == SEEK_CUR ? input().size() : 0);
  const bool stays = origin == SEEK_CUR && offset == 0;
  const off_t position =
      lseek(descriptor(), stays ? 0 : offset - ahead, origin);
  if (position < 0) {
    RaiseSystemError(call, "seek");
    return 0;
  }
  if (stays) return position - ahead;
  taken_ = input_.size();
  return position;
}

void Stream::Close(NativeCall call) {
  if (is_closed_) return;
  const Rooted<> pin = Pin(call.runtime);
  Flush(call);
  if (kind_ != Kind::kFile) Scheduler::Of(call).Interrupt(descriptor());
  is_closed_ = true;
  has_written_ = false;
  descriptor_ = Descriptor();
  std::string().swap(input_);
  taken_ = 0;
}

}  // namespace tenon::vm
