// Draw and read buffers, and the render buffer that the core is given.
#include "core/row_copy.h"
#include "gl/formats/convert.h"
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

bool namesFront(GLenum buffer) {
  return buffer == GL_FRONT || buffer == GL_FRONT_LEFT || buffer == GL_LEFT ||
         buffer == GL_FRONT_AND_BACK;
}

bool namesBack(GLenum buffer) {
  return buffer == GL_BACK || buffer == GL_BACK_LEFT || buffer == GL_LEFT ||
         buffer == GL_FRONT_AND_BACK;
}

void refreshBackBuffer(Drawable& drawable) {
  if (!drawable.backIsStale) return;
  drawable.front->beginRead();
  drawable.back->beginWrite();
  copyRowBytes(drawable.back->row<Rgba8>(0), drawable.front->row<Rgba8>(0),
               drawable.front->planeBytes() * drawable.visual.samples);
  drawable.backIsStale = false;
}

FramebufferView windowView(Drawable* drawable, GLenum buffer) {
  if (!drawable) return {};
  refreshBackBuffer(*drawable);
  FramebufferView view = {GL_FRAMEBUFFER_COMPLETE,
                          {.depth = {drawable->depth},
                           .stencil = {drawable->stencil},
                           .width = drawable->width,
                           .height = drawable->height,
                           .samples = drawable->visual.samples},
                          drawable->visual.alpha ? GLenum{GL_RGBA} : GL_RGB};
  auto* color = view.target.color.begin();
  if (namesFront(buffer) || (namesBack(buffer) && !drawable->back)) *color++ = {drawable->front};
  if (namesBack(buffer) && drawable->back) *color = {drawable->back};
  return view;
}

/// The error for drawing to or reading from `buffer`, of an object or else of a drawable.
GLenum colorBufferError(GLenum buffer, bool object, const Drawable* drawable) {
  if (buffer == GL_NONE) return GL_NO_ERROR;
  if (const GLenum index = buffer - GL_COLOR_ATTACHMENT0; index < 32)
    return object && index < kMaxColorAttachments ? GL_NO_ERROR : GL_INVALID_OPERATION;
  if (buffer < GL_FRONT_LEFT || buffer > GL_AUX3) return GL_INVALID_ENUM;
  const bool hasBack = !drawable || drawable->visual.doubleBuffered || drawable->backMeansFront;
  const bool exists = namesFront(buffer) || (namesBack(buffer) && hasBack);
  return exists && !object ? GL_NO_ERROR : GL_INVALID_OPERATION;
}

GLenum setDrawBuffer(GlContext& gl, GLenum buffer) {
  FramebufferState& state = gl.objects->framebuffers;
  const GLenum error = colorBufferError(buffer, state.draw != nullptr, gl.drawDrawable.get());
  if (error == GL_NO_ERROR) state.drawBuffer() = buffer;
  touchFramebuffer(gl);
  return error;
}

GLenum setReadBuffer(GlContext& gl, GLenum buffer) {
  FramebufferState& state = gl.objects->framebuffers;
  const GLenum error = colorBufferError(buffer, state.read != nullptr, gl.readDrawable.get());
  if (error == GL_NO_ERROR) state.readBuffer() = buffer;
  return error;
}

}  // namespace

FramebufferView drawView(GlContext& gl) {
  FramebufferState& state = gl.objects->framebuffers;
  return state.draw ? state.draw->view(state.drawBuffer())
                    : windowView(gl.drawDrawable.get(), state.drawBuffer());
}

FramebufferView readView(GlContext& gl) {
  FramebufferState& state = gl.objects->framebuffers;
  return state.read ? state.read->view(state.readBuffer())
                    : windowView(gl.readDrawable.get(), state.readBuffer());
}

