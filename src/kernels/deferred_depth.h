// Reads texels of a depth image that has not been rendered.
#pragma once

#include "kernels/kernels.h"
#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

struct DepthQuery {
  Ints x, y, reference;
  RangeTest comparison;
  bool seeksOccluder;  ///< As in `TextureProgram`.

  HWY_INLINE Ints tilesIn(const TileGrid& grid) const {
    return hn::ShiftRightSame(y, grid.shift) * splat(grid.columns) +
           hn::ShiftRightSame(x, grid.shift);
  }
};

/// The bits of the depth at (x, y), for each of `lanes`; every lane must be inside the image. If
/// the texture compares, the result may be any depth that compares with `reference` as that does.
Ints lookUpDepth(const TextureProgram& texture, Ints x, Ints y, Ints reference, uint32_t lanes);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
