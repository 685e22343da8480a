// ARB_sync. Whatever reads or changes a resource first completes the work recorded on it, so no
// program can tell a command from a finished one, and every fence is signalled from the start.
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

bool requireSync(GlContext& gl, GLsync sync) {
  return findSync(gl, sync) || gl.fail(GL_INVALID_VALUE, "sync", false);
}

std::optional<GLint> syncProperty(GLenum pname) {
  switch (pname) {
    case GL_OBJECT_TYPE: return GL_SYNC_FENCE;
    case GL_SYNC_STATUS: return GL_SIGNALED;
    case GL_SYNC_CONDITION: return GL_SYNC_GPU_COMMANDS_COMPLETE;
    case GL_SYNC_FLAGS: return 0;
    default: return std::nullopt;
  }
}

}  // namespace

// A handle is a name, so that a stale or invented one is never followed.
std::shared_ptr<NamedObject> findSync(GlContext& gl, const void* sync) {
  const auto name = reinterpret_cast<uintptr_t>(sync);
  return name <= UINT32_MAX ? gl.shared->syncs.find(name) : nullptr;
}

GLsync fenceSync(GlContext& gl, GLenum condition, GLbitfield flags) {
  if (condition != GL_SYNC_GPU_COMMANDS_COMPLETE)
    return gl.fail(GL_INVALID_ENUM, "condition", nullptr);
  if (flags != 0) return gl.fail(GL_INVALID_VALUE, "flags", nullptr);
  expandDrawnColors(gl);
  GLuint name = 0;
  gl.shared->syncs.generate(1, &name);
  findOrMake(gl.shared->syncs, name);
  return reinterpret_cast<GLsync>(uintptr_t{name});
}

GLboolean isSync(GlContext& gl, GLsync sync) { return findSync(gl, sync) != nullptr; }

void deleteSync(GlContext& gl, GLsync sync) {
  if (sync && requireSync(gl, sync)) gl.shared->syncs.erase(reinterpret_cast<uintptr_t>(sync));
}

GLenum clientWaitSync(GlContext& gl, GLsync sync, GLbitfield flags, GLuint64 /*timeout*/) {
  if (!requireSync(gl, sync)) return GL_WAIT_FAILED;
  if (flags & ~GL_SYNC_FLUSH_COMMANDS_BIT)
    return gl.fail(GL_INVALID_VALUE, "flags", GL_WAIT_FAILED);
  if (flags) flush(gl);
  return GL_ALREADY_SIGNALED;
}

void waitSync(GlContext& gl, GLsync sync, GLbitfield flags, GLuint64 timeout) {
  if (!requireSync(gl, sync)) return;
  if (flags != 0) return gl.fail(GL_INVALID_VALUE, "flags");
  if (timeout != GL_TIMEOUT_IGNORED) gl.fail(GL_INVALID_VALUE, "timeout");
}

void getSynciv(GlContext& gl, GLsync sync, GLenum pname, GLsizei count, GLsizei* length,
               GLint* values) {
  if (!requireSync(gl, sync)) return;
  const std::optional<GLint> value = syncProperty(pname);
  if (!value) return gl.fail(GL_INVALID_ENUM, "pname");
  if (count < 0) return gl.fail(GL_INVALID_VALUE, "count");
  if (count > 0 && values) *values = *value;
  if (length) *length = std::min(count, 1);
}

}  // namespace helio::gl
