// Paints polygons that do not overlap: one path for each colour or mesh, with no seams between
// them.
#pragma once

#include <map>

#include "mesh.h"

namespace helio::vector {

class Mosaic {
 public:
  Mosaic(const Scene& scene, const Box& page);
  Mosaic(const Mosaic&) = delete;
  Mosaic& operator=(const Mosaic&) = delete;

  void addFlat(ConvexView shape, Rgba8 color);
  void addBands(ConvexView shape, const ColorField& field);
  Mesh& meshOf(uint32_t sheet);

  /// Paints an `Undercoat` for the polygons and for `image`, which the caller will paint.
  void underpaint(cairo_t* cairo, const Outline& image, bool fillsPage);
  void paint(cairo_t* cairo, bool forPostScript);

 private:
  void finish();

  const Scene& scene_;
  Box page_;
  std::unordered_map<Rgba8, Outline> regions_;
  std::vector<Rgba8> colors_;  ///< Of the regions, in order.
  std::map<uint32_t, Mesh> meshes_;
  Bander bander_;
  bool finished_ = false;
};

}  // namespace helio::vector
