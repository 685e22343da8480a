// Windows, pixmaps and pbuffers.
#include "winsys/glx/functions.h"

// After our headers, as they put Xlib in its place.
#include <X11/Xlib-xcb.h>

namespace helio::glx {
namespace {

using Kind = Surface::Kind;

/// Null unless `id` is an X drawable of that kind.
std::unique_ptr<x11::Presenter> presenterFor(Display* display, XID id, Kind kind) {
  static const x11::Module* const kModule = x11::loadModule();
  auto presenter = kModule ? kModule->createPresenter(display, id) : nullptr;
  if (presenter && presenter->isWindow() != (kind == Kind::Window)) presenter.reset();
  return presenter;
}

/// Null unless `id` is an X drawable of that kind.
std::shared_ptr<Surface> wrapNative(Display* display, XID id, Config config, Kind kind) {
  auto presenter = presenterFor(display, id, kind);
  if (!presenter) return nullptr;
  auto surface = std::make_shared<Surface>();
  gl::Visual visual = config.visual();
  visual.doubleBuffered &= kind == Kind::Window;
  surface->drawable = std::make_shared<winsys::X11Drawable>(visual, std::move(presenter));
  surface->drawable->backMeansFront = visual != config.visual();
  surface->kind = kind;
  surface->display = display;
  surface->config = config;
  surface->nativeDrawable = id;
  return surface;
}

XID addSurface(Display* display, const std::shared_ptr<Surface>& surface) {
  const XID id = xcb_generate_id(XGetXCBConnection(display));
  Server::of(display).surfaces.putIfAbsent(id, surface);
  return id;
}

/// A GLX window dies with its X window. Nothing tells us of that, so we look when another comes or
/// goes.
void forgetDeadWindows(Server& server) {
  for (const auto& [id, surface] : server.surfaces.all())
    if (surface->kind == Kind::Window && !winsys::x11DrawableOf(surface.get())->presenter().size())
      server.surfaces.take(id);
}

/// For calls that name a drawable but no context: a plain window has its visual's config.
std::shared_ptr<Surface> anySurface(Display* display, GLXDrawable id) {
  Server& server = Server::of(display);
  if (auto known = server.surfaces.find(id)) return known;
  XWindowAttributes window{};
  require(presenterFor(display, id, Kind::Window) && XGetWindowAttributes(display, id, &window) &&
              server.hasConfigs(XScreenNumberOfScreen(window.screen)),
          GlxError::Drawable, id);
  return surfaceAt(display, id,
                   server.configOf(XScreenNumberOfScreen(window.screen), window.visual->visualid));
}

GLXPixmap newPixmap(Display* display, Config config, Pixmap pixmap) {
  const auto surface = wrapNative(display, pixmap, config, Kind::Pixmap);
  require(surface != nullptr, BadPixmap, pixmap);
  return addSurface(display, surface);
}

void destroySurface(Display* display, XID id, Kind kind, GlxError error) {
  auto& surfaces = Server::of(display).surfaces;
  const auto surface = surfaces.find(id);
  require(surface && surface->kind == kind, error, id);
  surfaces.take(id);
  if (surfaces.find(surface->nativeDrawable) == surface) surfaces.take(surface->nativeDrawable);
}

int swapIntervalOf(const winsys::Surface* surface) {
  const winsys::X11Drawable* window = winsys::x11DrawableOf(surface);
  return window ? window->swapInterval() : 0;
}

}  // namespace

std::shared_ptr<Surface> surfaceAt(Display* display, GLXDrawable id, Config config) {
  Server& server = Server::of(display);
  if (auto known = server.surfaces.find(id)) return known;
  forgetDeadWindows(server);
  const auto window = wrapNative(display, id, config, Kind::Window);
  require(window != nullptr, GlxError::Drawable, id);
  return server.surfaces.putIfAbsent(id, window);
}

GLXWindow createWindow(Display* display, GLXFBConfig config, Window window,
                       const int* /*attributes*/) {
  const auto surface = wrapNative(display, window, configAt(display, config), Kind::Window);
  require(surface != nullptr, BadWindow, window);
  Server& server = Server::of(display);
  forgetDeadWindows(server);
  // GLX 1.4, 3.3.5: one GLX window for each X window.
  for (const auto& [id, other] : server.surfaces.all())
    require(other->nativeDrawable != window || id == window, BadAlloc, window);
  server.surfaces.take(window);
  server.surfaces.putIfAbsent(window, surface);
  return addSurface(display, surface);
}

GLXPixmap createPixmap(Display* display, GLXFBConfig config, Pixmap pixmap,
                       const int* /*attributes*/) {
  return newPixmap(display, configAt(display, config), pixmap);
}

GLXPixmap createGlxPixmap(Display* display, XVisualInfo* visual, Pixmap pixmap) {
  return newPixmap(display, configAt(display, visual), pixmap);
}

GLXPbuffer createPbuffer(Display* display, GLXFBConfig config, const int* attributes) {
  const auto surface = std::make_shared<Surface>();
  surface->kind = Kind::Pbuffer;
  surface->display = display;
  surface->config = configAt(display, config);
  int width = 0, height = 0;
  winsys::forEachAttribute(attributes, None, [&](int name, int value) {
    if (name == GLX_PBUFFER_WIDTH) width = value;
    if (name == GLX_PBUFFER_HEIGHT) height = value;
    if (name == GLX_LARGEST_PBUFFER) surface->largestPbuffer = value;
  });
  require(width >= 0 && height >= 0, BadValue);
  surface->drawable =
      winsys::createPbuffer(surface->config.visual(), width, height, surface->largestPbuffer);
  surface->drawable->backMeansFront = false;
  return addSurface(display, surface);
}

void destroyWindow(Display* display, GLXWindow window) {
  forgetDeadWindows(Server::of(display));
  destroySurface(display, window, Kind::Window, GlxError::Window);
}

void destroyPixmap(Display* display, GLXPixmap pixmap) {
  destroySurface(display, pixmap, Kind::Pixmap, GlxError::Pixmap);
}

void destroyPbuffer(Display* display, GLXPbuffer pbuffer) {
  destroySurface(display, pbuffer, Kind::Pbuffer, GlxError::Pbuffer);
}

void queryDrawable(Display* display, GLXDrawable id, int name, unsigned* value) {
  const auto surface = anySurface(display, id);
  if (!value) return;
  switch (name) {
    case GLX_WIDTH: *value = winsys::sizeNow(*surface).width; break;
    case GLX_HEIGHT: *value = winsys::sizeNow(*surface).height; break;
    case GLX_FBCONFIG_ID: *value = surface->config.id(); break;
    case GLX_PRESERVED_CONTENTS: *value = True; break;
    case GLX_LARGEST_PBUFFER: *value = surface->largestPbuffer; break;
    case GLX_EVENT_MASK: *value = surface->eventMask; break;
    case GLX_SWAP_INTERVAL_EXT: *value = swapIntervalOf(surface.get()); break;
    case GLX_MAX_SWAP_INTERVAL_EXT: *value = winsys::kMaxSwapInterval; break;
  }
}

// The one event says that a buffer was clobbered, which ours never are.
void selectEvent(Display* display, GLXDrawable id, unsigned long mask) {
  anySurface(display, id)->eventMask = mask;
}

void getSelectedEvent(Display* display, GLXDrawable id, unsigned long* mask) {
  const auto surface = anySurface(display, id);
  if (mask) *mask = surface->eventMask;
}

void swapBuffers(Display* display, GLXDrawable id) {
  winsys::swapBuffers(*anySurface(display, id)->drawable);
}

void swapIntervalExt(Display* display, GLXDrawable id, int interval) {
  require(interval >= 0, BadValue, interval);
  if (auto* window = winsys::x11DrawableOf(anySurface(display, id).get()))
    window->setSwapInterval(interval);
}

int swapIntervalMesa(unsigned interval) {
  if (static_cast<int>(interval) < 0) return GLX_BAD_VALUE;
  if (auto* window = winsys::x11DrawableOf(winsys::currentBinding().draw.get()))
    window->setSwapInterval(static_cast<int>(interval));
  return Success;
}

int getSwapIntervalMesa() { return swapIntervalOf(winsys::currentBinding().draw.get()); }

int swapIntervalSgi(int interval) {
  return interval > 0 ? swapIntervalMesa(interval) : GLX_BAD_VALUE;
}

}  // namespace helio::glx
