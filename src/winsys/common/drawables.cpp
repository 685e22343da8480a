#include "winsys/common/drawables.h"

#include "winsys/common/request.h"

namespace helio::winsys {
namespace {

x11::Rows rowsFromTop(const Image& image) {
  const ImageShape& shape = image.shape();
  return {image.row<Rgba8>(shape.height - 1), -shape.width, shape.width, shape.height};
}

}  // namespace

X11Drawable::X11Drawable(const gl::Visual& visual, std::unique_ptr<x11::Presenter> presenter)
    : Drawable(visual), presenter_(std::move(presenter)) {
  followSize();
  if (!front) throw std::bad_alloc();
  fetchPixmap();
}

void X11Drawable::followSize() {
  if (const auto size = presenter_->size()) adopt(*size);
}

void X11Drawable::adopt(x11::Size size) noexcept {
  const unsigned before = generation;
  try {
    resize(std::min(size.width, kMaxImageSize), std::min(size.height, kMaxImageSize));
  } catch (const std::bad_alloc&) {
    // The old buffers go on serving.
  }
  if (generation != before) gl::drawableChanged();
}

void X11Drawable::showFront() {
  if (!back) gl::endFrame(*this);  // With one buffer, a flush is all that marks a frame.
  present(*presenter_, front);
}

void X11Drawable::fetchPixmap() {
  if (presenter_->isWindow() || visual.samples > 1) return;
  front->beginWrite();
  presenter_->fetch(rowsFromTop(*front));
}

void X11Drawable::swap() {
  if (!back) return finish();
  gl::endFrame(*this);
  swapColors();
  pacer_.wait(swapInterval_ * Pacer::kRetrace);
  adopt(present(*presenter_, front));
}

std::shared_ptr<gl::Drawable> createPbuffer(const gl::Visual& visual, int width, int height,
                                            bool largest) {
  if (!largest && !fitsSurface(width, height)) throw std::bad_alloc();
  auto pbuffer = std::make_shared<gl::Drawable>(visual);
  pbuffer->resize(std::min(width, kMaxImageSize), std::min(height, kMaxImageSize));
  return pbuffer;
}

x11::Size sizeNow(const Surface& surface) {
  const x11::Size held{surface.drawable->width, surface.drawable->height};
  const X11Drawable* shown = x11DrawableOf(&surface);
  return shown ? shown->presenter().size().value_or(held) : held;
}

x11::Size present(x11::Presenter& presenter, const std::shared_ptr<Image>& image) {
  return presenter.present(rowsFromTop(*gl::resolved(image)));
}

void swapBuffers(gl::Drawable& drawable) {
  if (auto* shown = dynamic_cast<X11Drawable*>(&drawable)) return shown->swap();
  gl::endFrame(drawable);
  drawable.swapColors();
}

void finish() { gl::findEntryPoint("glFinish")(); }

X11Drawable* x11DrawableOf(const Surface* surface) {
  return surface ? dynamic_cast<X11Drawable*>(surface->drawable.get()) : nullptr;
}

void waitForX() {
  if (X11Drawable* drawable = x11DrawableOf(currentBinding().draw.get())) {
    drawable->followSize();
    drawable->fetchPixmap();
  }
}

}  // namespace helio::winsys
