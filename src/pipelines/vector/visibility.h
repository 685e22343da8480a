// Cuts every primitive down to what the depth test would leave of it at infinite resolution.
#pragma once

#include "sample_map.h"

namespace helio::vector {

/// A visible part of a primitive.
struct Part {
  uint32_t primitive = 0;
  /// A convex polygon. A stroke that has any is clipped to them.
  uint32_t firstCorner = 0, cornerCount = 0;
  /// Of a translucent facet: it lies over lower levels only, so a level may be painted at once.
  uint32_t level = 0;
  float from = 0, to = 1;  ///< Of a segment: shares of its length.
};

struct VisibleParts {
  std::vector<Part> parts;  ///< In the order to paint them, within a layer's two passes.
  std::vector<Point> corners;
  /// Pairs of graded, opaque facets of which one may hide some of the other.
  std::vector<std::pair<uint32_t, uint32_t>> overlaps;

  ConvexView shapeOf(const Part& part) const {
    return ConvexView(corners).subspan(part.firstCorner, part.cornerCount);
  }
};

VisibleParts findVisibleParts(const Scene& scene, const SampleMap& samples, const Rect& page);

}  // namespace helio::vector
