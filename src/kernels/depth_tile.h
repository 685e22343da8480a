// One tile of a depth image that has not been rendered, and the lookups in it.
#pragma once

#include "kernels/deferred_depth.h"
#include "kernels/setup.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

HWY_INLINE Corners placesOf(const ItemLanes& lanes) {
  Corners corners;
  corners.readPlaces(lanes.draw().raster->shape,
                     [&](int corner, int lane) { return lanes.items[lane]->vertex(corner); });
  return corners;
}

/// Holds each item's part of the square at the corner of `area`, and counts from that corner.
HWY_INLINE Box boxWithin(const ItemLanes& lanes, const Corners& corners, const Rect& area,
                         int side) {
  const Box box = boxOf(*lanes.draw().raster, corners, splat(static_cast<int>(kMaxStrokeWidth)));
  const auto local = [&](Ints at, int origin)
                         HELIO_INLINE { return clamp(at - splat(origin), 0, side - 1); };
  return {local(box.x0, area.x0), local(box.y0, area.y0), local(box.x1, area.x0),
          local(box.y1, area.y0)};
}

struct DepthTile;

/// `items` are all that may touch `area`, in order, and last as long as the image.
DepthTile* makeDepthTile(DeferredDepth& image, DeferredDepth::Layer& layer, const Rect& area,
                         std::span<const Item> items);

/// The answer for `lanes`, which are all in the tile.
Ints lookUpInTile(const TextureProgram& texture, DepthTile& tile, const DepthQuery& query,
                  Mask lanes);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
