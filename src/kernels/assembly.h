// The general road from LI-1 to LI-2, which also takes what a fast path cannot.
#pragma once

#include "kernels/kernels.h"
#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// The lanes that face away, given their signed areas. An area of 0 counts as clockwise.
HWY_INLINE uint32_t backFaces(const ViewProgram& view, Floats area) {
  return bitsOf(area > splat(0.0F)) ^ (view.frontIsCcw ? kAllLanes : 0);
}

/// The lanes that are not culled, given those that face away.
inline uint32_t drawnFaces(const ViewProgram& view, uint32_t back) {
  return (view.styles[kFront] != FillStyle::Empty ? ~back : 0) |
         (view.styles[kBack] != FillStyle::Empty ? back : 0);
}

/// Where to start so that the drawn edges of a triangle join up, given a bit for each.
constexpr int firstOutlineEdge(uint32_t drawn) { return drawn == 0b101 ? 2 : 0; }

/// Sends on primitive `first + n` for each bit n of `lanes`.
void assembleLanes(const Draw& draw, uint32_t first, uint32_t lanes, PrimitiveSink& sink);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
