// Windows, pixmaps and pbuffers, as both EGL and GLX need them.
#pragma once

#include "core/pacer.h"
#include "winsys/common/binding.h"
#include "winsys/x11/module.h"

namespace helio::winsys {

inline constexpr int kMaxSwapInterval = 60;

class X11Drawable final : public gl::Drawable {
 public:
  /// A pixmap's buffer starts with what the pixmap holds.
  X11Drawable(const gl::Visual& visual, std::unique_ptr<x11::Presenter> presenter);

  void followSize() override;
  void showFront() override;
  /// Takes in what X has drawn to a pixmap.
  void fetchPixmap();
  void swap();

  x11::Presenter& presenter() const { return *presenter_; }

  /// A swap waits for this many sixtieths of a second since the last.
  int swapInterval() const { return swapInterval_; }
  void setSwapInterval(int interval) { swapInterval_ = std::clamp(interval, 0, kMaxSwapInterval); }

 private:
  void adopt(x11::Size size) noexcept;

  std::unique_ptr<x11::Presenter> presenter_;
  int swapInterval_ = 0;
  Pacer pacer_;
};

/// Throws `std::bad_alloc` for a size past our limit, unless the `largest` possible is wanted.
std::shared_ptr<gl::Drawable> createPbuffer(const gl::Visual& visual, int width, int height,
                                            bool largest);

/// The size of a pbuffer, or what the server says of a window or pixmap.
x11::Size sizeNow(const Surface& surface);

/// Shows `image`, whose row 0 is the bottom one.
x11::Size present(x11::Presenter& presenter, const std::shared_ptr<Image>& image);

/// Ends the frame of any drawable, and brings the back buffer, if there is one, to the front.
void swapBuffers(gl::Drawable& drawable);

/// Completes the current context's drawing.
void finish();

/// Brings the current drawable up to date with what X has done to it.
void waitForX();

/// Null unless `surface` is a window or pixmap.
X11Drawable* x11DrawableOf(const Surface* surface);

}  // namespace helio::winsys
