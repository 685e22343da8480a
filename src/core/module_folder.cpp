#include "core/module_folder.h"

#include <dlfcn.h>

#include <filesystem>

namespace helio {
namespace {

// Taken at load: the library may have been named by a relative path, and programs change folder.
const std::string* const kModuleFolder = [] {
  Dl_info library{};
  dladdr(static_cast<const void*>(&kModuleFolder), &library);
  const auto folder = std::filesystem::path(library.dli_fname).parent_path() / "heliograph";
  std::error_code ignored;
  return new std::string(std::filesystem::weakly_canonical(folder, ignored));
}();

}  // namespace

const std::string& moduleFolder() { return *kModuleFolder; }

}  // namespace helio
