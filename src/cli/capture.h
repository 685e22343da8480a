// The command's side of `--capture`. The library writes the file.
#pragma once

#include <filesystem>

namespace helio::cli {

/// Throws `Failure` unless `file` can be written; then names it in `HELIO_CAPTURE`. The library
/// judges its format.
void prepareCapture(const std::filesystem::path& file);

/// Runs the program and ends as it did, but never with success unless `file` was written.
[[noreturn]] void runAndCapture(char* const* arguments, const std::filesystem::path& file,
                                int frame);

}  // namespace helio::cli
