// The OSMesa functions.
#include <cmath>

#include "core/float_mode.h"
#include "winsys/common/drawables.h"
#include "winsys/common/handles.h"
#include "winsys/common/lookup.h"
#include "winsys/common/request.h"
#include "winsys/osmesa/color_buffer.h"

namespace helio::osmesa {
namespace {

struct Context : winsys::Context {
  Context(const gl::Visual& visual, GLenum format, const Context* share)
      : winsys::Context(visual, share, false),
        buffer(std::make_shared<ColorBuffer>(visual, format)) {}

  const std::shared_ptr<ColorBuffer> buffer;
  std::vector<uint32_t> depthCopy;
};

winsys::HandleTable<Context>& contexts() {
  return winsys::immortal<winsys::HandleTable<Context>>();
}

/// OSMesa lets a context be bound while another thread has it, so this is all that we track.
thread_local OSMesaContext boundHandle = nullptr;

std::shared_ptr<Context> find(OSMesaContext handle) {
  return contexts().find(winsys::keyOf(handle));
}

std::shared_ptr<Context> current() {
  auto context = find(boundHandle);
  return context && context->gl.get() == gl::currentContext() ? context : nullptr;
}

struct Request {
  GLenum format = OSMESA_RGBA;
  int depthBits = 0, stencilBits = 0, accumBits = 0;
  winsys::VersionRequest version;

