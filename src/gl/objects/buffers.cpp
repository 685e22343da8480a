// Buffer objects (GL 1.5, 2.9), with ARB_pixel_buffer_object and ARB_map_buffer_range.
#include <cstring>

#include "gl/formats/commit.h"
#include "gl/formats/convert.h"
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

std::shared_ptr<BufferObject>* bufferBinding(GlContext& gl, GLenum target) {
  switch (target) {
    case GL_ARRAY_BUFFER: return &gl.arrays.arrayBuffer;
    case GL_ELEMENT_ARRAY_BUFFER: return &gl.arrays.bound->elementBuffer;
    case GL_PIXEL_PACK_BUFFER: return &gl.objects->pixels.pack.buffer;
    case GL_PIXEL_UNPACK_BUFFER: return &gl.objects->pixels.unpack.buffer;
    default: return gl.fail(GL_INVALID_ENUM, "target", nullptr);
  }
}

BufferObject* boundBuffer(GlContext& gl, GLenum target) {
  const std::shared_ptr<BufferObject>* binding = bufferBinding(gl, target);
  if (binding && !*binding) gl.fail(GL_INVALID_OPERATION, "no buffer is bound to the target");
  return binding ? binding->get() : nullptr;
}

/// The bound buffer, if it has that range and is not mapped.
BufferObject* accessibleBuffer(GlContext& gl, GLenum target, GLintptr offset, GLsizeiptr size) {
  BufferObject* buffer = boundBuffer(gl, target);
  if (!buffer) return nullptr;
  if (!buffer->holds(offset, 0)) return gl.fail(GL_INVALID_VALUE, "offset", nullptr);
  if (!buffer->holds(offset, size)) return gl.fail(GL_INVALID_VALUE, "size", nullptr);
  return buffer->mapped ? gl.fail(GL_INVALID_OPERATION, "the buffer is mapped", nullptr) : buffer;
}

/// Makes the buffer safe to write. Draws that are still recorded keep the old storage if that
/// costs a short copy; otherwise they are done now. `replaced` bytes need not survive.
void beginChange(BufferObject& buffer, size_t replaced) {
  constexpr size_t kShortCopy = 4096;
  if (!buffer.storage) return;
  const std::span<const std::byte> old = buffer.bytes();
  if (buffer.storage.use_count() == 1 || old.size() > std::max(kShortCopy, 4 * replaced))
    return buffer.storage->beginWrite();
  auto fresh = std::make_shared<Buffer>(old.size());
  if (replaced < old.size()) std::memcpy(fresh->bytes().data(), old.data(), old.size());
  buffer.storage = std::move(fresh);
}

void* mapRange(BufferObject& buffer, const BufferObject::Mapping& mapping) {
  const bool writes = mapping.access & GL_MAP_WRITE_BIT;
  if (mapping.access & GL_MAP_INVALIDATE_BUFFER_BIT) {
    beginChange(buffer, buffer.bytes().size());
  } else if (writes) {
    beginChange(buffer, mapping.access & GL_MAP_INVALIDATE_RANGE_BIT ? mapping.length : 0);
  }
  buffer.mapped = true;
  buffer.mapping = mapping;
  buffer.access = mapping.access & GL_MAP_READ_BIT ? GL_READ_WRITE : GL_WRITE_ONLY;
  if (!writes) buffer.access = GL_READ_ONLY;
  return buffer.bytes().data() + mapping.offset;
}

void endMapping(BufferObject& buffer) {
  buffer.mapped = false;
  buffer.mapping = {};
}

bool isBufferUsage(GLenum usage) {
  return usage >= GL_STREAM_DRAW && usage <= GL_DYNAMIC_COPY && (usage - GL_STREAM_DRAW) % 4 < 3;
}

}  // namespace

void genBuffers(GlContext& gl, GLsizei n, GLuint* buffers) {
  generateObjects(gl, gl.shared->buffers, n, buffers);
}

GLboolean isBuffer(GlContext& gl, GLuint buffer) {
  return gl.shared->buffers.find(buffer) != nullptr;
}

void deleteBuffers(GlContext& gl, GLsizei n, const GLuint* buffers) {
  PixelState& pixels = gl.objects->pixels;
  deleteObjects(gl, gl.shared->buffers, n, buffers, [&](const auto& buffer) {
    endMapping(*buffer);
    gl.arrays.unbind(*buffer);
    for (PixelAccess* access : {&pixels.pack, &pixels.unpack})
      if (access->buffer == buffer) access->buffer = nullptr;
  });
  gl.objects->buffers.refresh();
}

void bindBuffer(GlContext& gl, GLenum target, GLuint buffer) {
  std::shared_ptr<BufferObject>* binding = bufferBinding(gl, target);
  if (!binding) return;
  if (buffer == 0) return binding->reset();
  gl.objects->buffers.refresh();
  if (const auto& known = gl.objects->buffers.find(buffer)) {
    *binding = known;
  } else {
    *binding = findOrMake(gl.shared->buffers, buffer);
  }
}

