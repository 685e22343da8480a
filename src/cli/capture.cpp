#include "cli/capture.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tuple>

#include "cli/launch.h"

namespace helio::cli {
namespace {

/// The library renames a complete file into place, which changes this.
auto identityOf(const std::filesystem::path& file) {
  struct stat status{};
  stat(file.c_str(), &status);
  return std::tuple(status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace

void prepareCapture(const std::filesystem::path& file) {
  const std::filesystem::path absolute = std::filesystem::absolute(file);
  const auto refuse = [&](const char* reason) {
    throw Failure("cannot write " + file.string() + ": " + reason);
  };
  if (std::error_code error; exists(absolute, error)) {
    if (!is_regular_file(absolute)) refuse("it is not a regular file");
    if (access(absolute.c_str(), W_OK) != 0) refuse(std::strerror(errno));
  } else if (error) {
    refuse(error.message().c_str());
  }
  // Only trying tells: permissions say nothing of a quota or of a file system that takes no files.
  std::string trial = absolute.parent_path() / ".helio-XXXXXX";
  const int descriptor = mkstemp(trial.data());
  if (descriptor < 0) refuse(std::strerror(errno));
  close(descriptor);
  unlink(trial.c_str());
  setenv("HELIO_CAPTURE", absolute.c_str(), 1);
}

void runAndCapture(char* const* arguments, const std::filesystem::path& file, int frame) {
  const auto before = identityOf(file);
  const int status = supervise(arguments);
  if (identityOf(file) == before) {
    std::fprintf(stderr, "helio: the program ended without frame %d; %s was not written\n", frame,
                 file.c_str());
    if (status == 0) std::exit(EXIT_FAILURE);
  }
  endLike(status);
}

}  // namespace helio::cli
