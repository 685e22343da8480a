// Describing vertex arrays (GL 1.5, 2.8), and vertex array objects.
#include "gl/vertex/array_state.h"

#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

template <class... Types>
constexpr uint32_t typeSet(Types... types) {
  return (... | (1U << (types - GL_BYTE)));
}

constexpr uint32_t kRealTypes = typeSet(GL_FLOAT, GL_DOUBLE);
constexpr uint32_t kCoordinateTypes = kRealTypes | typeSet(GL_SHORT, GL_INT);
constexpr uint32_t kColorTypes =
    kCoordinateTypes | typeSet(GL_BYTE, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT);

/// A row of GL 1.5, table 2.4.
struct ArrayRule {
  int minSize, maxSize;
  uint32_t types;
};

void setPointer(GlContext& gl, VertexArray& array, const ArrayRule& rule, GLint size, GLenum type,
                GLsizei stride, const void* pointer) {
  if (size < rule.minSize || size > rule.maxSize) return gl.fail(GL_INVALID_VALUE, "size");
  if (type < GL_BYTE || type > GL_DOUBLE || !(rule.types & typeSet(type)))
    return gl.fail(GL_INVALID_ENUM, "type");
  if (stride < 0) return gl.fail(GL_INVALID_VALUE, "stride");
  array.size = size;
  array.type = type;
  array.stride = stride;
  array.pointer = pointer;
  array.buffer = gl.arrays.arrayBuffer;
}

/// EXT_vertex_array's commands take a count, which is only a hint.
bool acceptsCount(GlContext& gl, GLsizei count) {
  return count >= 0 || gl.fail(GL_INVALID_VALUE, "count", false);
}

/// A row of GL 1.5, table 2.5: the sizes of the arrays, in the order in which they are laid out.
struct InterleavedFormat {
  int texCoord, color, normal, position;
  GLenum colorType = GL_FLOAT;
};

constexpr std::array<InterleavedFormat, GL_T4F_C4F_N3F_V4F - GL_V2F + 1> kInterleavedFormats = {{
    {0, 0, 0, 2},
    {0, 0, 0, 3},
    {0, 4, 0, 2, GL_UNSIGNED_BYTE},
    {0, 4, 0, 3, GL_UNSIGNED_BYTE},
    {0, 3, 0, 3},
    {0, 0, 3, 3},
    {0, 4, 3, 3},
    {2, 0, 0, 3},
    {4, 0, 0, 4},
    {2, 4, 0, 3, GL_UNSIGNED_BYTE},
    {2, 3, 0, 3},
    {2, 0, 3, 3},
    {2, 4, 3, 3},
    {4, 4, 3, 4},
}};

const VertexArray* arrayOfPointer(GlContext& gl, GLenum pname) {
  switch (pname) {
    case GL_VERTEX_ARRAY_POINTER: return &gl.arrays[kPosition];
    case GL_NORMAL_ARRAY_POINTER: return &gl.arrays[kNormal];
    case GL_COLOR_ARRAY_POINTER: return &gl.arrays[kColor];
    case GL_SECONDARY_COLOR_ARRAY_POINTER: return &gl.arrays[kSecondaryColor];
    case GL_FOG_COORD_ARRAY_POINTER: return &gl.arrays[kFogCoord];
    case GL_EDGE_FLAG_ARRAY_POINTER: return &gl.arrays[kFlags];
    case GL_INDEX_ARRAY_POINTER: return &gl.arrays[kIndexArray];
    case GL_TEXTURE_COORD_ARRAY_POINTER: return &gl.arrays.texCoords();
    default: return nullptr;
  }
}

}  // namespace

VertexArrays::VertexArrays() {
  bySlot[kNormal].size = bySlot[kSecondaryColor].size = 3;
  bySlot[kFogCoord].size = bySlot[kFlags].size = bySlot[kIndexArray].size = 1;
  bySlot[kFlags].type = GL_UNSIGNED_BYTE;
}

void ArrayState::unbind(const BufferObject& buffer) {
  if (arrayBuffer.get() == &buffer) arrayBuffer = nullptr;
  if (bound->elementBuffer.get() == &buffer) bound->elementBuffer = nullptr;
  for (VertexArray& array : bound->bySlot) {
    if (array.buffer.get() != &buffer) continue;
    array.buffer = nullptr;
    array.pointer = nullptr;  // An offset must never be taken for an address.
  }
}

std::optional<const void*> arrayPointer(GlContext& gl, GLenum pname) {
  const VertexArray* array = arrayOfPointer(gl, pname);
  return array ? std::optional(array->pointer) : std::nullopt;
}

Action saveArrays(GlContext& gl) {
  return [object = gl.arrays.bound, contents = VertexArrays(*gl.arrays.bound),
          arrayBuffer = gl.arrays.arrayBuffer, unit = gl.arrays.activeTexture](GlContext& target) {
    ArrayState& arrays = target.arrays;
    arrays.activeTexture = unit;
    arrays.arrayBuffer = arrayBuffer;
    dropIfDeleted(target, arrays.arrayBuffer);
    if (object->name != 0 && arrays.names.find(object->name) != object) return;
    arrays.bound = object;
    static_cast<VertexArrays&>(*object) = contents;
    dropIfDeleted(target, object->elementBuffer);
  };
}

void clientActiveTexture(GlContext& gl, GLenum texture) {
  if (texture - GL_TEXTURE0 >= kMaxTextureUnits) return gl.fail(GL_INVALID_ENUM, "texture");
  gl.arrays.activeTexture = static_cast<int>(texture - GL_TEXTURE0);
}

void vertexPointer(GlContext& gl, GLint size, GLenum type, GLsizei stride, const void* pointer) {
  setPointer(gl, gl.arrays[kPosition], {2, 4, kCoordinateTypes}, size, type, stride, pointer);
}

