// What programs ask of a window system: attribute lists, configs and versions.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "gl/api.h"

namespace helio::winsys {

/// Calls `visit(name, value)` for each pair of a list that may be null.
template <class Word, class Visit>
void forEachAttribute(const Word* list, int terminator, const Visit& visit) {
  for (; list && *list != terminator; list += 2) visit(static_cast<int>(list[0]), list[1]);
}

/// Every visual that we offer, in the order in which both EGL and GLX sort their configs: the
/// smaller first. Those with a back or accumulation buffer are GLX's alone.
inline constexpr auto kVisuals = [] {
  std::array<gl::Visual, 48> visuals;
  for (int i = 0; i < 48; ++i)
    visuals[i] = {.alpha = i >= 24,
                  .depth = i / 2 % 3 > 0,
                  .stencil = i / 2 % 3 == 2,
                  .accum = i % 2 == 1,
                  .doubleBuffered = i / 12 % 2 == 1,
                  .samples = i / 6 % 2 == 1 ? 4 : 1};
  return visuals;
}();

/// One attribute of a config, and how a request for it is matched.
struct Criterion {
  enum Rule { kAtLeast, kExactly, kHasBits, kIgnored };
  static constexpr int kDontCare = -1;

  int attribute;
  Rule rule;
  int wanted;  ///< At first, the specification's default.

  bool accepts(int value) const;
};

/// Null if `attribute` is none of theirs.
Criterion* findCriterion(std::span<Criterion> criteria, int attribute);

inline bool isAmong(std::span<const Criterion> criteria, int attribute) {
  return std::ranges::count(criteria, attribute, &Criterion::attribute) > 0;
}

/// The configs below `count` whose `valueOf(config, attribute)` meet the criteria. A config that
/// is asked for by `idAttribute` need meet no other.
template <class ValueOf>
std::vector<int> matchingConfigs(int count, std::span<Criterion> criteria, int idAttribute,
                                 const ValueOf& valueOf) {
  Criterion* id = findCriterion(criteria, idAttribute);
  if (id->wanted != Criterion::kDontCare) criteria = {id, 1};
  std::vector<int> matches;
  for (int config = 0; config < count; ++config)
    if (std::ranges::all_of(criteria, [&](const Criterion& criterion) {
          return criterion.rule == Criterion::kIgnored ||
                 criterion.accepts(valueOf(config, criterion.attribute));
        }))
      matches.push_back(config);
  return matches;
}

struct VersionRequest {
  int major = 1, minor = 0;
  bool core = false, forwardCompatible = false;

  /// Whether OpenGL has ever had such a version.
  bool exists() const;
  /// Whether we can give it. If not, calls `explainRefusal`.
  bool grant() const;
};

/// Under `HELIO_EXPLAIN`, says that the program asked for `what`. Only the first call prints, as
/// toolkits try one version after another.
void explainRefusal(const char* what);

/// As `gl::findEntryPoint`. A program that makes a shader without looking at the version would draw
/// nothing and never learn why, so the functions that make one call `explainRefusal` and give 0.
gl::Proc findGlFunction(const char* name);

constexpr bool fitsSurface(int width, int height) {
  return width <= kMaxImageSize && height <= kMaxImageSize;
}

}  // namespace helio::winsys
