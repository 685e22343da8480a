#include "gl/objects/objects.h"

namespace helio::gl {

void generateObjects(GlContext& gl, NameTableBase& table, GLsizei n, GLuint* names) {
  if (n < 0) return gl.fail(GL_INVALID_VALUE, "n");
  if (names) table.generate(n, names);
}

std::shared_ptr<NamedObject> findObject(GlContext& gl, GLenum identifier, GLuint name) {
  const ShareGroup& shared = *gl.shared;
  switch (identifier) {
    case GL_BUFFER: return shared.buffers.find(name);
    case GL_TEXTURE: return shared.textures.find(name);
    case GL_QUERY: return gl.objects->queries.find(name);
    case GL_RENDERBUFFER: return shared.renderbuffers.find(name);
    case GL_FRAMEBUFFER: return shared.framebuffers.find(name);
    default: return nullptr;
  }
}

void dropIfDeleted(GlContext& gl, std::shared_ptr<BufferObject>& buffer) {
  if (buffer && gl.shared->buffers.find(buffer->name) != buffer) buffer = nullptr;
}

}  // namespace helio::gl
