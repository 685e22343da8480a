// Convex polygons in device coordinates, and what cuts them.
#pragma once

#include <helio/values.h>

#include <cmath>
#include <span>
#include <vector>

namespace helio::vector {

struct Point {
  double x = 0, y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  bool operator==(const Point&) const = default;
};

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline Point mix(Point a, Point b, double share) { return a + (b - a) * share; }

struct Box {
  double x0 = INFINITY, y0 = INFINITY, x1 = -INFINITY, y1 = -INFINITY;

  static Box of(const Rect& r) { return {1.0 * r.x0, 1.0 * r.y0, 1.0 * r.x1, 1.0 * r.y1}; }

  bool empty() const { return !(x0 < x1 && y0 < y1); }
  double extent() const { return std::max(x1 - x0, y1 - y0); }
  bool meets(const Box& b) const {
    return std::min(std::min(b.x1 - x0, x1 - b.x0), std::min(b.y1 - y0, y1 - b.y0)) > 0;
  }
  bool contains(const Box& b) const { return x0 <= b.x0 && y0 <= b.y0 && x1 >= b.x1 && y1 >= b.y1; }
  Box grown(double by) const { return {x0 - by, y0 - by, x1 + by, y1 + by}; }
  Box within(const Box& b) const {
    return {std::max(x0, b.x0), std::max(y0, b.y0), std::min(x1, b.x1), std::min(y1, b.y1)};
  }
  void include(const Box& b) {
    *this = {std::min(x0, b.x0), std::min(y0, b.y0), std::max(x1, b.x1), std::max(y1, b.y1)};
  }
  void include(Point p) { include(Box{p.x, p.y, p.x, p.y}); }
  /// The pixels of `bounds` that the box touches.
  Rect pixels(const Rect& bounds) const;
  bool operator==(const Box&) const = default;
};

/// A linear function of position: a depth, or the half-plane where it is positive.
struct Linear {
  double dx = 0, dy = 0, constant = 0;

  static Linear leftOf(Point from, Point to) {
    return {from.y - to.y, to.x - from.x, cross(from, to)};
  }

  double at(Point p) const { return dx * p.x + dy * p.y + constant; }
  /// The most that it changes over a step of one pixel in x and in y.
  double slope() const { return std::abs(dx) + std::abs(dy); }
  Linear operator-(const Linear& b) const { return {dx - b.dx, dy - b.dy, constant - b.constant}; }
  Linear operator*(double factor) const { return {dx * factor, dy * factor, constant * factor}; }
};

/// Corners in the order that gives a positive area.
using Convex = std::vector<Point>;
using ConvexView = std::span<const Point>;

/// Shapes that overlap by less than this many pixels only touch: vertices were rounded to floats.
inline constexpr double kContact = 1.0 / 256;

Box boxOf(ConvexView shape);
double areaOf(ConvexView shape);
bool overlap(ConvexView a, ConvexView b);
/// About how far `point` is outside `shape`. Negative inside.
double distanceBeyond(ConvexView shape, Point point);
/// Whether `side` is positive at any corner.
bool reaches(ConvexView shape, const Linear& side);

/// Leaves in `shape` the part where `side` is positive, and returns the rest. Either may be empty.
Convex cut(Convex& shape, const Linear& side);
void clip(Convex& shape, const Box& box);
void clip(Convex& shape, ConvexView window);
/// Cuts `shape` across its longer side, and returns the other half.
Convex halve(Convex& shape);
/// Takes `hole` out of each of `pieces`, which then may be more or fewer.
void subtract(std::vector<Convex>& pieces, ConvexView hole);

}  // namespace helio::vector
