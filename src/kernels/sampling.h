// Texture lookup for a batch of fragments.
#pragma once

#include "kernels/varyings.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// Uses `coords` up. If `lit` is set, a fragment whose colour there is black may get any texel.
void sampleTexture(const UnitProgram& unit, bool seamless, TexCoordBatch& coords, int count,
                   const Rgba8* lit, Rgba8* texels);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
