#include "sema/haxe/exporter.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "base/file.h"
#include "base/status.h"
#include "sema/haxe/hxml.h"

namespace tenon::haxe {
namespace {

namespace fs = std::filesystem;

struct LibraryFile {
  const char* path;
  absl::string_view text;
};

constexpr LibraryFile kLibrary[] = {
#include "stdlib/haxe/library.inc"
};

absl::Status Failure(absl::string_view what, int error = errno) {
  return absl::UnavailableError(absl::StrCat(
      "cannot ", what, ": ", std::system_category().message(error)));
}

// Absolute, since an .hxml file may change haxe's working directory.
absl::StatusOr<fs::path> MakeTemporaryFolder() {
  const char* parent = std::getenv("TMPDIR");
  if (parent == nullptr || *parent == '\0') parent = "/tmp";
  std::error_code ignored;
  std::string path = fs::absolute(parent, ignored) / "tenon-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    return Failure(absl::StrCat("make a folder in ", parent));
  }
  return path;
}

absl::Status Unpack(const fs::path& root) {
  for (const LibraryFile& file : kLibrary) {
    const fs::path path = root / file.path;
    std::error_code ignored;  // Then the file cannot be written either.
    fs::create_directories(path.parent_path(), ignored);
    std::ofstream stream(path, std::ios::binary);
    stream << file.text;
    stream.close();
    if (!stream) return Failure("write " + path.string());
  }
  return absl::OkStatus();
}

absl::Status RunHaxe(Arguments arguments, const sigset_t& signal_mask) {
  arguments.insert(arguments.begin(), "haxe");
  std::vector<char*> argv;
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  // Haxe is written in OCaml, whose collector by default takes a third of its
  // time. A setting of the user's comes earlier, and so wins.
  std::string lazy_collector = "OCAMLRUNPARAM=o=800";
  std::vector<char*> environment;
  for (char** each = environ; *each != nullptr; ++each) {
    environment.push_back(*each);
  }
  environment.insert(environment.end(), {lazy_collector.data(), nullptr});

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &signal_mask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, &attributes,
                                 argv.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) {
    return absl::UnavailableError(
        "cannot find haxe on the PATH: install Haxe 4.2 or later, with "
        "`apt install haxe` or from https://haxe.org/download");
  }
  if (error != 0) return Failure("run haxe", error);

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return Failure("wait for haxe");
  }
  if (WIFSIGNALED(status)) {
    return absl::UnavailableError(
        absl::StrCat("haxe was ended by signal ", WTERMSIG(status)));
  }
  return WEXITSTATUS(status) == 0 ? absl::OkStatus() : absl::AbortedError("");
}

}  // namespace

absl::StatusOr<std::string> Export(const std::string& path) {
  TENON_ASSIGN_OR_RETURN(const Arguments own, absl::EndsWith(path, ".hxml")
                                                  ? ArgumentsOfHxml(path)
                                                  : ArgumentsOfModule(path));

  // A signal from the terminal ends haxe at once, and this process when it has
  // removed the folder.
  sigset_t held;
  sigset_t before;
  sigemptyset(&held);
  sigaddset(&held, SIGINT);
  sigaddset(&held, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &held, &before);
  const absl::Cleanup releaser = [&] {
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  };

  TENON_ASSIGN_OR_RETURN(const fs::path folder, MakeTemporaryFolder());
  const absl::Cleanup remover = [&] {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  };
  const fs::path library = folder / "src";
  const fs::path output = folder / "out";
  TENON_RETURN_IF_ERROR(Unpack(library));

  // The last class path is searched first, and std after all of them.
  Arguments arguments = {"--class-path", library,
                         "--macro",      "tenon.exporter.Exporter.use()",
                         "--define",     "tenon",
                         "--define",     "tenon-output=" + output.string(),
                         "--define",     "eval-call-stack-depth=100000",
                         "--no-output"};
  arguments.insert(arguments.end(), own.begin(), own.end());
  TENON_RETURN_IF_ERROR(RunHaxe(std::move(arguments), before));

  const fs::path program = output / "program.json";
  if (std::error_code ignored; !fs::exists(program, ignored)) {
    return Invalid("haxe ended without compiling ", path);
  }
  return ReadFile(program);
}

}  // namespace tenon::haxe
