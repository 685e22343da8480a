// Chooses the smoothly shaded facets that become mesh gradients, and groups them.
#pragma once

#include "visibility.h"

namespace helio::vector {

inline constexpr uint32_t kNoSheet = ~0U;

/// For each primitive, the number of its sheet: a connected stretch of smooth surface, no facet of
/// which overlaps another. `kNoSheet` for those that are better painted as regions of one colour.
std::vector<uint32_t> findSheets(const Scene& scene, const VisibleParts& visible);

}  // namespace helio::vector
