// Small steps in Cairo that the painters share.
#pragma once

#include <cairo.h>

#include <memory>

#include "outline.h"

namespace helio::vector {

template <auto kDestroy>
struct Destroyer {
  void operator()(auto* object) const { kDestroy(object); }
};
using CairoContext = std::unique_ptr<cairo_t, Destroyer<cairo_destroy>>;
using CairoSurface = std::unique_ptr<cairo_surface_t, Destroyer<cairo_surface_destroy>>;
using CairoPattern = std::unique_ptr<cairo_pattern_t, Destroyer<cairo_pattern_destroy>>;

/// Puts Cairo's graphics state back at the end of a scope.
class SavedState {
 public:
  explicit SavedState(cairo_t* cairo) : cairo_(cairo) { cairo_save(cairo); }
  SavedState(const SavedState&) = delete;
  SavedState& operator=(const SavedState&) = delete;
  ~SavedState() { cairo_restore(cairo_); }

 private:
  cairo_t* cairo_;
};

inline void setColor(cairo_t* cairo, Rgba8 packed) {
  const Color color = unpackColor(packed);
  cairo_set_source_rgba(cairo, color[0], color[1], color[2], color[3]);
}

inline void addPolyline(cairo_t* cairo, std::span<const Point> corners) {
  cairo_new_sub_path(cairo);
  for (const Point corner : corners) cairo_line_to(cairo, corner.x, corner.y);
}

inline void addLoop(cairo_t* cairo, std::span<const Point> corners) {
  addPolyline(cairo, corners);
  cairo_close_path(cairo);
}

/// `outline` has been reduced.
inline void addOutline(cairo_t* cairo, const Outline& outline) {
  for (const std::vector<Point>& loop : outline.loops()) addLoop(cairo, loop);
}

inline void clipTo(cairo_t* cairo, const Outline& outline) {
  addOutline(cairo, outline);
  cairo_clip(cairo);
}

}  // namespace helio::vector
