#include "base/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "base/limits.h"

namespace tenon {
namespace {

absl::Status Failure(absl::string_view verb, const std::string& path,
                     int error = errno) {
  return absl::UnavailableError(absl::StrCat(
      "cannot ", verb, " ", path, ": ", std::system_category().message(error)));
}

bool WriteAll(int descriptor, absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

bool OpenAndWrite(const std::string& path, int flags, mode_t mode,
                  absl::string_view bytes) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, mode);
  if (descriptor < 0) return false;
  const bool written = WriteAll(descriptor, bytes);
  return close(descriptor) == 0 && written;
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO)
                                     : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return Failure("read", path);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  std::string bytes;
  char buffer[1 << 16];
  while (const ssize_t count = read(descriptor, buffer, sizeof buffer)) {
    if (count < 0) return Failure("read", path);
    bytes.append(buffer, count);
    if (bytes.size() > kMaxFileSize) return Failure("read", path, EFBIG);
  }
  return bytes;
}

absl::Status WriteFile(const std::string& path, absl::string_view bytes) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (path == "-") {
    if (WriteAll(STDOUT_FILENO, bytes)) return absl::OkStatus();
    return Failure("write", "standard output");
  }
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    return OpenAndWrite(path, 0, 0, bytes) ? absl::OkStatus()
                                           : Failure("write", path);
  }
  const std::string target =
      fs::exists(status) ? fs::canonical(path, ignored).string() : path;
  const std::string temporary = absl::StrCat(target, ".", getpid(), ".tmp");
  const auto mode =
      fs::exists(status) ? static_cast<mode_t>(status.permissions()) : 0666;
  if (OpenAndWrite(temporary, O_CREAT | O_EXCL, mode, bytes) &&
      (!fs::exists(status) || chmod(temporary.c_str(), mode) == 0) &&
      rename(temporary.c_str(), target.c_str()) == 0) {
    return absl::OkStatus();
  }
  absl::Status failure = Failure("write", path);
  unlink(temporary.c_str());
  return failure;
}

}  // namespace tenon
