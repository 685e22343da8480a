// Matrices, clip planes, the viewport and texture coordinate generation (GL 1.5, 2.11 and 2.12).
#include "core/matrix.h"
#include "gl/context.h"

namespace helio::gl {
namespace {

int currentMatrixIndex(const GlContext& gl) {
  const GLenum mode = gl.transform.matrixMode;
  return mode == GL_TEXTURE ? kTextureMatrix0 + gl.activeTexture
                            : static_cast<int>(mode - GL_MODELVIEW);
}

Matrix4& editMatrix(GlContext& gl) {
  const int index = currentMatrixIndex(gl);
  gl.dirty |= 1U << index;
  return gl.matrices[index].top;
}

Vec4 toEyePlane(const GlContext& gl, const Vec4& plane) {
  return transformPlane(plane, invert(gl.matrices[kModelview].top).value_or(kIdentity));
}

TexGenMode texGenModeOf(GLenum mode) {
  switch (mode) {
    case GL_OBJECT_LINEAR: return TexGenMode::ModelLinear;
    case GL_EYE_LINEAR: return TexGenMode::WorldLinear;
    case GL_SPHERE_MAP: return TexGenMode::Sphere;
    case GL_REFLECTION_MAP: return TexGenMode::Reflection;
    case GL_NORMAL_MAP: return TexGenMode::Normal;
    default: return TexGenMode::Off;
  }
}

bool canGenerate(GLenum coord, TexGenMode mode) {
  if (mode == TexGenMode::Sphere) return coord == GL_S || coord == GL_T;
  return mode > TexGenMode::Sphere ? coord != GL_Q : mode != TexGenMode::Off;
}

void applyTexCoordSource(GlContext& gl, int unit) {
  TexCoordSource source{.matrix = gl.matrices[kTextureMatrix0 + unit].top};
  gl.unitsUsingNormals &= ~(1U << unit);
  for (size_t i = 0; i < 4; ++i) {
    const TexGenCoordinate& given = gl.texGen[unit].coordinates[i];
    if (!given.enabled) continue;
    source.mode[i] = texGenModeOf(given.mode);
    source.plane[i] = given.mode == GL_OBJECT_LINEAR ? given.objectPlane : given.eyePlane;
    if (source.mode[i] >= TexGenMode::Sphere) gl.unitsUsingNormals |= 1U << unit;
  }
  gl.core.set<Attribute::TexCoordSources>(unit, source);
}

TexGenCoordinate* findTexGen(GlContext& gl, GLenum coord) {
  if (coord - GL_S >= 4) return gl.fail(GL_INVALID_ENUM, "coord", nullptr);
  return &gl.texGen[gl.activeTexture].coordinates[coord - GL_S];
}

}  // namespace

void applyMatrices(GlContext& gl) {
  if (gl.dirty & 1U << kModelview) gl.modelview->set(gl.matrices[kModelview].top);
  if (gl.dirty & 1U << kProjection) gl.projection->set(gl.matrices[kProjection].top);
  forEachBit((gl.dirty & kDirtyTextureMatrices) >> kTextureMatrix0,
             [&](int unit) { applyTexCoordSource(gl, unit); });
}

void applyClipPlanes(GlContext& gl) {
  ClipPlanes planes;
  for (int i = 0; i < kMaxClipPlanes; ++i) {
    if (!gl.transform.planeEnabled[i]) continue;
    planes.planes[i] = gl.transform.planes[i];
    planes.enabled |= 1U << i;
  }
  gl.core.set<Attribute::ModelClipPlanes>(planes);
}

void applyViewport(GlContext& gl) {
  const auto [x, y, width, height] = gl.viewport.box;
  const auto [zNear, zFar] = gl.viewport.depthRange;
  // A viewport that far away misses every surface, and device coordinates must stay small.
  const auto center = [](GLint start, GLint size) {
    return toFloat(std::clamp(start, -2 * kMaxImageSize, 2 * kMaxImageSize) + size / 2.0);
  };
  const double ySign = gl.transform.clipOrigin == GL_UPPER_LEFT ? -1 : 1;
  const bool zeroToOne = gl.transform.clipDepthMode == GL_ZERO_TO_ONE;
  const double zScale = zeroToOne ? zFar - zNear : (zFar - zNear) / 2;
  const double zOffset = zeroToOne ? zNear : (zNear + zFar) / 2;
  gl.core.set<Attribute::Viewport>(
      {.scale = {toFloat(width / 2.0), toFloat(ySign * height / 2), toFloat(zScale)},
       .offset = {center(x, width), center(y, height), toFloat(zOffset)},
       .zeroToOne = zeroToOne,
       .depthClamp = gl.transform.depthClamp});
}

void applyTransform(GlContext& gl) {
  applyClipPlanes(gl);
  applyViewport(gl);
  applyLightModel(gl);
  applyPolygons(gl);
}

void matrixMode(GlContext& gl, GLenum mode) {
  if (mode < GL_MODELVIEW || mode > GL_TEXTURE) return gl.fail(GL_INVALID_ENUM, "mode");
  gl.transform.matrixMode = mode;
}

void activeTexture(GlContext& gl, GLenum texture) {
  if (texture - GL_TEXTURE0 >= kMaxTextureUnits) return gl.fail(GL_INVALID_ENUM, "texture");
  gl.activeTexture = static_cast<int>(texture - GL_TEXTURE0);
}

void pushMatrix(GlContext& gl) {
  MatrixStack& stack = gl.matrices[currentMatrixIndex(gl)];
  if (stack.depth() == kMaxMatrixDepth) return gl.fail(GL_STACK_OVERFLOW, "the stack is full");
  stack.below.push_back(stack.top);
}

void popMatrix(GlContext& gl) {
  MatrixStack& stack = gl.matrices[currentMatrixIndex(gl)];
  if (stack.below.empty()) return gl.fail(GL_STACK_UNDERFLOW, "the stack has one matrix");
  editMatrix(gl) = stack.below.back();
  stack.below.pop_back();
}

void loadIdentity(GlContext& gl) { editMatrix(gl) = kIdentity; }
void loadMatrix(GlContext& gl, const Matrix4& matrix) { editMatrix(gl) = matrix; }

void multMatrix(GlContext& gl, const Matrix4& matrix) {
  Matrix4& top = editMatrix(gl);
  top = multiply(top, matrix);
}

void loadTransposeMatrix(GlContext& gl, const Matrix4& matrix) {
  loadMatrix(gl, transpose(matrix));
}

void multTransposeMatrix(GlContext& gl, const Matrix4& matrix) {
  multMatrix(gl, transpose(matrix));
}

void translate(GlContext& gl, const Vec4& values) {
  Matrix4& top = editMatrix(gl);
  top = translated(top, values[0], values[1], values[2]);
}

void scale(GlContext& gl, const Vec4& values) {
  Matrix4& top = editMatrix(gl);
  top = scaled(top, values[0], values[1], values[2]);
}

void rotate(GlContext& gl, const Vec4& values) {
  multMatrix(gl, rotation(values[0], values[1], values[2], values[3]));
}

void frustum(GlContext& gl, GLdouble left, GLdouble right, GLdouble bottom, GLdouble top,
             GLdouble zNear, GLdouble zFar) {
  if (zNear <= 0) return gl.fail(GL_INVALID_VALUE, "zNear");
  if (zFar <= 0 || zFar == zNear) return gl.fail(GL_INVALID_VALUE, "zFar");
  if (left == right || bottom == top)
    return gl.fail(GL_INVALID_VALUE, left == right ? "right" : "top");
  multMatrix(gl, helio::frustum(left, right, bottom, top, zNear, zFar));
}

void ortho(GlContext& gl, GLdouble left, GLdouble right, GLdouble bottom, GLdouble top,
           GLdouble zNear, GLdouble zFar) {
  if (left == right) return gl.fail(GL_INVALID_VALUE, "right");
  if (bottom == top) return gl.fail(GL_INVALID_VALUE, "top");
  if (zNear == zFar) return gl.fail(GL_INVALID_VALUE, "zFar");
  multMatrix(gl, helio::ortho(left, right, bottom, top, zNear, zFar));
}

void clipPlane(GlContext& gl, GLenum plane, const Vec4& values) {
  if (plane - GL_CLIP_PLANE0 >= kMaxClipPlanes) return gl.fail(GL_INVALID_ENUM, "plane");
  gl.transform.planes[plane - GL_CLIP_PLANE0] = toEyePlane(gl, values);
  applyClipPlanes(gl);
}

Value getClipPlane(GlContext& gl, GLenum plane) {
  if (plane - GL_CLIP_PLANE0 >= kMaxClipPlanes) return gl.fail(GL_INVALID_ENUM, "plane", Value());
  return gl.transform.planes[plane - GL_CLIP_PLANE0];
}

void clipControl(GlContext& gl, GLenum origin, GLenum depth) {
  if (origin != GL_LOWER_LEFT && origin != GL_UPPER_LEFT) return gl.fail(GL_INVALID_ENUM, "origin");
  if (depth != GL_NEGATIVE_ONE_TO_ONE && depth != GL_ZERO_TO_ONE)
    return gl.fail(GL_INVALID_ENUM, "depth");
  gl.transform.clipOrigin = origin;
  gl.transform.clipDepthMode = depth;
  applyTransform(gl);
}

void viewport(GlContext& gl, GLint x, GLint y, GLsizei width, GLsizei height) {
  if (width < 0 || height < 0) return gl.fail(GL_INVALID_VALUE, width < 0 ? "width" : "height");
  gl.viewport.box = {x, y, std::min(width, kMaxImageSize), std::min(height, kMaxImageSize)};
  applyViewport(gl);
  followDrawableSizes(gl);
}

void depthRange(GlContext& gl, GLdouble n, GLdouble f) {
  gl.viewport.depthRange = {saturatedDepth(n), saturatedDepth(f)};
  applyViewport(gl);
}

void texGen(GlContext& gl, GLenum coord, GLenum pname, const Params& params) {
  TexGenCoordinate* state = findTexGen(gl, coord);
  if (!state) return;
  switch (pname) {
    case GL_TEXTURE_GEN_MODE:
      if (!canGenerate(coord, texGenModeOf(params.enumerant())))
        return gl.fail(GL_INVALID_ENUM, "param");
      state->mode = params.enumerant();
      break;
    case GL_OBJECT_PLANE: state->objectPlane = params.vec4(); break;
    case GL_EYE_PLANE: state->eyePlane = toEyePlane(gl, params.vec4()); break;
    default: return gl.fail(GL_INVALID_ENUM, "pname");
  }
  gl.dirty |= 1U << (kTextureMatrix0 + gl.activeTexture);
}

Value getTexGen(GlContext& gl, GLenum coord, GLenum pname) {
  const TexGenCoordinate* state = findTexGen(gl, coord);
  if (!state) return {};
  switch (pname) {
    case GL_TEXTURE_GEN_MODE: return state->mode;
    case GL_OBJECT_PLANE: return state->objectPlane;
    case GL_EYE_PLANE: return state->eyePlane;
    default: return gl.fail(GL_INVALID_ENUM, "pname", Value());
  }
}

}  // namespace helio::gl
