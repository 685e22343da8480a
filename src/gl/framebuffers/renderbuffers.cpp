// Renderbuffer objects (ARB_framebuffer_object, 4.4.2).
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

Renderbuffer* boundRenderbuffer(GlContext& gl, GLenum target) {
  if (target != GL_RENDERBUFFER) return gl.fail(GL_INVALID_ENUM, "target", nullptr);
  Renderbuffer* bound = gl.objects->framebuffers.renderbuffer.get();
  return bound ? bound : gl.fail(GL_INVALID_OPERATION, "no renderbuffer is bound", nullptr);
}

}  // namespace

void genRenderbuffers(GlContext& gl, GLsizei n, GLuint* renderbuffers) {
  generateObjects(gl, gl.shared->renderbuffers, n, renderbuffers);
}

GLboolean isRenderbuffer(GlContext& gl, GLuint renderbuffer) {
  return gl.shared->renderbuffers.find(renderbuffer) != nullptr;
}

void deleteRenderbuffers(GlContext& gl, GLsizei n, const GLuint* renderbuffers) {
  std::shared_ptr<Renderbuffer>& bound = gl.objects->framebuffers.renderbuffer;
  deleteObjects(gl, gl.shared->renderbuffers, n, renderbuffers, [&](const auto& deleted) {
    if (bound == deleted) bound = nullptr;
    detachFromBoundFramebuffers(gl, deleted.get());
  });
}

void bindRenderbufferEXT(GlContext& gl, GLenum target, GLuint renderbuffer) {
  if (target != GL_RENDERBUFFER) return gl.fail(GL_INVALID_ENUM, "target");
  gl.objects->framebuffers.renderbuffer =
      renderbuffer ? findOrMake(gl.shared->renderbuffers, renderbuffer) : nullptr;
}

// Unlike the EXT command, it takes only names that have been generated.
void bindRenderbuffer(GlContext& gl, GLenum target, GLuint renderbuffer) {
  if (renderbuffer && !gl.shared->renderbuffers.inUse(renderbuffer))
    return gl.fail(GL_INVALID_OPERATION, "renderbuffer");
  bindRenderbufferEXT(gl, target, renderbuffer);
}

void renderbufferStorageMultisample(GlContext& gl, GLenum target, GLsizei samples,
                                    GLenum internalformat, GLsizei width, GLsizei height) {
  Renderbuffer* renderbuffer = boundRenderbuffer(gl, target);
  if (!renderbuffer) return;
  const InternalFormat* format = findInternalFormat(internalformat);
  if (!format || format->name != internalformat || format->compressed() || internalformat <= 4)
    return gl.fail(GL_INVALID_ENUM, "internalformat");
  if (samples < 0 || samples > kMaxSamples) return gl.fail(GL_INVALID_VALUE, "samples");
  if (width < 0 || width > kMaxImageSize) return gl.fail(GL_INVALID_VALUE, "width");
  if (height < 0 || height > kMaxImageSize) return gl.fail(GL_INVALID_VALUE, "height");
  Storage storage = {*format, {width, height}, 0, samples ? kMaxSamples : 1};
  storage.allocate();
  renderbuffer->storage = std::move(storage);
  touchFramebuffer(gl);
}

void renderbufferStorage(GlContext& gl, GLenum target, GLenum internalformat, GLsizei width,
                         GLsizei height) {
  renderbufferStorageMultisample(gl, target, 0, internalformat, width, height);
}

Value getRenderbufferParameter(GlContext& gl, GLenum target, GLenum pname) {
  const Renderbuffer* renderbuffer = boundRenderbuffer(gl, target);
  if (!renderbuffer) return {};
  const Storage& storage = renderbuffer->storage;
  if (pname >= GL_RENDERBUFFER_RED_SIZE && pname <= GL_RENDERBUFFER_STENCIL_SIZE)
    return storage.componentBits(pname);
  switch (pname) {
    case GL_RENDERBUFFER_WIDTH: return storage.size.width;
    case GL_RENDERBUFFER_HEIGHT: return storage.size.height;
    case GL_RENDERBUFFER_INTERNAL_FORMAT: return storage.defined() ? storage.format.name : GL_RGBA;
    case GL_RENDERBUFFER_SAMPLES: return storage.samples > 1 ? storage.samples : 0;
    default: return gl.fail(GL_INVALID_ENUM, "pname", Value());
  }
}

}  // namespace helio::gl