bool hasBuffersFor(const RenderTarget& target, PixelKind kind) {
  switch (kind) {
    case PixelKind::Depth: return static_cast<bool>(target.depth);
    case PixelKind::Stencil: return static_cast<bool>(target.stencil);
    case PixelKind::DepthStencil: return target.depth && target.stencil;
    default: return static_cast<bool>(target.color[0]);
  }
}

void discardBackBuffer(GlContext& gl) {
  FramebufferState& state = gl.objects->framebuffers;
  Drawable* drawable = gl.drawDrawable.get();
  if (drawable && !state.draw && namesBack(state.drawBuffer()) &&
      gl.core.state().scissor.contains({0, 0, drawable->width, drawable->height}))
    drawable->backIsStale = false;
}

void touchFramebuffer(GlContext& gl) { gl.objects->framebuffers.applied = false; }

bool applyFramebuffer(GlContext& gl) {
  FramebufferState& state = gl.objects->framebuffers;
  const Drawable* drawable = gl.drawDrawable.get();
  expandDrawnColors(gl);
  if (drawable) state.generation = drawable->generation;
  const FramebufferView view = drawView(gl);
  gl.core.set<Attribute::RenderBuffer>(view.target);
  state.applied = view.complete();
  if (!state.applied)
    return gl.fail(GL_INVALID_FRAMEBUFFER_OPERATION, "the draw framebuffer is incomplete", false);
  const Surface& color = view.target.color[0];
  state.frontWasDrawn |= drawable && color && color.image == drawable->front;
  if (view.colorBase != GL_RGBA && view.colorBase != GL_RGB) {
    state.unexpanded = color;
    state.unexpandedBase = view.colorBase;
  }
  return true;
}

Rect drawableArea(const GlContext& gl) {
  return intersection(gl.core.state().scissor, gl.core.state().renderBuffer.bounds());
}

void expandDrawnColors(GlContext& gl) {
  FramebufferState& state = gl.objects->framebuffers;
  if (!state.unexpanded) return;
  const auto [image, layer] = std::exchange(state.unexpanded, {});
  const ImageShape& shape = image->shape();
  touchFramebuffer(gl);
  image->beginWrite();
  const PixelArray texels = arrayOf(*image, state.unexpandedBase)
                                .part({0, 0, layer}, {shape.width, shape.height, shape.samples});
  convertPixels(texels, texels);
}

void followDrawables(GlContext& gl) {
  FramebufferState& state = gl.objects->framebuffers;
  touchFramebuffer(gl);
  touchTextures(gl);  // A sharing context may have changed them while this one was not current.
  if (!gl.drawDrawable) {
    gl.core.set<Attribute::RenderBuffer>({});  // So that a destroyed drawable's images are freed.
  } else if (!gl.hasHadDrawable) {
    state.chooseWindowBuffers(gl.drawDrawable->visual);
  }
}

void flushFramebuffer(GlContext& gl) {
  expandDrawnColors(gl);
  if (!std::exchange(gl.objects->framebuffers.frontWasDrawn, false)) return;
  touchFramebuffer(gl);  // The next draw sets the flag again.
  if (gl.drawDrawable) gl.drawDrawable->showFront();
}

void drawBuffer(GlContext& gl, GLenum buf) {
  if (const GLenum error = setDrawBuffer(gl, buf)) gl.fail(error, "buf");
}

void readBuffer(GlContext& gl, GLenum src) {
  if (const GLenum error = setReadBuffer(gl, src)) gl.fail(error, "src");
}

// A saved buffer that does not suit the framebuffer that is bound by then is left out.
Action saveDrawBuffer(GlContext& gl) {
  return [buffer = gl.objects->framebuffers.drawBuffer()](GlContext& restored) {
    setDrawBuffer(restored, buffer);
  };
}

Action saveReadBuffer(GlContext& gl) {
  return [buffer = gl.objects->framebuffers.readBuffer()](GlContext& restored) {
    setReadBuffer(restored, buffer);
  };
}

}  // namespace helio::gl
