// Answers depth comparisons from the trees of finely cut meshes, with no binning and no drawing.
#pragma once

#include "kernels/kernels.h"
#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

struct OccluderQuery {
  Ints x, y, tiles, reference;
  RangeTest comparison;  ///< It runs the way that the depth test did.
  uint32_t lanes;
};

/// Sets `occluded` to the lanes whose comparison fails against some fragment of the image's
/// occluders. Returns false, from then on, if searching has proved dearer than binning them.
bool findOccluded(DeferredDepth& image, const OccluderQuery& query, uint32_t& occluded);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
