// Answers depth comparisons from the trees of finely cut meshes, with no binning and no drawing.
#pragma once

#include "kernels/deferred_depth.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// Changes the answers that pass the comparison, but would not against some fragment of the image's
/// occluders. Returns false, from then on, if searching has proved dearer than binning them.
bool findOccluded(const TextureProgram& texture, std::span<DepthQuery> queries);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
