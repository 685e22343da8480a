#include "mesh.h"

namespace helio::vector {
namespace {

/// Colour is bilinear between the corners. A triangle repeats one.
using Quad = std::array<ShadedPoint, 4>;

/// Whether one patch looks like the two triangles on either side of its diagonal from corner 0.
bool canReplaceItsHalves(const Quad& quad) {
  const auto& [a, b, c, d] = quad;
  const double first = cross(b.at - a.at, c.at - a.at);
  const double second = cross(c.at - a.at, d.at - a.at);
  const double third = cross(b.at - a.at, d.at - a.at);
  if (std::min({first, second, third, first + second - third}) <= 0) return false;
  // The two ways to halve it differ most where the diagonals cross, and the patch lies between.
  return distance(mix(a.color, c.color, third / (first + second)),
                  mix(b.color, d.color, first / (first + second))) <= 2 * kShadeTolerance;
}

/// Every patch takes as many bytes, so a triangle waits to see if the next makes a quad with it.
class PatchWriter {
 public:
  /// Poppler paints a patch as flat cells: 8 by 8 in a large mesh, and 64 by 64 in a small one.
  explicit PatchWriter(size_t facets) : mostChange_(facets > 8 ? 32.0F / 255 : 1) {}

  void add(const Gradient& gradient) {
    if (gradient.size() == 3 && joinsWaiting(gradient)) return;
    flush();
    for (size_t first = 1; first + 1 < gradient.size(); first += 2) {
      if (first + 2 < gradient.size()) {
        write({gradient[0], gradient[first], gradient[first + 1], gradient[first + 2]});
      } else {
        waiting_ = {gradient[0], gradient[first], gradient[first + 1], gradient[first + 1]};
      }
    }
  }

  CairoPattern finish() && {
    flush();
    return std::move(pattern_);
  }

 private:
  bool joinsWaiting(const Gradient& triangle) {
    for (int i = 0; i < 3 && waiting_; ++i) {
      for (int j = 0; j < 3; ++j) {
        const Quad& old = *waiting_;
        if (old[i].at != triangle[j].at || old[(i + 2) % 3].at != triangle[(j + 1) % 3].at)
          continue;
        const Quad quad = {old[i], old[(i + 1) % 3], old[(i + 2) % 3], triangle[(j + 2) % 3]};
        if (distance(quad[0].color, triangle[j].color) > kShadeTolerance ||
            distance(quad[2].color, triangle[(j + 1) % 3].color) > kShadeTolerance ||
            !canReplaceItsHalves(quad))
          return false;
        waiting_ = quad;
        flush();
        return true;
      }
    }
    return false;
  }

  void flush() {
    if (waiting_) write(*waiting_);
    waiting_.reset();
  }

  /// A steep patch goes in strips.
  void write(const Quad& quad) {
    constexpr double kShortest = 2;
    for (int first = 0; first < 2; ++first) {
      const auto corner = [&](int i) -> const ShadedPoint& { return quad[(first + i) % 4]; };
      const auto isSteep = [&](const ShadedPoint& a, const ShadedPoint& b) {
        return distance(a.color, b.color) > mostChange_ && length(b.at - a.at) > kShortest;
      };
      if (!isSteep(corner(0), corner(1)) && !isSteep(corner(3), corner(2))) continue;
      const ShadedPoint near = mix(corner(0), corner(1), 0.5);
      const ShadedPoint far = mix(corner(3), corner(2), 0.5);
      write({corner(0), near, far, corner(3)});
      return write({near, corner(1), corner(2), far});
    }
    cairo_pattern_t* mesh = pattern_.get();
    cairo_mesh_pattern_begin_patch(mesh);
    for (unsigned i = 0; i < quad.size(); ++i) {
      const auto& [at, color] = quad[i];
      cairo_mesh_pattern_line_to(mesh, at.x, at.y);
      cairo_mesh_pattern_set_corner_color_rgb(mesh, i, color[0], color[1], color[2]);
    }
    cairo_mesh_pattern_end_patch(mesh);
  }

  float mostChange_;
  CairoPattern pattern_{cairo_pattern_create_mesh()};
  std::optional<Quad> waiting_;
};

}  // namespace

void Mesh::add(uint32_t facet, std::span<const ConvexView> pieces) {
  Box box;
  for (const ConvexView piece : pieces) {
    outline_.add(piece);
    box.include(boxOf(piece));
  }
  facets_.push_back({box, facet});
}

void Mesh::finish() {
  outline_.reduce();
  tree_ = BoxTree(facets_);
}

Color Mesh::colorAt(Point point) const {
  std::vector<uint32_t> near;
  tree_.find(Box{point.x, point.y, point.x, point.y}.grown(0.75), near);
  uint32_t nearest = facets_[0].id;
  double least = INFINITY;
  for (const uint32_t index : near) {
    const double gap = distanceBeyond(scene_.primitives[index].triangle(), point);
    if (gap < least) least = gap, nearest = index;
  }
  return Shader(scene_, scene_.primitives[nearest], nullptr).at(point);
}

void Mesh::paint(cairo_t* cairo, bool forPostScript) const {
  PatchWriter patches(facets_.size());
  for (const auto& [shown, index] : facets_) {
    const Primitive& facet = scene_.primitives[index];
    const Shader shader(scene_, facet, nullptr);
    Convex shape = scene_.shapeOf(facet, page_, 0);
    // A facet that is mostly hidden would otherwise be divided where no one sees it.
    if (boxOf(shape).extent() > 2 * shown.extent() + 16) clip(shape, shown.grown(1));
    linearize(
        shape, [&](Point at) { return shader.at(at); },
        [&](const Gradient& gradient) { patches.add(gradient); });
  }
  const SavedState saved(cairo);
  // Cairo takes any mesh to be translucent, and would turn it into pixels for PostScript.
  if (forPostScript) cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
  addOutline(cairo, outline_);
  cairo_set_source(cairo, std::move(patches).finish().get());
  cairo_fill(cairo);
}

}  // namespace helio::vector