  bool set(int name, int value) {
    switch (name) {
      case OSMESA_FORMAT: format = value; return true;
      case OSMESA_DEPTH_BITS: depthBits = value; return true;
      case OSMESA_STENCIL_BITS: stencilBits = value; return true;
      case OSMESA_ACCUM_BITS: accumBits = value; return true;
      case OSMESA_CONTEXT_MAJOR_VERSION: version.major = value; return true;
      case OSMESA_CONTEXT_MINOR_VERSION: version.minor = value; return true;
      case OSMESA_PROFILE:
        version.core = value == OSMESA_CORE_PROFILE;
        return version.core || value == OSMESA_COMPAT_PROFILE;
      default: return false;
    }
  }
};

OSMesaContext create(const Request& request, OSMesaContext share) try {
  const auto sharing = find(share);
  if ((share && !sharing) || !isFormat(request.format) || !request.version.grant() ||
      std::min({request.depthBits, request.stencilBits, request.accumBits}) < 0)
    return nullptr;
  if (request.version.core) {
    winsys::explainRefusal("a core profile");
    return nullptr;
  }
  const gl::Visual visual = {.alpha = request.format == OSMESA_RGBA ||
                                      request.format == OSMESA_BGRA ||
                                      request.format == OSMESA_ARGB,
                             .depth = request.depthBits > 0,
                             .stencil = request.stencilBits > 0,
                             .accum = request.accumBits > 0};
  return contexts().add<OSMesaContext>(
      std::make_shared<Context>(visual, request.format, sharing.get()));
} catch (const std::bad_alloc&) {
  return nullptr;
}

void unbind() {
  if (current()) gl::makeCurrent(nullptr, nullptr, nullptr);
  boundHandle = nullptr;
}

void copyDepth(Context& context) {
  if (context.gl.get() == gl::currentContext()) winsys::finish();
  const Image& depth = *context.buffer->depth;
  depth.beginRead();
  context.depthCopy.resize(depth.planeBytes() / sizeof(float));
  const FloatMode mode;
  std::transform(depth.row<float>(0), depth.row<float>(depth.shape().height),
                 context.depthCopy.begin(),
                 [](double value) { return std::lround(value * 0xFFFFFF); });
}

template <class Value>
void give(Value* place, std::type_identity_t<Value> value) {
  if (place) *place = value;
}

template <class Function>
OSMESAproc asProc(Function* function) {
  return reinterpret_cast<OSMESAproc>(function);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

OSMesaContext OSMesaCreateContext(GLenum format, OSMesaContext share) {
  return create({format, 24, 8}, share);
}

OSMesaContext OSMesaCreateContextExt(GLenum format, GLint depthBits, GLint stencilBits,
                                     GLint accumBits, OSMesaContext share) {
  return create({format, depthBits, stencilBits, accumBits}, share);
}

OSMesaContext OSMesaCreateContextAttribs(const int* attributes, OSMesaContext share) {
  Request request;
  bool known = true;
  winsys::forEachAttribute(attributes, 0,
                           [&](int name, int value) { known &= request.set(name, value); });
  return known ? create(request, share) : nullptr;
}

void OSMesaDestroyContext(OSMesaContext context) {
  const auto destroyed = find(context);
  if (!destroyed) return;
  destroyed->buffer->memory = nullptr;  // Programs often free it first.
  if (context == boundHandle) unbind();
  contexts().take(winsys::keyOf(context));
}

GLboolean OSMesaMakeCurrent(OSMesaContext context, void* buffer, GLenum type, GLsizei width,
                            GLsizei height) try {
  if (!context && !buffer) {
    unbind();
    return GL_TRUE;
  }
  const auto bound = find(context);
  if (!bound || !buffer || width < 1 || height < 1 || !winsys::fitsSurface(width, height) ||
      !suitsFormat(type, bound->buffer->format))
    return GL_FALSE;
  ColorBuffer& target = *bound->buffer;
  target.resize(width, height);
  target.memory = nullptr;  // The last buffer may have been freed, so the flush must not reach it.
  gl::makeCurrent(bound->gl, bound->buffer, bound->buffer);
  target.memory = buffer;
  target.type = type;
  boundHandle = context;
  return GL_TRUE;
} catch (const std::bad_alloc&) {
  return GL_FALSE;
}

OSMesaContext OSMesaGetCurrentContext() { return current() ? boundHandle : nullptr; }

void OSMesaPixelStore(GLint name, GLint value) {
  const auto context = current();
  if (!context) return;
  if (name == OSMESA_Y_UP) context->buffer->yUp = value != 0;
  if (name == OSMESA_ROW_LENGTH && value >= 0) context->buffer->rowLength = value;
}

void OSMesaGetIntegerv(GLint name, GLint* value) {
  if (name == OSMESA_MAX_WIDTH || name == OSMESA_MAX_HEIGHT) return give(value, kMaxImageSize);
  const auto context = current();
  if (!context) return;
  const ColorBuffer& buffer = *context->buffer;
  switch (name) {
    case OSMESA_WIDTH: return give(value, buffer.width);
    case OSMESA_HEIGHT: return give(value, buffer.height);
    case OSMESA_FORMAT: return give(value, static_cast<GLint>(buffer.format));
    case OSMESA_TYPE: return give(value, static_cast<GLint>(buffer.type));
    case OSMESA_ROW_LENGTH: return give(value, buffer.rowLength);
    case OSMESA_Y_UP: return give(value, buffer.yUp);
  }
}

GLboolean OSMesaGetColorBuffer(OSMesaContext context, GLint* width, GLint* height, GLint* format,
                               void** buffer) {
  const auto found = find(context);
  const bool has = found && found->buffer->memory;
  give(width, has ? found->buffer->width : 0);
  give(height, has ? found->buffer->height : 0);
  give(format, has ? static_cast<GLint>(found->buffer->format) : 0);
  give(buffer, has ? found->buffer->memory : nullptr);
  return has;
}

GLboolean OSMesaGetDepthBuffer(OSMesaContext context, GLint* width, GLint* height,
                               GLint* bytesPerValue, void** buffer) try {
  const auto found = find(context);
  const bool has = found && found->buffer->depth;
  if (has) copyDepth(*found);
  give(width, has ? found->buffer->width : 0);
  give(height, has ? found->buffer->height : 0);
  give(bytesPerValue, has ? 4 : 0);
  give(buffer, has ? found->depthCopy.data() : nullptr);
  return has;
} catch (const std::bad_alloc&) {
  return GL_FALSE;
}

OSMESAproc OSMesaGetProcAddress(const char* name) {
  if (!name) return nullptr;
  if (const gl::Proc function = winsys::findGlFunction(name)) return function;
  if (const gl::Proc function = gl::getProcAddress(name)) return function;
  const std::pair<std::string_view, OSMESAproc> functions[] = {
      {"OSMesaColorClamp", asProc(OSMesaColorClamp)},
      {"OSMesaCreateContext", asProc(OSMesaCreateContext)},
      {"OSMesaCreateContextAttribs", asProc(OSMesaCreateContextAttribs)},
      {"OSMesaCreateContextExt", asProc(OSMesaCreateContextExt)},
      {"OSMesaDestroyContext", asProc(OSMesaDestroyContext)},
      {"OSMesaGetColorBuffer", asProc(OSMesaGetColorBuffer)},
      {"OSMesaGetCurrentContext", asProc(OSMesaGetCurrentContext)},
      {"OSMesaGetDepthBuffer", asProc(OSMesaGetDepthBuffer)},
      {"OSMesaGetIntegerv", asProc(OSMesaGetIntegerv)},
      {"OSMesaGetProcAddress", asProc(OSMesaGetProcAddress)},
      {"OSMesaMakeCurrent", asProc(OSMesaMakeCurrent)},
      {"OSMesaPixelStore", asProc(OSMesaPixelStore)},
      {"OSMesaPostprocess", asProc(OSMesaPostprocess)},
  };
  return winsys::findByName(functions, name);
}

void OSMesaColorClamp(GLboolean /*enable*/) {}

void OSMesaPostprocess(OSMesaContext /*context*/, const char* /*filter*/, unsigned /*enable*/) {}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace helio::osmesa
