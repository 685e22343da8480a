#include <helio/capture.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstring>

#include "core/environment.h"

namespace helio {
namespace {

constinit std::atomic<uint64_t> framesEnded = 0;

/// Closes `file` whatever happens.
bool writeAndClose(std::FILE* file, const std::function<bool(std::FILE*)>& write) {
  bool written = false;
  try {
    written = write(file) && std::fflush(file) == 0 && std::ferror(file) == 0;
  } catch (const std::bad_alloc&) {
    errno = ENOMEM;
  }
  return std::fclose(file) == 0 && written;
}

}  // namespace

CaptureRequest::CaptureRequest() : path_(environmentSetting("HELIO_CAPTURE")) {
  if (path_.empty()) throw PipelineError("this pipeline needs a file name in HELIO_CAPTURE");
  const std::string_view frame = environmentSetting("HELIO_FRAME");
  if (frame.empty()) return;
  const auto [end, error] = std::from_chars(frame.begin(), frame.end(), frame_);
  if (error != std::errc() || end != frame.end() || frame_ == 0)
    throw PipelineError("HELIO_FRAME must be a number from 1 up, not " + std::string(frame));
}

bool CaptureRequest::wantsThisFrame() const {
  return frame_ == kEveryFrame || framesEnded + 1 == frame_;
}

bool CaptureRequest::endFrame() const { return frame_ == kEveryFrame || ++framesEnded == frame_; }

void CaptureRequest::replaceFile(const std::function<bool(std::FILE*)>& write) const {
  // Beside the file, since `rename` does not cross file systems.
  const std::string partial = path_.substr(0, path_.rfind('/') + 1) + ".helio-" +
                              std::to_string(syscall(SYS_gettid)) + ".partial";
  std::FILE* file = std::fopen(partial.c_str(), "wbxe");
  if (file != nullptr && writeAndClose(file, write) &&
      std::rename(partial.c_str(), path_.c_str()) == 0)
    return;
  std::fprintf(stderr, "helio: cannot write %s: %s\n", path_.c_str(), std::strerror(errno));
  if (file != nullptr) std::remove(partial.c_str());
}

}  // namespace helio
