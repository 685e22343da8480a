// Wrapping and filtering within one level of a texture (OpenGL 1.5, 3.8.7 and 3.8.8).
#pragma once

#include "kernels/varyings.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// A bit for each vector of a batch.
using VectorSet = uint64_t;
static_assert(kBatchFragments / kLanes <= 64);

struct FilterJob {
  const TextureProgram& texture;
  bool seamless;
  /// Already through `wrapped`. For a depth texture the third is the reference value.
  const std::array<BatchOf<float>, 3>& coords;
  const int32_t* levels;  ///< Null for level 0.
  const int32_t* faces;   ///< Null unless it is a cube.
  const int32_t*
      nearest;  ///< All ones where that filter applies. Null if `filter` does everywhere.
  Filter filter;
  /// If set, a fragment whose colour here is black may be given any texel.
  const Rgba8* lit;
};

/// Brings a coordinate into or near 0..1, or 0..`extent` for a rectangle texture.
HWY_INLINE Floats wrapped(Floats coordinate, Wrap wrap, float extent) {
  switch (wrap) {
    case Wrap::Repeat: return atLeast(coordinate - hn::Floor(coordinate), splat(0.0F));
    case Wrap::MirroredRepeat: {
      const Floats nearestEven = hn::Round(coordinate * splat(0.5F));
      return atLeast(hn::Abs(NegMulAdd(nearestEven, splat(2.0F), coordinate)), splat(0.0F));
    }
    case Wrap::ClampToBorder: return clamp(coordinate, -extent, 2 * extent);
    default: return clamp(coordinate, 0, extent);
  }
}

void filterTexels(const FilterJob& job, VectorSet vectors, Rgba8* texels);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
