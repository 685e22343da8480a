// The vertex program: colours, lighting, fog distance and texture coordinates.
#pragma once

#include "kernels/vertex_fetch.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

struct ShadedLanes {
  Floats4 color;
  Floats3 secondary;  ///< Set if the program has a secondary colour.
  Floats fog;         ///< Set if it has fog that does not come from device depth.
  std::array<Floats4, kMaxTextureUnits> texCoords;
};

using ShadedCorners = std::array<ShadedLanes, 3>;

/// A primitive in each lane. `back` has a bit for each that faces away.
struct PrimitiveLanes {
  Ints numbers;
  uint32_t back;
};

/// Shading one vector at a time would spend half its time waiting on its own results.
inline constexpr size_t kMostShadedTogether = 3;

/// Shades the corners of each vector of primitives.
void shadeCorners(const Draw& draw, std::span<const PrimitiveLanes> primitives,
                  ShadedCorners* corners);

/// The diameter of a dot at each vertex (OpenGL 1.5, 3.3).
Floats dotSize(const Draw& draw, const Floats4& model);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
