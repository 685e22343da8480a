#include "scene.h"

namespace helio::vector {
namespace {

/// A stroke that goes by `step` is as wide as it should be, and of one depth, across this
/// direction.
Point axisOf(const Primitive& stroke, Point step) {
  if (!stroke.sheared) return step;
  return std::abs(step.x) >= std::abs(step.y) ? Point{step.x, 0} : Point{0, step.y};
}

}  // namespace

uint32_t Scene::addStyle(const Style& style) {
  if (styles.empty() || styles.back() != style) styles.push_back(style);
  return styles.size() - 1;
}

void Scene::add(Primitive primitive) {
  if (primitive.opaque() && hasOverlays_ && (hasCurves_ || styleOf(primitive).depth.sign == 0)) {
    ++layer_;
    hasOverlays_ = hasCurves_ = false;
  }
  hasOverlays_ |= !primitive.opaque() && primitive.kind != Kind::DepthOnly;
  hasCurves_ |= primitive.kind == Kind::Curve;
  primitive.layer = layer_;
  primitives.push_back(primitive);
}

void Scene::addBackdrop(const Box& area, Kind kind, Rgba8 color) {
  // The clip makes a rectangle of this triangle.
  const auto corner = [&](double right, double up) {
    return Vertex{.x = static_cast<float>(area.x0 - 1 + right * (area.extent() + 2)),
                  .y = static_cast<float>(area.y0 - 1 + up * (area.extent() + 2)),
                  .color = color | 0xFF000000};
  };
  add({.vertices = {corner(0, 0), corner(2, 0), corner(0, 2)},
       .kind = kind,
       .style = addStyle({.clip = area})});
}

double Scene::widthOf(const Primitive& primitive) const {
  return primitive.kind == Kind::Dot ? primitive.measure : styleOf(primitive).pen.width;
}

Convex Scene::shapeOf(const Primitive& primitive, const Box& page, double width) const {
  const auto& [first, second, third] = primitive.vertices;
  Convex shape;
  Box window = styleOf(primitive).clip.within(page);
  if (primitive.facet()) {
    const std::array corners = primitive.triangle();
    shape.assign(corners.begin(), corners.end());
  } else {
    const bool isDot = primitive.kind == Kind::Dot;
    const Point half = {isDot ? width / 2 : 0, 0};
    const Point from = first.position() - half;
    const Point to = (isDot ? first : second).position() + half;
    const Point along = axisOf(primitive, to - from);
    const Point aside = Point{-along.y, along.x} * (width / 2 / length(along));
    shape = {from - aside, to - aside, to + aside, from + aside};
    // A wide stroke shows while its middle is outside.
    window = window.grown(std::max(widthOf(primitive) - width, 0.0) / 2);
  }
  if (!(areaOf(shape) > 1e-9)) return {};
  clip(shape, window);
  return shape;
}

Linear depthOf(const Primitive& primitive) {
  const auto& [first, second, third] = primitive.vertices;
  const Point u = second.position() - first.position();
  const double riseU = double{second.z} - first.z;
  Point gradient;
  if (primitive.facet()) {
    const Point v = third.position() - first.position();
    const double riseV = double{third.z} - first.z;
    gradient = Point{riseU * v.y - riseV * u.y, riseV * u.x - riseU * v.x} * (1 / cross(u, v));
  } else if (primitive.kind == Kind::Segment) {
    const Point along = axisOf(primitive, u);
    gradient = along * (riseU / dot(along, u));
  }
  return {gradient.x, gradient.y, first.z - dot(gradient, first.position())};
}

}  // namespace helio::vector
