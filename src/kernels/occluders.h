// Answers depth comparisons from the trees of finely cut meshes, with no binning and no drawing.
#pragma once

#include "kernels/deferred_depth.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// Sets `occluded` to the lanes whose comparison fails against some fragment of the image's
/// occluders. Returns false, from then on, if searching has proved dearer than binning them.
bool findOccluded(DeferredDepth& image, const DepthQuery& query, uint32_t lanes,
                  uint32_t& occluded);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