void normalPointer(GlContext& gl, GLenum type, GLsizei stride, const void* pointer) {
  constexpr ArrayRule kRule = {3, 3, kCoordinateTypes | typeSet(GL_BYTE)};
  setPointer(gl, gl.arrays[kNormal], kRule, 3, type, stride, pointer);
}

void colorPointer(GlContext& gl, GLint size, GLenum type, GLsizei stride, const void* pointer) {
  setPointer(gl, gl.arrays[kColor], {3, 4, kColorTypes}, size, type, stride, pointer);
}

void secondaryColorPointer(GlContext& gl, GLint size, GLenum type, GLsizei stride,
                           const void* pointer) {
  setPointer(gl, gl.arrays[kSecondaryColor], {3, 3, kColorTypes}, size, type, stride, pointer);
}

void indexPointer(GlContext& gl, GLenum type, GLsizei stride, const void* pointer) {
  constexpr ArrayRule kRule = {1, 1, kCoordinateTypes | typeSet(GL_UNSIGNED_BYTE)};
  setPointer(gl, gl.arrays[kIndexArray], kRule, 1, type, stride, pointer);
}

void fogCoordPointer(GlContext& gl, GLenum type, GLsizei stride, const void* pointer) {
  setPointer(gl, gl.arrays[kFogCoord], {1, 1, kRealTypes}, 1, type, stride, pointer);
}

void texCoordPointer(GlContext& gl, GLint size, GLenum type, GLsizei stride, const void* pointer) {
  setPointer(gl, gl.arrays.texCoords(), {1, 4, kCoordinateTypes}, size, type, stride, pointer);
}

void edgeFlagPointer(GlContext& gl, GLsizei stride, const void* pointer) {
  setPointer(gl, gl.arrays[kFlags], {1, 1, ~0U}, 1, GL_UNSIGNED_BYTE, stride, pointer);
}

void vertexPointerEXT(GlContext& gl, GLint size, GLenum type, GLsizei stride, GLsizei count,
                      const void* pointer) {
  if (acceptsCount(gl, count)) vertexPointer(gl, size, type, stride, pointer);
}

void normalPointerEXT(GlContext& gl, GLenum type, GLsizei stride, GLsizei count,
                      const void* pointer) {
  if (acceptsCount(gl, count)) normalPointer(gl, type, stride, pointer);
}

void colorPointerEXT(GlContext& gl, GLint size, GLenum type, GLsizei stride, GLsizei count,
                     const void* pointer) {
  if (acceptsCount(gl, count)) colorPointer(gl, size, type, stride, pointer);
}

void indexPointerEXT(GlContext& gl, GLenum type, GLsizei stride, GLsizei count,
                     const void* pointer) {
  if (acceptsCount(gl, count)) indexPointer(gl, type, stride, pointer);
}

void texCoordPointerEXT(GlContext& gl, GLint size, GLenum type, GLsizei stride, GLsizei count,
                        const void* pointer) {
  if (acceptsCount(gl, count)) texCoordPointer(gl, size, type, stride, pointer);
}

void edgeFlagPointerEXT(GlContext& gl, GLsizei stride, GLsizei count, const GLboolean* pointer) {
  if (acceptsCount(gl, count)) edgeFlagPointer(gl, stride, pointer);
}

void interleavedArrays(GlContext& gl, GLenum format, GLsizei stride, const void* pointer) {
  if (stride < 0) return gl.fail(GL_INVALID_VALUE, "stride");
  if (format - GL_V2F >= kInterleavedFormats.size()) return gl.fail(GL_INVALID_ENUM, "format");
  const InterleavedFormat& sizes = kInterleavedFormats[format - GL_V2F];
  const int colorBytes = sizes.color * (sizes.colorType == GL_FLOAT ? 4 : 1);
  if (stride == 0) stride = 4 * (sizes.texCoord + sizes.normal + sizes.position) + colorBytes;

  auto address = reinterpret_cast<uintptr_t>(pointer);
  const auto place = [&](VertexArray& array, int size, GLenum type, int bytes) {
    array.enabled = size > 0;
    if (size > 0)
      array = {true, size, type, stride, reinterpret_cast<void*>(address), gl.arrays.arrayBuffer};
    address += bytes;
  };
  place(gl.arrays.texCoords(), sizes.texCoord, GL_FLOAT, 4 * sizes.texCoord);
  place(gl.arrays[kColor], sizes.color, sizes.colorType, colorBytes);
  place(gl.arrays[kNormal], sizes.normal, GL_FLOAT, 4 * sizes.normal);
  place(gl.arrays[kPosition], sizes.position, GL_FLOAT, 4 * sizes.position);
  for (const int slot : {+kFlags, kIndexArray, +kSecondaryColor, +kFogCoord})
    gl.arrays[slot].enabled = false;
}

void genVertexArrays(GlContext& gl, GLsizei n, GLuint* arrays) {
  generateObjects(gl, gl.arrays.names, n, arrays);
}

void deleteVertexArrays(GlContext& gl, GLsizei n, const GLuint* arrays) {
  deleteObjects(gl, gl.arrays.names, n, arrays, [&](const auto& deleted) {
    if (gl.arrays.bound == deleted) gl.arrays.bound = gl.arrays.defaultObject;
  });
}

void bindVertexArray(GlContext& gl, GLuint array) {
  if (array && !gl.arrays.names.inUse(array)) return gl.fail(GL_INVALID_OPERATION, "array");
  gl.arrays.bound = array ? findOrMake(gl.arrays.names, array) : gl.arrays.defaultObject;
}

GLboolean isVertexArray(GlContext& gl, GLuint array) {
  return gl.arrays.names.find(array) != nullptr;
}

}  // namespace helio::gl
