// One mesh gradient: whole facets that do not overlap, shown within the outline of what is visible.
#pragma once

#include "box_tree.h"
#include "drawing.h"
#include "shading.h"

namespace helio::vector {

class Mesh {
 public:
  Mesh(const Scene& scene, const Box& page) : scene_(scene), page_(page) {}

  /// `pieces` are what shows of the facet.
  void add(uint32_t facet, std::span<const ConvexView> pieces);
  /// Call once, after the last `add` and before the rest.
  void finish();

  const Outline& outline() const { return outline_; }
  /// The colour at a point in the outline or close to it.
  Color colorAt(Point point) const;
  void paint(cairo_t* cairo, bool forPostScript) const;

 private:
  const Scene& scene_;
  Box page_;
  std::vector<BoxTree::Entry> facets_;
  BoxTree tree_;
  Outline outline_;
};

}  // namespace helio::vector
