// Framebuffer objects (ARB_framebuffer_object, 4.4): binding, attaching and asking about them.
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

/// Null, with the error raised, for an unknown target.
std::shared_ptr<FramebufferObject>* framebufferBinding(GlContext& gl, GLenum target) {
  if (target == GL_FRAMEBUFFER || target == GL_DRAW_FRAMEBUFFER)
    return &gl.objects->framebuffers.draw;
  if (target == GL_READ_FRAMEBUFFER) return &gl.objects->framebuffers.read;
  return gl.fail(GL_INVALID_ENUM, "target", nullptr);
}

/// What an enumerant names of an object: two points for `GL_DEPTH_STENCIL_ATTACHMENT`, and none
/// after an error.
std::span<Attachment> findPoints(GlContext& gl, FramebufferObject& object, GLenum attachment) {
  const std::span<Attachment> all = object.attachments;
  const GLenum color = attachment - GL_COLOR_ATTACHMENT0;
  if (color < kMaxColorAttachments) return all.subspan(color, 1);
  if (attachment == GL_DEPTH_ATTACHMENT) return all.subspan(kDepthPoint, 1);
  if (attachment == GL_STENCIL_ATTACHMENT) return all.subspan(kStencilPoint, 1);
  if (attachment == GL_DEPTH_STENCIL_ATTACHMENT) return all.subspan(kDepthPoint, 2);
  return gl.fail(color < 32 ? GL_INVALID_OPERATION : GL_INVALID_ENUM, "attachment", all.first(0));
}

std::span<Attachment> pointsToChange(GlContext& gl, GLenum target, GLenum attachment) {
  const std::shared_ptr<FramebufferObject>* binding = framebufferBinding(gl, target);
  if (!binding) return {};
  if (!*binding)
    return gl.fail(GL_INVALID_OPERATION, "no framebuffer object is bound", std::span<Attachment>());
  touchFramebuffer(gl);
  return findPoints(gl, **binding, attachment);
}

void attachImage(GlContext& gl, std::span<Attachment> points, int rank, GLenum textarget,
                 GLuint name, GLint level, GLint layer) {
  if (points.empty()) return;
  if (name == 0) return std::fill(points.begin(), points.end(), Attachment());
  const std::shared_ptr<TextureObject> texture = gl.shared->textures.find(name);
  if (!texture) return gl.fail(GL_INVALID_OPERATION, "texture");
  const std::optional<ImageTarget> where = findImageTarget(textarget);
  if (!where && textarget != GL_TEXTURE_CUBE_MAP) return gl.fail(GL_INVALID_ENUM, "textarget");
  if (!where || where->proxy || where->target != texture->target ||
      dimensions(where->target) != rank)
    return gl.fail(GL_INVALID_OPERATION, "textarget");
  if (!hasLevel(where->target, level)) return gl.fail(GL_INVALID_VALUE, "level");
  if (layer < 0 || layer >= kMax3dTextureSize) return gl.fail(GL_INVALID_VALUE, "layer");
  std::fill(points.begin(), points.end(), Attachment{nullptr, texture, where->face, level, layer});
}

/// The format of one of a drawable's buffers; undefined if it has no such buffer.
std::optional<Storage> windowStorage(const Drawable* drawable, GLenum buffer) {
  const Visual visual = drawable ? drawable->visual : Visual();
  const auto storageIf = [&](bool present, GLenum format) {
    return present && drawable ? Storage{*findInternalFormat(format)} : Storage();
  };
  const GLenum color = visual.alpha ? GL_RGBA8 : GL_RGB8;
  switch (buffer) {
    case GL_FRONT_LEFT: return storageIf(true, color);
    case GL_BACK_LEFT: return storageIf(visual.doubleBuffered, color);
    case GL_FRONT_RIGHT:
    case GL_BACK_RIGHT: return Storage();
    case GL_DEPTH: return storageIf(visual.depth, GL_DEPTH_COMPONENT24);
    case GL_STENCIL: return storageIf(visual.stencil, GL_STENCIL_INDEX8);
    default: return std::nullopt;
  }
}

