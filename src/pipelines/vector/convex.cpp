#include "convex.h"

#include <utility>

namespace helio::vector {
namespace {

/// Nearer than this to a line, in pixels, a corner is on it. It absorbs the rounding of doubles.
constexpr double kOnLine = 1e-7;

/// Negative if `other` at most touches the inner side of the edge.
template <size_t kCorners>
double depthPast(Point from, Point to, std::span<const Point, kCorners> other) {
  const Point step = to - from;
  double deepest = -INFINITY;
  for (const Point corner : other) deepest = std::max(deepest, cross(step, corner));
  return deepest - cross(step, from) - kContact * std::max(std::abs(step.x), std::abs(step.y));
}

bool hasSeparatingEdge(ConvexView shape, ConvexView other) {
  // Among the triangles of a mesh, a branch for each edge could not be predicted.
  if (shape.size() == 3 && other.size() == 3) {
    const auto past = [&](int from, int to) {
      return depthPast(shape[from], shape[to], other.first<3>());
    };
    return std::min({past(0, 1), past(1, 2), past(2, 0)}) < 0;
  }
  Point from = shape.back();
  for (const Point to : shape)
    if (depthPast(std::exchange(from, to), to, other) < 0) return true;
  return false;
}

/// The direction of an edge that is next to nothing long is noise.
template <class Visit>
void forEachSide(ConvexView shape, const Visit& visit) {
  Point from = shape.back();
  for (const Point to : shape) {
    const Linear side = Linear::leftOf(std::exchange(from, to), to);
    if (side.slope() > 1e-5) visit(side);
  }
}

}  // namespace

Rect Box::pixels(const Rect& bounds) const {
  const Box box = within(of(bounds));
  if (box.empty()) return {};
  return {static_cast<int>(std::floor(box.x0)), static_cast<int>(std::floor(box.y0)),
          static_cast<int>(std::ceil(box.x1)), static_cast<int>(std::ceil(box.y1))};
}

Box boxOf(ConvexView shape) {
  Box box;
  for (const Point corner : shape) box.include(corner);
  return box;
}

double areaOf(ConvexView shape) {
  double twice = 0;
  for (size_t i = 2; i < shape.size(); ++i)
    twice += cross(shape[i - 1] - shape[0], shape[i] - shape[0]);
  return twice / 2;
}

bool overlap(ConvexView a, ConvexView b) {
  return !hasSeparatingEdge(a, b) && !hasSeparatingEdge(b, a);
}

double distanceBeyond(ConvexView shape, Point point) {
  double most = -INFINITY;
  forEachSide(shape,
              [&](const Linear& side) { most = std::max(most, -side.at(point) / side.slope()); });
  return most;
}

bool reaches(ConvexView shape, const Linear& side) {
  return std::any_of(shape.begin(), shape.end(), [&](Point p) { return side.at(p) > 0; });
}

Convex cut(Convex& shape, const Linear& side) {
  const double margin = kOnLine * side.slope();
  const auto distance = [&](Point p) {
    const double value = side.at(p);
    return std::abs(value) <= margin ? 0 : value;
  };
  double least = 0;
  double most = 0;
  for (const Point corner : shape) {
    least = std::min(least, side.at(corner));
    most = std::max(most, side.at(corner));
  }
  if (most <= margin) return std::exchange(shape, {});
  if (least >= -margin) return {};
  Convex kept;
  Convex rest;
  kept.reserve(shape.size() + 1);
  rest.reserve(shape.size() + 1);
  Point from = shape.back();
  double before = distance(from);
  for (const Point to : shape) {
    const double here = distance(to);
    if (before * here < 0) {
      kept.push_back(mix(from, to, before / (before - here)));
      rest.push_back(kept.back());
    }
    if (here >= 0) kept.push_back(to);
    if (here <= 0) rest.push_back(to);
    from = to;
    before = here;
  }
  shape = std::move(kept);
  return rest;
}

void clip(Convex& shape, const Box& box) {
  if (box.contains(boxOf(shape))) return;
  for (const Linear& side :
       {Linear{1, 0, -box.x0}, Linear{-1, 0, box.x1}, Linear{0, 1, -box.y0}, Linear{0, -1, box.y1}})
    cut(shape, side);
}

void clip(Convex& shape, ConvexView window) {
  forEachSide(window, [&](const Linear& side) { cut(shape, side); });
}

Convex halve(Convex& shape) {
  const Box box = boxOf(shape);
  return cut(shape, box.x1 - box.x0 > box.y1 - box.y0 ? Linear{1, 0, -(box.x0 + box.x1) / 2}
                                                      : Linear{0, 1, -(box.y0 + box.y1) / 2});
}

void subtract(std::vector<Convex>& pieces, ConvexView hole) {
  for (size_t i = 0, count = pieces.size(); i < count; ++i) {
    if (!overlap(pieces[i], hole)) continue;
    Convex inside = std::exchange(pieces[i], {});
    forEachSide(hole, [&](const Linear& side) {
      if (Convex outside = cut(inside, side); !outside.empty())
        pieces.push_back(std::move(outside));
    });
  }
  std::erase_if(pieces, [](const Convex& piece) { return piece.empty(); });
}

}  // namespace helio::vector
