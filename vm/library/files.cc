#include "vm/library/files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "vm/library/numbers.h"
#include "vm/library/stream.h"
#include "vm/library/system.h"
#include "vm/strings.h"

namespace tenon::vm {
namespace {

namespace fs = std::filesystem;

// These give an errno, or zero.
int ErrorOf(int result) { return result < 0 ? errno : 0; }
int ErrorOf(const std::error_code& error) { return error.value(); }

// Calls `operation` with the path, and raises a fault for the errno that it
// gives. Returns whether all went well.
bool OnPath(NativeCall call, absl::string_view action, const String* path,
            absl::FunctionRef<int(const char*)> operation) {
  const std::optional<std::string> text = ToSystemText(call, path);
  if (!text) return false;
  const int error = operation(text->c_str());
  if (error != 0 && !call.runtime.failed()) {
    RaiseSystemError(call, action, *text, error);
  }
  return error == 0;
}

void OnPaths(NativeCall call, absl::string_view action, const String* from,
             const String* to,
             absl::FunctionRef<int(const char*, const char*)> operation) {
  const std::optional<std::string> source = ToSystemText(call, from);
  if (!source) return;
  OnPath(
      call, absl::StrCat(action, " '", *source, "' to"), to,
      [&](const char* target) { return operation(source->c_str(), target); });
}

std::optional<int> OpenFlags(absl::string_view mode) {
  if (mode == "read") return O_RDONLY;
  if (mode == "write") return O_WRONLY | O_CREAT | O_TRUNC;
  if (mode == "append") return O_WRONLY | O_CREAT | O_APPEND;
  if (mode == "update") return O_WRONLY | O_CREAT;
  return std::nullopt;
}

Value Open(NativeCall call, String* path, String* mode) {
  const std::optional<int> flags = OpenFlags(ToUtf8(mode));
  if (!flags) {
    call.runtime.Raise(call.self, Fault::kArgument, "There is no such mode.");
    return {};
  }
  Descriptor file;
  struct stat status = {};
  const bool opened = OnPath(call, "open", path, [&](const char* name) {
    file = Descriptor(OpenOrCollect(call.runtime, [&] {
      return open(name, *flags | O_CLOEXEC | O_NOCTTY, 0666);
    }));
    const int error = ErrorOf(file.is_open() ? fstat(file.get(), &status) : -1);
    // A named pipe waits for its other end, until a time limit interrupts it.
    if (error == EINTR) call.runtime.Poll();
    return S_ISDIR(status.st_mode) ? EISDIR : error;
  });
  if (!opened) return {};
  const bool is_file = S_ISREG(status.st_mode) || S_ISBLK(status.st_mode);
  if (!is_file) fcntl(file.get(), F_SETFL, *flags | O_NONBLOCK);
  if ((*flags & O_APPEND) != 0) lseek(file.get(), 0, SEEK_END);
  return Stream::New(call.runtime,
                     is_file ? Stream::Kind::kFile : Stream::Kind::kPipe,
                     std::move(file));
}

bool Exists(NativeCall call, String* path) {
  const std::optional<std::string> text = ToSystemText(call, path);
  return text && access(text->c_str(), F_OK) == 0;
}

Array* Status(NativeCall call, String* path) {
  struct stat status = {};
  if (!OnPath(call, "examine", path,
              [&](const char* name) { return ErrorOf(stat(name, &status)); })) {
    return nullptr;
  }
  auto number = [](auto value) { return static_cast<double>(value); };
  auto seconds = [](timespec time) {
    return absl::ToDoubleSeconds(absl::DurationFromTimespec(time));
  };
  return NewNumbers<double>(
      call.runtime,
      {number(status.st_mode), number(status.st_size), seconds(status.st_atim),
       seconds(status.st_mtim), seconds(status.st_ctim), number(status.st_uid),
       number(status.st_gid), number(status.st_nlink), number(status.st_dev),
       number(status.st_ino), number(status.st_rdev)});
}

String* RealPath(NativeCall call, String* path) {
  fs::path real;
  const bool found = OnPath(call, "find", path, [&](const char* name) {
    std::error_code error;
    real = fs::canonical(name, error);
    return ErrorOf(error);
  });
  return found ? NewString(call.runtime, real.native()) : nullptr;
}

void Rename(NativeCall call, String* from, String* to) {
  OnPaths(call, "rename", from, to, [](const char* source, const char* target) {
    return ErrorOf(std::rename(source, target));
  });
}

void Copy(NativeCall call, String* from, String* to) {
  OnPaths(call, "copy", from, to, [](const char* source, const char* target) {
    std::error_code error;
    fs::copy_file(source, target, fs::copy_options::overwrite_existing, error);
    return ErrorOf(error);
  });
}

void Remove(NativeCall call, String* path) {
  OnPath(call, "delete", path,
         [](const char* name) { return ErrorOf(unlink(name)); });
}

void CreateDirectory(NativeCall call, String* path) {
  OnPath(call, "create the directory", path, [](const char* name) {
    std::error_code error;
    fs::create_directories(name, error);
    return ErrorOf(error);
  });
}

void RemoveDirectory(NativeCall call, String* path) {
  OnPath(call, "delete the directory", path,
         [](const char* name) { return ErrorOf(rmdir(name)); });
}

Array* ListDirectory(NativeCall call, String* path) {
  std::vector<std::string> names;
  const bool listed = OnPath(call, "list", path, [&](const char* name) {
    std::error_code error;
    for (fs::directory_iterator entry(name, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
      names.push_back(entry->path().filename());
    }
    return ErrorOf(error);
  });
  std::ranges::sort(names);
  return listed ? NewStringArray(call.runtime, names) : nullptr;
}

String* CurrentDirectory(NativeCall call) {
  std::error_code error;
  const fs::path path = fs::current_path(error);
  if (!error) return NewString(call.runtime, path.native());
  RaiseSystemError(call, "find the current directory", std::nullopt,
                   ErrorOf(error));
  return nullptr;
}

void ChangeDirectory(NativeCall call, String* path) {
  OnPath(call, "change to the directory", path,
         [](const char* name) { return ErrorOf(chdir(name)); });
}

constexpr Native kNatives[] = {
    Bind<Open>("file.open"),
    Bind<Exists>("file.exists"),
    Bind<Status>("file.status"),
    Bind<RealPath>("file.real_path"),
    Bind<Rename>("file.rename"),
    Bind<Copy>("file.copy"),
    Bind<Remove>("file.remove"),
    Bind<CreateDirectory>("directory.create"),
    Bind<RemoveDirectory>("directory.remove"),
    Bind<ListDirectory>("directory.list"),
    Bind<CurrentDirectory>("directory.current"),
    Bind<ChangeDirectory>("directory.change"),
};

}  // namespace

absl::Span<const Native> FileNatives() { return kNatives; }

}  // namespace tenon::vm