Value describeFormat(GlContext& gl, const Storage& storage, bool stencil, GLenum pname) {
  if (pname >= GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE &&
      pname <= GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE)
    return storage.componentBits(pname);
  // Colours are written as they are, even to an sRGB image.
  if (pname == GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) return GL_LINEAR;
  if (pname != GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
    return gl.fail(GL_INVALID_ENUM, "pname", Value());
  if (stencil) return GL_INDEX;
  return storage.format.floatDepth ? GL_FLOAT : GL_UNSIGNED_NORMALIZED;
}

Value describeNothing(GlContext& gl, GLenum pname) {
  if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) return GL_NONE;
  if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) return 0;
  return gl.fail(GL_INVALID_OPERATION, "nothing is attached", Value());
}

Value describeWindowBuffer(GlContext& gl, const Drawable* drawable, GLenum buffer, GLenum pname) {
  const std::optional<Storage> storage = windowStorage(drawable, buffer);
  if (!storage) return gl.fail(GL_INVALID_ENUM, "attachment", Value());
  if (!storage->defined()) return describeNothing(gl, pname);
  if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) return GL_FRAMEBUFFER_DEFAULT;
  return describeFormat(gl, *storage, buffer == GL_STENCIL, pname);
}

Value describeAttachment(GlContext& gl, const Attachment& attached, bool stencil, GLenum pname) {
  if (!attached) return describeNothing(gl, pname);
  const TextureObject* texture = attached.texture.get();
  if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) return texture ? GL_TEXTURE : GL_RENDERBUFFER;
  if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) return attached.object()->name;
  if (texture && pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) return attached.level;
  if (texture && pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER) return attached.layer;
  if (texture && pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE)
    return texture->target == TextureTarget::Cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + attached.face
                                                  : 0;
  return describeFormat(gl, attached.storage(), stencil, pname);
}

}  // namespace

void genFramebuffers(GlContext& gl, GLsizei n, GLuint* framebuffers) {
  generateObjects(gl, gl.shared->framebuffers, n, framebuffers);
}

GLboolean isFramebuffer(GlContext& gl, GLuint framebuffer) {
  return gl.shared->framebuffers.find(framebuffer) != nullptr;
}

void deleteFramebuffers(GlContext& gl, GLsizei n, const GLuint* framebuffers) {
  FramebufferState& state = gl.objects->framebuffers;
  deleteObjects(gl, gl.shared->framebuffers, n, framebuffers, [&](const auto& deleted) {
    if (state.draw == deleted) state.draw = nullptr;
    if (state.read == deleted) state.read = nullptr;
    touchFramebuffer(gl);
  });
}

void bindFramebufferEXT(GlContext& gl, GLenum target, GLuint framebuffer) {
  std::shared_ptr<FramebufferObject>* binding = framebufferBinding(gl, target);
  if (!binding) return;
  *binding = framebuffer ? findOrMake(gl.shared->framebuffers, framebuffer) : nullptr;
  if (target == GL_FRAMEBUFFER) gl.objects->framebuffers.read = *binding;
  touchFramebuffer(gl);
}

// Unlike the EXT command, it takes only names that have been generated.
void bindFramebuffer(GlContext& gl, GLenum target, GLuint framebuffer) {
  if (framebuffer && !gl.shared->framebuffers.inUse(framebuffer))
    return gl.fail(GL_INVALID_OPERATION, "framebuffer");
  bindFramebufferEXT(gl, target, framebuffer);
}

GLenum checkFramebufferStatus(GlContext& gl, GLenum target) {
  if (!framebufferBinding(gl, target)) return 0;
  return (target == GL_READ_FRAMEBUFFER ? readView(gl) : drawView(gl)).status;
}

