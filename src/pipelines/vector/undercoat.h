// Where two antialiased fills meet, each covers part of a pixel and what lies beneath shows
// through. An undercoat puts something of nearly the right colour there.
#pragma once

#include <map>

#include "mesh.h"

namespace helio::vector {

class Undercoat {
 public:
  /// Unless `fillsPage`, the coat is clipped to all that it is given.
  explicit Undercoat(bool fillsPage) : fillsPage_(fillsPage) {}

  void addRegion(const Outline& outline, Rgba8 color);
  void addMesh(const Mesh& mesh);
  /// Its neighbours have to coat the seams round it.
  void addImage(const Outline& outline);
  void paint(cairo_t* cairo);

 private:
  /// Regions of similar colour, together.
  struct Family {
    Outline outline;
    Color sum{};
    int members = 0;
  };
  using Polyline = std::vector<Point>;

  void addRim(const Mesh& mesh, ConvexView loop);
  void paintRims(cairo_t* cairo) const;
  void paintFamilies(cairo_t* cairo);

  bool fillsPage_;
  bool hasImage_ = false;
  size_t shapeCount_ = 0;
  Outline all_;
  std::map<Rgba8, Family> families_;
  std::map<Rgba8, std::vector<Polyline>> rims_;  ///< The edges of meshes, by colour.
};

}  // namespace helio::vector
