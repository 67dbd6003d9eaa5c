#include "vm/library/sockets.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <climits>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "vm/library/numbers.h"
#include "vm/library/stream.h"
#include "vm/library/system.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

// An address and a port, as the system passes them.
struct Endpoint {
  Endpoint() = default;
  Endpoint(int32_t address, int32_t port)
      : data{AF_INET, htons(port), {static_cast<in_addr_t>(address)}} {}

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&data); }
  int32_t address() const { return static_cast<int32_t>(data.sin_addr.s_addr); }
  int32_t port() const { return ntohs(data.sin_port); }

  std::string Host() const {
    char text[INET_ADDRSTRLEN];
    return inet_ntop(AF_INET, &data.sin_addr, text, sizeof text);
  }
  std::string ToString() const { return absl::StrCat(Host(), ":", port()); }

  sockaddr_in data = {};
  socklen_t size = sizeof data;
};

bool CheckPort(NativeCall call, int32_t port) {
  if (port >= 0 && port <= UINT16_MAX) return true;
  call.runtime.Raise(call.self, Fault::kArgument,
                     absl::StrCat("There is no port ", port, "."));
  return false;
}

int SetFlag(int socket, int level, int option, bool on) {
  const int value = on ? 1 : 0;
  return setsockopt(socket, level, option, &value, sizeof value);
}

// For a system call that does not wait.
void Perform(NativeCall call, Stream* socket, absl::string_view action,
             absl::FunctionRef<int(int)> system_call) {
  if (socket->CheckOpen(call) && system_call(socket->descriptor()) < 0) {
    RaiseSystemError(call, action);
  }
}

Value Open(NativeCall call, bool datagrams) {
  const int type = (datagrams ? SOCK_DGRAM : SOCK_STREAM) | kSocketFlags;
  Descriptor opened(
      OpenOrCollect(call.runtime, [&] { return socket(AF_INET, type, 0); }));
  if (!opened.is_open()) {
    RaiseSystemError(call, "open a socket");
    return {};
  }
  // A server can then start again while its old connections linger.
  if (!datagrams) SetFlag(opened.get(), SOL_SOCKET, SO_REUSEADDR, true);
  return Stream::New(call.runtime, Stream::Kind::kSocket, std::move(opened));
}

bool Connect(NativeCall call, Stream* socket, int32_t address, int32_t port) {
  if (!CheckPort(call, port)) return false;
  Endpoint to(address, port);
  // Each call after the first tells how the first has fared.
  return socket->Attempt(call, "connect to " + to.ToString(), POLLOUT, [&] {
    const int result = connect(socket->descriptor(), to.get(), to.size);
    if (errno == EINPROGRESS || errno == EALREADY) errno = EAGAIN;
    return result;
  }) == 0;
}

void BindTo(NativeCall call, Stream* socket, int32_t address, int32_t port) {
  if (!CheckPort(call, port)) return;
  Endpoint local(address, port);
  Perform(call, socket, "bind to " + local.ToString(),
          [&](int number) { return bind(number, local.get(), local.size); });
}

void Listen(NativeCall call, Stream* socket, int32_t backlog) {
  Perform(call, socket, "listen",
          [&](int number) { return listen(number, backlog); });
}

Value Accept(NativeCall call, Stream* socket) {
  const int32_t accepted = socket->Attempt(call, "accept", POLLIN, [&] {
    const int result = OpenOrCollect(call.runtime, [&] {
      return accept4(socket->descriptor(), nullptr, nullptr, kSocketFlags);
    });
    if (errno == ECONNABORTED) errno = EAGAIN;
    return result;
  });
  if (accepted < 0) return {};
  return Stream::New(call.runtime, Stream::Kind::kSocket, Descriptor(accepted));
}

void ShutDown(NativeCall call, Stream* socket, bool reading, bool writing) {
  if (!reading && !writing) return;
  const int how = !writing ? SHUT_RD : !reading ? SHUT_WR : SHUT_RDWR;
  Perform(call, socket, "shut down the socket",
          [&](int number) { return shutdown(number, how); });
}

Array* EndpointOf(NativeCall call, Stream* socket, bool remote) {
  Endpoint end;
  if (!socket->CheckOpen(call) ||
      (remote ? getpeername : getsockname)(socket->descriptor(), end.get(),
                                           &end.size) != 0) {
    return nullptr;
  }
  return NewNumbers(call.runtime, {end.address(), end.port()});
}

