#include "mosaic.h"

#include "undercoat.h"

namespace helio::vector {

Mosaic::Mosaic(const Scene& scene, const Box& page)
    : scene_(scene),
      page_(page),
      bander_([this](ConvexView band, Rgba8 color) { addFlat(band, color); }) {}

void Mosaic::addFlat(ConvexView shape, Rgba8 color) { regions_[color].add(shape); }

void Mosaic::addBands(ConvexView shape, const ColorField& field) {
  linearize(shape, field, [this](const Gradient& gradient) { bander_.add(gradient); });
}

Mesh& Mosaic::meshOf(uint32_t sheet) {
  return meshes_.try_emplace(sheet, scene_, page_).first->second;
}

void Mosaic::finish() {
  if (std::exchange(finished_, true)) return;
  for (auto& [sheet, mesh] : meshes_) mesh.finish();
  for (auto& [color, outline] : regions_) {
    outline.reduce();
    colors_.push_back(color);
  }
  std::sort(colors_.begin(), colors_.end());
}

void Mosaic::underpaint(cairo_t* cairo, const Outline& image, bool fillsPage) {
  finish();
  Undercoat coat(fillsPage);
  coat.addImage(image);
  for (const auto& [sheet, mesh] : meshes_) coat.addMesh(mesh);
  for (const Rgba8 color : colors_) coat.addRegion(regions_[color], color);
  coat.paint(cairo);
}

void Mosaic::paint(cairo_t* cairo, bool forPostScript) {
  finish();
  for (const auto& [sheet, mesh] : meshes_) mesh.paint(cairo, forPostScript);
  for (const Rgba8 color : colors_) {
    setColor(cairo, color);
    addOutline(cairo, regions_[color]);
    cairo_fill(cairo);
  }
}

}  // namespace helio::vector
