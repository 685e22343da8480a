// One tile of a depth image that has not been rendered, and the lookups in it.
#pragma once

#include "kernels/deferred_depth.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

struct DepthTile;

/// `items` are all that may touch `area`, in order.
DepthTile* makeDepthTile(DeferredDepth& image, DeferredDepth::Layer& layer, const Rect& area,
                         std::span<const Item> items);

/// The answer for `lanes`, which are all in the tile.
Ints lookUpInTile(const TextureProgram& texture, DepthTile& tile, const DepthQuery& query,
                  Mask lanes);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