void SetOption(NativeCall call, Stream* socket, String* name, bool on) {
  const std::string option = ToUtf8(name);
  Perform(call, socket, "set the option " + option, [&](int number) {
    if (option == "no_delay") {
      return SetFlag(number, IPPROTO_TCP, TCP_NODELAY, on);
    }
    if (option == "broadcast") {
      return SetFlag(number, SOL_SOCKET, SO_BROADCAST, on);
    }
    errno = ENOPROTOOPT;
    return -1;
  });
}

// Stream::Attempt, for a system call on a range of a byte array.
int32_t Transfer(NativeCall call, Stream* socket, absl::string_view action,
                 short events, Array* bytes, int32_t start, int32_t count,
                 absl::FunctionRef<ssize_t(absl::Span<char>)> system_call) {
  const Rooted<Array> rooted(call.runtime.fiber, bytes);
  return socket->Attempt(call, action, events, [&] {
    const auto range = ByteRange(call, rooted.get(), start, count);
    return range ? system_call(*range) : 0;
  });
}

int32_t SendTo(NativeCall call, Stream* socket, Array* bytes, int32_t start,
               int32_t count, int32_t address, int32_t port) {
  if (!CheckPort(call, port)) return 0;
  Endpoint to(address, port);
  return Transfer(call, socket, "send", POLLOUT, bytes, start, count,
                  [&](absl::Span<char> range) {
                    return sendto(socket->descriptor(), range.data(),
                                  range.size(), MSG_NOSIGNAL, to.get(),
                                  to.size);
                  });
}

Array* ReceiveFrom(NativeCall call, Stream* socket, Array* bytes, int32_t start,
                   int32_t count) {
  Endpoint from;
  const int32_t received =
      Transfer(call, socket, "receive", POLLIN, bytes, start, count,
               [&](absl::Span<char> range) {
                 return recvfrom(socket->descriptor(), range.data(),
                                 range.size(), 0, from.get(), &from.size);
               });
  if (received < 0) return nullptr;
  return NewNumbers(call.runtime, {from.address(), from.port(), received});
}

void RaiseLookupError(NativeCall call, absl::string_view host, int error) {
  call.runtime.Raise(
      call.self, Fault::kSystem,
      absl::StrCat("Cannot look up '", host, "': ", gai_strerror(error), "."));
}

int32_t AddressOf(NativeCall call, String* name) {
  const std::optional<std::string> text = ToSystemText(call, name);
  if (!text) return 0;
  Endpoint host;
  if (inet_pton(AF_INET, text->c_str(), &host.data.sin_addr) == 1) {
    return host.address();
  }
  const addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(text->c_str(), nullptr, &hints, &found)) {
    RaiseLookupError(call, *text, error);
    return 0;
  }
  host.data = *reinterpret_cast<const sockaddr_in*>(found->ai_addr);
  freeaddrinfo(found);
  return host.address();
}

String* NameOf(NativeCall call, int32_t address) {
  Endpoint host(address, 0);
  char name[NI_MAXHOST];
  if (const int error = getnameinfo(host.get(), host.size, name, sizeof name,
                                    nullptr, 0, NI_NAMEREQD)) {
    RaiseLookupError(call, host.Host(), error);
    return nullptr;
  }
  return NewString(call.runtime, name);
}

String* LocalName(NativeCall call) {
  char name[HOST_NAME_MAX + 1] = {};
  gethostname(name, HOST_NAME_MAX);
  return NewString(call.runtime, name);
}

constexpr Native kNatives[] = {
    Bind<Open>("socket.open"),
    Bind<Connect>("socket.connect"),
    Bind<BindTo>("socket.bind"),
    Bind<Listen>("socket.listen"),
    Bind<Accept>("socket.accept"),
    Bind<ShutDown>("socket.shut_down"),
    Bind<EndpointOf>("socket.endpoint"),
    Bind<SetOption>("socket.set_option"),
    Bind<SendTo>("socket.send_to"),
    Bind<ReceiveFrom>("socket.receive_from"),
    Bind<AddressOf>("host.address"),
    Bind<NameOf>("host.name"),
    Bind<LocalName>("host.local_name"),
};

}  // namespace

absl::Span<const Native> SocketNatives() { return kNatives; }

}  // namespace tenon::vm
