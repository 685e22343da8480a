// OpenGL's own record of its state, as programs gave it, in the groups that glPushAttrib saves.
// Each `apply` function below translates a group into attributes of the core context.
#pragma once

#include <helio/attributes.h>
#include <helio/primitives.h>

#include "gl/arguments.h"

namespace helio::gl {

inline constexpr int kLightCount = 8;
inline constexpr int kMaxMatrixDepth = 64;
inline constexpr int kMaxAttribDepth = 32;

struct MatrixStack {
  Matrix4 top = kIdentity;
  std::vector<Matrix4> below;

  int depth() const { return static_cast<int>(below.size()) + 1; }
};

/// Indices into `GlContext::matrices`.
enum MatrixIndex : uint8_t { kModelview, kProjection, kTextureMatrix0 };

struct TransformState {
  GLenum matrixMode = GL_MODELVIEW;
  std::array<Vec4, kMaxClipPlanes> planes{};
  std::array<bool, kMaxClipPlanes> planeEnabled{};
  bool normalize = false, rescaleNormal = false, depthClamp = false;
  GLenum clipOrigin = GL_LOWER_LEFT, clipDepthMode = GL_NEGATIVE_ONE_TO_ONE;
};

/// x, y, width and height.
using Box = std::array<GLint, 4>;

struct ViewportState {
  Box box{};
  std::array<double, 2> depthRange = {0, 1};
};

struct ScissorState {
  bool enabled = false;
  Box box{};
};

struct TexGenCoordinate {
  bool enabled = false;
  GLenum mode = GL_EYE_LINEAR;
  Vec4 objectPlane{}, eyePlane{};
};

struct TexGenState {
  std::array<TexGenCoordinate, 4> coordinates = {
      {{.objectPlane = {1, 0, 0, 0}, .eyePlane = {1, 0, 0, 0}},
       {.objectPlane = {0, 1, 0, 0}, .eyePlane = {0, 1, 0, 0}},
       {},
       {}}};
};

struct LightState {
  bool enabled = false;
  LightValue value = {.diffuse = kBlack, .specular = kBlack};
  float spotCutoff = 180;
};

/// Materials are vertex attributes, and are kept with the others.
struct LightingState {
  bool enabled = false, localViewer = false, twoSide = false, colorMaterial = false;
  GLenum colorControl = GL_SINGLE_COLOR, shadeModel = GL_SMOOTH;
  GLenum colorMaterialFace = GL_FRONT_AND_BACK, colorMaterialMode = GL_AMBIENT_AND_DIFFUSE;
  Color ambient = {0.2F, 0.2F, 0.2F, 1};
  std::array<Vec3, 2> colorIndexes = {{{0, 1, 1}, {0, 1, 1}}};
  std::array<LightState, kLightCount> lights = {{{.value = LightValue()}}};
};

struct FogState {
  bool enabled = false, colorSum = false;
  GLenum mode = GL_EXP, source = GL_FRAGMENT_DEPTH;
  Color color{};
  float density = 1, start = 0, end = 1, index = 0;
};

struct LineState {
  float width = 1;
  bool smooth = false, stipple = false;
  GLushort pattern = 0xFFFF;
  GLint repeat = 1;
};

struct PolygonState {
  bool cull = false, smooth = false, stipple = false;
  GLenum cullFace = GL_BACK, frontFace = GL_CCW;
  std::array<GLenum, 2> modes = {GL_FILL, GL_FILL};
  PolygonOffsetValue offset;

  bool filled() const { return modes[kFront] == GL_FILL && modes[kBack] == GL_FILL; }
};

/// Bit x of row y is the pixel at x, y.
using PolygonStipple = std::array<uint32_t, 32>;

struct MultisampleState {
  bool enabled = true, alphaToCoverage = false, alphaToOne = false;
  bool coverage = false, coverageInvert = false;
  float coverageValue = 1;
};

struct StencilFaceState {
  GLenum func = GL_ALWAYS, fail = GL_KEEP, depthFail = GL_KEEP, pass = GL_KEEP;
  GLint reference = 0;
  GLuint valueMask = ~0U, writeMask = ~0U;
};

struct StencilState {
  bool enabled = false, twoSide = false;
  Face activeFace = kFront;
  std::array<StencilFaceState, 2> faces;

  StencilFaceState& active() { return faces[activeFace]; }
};

struct DepthState {
  bool enabled = false, writeMask = true;
  GLenum func = GL_LESS;
};

struct BlendState {
  GLenum source = GL_ONE, destination = GL_ZERO, equation = GL_FUNC_ADD;
};

struct ColorState {
  bool alphaTest = false, blend = false, dither = true, logicOp = false, indexLogicOp = false;
  GLenum alphaFunc = GL_ALWAYS, logicOpMode = GL_COPY;
  float alphaReference = 0;
  BlendState rgb, alpha;
  Color blendColor{};
  std::array<bool, 4> writeMask = {true, true, true, true};
  GLuint indexMask = ~0U;
};

struct HintState {
  GLenum perspective = GL_DONT_CARE, pointSmooth = GL_DONT_CARE, lineSmooth = GL_DONT_CARE;
  GLenum polygonSmooth = GL_DONT_CARE, fog = GL_DONT_CARE, generateMipmap = GL_DONT_CARE;
  GLenum textureCompression = GL_DONT_CARE;
};

struct RasterPosition {
  RasterPosition() { vertex.texCoords.fill({0, 0, 0, 1}); }

  Color secondaryColor() const {
    return {vertex.secondary[0], vertex.secondary[1], vertex.secondary[2], 1};
  }

  DeviceVertex vertex;  ///< Its `fog` is the raster distance.
  bool valid = true;
};

inline Vec4 windowCoordinates(const DeviceVertex& vertex) {
  return {vertex.x, vertex.y, vertex.z, 1 / vertex.inverseW};
}

void applyClipPlanes(GlContext& gl);
void applyTransform(GlContext& gl);
void applyViewport(GlContext& gl);
void applyScissor(GlContext& gl);
void applyFog(GlContext& gl);
void applyPoints(GlContext& gl);
void applyLines(GlContext& gl);
void applyPolygons(GlContext& gl);
void applyPolygonStipple(GlContext& gl);
void applyMultisample(GlContext& gl);
void applyStencil(GlContext& gl);
void applyAlphaTest(GlContext& gl);
void applyColor(GlContext& gl);
void applyLighting(GlContext& gl);
void applyLightModel(GlContext& gl);
void applyLightSwitches(GlContext& gl);
void applyColorMaterial(GlContext& gl);

// These change many times between draws. Commands only mark them, with a `touch` function or a
// `Dirty` bit, and `GlContext::applyChanges` applies them.
void applyBlend(GlContext& gl);
void applyDepth(GlContext& gl);
void applyMatrices(GlContext& gl);
void applyMaterials(GlContext& gl);

Action saveLighting(GlContext& gl);
Action saveCurrent(GlContext& gl);
Action saveEnables(GlContext& gl);

}  // namespace helio::gl
