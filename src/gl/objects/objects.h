// A context's textures, pixel paths, framebuffers and queries, and the objects that it shares.
#pragma once

#include "gl/context.h"
#include "gl/framebuffers/framebuffer_state.h"
#include "gl/lists/display_list.h"
#include "gl/objects/buffer_object.h"
#include "gl/pixels/pixel_state.h"
#include "gl/textures/texture_state.h"

namespace helio::gl {

struct QueryObject : NamedObject {
  std::shared_ptr<SampleCounter> counter;
};

struct ShareGroup {
  NameTable<DisplayList> lists;
  NameTable<TextureObject> textures;
  NameTable<BufferObject> buffers;
  NameTable<Renderbuffer> renderbuffers;
  NameTable<FramebufferObject> framebuffers;  ///< EXT_framebuffer_object shares these too.
  NameTable<NamedObject> syncs;
};

struct Objects {
  explicit Objects(ShareGroup& shared) : textures(shared.textures), buffers(shared.buffers) {}

  TextureState textures;
  FramebufferState framebuffers;
  PixelState pixels;
  ClearValues clear;
  NameCache<BufferObject> buffers;
  NameTable<QueryObject> queries;
  std::shared_ptr<QueryObject> activeQuery;
};

/// The GL_BUFFER, GL_TEXTURE, GL_QUERY, GL_RENDERBUFFER or GL_FRAMEBUFFER of that name, or null.
std::shared_ptr<NamedObject> findObject(GlContext& gl, GLenum identifier, GLuint name);
std::shared_ptr<NamedObject> findSync(GlContext& gl, const void* sync);

/// For a binding that is being restored: drops it if its buffer was deleted meanwhile.
void dropIfDeleted(GlContext& gl, std::shared_ptr<BufferObject>& buffer);

/// The object of that name, which is made if there is none.
template <class Object>
std::shared_ptr<Object> findOrMake(NameTable<Object>& table, GLuint name) {
  if (auto object = table.find(name)) return object;
  auto object = std::make_shared<Object>();
  object->name = name;
  return table.add(name, std::move(object));
}

/// `glGenTextures` and its like.
void generateObjects(GlContext& gl, NameTableBase& table, GLsizei n, GLuint* names);

/// `glDeleteTextures` and its like. `release` takes each object out of the context's bindings.
template <class Object, class Release>
void deleteObjects(GlContext& gl, NameTable<Object>& table, GLsizei n, const GLuint* names,
                   const Release& release) {
  if (n < 0) return gl.fail(GL_INVALID_VALUE, "n");
  for (const GLuint name : std::span(names, names ? n : 0)) {
    if (name == 0) continue;
    const std::shared_ptr<Object> object = table.find(name);
    table.erase(name);
    if (object) release(object);
  }
}

}  // namespace helio::gl
