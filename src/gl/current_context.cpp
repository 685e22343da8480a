// What the window systems call: making contexts, and binding them to threads.
#include "core/float_mode.h"
#include "core/per_thread.h"
#include "core/pipeline_loader.h"
#include "gl/objects/objects.h"
#include "gl/state/tables.h"

namespace helio::gl {
namespace {

void bindToThread(GlContext* gl) {
  const RunTimeSlots& slots = gl && gl->runTimeSlots ? *gl->runTimeSlots : emptyRunTimeSlots;
  threadState = {gl ? gl->table : &kNoContextTable, slots.data(), gl};
}

/// Keeps a thread's context alive.
struct ContextHolder {
  ~ContextHolder() { bindToThread(nullptr); }

  std::shared_ptr<GlContext> context;
};

ContextHolder* threadHolder() noexcept try {
  return &perThread<ContextHolder>();
} catch (const std::bad_alloc&) {
  return nullptr;
}

template <class Work>
void guarded(GlContext& gl, const Work& work) noexcept {
  const FloatMode mode;
  try {
    work(gl);
  } catch (const std::exception&) {
    gl.fail(GL_OUT_OF_MEMORY, nullptr);
  }
}

void adoptDrawables(GlContext& gl) {
  followDrawableSizes(gl);
  followDrawables(gl);
  if (!gl.drawDrawable || std::exchange(gl.hasHadDrawable, true)) return;
  gl.viewport.box = gl.scissor.box = {0, 0, gl.drawDrawable->width, gl.drawDrawable->height};
  applyViewport(gl);
  applyScissor(gl);
}

}  // namespace

std::shared_ptr<GlContext> createContext(const ContextOptions& options) noexcept {
  const FloatMode mode;
  try {
    return std::make_shared<GlContext>(options);
  } catch (const std::exception&) {
    return nullptr;
  }
}

void makeCurrent(std::shared_ptr<GlContext> context, std::shared_ptr<Drawable> draw,
                 std::shared_ptr<Drawable> read) noexcept {
  if (GlContext* old = threadState.context) {
    guarded(*old, flush);
    if (old != context.get()) {
      old->drawDrawable = old->readDrawable = nullptr;
      guarded(*old, followDrawables);
    }
  }
  ContextHolder* holder = threadHolder();
  if (!holder) return;
  bindToThread(context.get());
  holder->context.swap(context);
  if (GlContext* gl = threadState.context) {
    gl->drawDrawable = std::move(draw);
    gl->readDrawable = std::move(read);
    guarded(*gl, adoptDrawables);
  }
}

GlContext* currentContext() noexcept { return threadState.context; }

void drawableChanged() noexcept {
  if (threadState.context) guarded(*threadState.context, followDrawables);
}

void copyContext(const GlContext& source, GlContext& destination, unsigned mask) noexcept {
  guarded(destination, [&](GlContext& gl) {
    // Saving changes nothing that a program can see.
    for (const Action& restore : saveGroups(const_cast<GlContext&>(source), mask)) restore(gl);
  });
}

void followDrawableSizes(GlContext& gl) {
  if (gl.drawDrawable) gl.drawDrawable->followSize();
  if (gl.readDrawable && gl.readDrawable != gl.drawDrawable) gl.readDrawable->followSize();
}

void flush(GlContext& gl) {
  gl.core.pipeline().call(&OpsVec::li1Flush);
  flushFramebuffer(gl);
}

void finish(GlContext& gl) {
  const RenderTarget& target = gl.core.state().renderBuffer;
  for (const Surface* surface :
       {&target.color[0], &target.color[1], &target.depth, &target.stencil})
    if (*surface) surface->image->beginRead();
  flush(gl);
}

}  // namespace helio::gl

helio::Context* helio::currentGlCoreContext() {
  gl::GlContext* current = gl::threadState.context;
  if (!current) return nullptr;
  gl::guarded(*current, std::mem_fn(&gl::GlContext::applyChanges));
  return &current->core;
}
