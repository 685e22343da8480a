// Shows pixels on an X server. The code is a module, so that headless programs never load X11.
#pragma once

#include <dlfcn.h>
#include <helio/values.h>

#include <memory>
#include <optional>

#include "core/module_folder.h"

namespace helio::x11 {

struct Size {
  int width = 0, height = 0;
};

/// Pixels in the order in which the screen shows them.
struct Rows {
  Rgba8* top = nullptr;
  ptrdiff_t stride = 0;  ///< In pixels, to the row below. Negative if memory starts at the bottom.
  int width = 0, height = 0;
  int x = 0, y = 0;  ///< Where `present` puts the top left pixel.
};

/// A window or pixmap. It may outlive the drawable and the display, and raises no X error.
class Presenter {
 public:
  virtual ~Presenter() = default;

  /// Asks the server; nothing if the drawable is gone.
  virtual std::optional<Size> size() = 0;
  /// Copies `rows` to the drawable, without waiting for the server. Returns the size that
  /// the drawable was last known to have.
  virtual Size present(const Rows& rows) = 0;
  /// Fills `rows` from the top left corner, if the server can read it.
  virtual void fetch(const Rows& rows) = 0;
  virtual bool isWindow() = 0;
  /// The x and y of a window's top left corner on its screen.
  virtual std::array<int, 2> position() = 0;
};

/// A `display` is Xlib's `Display*`.
struct Module {
  /// Connects to `DISPLAY`, or returns null.
  void* (*openDisplay)();
  /// A TrueColor visual of `screen` (-1 for the default one), or 0.
  unsigned long (*trueColorVisual)(void* display, int screen);
  /// Null unless `drawable` exists and is TrueColor.
  std::unique_ptr<Presenter> (*createPresenter)(void* display, unsigned long drawable);
};

/// Null if the module or the X libraries are missing.
inline const Module* loadModule() {
  void* module = dlopen((moduleFolder() + "/helio-x11.so").c_str(), RTLD_LAZY);
  return module ? static_cast<const Module*>(dlsym(module, "helio_x11_module")) : nullptr;
}

}  // namespace helio::x11
