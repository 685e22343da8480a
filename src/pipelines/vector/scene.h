// What has been drawn into one colour image, in order, as geometry.
#pragma once

#include <helio/objects.h>
#include <helio/primitives.h>

#include <optional>

#include "convex.h"

namespace helio::vector {

struct DepthRule {
  /// Each clear of a depth image starts an epoch. Depths of different epochs never meet.
  uint32_t epoch = 0;
  int8_t sign = 0;  ///< 1 if the lesser depth passes, -1 if the greater, 0 with no test.
  bool orEqual = false, writes = false;

  bool testsAgainst(const DepthRule& earlier) const {
    return sign != 0 && earlier.writes && epoch == earlier.epoch;
  }
  bool operator==(const DepthRule&) const = default;
};

struct Pen {
  float width = 1, miterLimit = 10;
  Cap cap = Cap::Butt;
  Join join = Join::Round;
  Dashes dashes;  ///< No lengths: solid.
  std::optional<Rgba8> gapColor;
  bool aliased = false, roundDots = false;
  bool operator==(const Pen&) const = default;
};

struct Style {
  Box clip;
  DepthRule depth;
  FogValue fog;
  Pen pen;
  bool operator==(const Style&) const = default;
};

struct Vertex {
  float x = 0, y = 0, z = 0, inverseW = 1, fog = 0;
  Rgba8 color = 0;  ///< Alpha is 255 unless it blends.

  Point position() const { return {x, y}; }
};

enum class Kind : uint8_t {
  Opaque,    ///< This and the next three are triangles, called facets here.
  Pictured,  ///< Opaque, with colours that only the raster picture has.
  Translucent,
  DepthOnly,
  Segment,
  Dot,
  Curve,  ///< An arc. The vertices are its centre and the ends of its two axes.
};

struct Primitive {
  std::array<Vertex, 3> vertices;
  Kind kind = Kind::Opaque;
  bool graded = false;  ///< A facet of a smoothly shaded surface.
  bool joined = false;  ///< A segment that goes on from the one before.
  bool closes = false;  ///< A segment that ends a loop.
  /// A dot, or a segment with no caps and joins, so wide that it is hidden in part as a facet is.
  bool broad = false;
  /// A broad segment that is drawn as columns of pixels along its minor axis (GL 1.5, 3.4.2).
  bool sheared = false;
  float measure = 0;   ///< A dot's diameter, or how far into its pattern a segment starts.
  uint32_t sweep = 0;  ///< A curve's place in `Scene::sweeps`.
  uint32_t style = 0;  ///< Its place in `Scene::styles`.
  uint32_t layer = 0;

  bool opaque() const { return kind <= Kind::Pictured; }
  bool facet() const { return kind <= Kind::DepthOnly; }
  /// A facet's corners, in the order that gives a positive area.
  std::array<Point, 3> triangle() const {
    const auto& [a, b, c] = vertices;
    const bool turned = cross(b.position() - a.position(), c.position() - a.position()) < 0;
    return {a.position(), vertices[turned ? 2 : 1].position(), vertices[turned ? 1 : 2].position()};
  }
};

struct Sweep {
  double start = 0, stop = 0;
  ArcClosure closure = ArcClosure::Whole;
  bool filled = false;
};

/// Layers are painted one over another. Within one, the opaque facets come first, cut so that none
/// overlaps another, and then the rest in order, cut where the facets hide it. Drawing in 3D makes
/// one layer; in 2D, a fill that follows a line starts the next.
class Scene {
 public:
  std::vector<Primitive> primitives;
  std::vector<Style> styles;
  std::vector<Sweep> sweeps;

  uint32_t addStyle(const Style& style);
  void add(Primitive primitive);
  /// Covers `area`, whatever its depth. `kind` is `Opaque` or `Pictured`.
  void addBackdrop(const Box& area, Kind kind, Rgba8 color);

  const Style& styleOf(const Primitive& primitive) const { return styles[primitive.style]; }
  double widthOf(const Primitive& primitive) const;
  /// Empty if nothing of it is inside `page` and its own clip. A segment or a dot gets `width`.
  Convex shapeOf(const Primitive& primitive, const Box& page, double width) const;

 private:
  uint32_t layer_ = 0;
  bool hasOverlays_ = false, hasCurves_ = false;
};

Linear depthOf(const Primitive& primitive);

}  // namespace helio::vector
