// Which framebuffers a context draws to and reads from.
#pragma once

#include "gl/api.h"
#include "gl/arguments.h"
#include "gl/framebuffers/framebuffer_object.h"

namespace helio::gl {

inline constexpr int kAccumBits = 16;

struct FramebufferState {
  void chooseWindowBuffers(const Visual& visual) {
    windowDrawBuffer = windowReadBuffer = visual.doubleBuffered ? GL_BACK : GL_FRONT;
  }
  /// Whether the core's render buffer is the draw framebuffer, and that is complete.
  bool isApplied(const Drawable* drawable) const {
    return applied &&
           (!drawable || drawable->generation.load(std::memory_order_relaxed) == generation);
  }
  GLenum& drawBuffer() { return draw ? draw->drawBuffer : windowDrawBuffer; }
  GLenum& readBuffer() { return read ? read->readBuffer : windowReadBuffer; }

  std::shared_ptr<FramebufferObject> draw, read;  ///< Null is the window system's.
  std::shared_ptr<Renderbuffer> renderbuffer;
  GLenum windowDrawBuffer = GL_FRONT, windowReadBuffer = GL_FRONT;

  bool applied = false;
  unsigned generation = 0;
  bool frontWasDrawn = false, hasSwapped = false;
  /// An alpha or luminance surface that has been drawn to as if it were RGBA.
  Surface unexpanded;
  GLenum unexpandedBase = GL_NONE;
  /// For colour, depth and stencil: the last resolved image, whose memory can serve again.
  std::array<std::shared_ptr<Image>, 3> resolved;
};

FramebufferView drawView(GlContext& gl);
FramebufferView readView(GlContext& gl);
bool hasBuffersFor(const RenderTarget& target, PixelKind kind);

/// Call before every colour in the scissor box is replaced, so that no old ones are copied there.
void discardBackBuffer(GlContext& gl);
/// Call when the draw framebuffer, or any of its images, may have changed.
void touchFramebuffer(GlContext& gl);
/// False, with the error raised, if the draw framebuffer is incomplete.
bool applyFramebuffer(GlContext& gl);
/// After `applyFramebuffer`: the pixels that pass the scissor test.
Rect drawableArea(const GlContext& gl);
/// Call when `gl.drawDrawable` or `gl.readDrawable` is another, or may have new images.
void followDrawables(GlContext& gl);
/// Shows what has been drawn to the front buffer.
void flushFramebuffer(GlContext& gl);
/// Makes an alpha or luminance image that has been drawn to fit for sampling again.
void expandDrawnColors(GlContext& gl);

/// Sets the scissored part of the accumulation buffer, which the drawable must have.
void fillAccumulation(GlContext& gl, const Color& color);

/// A single-sampled image of just that area.
std::shared_ptr<Image> resolveArea(GlContext& gl, const Surface& surface, const Rect& area);

/// For a texture or renderbuffer that is being deleted.
void detachFromBoundFramebuffers(GlContext& gl, const NamedObject* object);

/// `GL_RED_BITS` and its like, for the draw framebuffer.
int framebufferBits(GlContext& gl, GLenum name);
/// `GL_SAMPLES`: 0 unless the draw framebuffer is multisampled.
int framebufferSamples(GlContext& gl);
/// The draw drawable's visual; one with no buffers if a framebuffer object is bound.
Visual windowVisual(GlContext& gl);

Action saveDrawBuffer(GlContext& gl);
Action saveReadBuffer(GlContext& gl);

}  // namespace helio::gl
