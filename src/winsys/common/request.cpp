#include "winsys/common/request.h"

#include <atomic>
#include <cstdio>

#include "core/environment.h"

namespace helio::winsys {

bool Criterion::accepts(int value) const {
  if (wanted == kDontCare) return true;
  if (rule == kAtLeast) return value >= wanted;
  return rule == kHasBits ? (value & wanted) == wanted : value == wanted;
}

Criterion* findCriterion(std::span<Criterion> criteria, int attribute) {
  const auto found = std::ranges::find(criteria, attribute, &Criterion::attribute);
  return found == criteria.end() ? nullptr : &*found;
}

bool VersionRequest::exists() const {
  constexpr std::array kLastMinor = {5, 1, 3, 6};
  return major >= 1 && major <= 4 && minor >= 0 && minor <= kLastMinor[major - 1] &&
         (major >= 3 || !forwardCompatible);
}

bool VersionRequest::grant() const {
  // Profiles begin at 3.2; below that the choice of one means nothing.
  if (major == 1 && exists()) return true;
  std::array<char, 80> what{};
  std::snprintf(what.data(), what.size(), "OpenGL %d.%d%s", major, minor,
                core && std::pair(major, minor) >= std::pair(3, 2) ? " (core profile)" : "");
  explainRefusal(what.data());
  return false;
}

void explainRefusal(const char* what) {
  static constinit std::atomic_flag explained;
  if (!environmentSetting("HELIO_EXPLAIN").empty() && !explained.test_and_set())
    std::fprintf(stderr, "helio: the program asked for %s; Heliograph offers OpenGL 1.5\n", what);
}

gl::Proc findGlFunction(const char* name) {
  if (const gl::Proc known = gl::findEntryPoint(name)) return known;
  const std::string_view wanted = name;
  if (wanted != "glCreateShader" && wanted != "glCreateShaderObjectARB") return nullptr;
  return reinterpret_cast<gl::Proc>(+[](unsigned /*type*/) {
    explainRefusal("a shader");
    return 0U;
  });
}

}  // namespace helio::winsys