void bufferData(GlContext& gl, GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
  BufferObject* buffer = boundBuffer(gl, target);
  if (!buffer) return;
  if (size < 0) return gl.fail(GL_INVALID_VALUE, "size");
  if (!isBufferUsage(usage)) return gl.fail(GL_INVALID_ENUM, "usage");
  if (buffer->storage && buffer->bytes().size() == static_cast<size_t>(size)) {
    beginChange(*buffer, size);
  } else {
    buffer->storage = std::make_shared<Buffer>(size);
    if (data) commitPages(buffer->bytes());
  }
  if (data) copyBytes(data, buffer->bytes().data(), size);
  endMapping(*buffer);
  buffer->usage = usage;
  buffer->access = GL_READ_WRITE;
}

void bufferSubData(GlContext& gl, GLenum target, GLintptr offset, GLsizeiptr size,
                   const void* data) {
  BufferObject* buffer = accessibleBuffer(gl, target, offset, size);
  if (!buffer || size == 0 || !data) return;
  beginChange(*buffer, size);
  copyBytes(data, buffer->bytes().data() + offset, size);
}

void getBufferSubData(GlContext& gl, GLenum target, GLintptr offset, GLsizeiptr size, void* data) {
  const BufferObject* buffer = accessibleBuffer(gl, target, offset, size);
  if (buffer && size > 0 && data) copyBytes(buffer->bytes().data() + offset, data, size);
}

void* mapBuffer(GlContext& gl, GLenum target, GLenum access) {
  if (access < GL_READ_ONLY || access > GL_READ_WRITE)
    return gl.fail(GL_INVALID_ENUM, "access", nullptr);
  BufferObject* buffer = accessibleBuffer(gl, target, 0, 0);
  if (!buffer) return nullptr;
  if (!buffer->storage) buffer->storage = std::make_shared<Buffer>(0);
  const GLbitfield bits = (access == GL_WRITE_ONLY ? 0 : GL_MAP_READ_BIT) |
                          (access == GL_READ_ONLY ? 0 : GL_MAP_WRITE_BIT);
  return mapRange(*buffer, {0, buffer->bytes().size(), bits});
}

void* mapBufferRange(GlContext& gl, GLenum target, GLintptr offset, GLsizeiptr length,
                     GLbitfield access) {
  constexpr GLbitfield kUses = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;
  constexpr GLbitfield kNotForReading =
      GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
  BufferObject* buffer = accessibleBuffer(gl, target, offset, length);
  if (!buffer) return nullptr;
  if (access & ~(kUses | kNotForReading | GL_MAP_FLUSH_EXPLICIT_BIT))
    return gl.fail(GL_INVALID_VALUE, "access", nullptr);
  if (length == 0) return gl.fail(GL_INVALID_OPERATION, "length", nullptr);
  if (!(access & kUses) || (access & GL_MAP_READ_BIT && access & kNotForReading) ||
      (access & GL_MAP_FLUSH_EXPLICIT_BIT && !(access & GL_MAP_WRITE_BIT)))
    return gl.fail(GL_INVALID_OPERATION, "access", nullptr);
  return mapRange(*buffer, {static_cast<size_t>(offset), static_cast<size_t>(length), access});
}

// The program writes the storage itself, so there is nothing to flush.
void flushMappedBufferRange(GlContext& gl, GLenum target, GLintptr offset, GLsizeiptr length) {
  const BufferObject* buffer = boundBuffer(gl, target);
  if (!buffer) return;
  if (offset < 0) return gl.fail(GL_INVALID_VALUE, "offset");
  if (length < 0) return gl.fail(GL_INVALID_VALUE, "length");
  if (!(buffer->mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT))
    return gl.fail(GL_INVALID_OPERATION, "the buffer is not mapped for explicit flushing");
  if (static_cast<size_t>(offset) + length > buffer->mapping.length)
    gl.fail(GL_INVALID_VALUE, "length");
}

GLboolean unmapBuffer(GlContext& gl, GLenum target) {
  BufferObject* buffer = boundBuffer(gl, target);
  if (!buffer) return false;
  if (!buffer->mapped) return gl.fail(GL_INVALID_OPERATION, "the buffer is not mapped", false);
  endMapping(*buffer);
  return true;
}

Value getBufferParameter(GlContext& gl, GLenum target, GLenum pname) {
  const BufferObject* buffer = boundBuffer(gl, target);
  if (!buffer) return {};
  switch (pname) {
    case GL_BUFFER_SIZE: return buffer->bytes().size();
    case GL_BUFFER_USAGE: return buffer->usage;
    case GL_BUFFER_ACCESS: return buffer->access;
    case GL_BUFFER_MAPPED: return buffer->mapped;
    case GL_BUFFER_ACCESS_FLAGS: return buffer->mapping.access;
    case GL_BUFFER_MAP_OFFSET: return buffer->mapping.offset;
    case GL_BUFFER_MAP_LENGTH: return buffer->mapping.length;
    default: return gl.fail(GL_INVALID_ENUM, "pname", Value());
  }
}

void getBufferPointerv(GlContext& gl, GLenum target, GLenum pname, void** params) {
  if (pname != GL_BUFFER_MAP_POINTER) return gl.fail(GL_INVALID_ENUM, "pname");
  const BufferObject* buffer = boundBuffer(gl, target);
  if (!buffer || !params) return;
  *params = buffer->mapped ? buffer->bytes().data() + buffer->mapping.offset : nullptr;
}

}  // namespace helio::gl
