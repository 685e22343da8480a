// Reads texels of a depth image that has not been rendered.
#pragma once

#include "kernels/kernels.h"
#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// A vector of lookups. Every lane is inside the image, wanted or not.
struct DepthQuery {
  Ints x, y, reference;
  Ints depth;  ///< The answer.
  uint32_t lanes;

  HWY_INLINE Ints tilesIn(const TileGrid& grid) const {
    return hn::ShiftRightSame(y, grid.shift) * splat(grid.columns) +
           hn::ShiftRightSame(x, grid.shift);
  }
};

/// Finds the bits of the depth at (x, y). If the texture compares, the answer may be any depth that
/// compares with the reference as that does. At most 64 vectors at once.
void lookUpDepths(const TextureProgram& texture, std::span<DepthQuery> queries);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
