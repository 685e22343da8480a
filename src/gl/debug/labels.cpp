// KHR_debug's object labels.
#include "gl/debug/debug_state.h"
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

using Labelled = std::shared_ptr<NamedObject>;

Labelled findLabelledList(GlContext& gl, GLuint name) {
  NameTable<DisplayList>& lists = gl.shared->lists;
  return lists.inUse(name) ? lists.add(name, std::make_shared<DisplayList>()) : nullptr;
}

/// Null, with the error raised, if there is no such object.
Labelled findLabelled(GlContext& gl, GLenum identifier, GLuint name) {
  Labelled object;
  switch (identifier) {
    case GL_DISPLAY_LIST: object = findLabelledList(gl, name); break;
    case GL_VERTEX_ARRAY: object = gl.arrays.names.find(name); break;
    case GL_BUFFER:
    case GL_FRAMEBUFFER:
    case GL_QUERY:
    case GL_RENDERBUFFER:
    case GL_TEXTURE: object = findObject(gl, identifier, name); break;
    default: return gl.fail(GL_INVALID_ENUM, "identifier", nullptr);
  }
  return object ? object : gl.fail(GL_INVALID_VALUE, "name", nullptr);
}

Labelled findLabelled(GlContext& gl, const void* ptr) {
  const Labelled object = findSync(gl, ptr);
  return object ? object : gl.fail(GL_INVALID_VALUE, "ptr", nullptr);
}

void setLabel(GlContext& gl, const Labelled& object, GLsizei length, const GLchar* label) {
  if (!object) return;
  if (auto text = readDebugText(gl, length, label, kMaxLabelLength))
    object->label = std::move(*text);
}

void readLabel(GlContext& gl, const Labelled& object, GLsizei bufSize, GLsizei* length,
               GLchar* label) {
  if (!object) return;
  if (bufSize < 0) return gl.fail(GL_INVALID_VALUE, "bufSize");
  size_t size = object->label.size();
  if (label && bufSize > 0) {
    size = object->label.copy(label, bufSize - 1);
    label[size] = '\0';
  }
  if (length) *length = static_cast<GLsizei>(size);
}

}  // namespace

void objectLabel(GlContext& gl, GLenum identifier, GLuint name, GLsizei length,
                 const GLchar* label) {
  setLabel(gl, findLabelled(gl, identifier, name), length, label);
}

void objectPtrLabel(GlContext& gl, const void* ptr, GLsizei length, const GLchar* label) {
  setLabel(gl, findLabelled(gl, ptr), length, label);
}

void getObjectLabel(GlContext& gl, GLenum identifier, GLuint name, GLsizei bufSize, GLsizei* length,
                    GLchar* label) {
  readLabel(gl, findLabelled(gl, identifier, name), bufSize, length, label);
}

void getObjectPtrLabel(GlContext& gl, const void* ptr, GLsizei bufSize, GLsizei* length,
                       GLchar* label) {
  readLabel(gl, findLabelled(gl, ptr), bufSize, length, label);
}

}  // namespace helio::gl
