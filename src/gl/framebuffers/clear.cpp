// Clearing (GL 1.5, 4.2.3).
#include "gl/objects/objects.h"

namespace helio::gl {
void clearColor(GlContext& gl, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
  gl.objects->clear.color = saturated({red, green, blue, alpha});
}

void clearAccum(GlContext& gl, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
  Color& color = gl.objects->clear.accum = {red, green, blue, alpha};
  for (float& value : color) value = saturate(value) - saturate(-value);
}

void clearDepth(GlContext& gl, GLdouble depth) { gl.objects->clear.depth = saturatedDepth(depth); }

void clearStencil(GlContext& gl, GLint s) { gl.objects->clear.stencil = s; }

void clearIndex(GlContext& gl, GLfloat c) { gl.objects->clear.index = c; }

void clear(GlContext& gl, GLbitfield mask) {
  if (mask &
      ~(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT))
    return gl.fail(GL_INVALID_VALUE, "mask");
  const Rgba8 colorMask = mask & GL_COLOR_BUFFER_BIT ? gl.core.state().planeMask : 0;
  if (colorMask == ~Rgba8{0} && gl.renderMode == GL_RENDER) discardBackBuffer(gl);
  if (!gl.prepareToDraw() || gl.renderMode != GL_RENDER) return;
  const ClearValues& values = gl.objects->clear;
  const RenderTarget& target = gl.core.state().renderBuffer;
  Clear request = {.area = drawableArea(gl),
                   .color = packColor(values.color),
                   .depth = toFloat(values.depth),
                   .stencil = static_cast<uint8_t>(values.stencil)};
  if (request.area.empty()) return;
  if (mask & GL_ACCUM_BUFFER_BIT && windowVisual(gl).accum) fillAccumulation(gl, values.accum);
  if (target.color[0]) request.colorMask = colorMask;
  if (mask & GL_DEPTH_BUFFER_BIT && target.depth) request.clearsDepth = gl.depth.writeMask;
  if (mask & GL_STENCIL_BUFFER_BIT && target.stencil)
    request.stencilMask = gl.stencil.faces[kFront].writeMask;
  if (request.colorMask || request.clearsDepth || request.stencilMask)
    gl.core.pipeline().call(&OpsVec::li1NewFrame, request);
}

}  // namespace helio::gl