void framebufferRenderbuffer(GlContext& gl, GLenum target, GLenum attachment,
                             GLenum renderbuffertarget, GLuint renderbuffer) {
  const std::span<Attachment> points = pointsToChange(gl, target, attachment);
  if (points.empty()) return;
  if (renderbuffertarget != GL_RENDERBUFFER) return gl.fail(GL_INVALID_ENUM, "renderbuffertarget");
  const Attachment attached = {gl.shared->renderbuffers.find(renderbuffer)};
  if (renderbuffer && !attached) return gl.fail(GL_INVALID_OPERATION, "renderbuffer");
  std::fill(points.begin(), points.end(), attached);
}

void framebufferTexture1D(GlContext& gl, GLenum target, GLenum attachment, GLenum textarget,
                          GLuint texture, GLint level) {
  attachImage(gl, pointsToChange(gl, target, attachment), 1, textarget, texture, level, 0);
}

void framebufferTexture2D(GlContext& gl, GLenum target, GLenum attachment, GLenum textarget,
                          GLuint texture, GLint level) {
  attachImage(gl, pointsToChange(gl, target, attachment), 2, textarget, texture, level, 0);
}

void framebufferTexture3D(GlContext& gl, GLenum target, GLenum attachment, GLenum textarget,
                          GLuint texture, GLint level, GLint zoffset) {
  attachImage(gl, pointsToChange(gl, target, attachment), 3, textarget, texture, level, zoffset);
}

void framebufferTextureLayer(GlContext& gl, GLenum target, GLenum attachment, GLuint texture,
                             GLint level, GLint layer) {
  framebufferTexture3D(gl, target, attachment, GL_TEXTURE_3D, texture, level, layer);
}

void detachFromBoundFramebuffers(GlContext& gl, const NamedObject* object) {
  const FramebufferState& state = gl.objects->framebuffers;
  for (FramebufferObject* framebuffer : {state.draw.get(), state.read.get()}) {
    if (!framebuffer) continue;
    for (Attachment& attachment : framebuffer->attachments)
      if (attachment.object() == object) attachment = {};
    touchFramebuffer(gl);
  }
}

Value getFramebufferAttachmentParameter(GlContext& gl, GLenum target, GLenum attachment,
                                        GLenum pname) {
  const std::shared_ptr<FramebufferObject>* binding = framebufferBinding(gl, target);
  if (!binding) return {};
  const auto& drawable = target == GL_READ_FRAMEBUFFER ? gl.readDrawable : gl.drawDrawable;
  if (!*binding) return describeWindowBuffer(gl, drawable.get(), attachment, pname);
  const std::span<const Attachment> points = findPoints(gl, **binding, attachment);
  if (points.empty()) return {};
  if (points.front() != points.back())
    return gl.fail(GL_INVALID_OPERATION, "the depth and stencil attachments differ", Value());
  return describeAttachment(gl, points[0], attachment == GL_STENCIL_ATTACHMENT, pname);
}

int framebufferBits(GlContext& gl, GLenum name) {
  const FramebufferObject* object = gl.objects->framebuffers.draw.get();
  if (!object) {
    const GLenum buffer = name == GL_STENCIL_BITS ? GL_STENCIL : GL_FRONT_LEFT;
    return windowStorage(gl.drawDrawable.get(), name == GL_DEPTH_BITS ? GL_DEPTH : buffer)
        ->componentBits(name);
  }
  const Attachment* attached = object->colorAttachment(object->drawBuffer);
  if (name == GL_DEPTH_BITS) attached = &object->attachments[kDepthPoint];
  if (name == GL_STENCIL_BITS) attached = &object->attachments[kStencilPoint];
  return attached && *attached ? attached->storage().componentBits(name) : 0;
}

int framebufferSamples(GlContext& gl) {
  const int samples = drawView(gl).target.samples;
  return samples > 1 ? samples : 0;
}

Visual windowVisual(GlContext& gl) {
  return gl.drawDrawable && !gl.objects->framebuffers.draw ? gl.drawDrawable->visual : Visual();
}

}  // namespace helio::gl
