// Vertex arrays, as glVertexPointer and its like describe them.
#pragma once

#include <optional>

#include "gl/name_table.h"
#include "gl/vertex/current.h"

namespace helio::gl {

struct BufferObject;

struct VertexArray {
  bool enabled = false;
  GLint size = 4;
  GLenum type = GL_FLOAT;
  GLsizei stride = 0;
  const void* pointer = nullptr;
  std::shared_ptr<BufferObject> buffer;
};

/// Where materials would be, arrays have the colour index.
inline constexpr int kIndexArray = kMaterial0;

struct VertexArrays {
  VertexArrays();

  std::array<VertexArray, kIndexArray + 1> bySlot;
  std::shared_ptr<BufferObject> elementBuffer;
};

struct VertexArrayObject : NamedObject, VertexArrays {};

struct ArrayState {
  std::shared_ptr<VertexArrayObject> defaultObject = std::make_shared<VertexArrayObject>();
  std::shared_ptr<VertexArrayObject> bound = defaultObject;
  std::shared_ptr<BufferObject> arrayBuffer;
  int activeTexture = 0;
  NameTable<VertexArrayObject> names;

  VertexArray& operator[](int slot) const { return bound->bySlot[slot]; }
  VertexArray& texCoords() const { return (*this)[kTexCoord0 + activeTexture]; }

  /// Resets every binding of a buffer that is being deleted.
  void unbind(const BufferObject& buffer);
};

/// Nothing if `pname` is not the pointer of an array.
std::optional<const void*> arrayPointer(GlContext& gl, GLenum pname);
Action saveArrays(GlContext& gl);

}  // namespace helio::gl
