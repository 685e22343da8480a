#include "embedding.h"

namespace helio::vector {

// An outline runs through pixels that are not wanted, and viewers smooth an image as they scale it.
// So those pixels take a neighbour's colour; with alpha they would give a dark fringe.
void Embedder::fillWithImage(const Outline& outline, const Box& box,
                             const std::function<Rgba8(int, int)>& pixelAt) {
  static constexpr std::array<std::pair<int, int>, 9> kNearestFirst = {
      {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
  const Rect area = box.pixels(frame_.area);
  if (area.empty()) return;
  const CairoSurface image(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, area.width(), area.height()));
  unsigned char* row = cairo_image_surface_get_data(image.get());
  if (row == nullptr) throw std::bad_alloc();
  for (int y = area.y0; y < area.y1; ++y, row += cairo_image_surface_get_stride(image.get())) {
    for (int x = area.x0; x < area.x1; ++x) {
      Rgba8 color = 0;
      for (const auto& [right, up] : kNearestFirst) {
        if (area.contains({x + right, y + up, x + right + 1, y + up + 1}))
          color = pixelAt(x + right, y + up);
        pixelCount_ += color != 0 && right == 0 && up == 0;
        if (color != 0) break;
      }
      color = lookUp(color != 0 ? color : pixelOf(frame_.color, x, y), cmap_);
      reinterpret_cast<uint32_t*>(row)[x - area.x0] =
          (color & 0xFF00FF00) | (color & 255) << 16 | (color >> 16 & 255);
    }
  }
  cairo_surface_mark_dirty(image.get());
  const SavedState saved(cairo_);
  clipTo(cairo_, outline);
  cairo_set_source_surface(cairo_, image.get(), area.x0, area.y0);
  cairo_pattern_set_filter(cairo_get_source(cairo_), CAIRO_FILTER_NEAREST);
  cairo_paint(cairo_);
}

void Embedder::paintPictured(const Outline& outline, const Box& box, bool finished) {
  fillWithImage(outline, box, [&](int x, int y) -> Rgba8 {
    const uint32_t owner = samples_.ownerAt(x, y);
    if (owner == SampleMap::kNobody || canvas_.scene.primitives[owner].kind != Kind::Pictured)
      return 0;
    const Rgba8 kept = canvas_.hasPatches() && !finished ? canvas_.patchAt(x, y).pictured : 0;
    return kept != 0 ? kept : pixelOf(frame_.color, x, y);
  });
}

bool Embedder::keepsDeclined(int x, int y) const {
  const Patch& patch = canvas_.patchAt(x, y);
  if (patch.declinedAt == 0) return false;
  const uint32_t owner = samples_.ownerAt(x, y);
  if (owner == SampleMap::kNobody || owner < patch.declinedAt) return true;
  const Primitive& facet = canvas_.scene.primitives[owner];
  const DepthRule& rule = canvas_.scene.styleOf(facet).depth;
  return rule.sign != 0 && rule.epoch == patch.epoch &&
         rule.sign * (depthOf(facet).at({x + 0.5, y + 0.5}) - patch.depth) > -1e-6;
}

void Embedder::paintDeclined() {
  if (!canvas_.hasPatches()) return;
  const Rect& page = frame_.area;
  Outline outline;
  Box box;
  for (int y = page.y0; y < page.y1; ++y) {
    for (int x = page.x0; x < page.x1; ++x) {
      const int first = x;
      while (x < page.x1 && keepsDeclined(x, y)) ++x;
      if (x == first) continue;
      const Box run = Box::of({first, y, x, y + 1});
      outline.add(Convex{{run.x0, run.y0}, {run.x1, run.y0}, {run.x1, run.y1}, {run.x0, run.y1}});
      box.include(run);
    }
  }
  outline.reduce();
  fillWithImage(outline, box, [&](int x, int y) {
    return keepsDeclined(x, y) ? pixelOf(frame_.color, x, y) : 0;
  });
}

}  // namespace helio::vector
