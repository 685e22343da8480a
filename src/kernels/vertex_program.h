// State as the geometry kernels read it. Each block is immutable, and shared by many draws.
#pragma once

#include <helio/attribute_values.h>
#include <helio/texture.h>

#include <span>

namespace helio::kernels {

/// Clipping, the viewport, and what becomes of each face.
struct ViewProgram {
  Vec3 scale{}, offset{};
  /// The clip volume is `low * w <= (x, y, z) <= high * w`: the view volume or the guard band.
  Vec3 low{}, high{};
  float plainReach = 0;  ///< No side of that volume or of the viewport is nearer to the centre.
  bool clipsDepth = true;
  bool keepsSlivers = false;  ///< Filled triangles of no area go on: selection can hit them.
  bool marksInternalEdges = false;
  bool frontIsCcw = true;
  /// `Solid`, `Outline`, `Vertices`, or `Empty` for a culled face.
  std::array<FillStyle, 2> styles{};
  std::array<bool, 2> offsets{};  ///< Whether polygon offset applies to each face.
  float offsetFactor = 0, offsetUnits = 0;
  bool floatDepth = false;
  /// Each face's flag test, for outlines. Lines use the front's.
  std::array<uint32_t, 2> flagMask{}, expectedFlags{};
  std::array<float, 2> strokeDepthOffset{};

  bool hasOffset() const { return offsets[kFront] || offsets[kBack]; }
  bool operator==(const ViewProgram&) const = default;
};

struct WorldTransform {
  Matrix4 position, normal;
  Vec4 eye;
  float normalScale;  ///< For `NormalMode::Rescale`.
};

struct LightProgram {
  Vec3 ambient, diffuse, specular;
  Vec3 position;  ///< Of a directional light: the unit vector towards it.
  Vec3 spotDirection, attenuation;
  float spotExponent, spotCosCutoff;
  bool positional, spot, attenuates, hasSpecular;
};

struct FaceProgram {
  Material material;
  Color color;  ///< Stands in for the vertices' own.
  bool usesVertexColor;
};

struct TexCoordProgram {
  int unit;
  bool generates, transforms;
  const TexCoordSource* source;  ///< Null if neither.
};

struct VertexProgram {
  LightingModel lighting;  ///< `surfaces` says which faces are lit, whatever the primitive.
  bool twoSided = false, flat = false, hasSecondary = false;
  bool hasFog = false;
  FogSource fogSource = FogSource::EyeDistance;
  bool needsWorld = false, needsNormal = false;
  DotValue dot;
  std::span<const TexCoordProgram> texCoords;
};

}  // namespace helio::kernels
