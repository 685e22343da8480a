#include "sample_map.h"

#include <utility>

namespace helio::vector {
namespace {

/// A power of two, so that samples fall on the centres of pixels.
double spacingFor(const Rect& page) {
  const double pixels = 1.0 * page.width() * page.height();
  double spacing = pixels <= 1 << 18 ? 0.5 : 1;
  while (pixels > spacing * spacing * (1 << 23)) spacing *= 2;
  return spacing;
}

/// The least of the whole numbers from 0 to `count` that is not below `value`, or else `count`.
int firstFrom(double value, int count) {
  const double clamped = std::min(std::max(0.0, value), 1.0 * count);
  const int whole = static_cast<int>(clamped);
  return whole + (whole < clamped ? 1 : 0);
}

/// How far a shape reaches in x at each height, once it is grown by a square.
class Reach {
 public:
  Reach(ConvexView shape, double margin) : box(boxOf(shape).grown(margin)) {
    Point from = shape.back();
    for (const Point to : shape.first(std::min(shape.size(), kMostSides))) {
      const Point step = to - std::exchange(from, to);
      if (std::abs(step.y) < 1e-6) continue;  // The box stands for it.
      const bool rises = step.y > 0;
      const Point low = rises ? to - step : to;
      const double slope = step.x / step.y;
      const double offset = low.x - slope * low.y;
      const double wider = margin * (1 + std::abs(slope));
      sides_[count_++] = {slope, rises ? -INFINITY : offset - wider,
                          rises ? offset + wider : INFINITY};
    }
  }

  std::pair<double, double> at(double y) const {
    double left = box.x0;
    double right = box.x1;
    for (const Side& side : std::span(sides_).first(count_)) {
      left = std::max(left, side.slope * y + side.left);
      right = std::min(right, side.slope * y + side.right);
    }
    return {left, right};
  }

  const Box box;

 private:
  /// A thread that is clipped to a box has the most. To leave one out only widens the reach.
  static constexpr size_t kMostSides = 8;
  struct Side {
    double slope, left, right;
  };

  std::array<Side, kMostSides> sides_;
  size_t count_ = 0;
};

}  // namespace

SampleMap::SampleMap(const Scene& scene, const Rect& page)
    : scene_(scene),
      page_(page),
      spacing_(spacingFor(page)),
      origin_{page.x0 + 0.5, page.y0 + 0.5},
      columns_(static_cast<int>((page.width() - 1) / spacing_) + 1),
      rows_(static_cast<int>((page.height() - 1) / spacing_) + 1),
      samples_(static_cast<size_t>(columns_) * rows_) {
  rules_.reserve(scene.primitives.size());
  for (const Primitive& primitive : scene.primitives) {
    rules_.push_back(scene.styleOf(primitive).depth);
    if (primitive.opaque() || (primitive.facet() && rules_.back().writes)) draw(rules_.size() - 1);
  }
}

template <class Visit>
bool SampleMap::forEachSample(ConvexView shape, double margin, const Visit& visit) const {
  const Reach reach(shape, margin * spacing_);
  const double density = 1 / spacing_;
  const int endRow = firstFrom((reach.box.y1 - origin_.y) * density, rows_);
  for (int row = firstFrom((reach.box.y0 - origin_.y) * density, rows_); row < endRow; ++row) {
    const double y = origin_.y + row * spacing_;
    const auto [left, right] = reach.at(y);
    const int end = firstFrom((right - origin_.x) * density, columns_);
    for (int column = firstFrom((left - origin_.x) * density, columns_); column < end; ++column) {
      const Point at = {origin_.x + column * spacing_, y};
      if (!visit(static_cast<size_t>(row) * columns_ + column, at)) return false;
    }
  }
  return true;
}

void SampleMap::draw(uint32_t index) {
  const Primitive& facet = scene_.primitives[index];
  const Convex shape = scene_.shapeOf(facet, Box::of(page_), 0);
  if (shape.empty()) return;
  const Linear plane = depthOf(facet);
  const DepthRule rule = rules_[index];
  const bool opaque = facet.opaque();
  const auto slope = static_cast<float>(plane.slope());
  forEachSample(shape, 0, [&](size_t place, Point at) {
    Sample& sample = samples_[place];
    const auto depth = static_cast<float>(plane.at(at));
    if (rule.sign != 0 && sample.epoch == rule.epoch &&
        (depth == sample.depth ? !rule.orEqual : (depth > sample.depth) == (rule.sign > 0)))
      return true;
    if (rule.writes) sample.depth = depth, sample.epoch = rule.epoch;
    if (opaque) sample.owner = index, sample.ownerDepth = depth, sample.ownerSlope = slope;
    return true;
  });
}

SampleMap::Verdict SampleMap::judge(uint32_t primitive, ConvexView shape) const {
  // One step surrounds the shape with samples; slopes are allowed for over a little more.
  const double reach = 1.5 * spacing_;
  const Linear plane = depthOf(scene_.primitives[primitive]);
  const double slack = plane.slope() * reach;
  double least = INFINITY;
  double most = -INFINITY;
  for (const Point corner : shape) {
    least = std::min(least, plane.at(corner));
    most = std::max(most, plane.at(corner));
  }
  const DepthRule own = rules_[primitive];
  const bool testsItsOwn = own.testsAgainst(own);
  Verdict verdict = Verdict::MayShow;
  const bool hidden = forEachSample(shape, 1, [&](size_t place, Point at) {
    const Sample& sample = samples_[place];
    if (sample.owner == kNobody || sample.owner == primitive) return false;
    // Nearly always the two share a rule, and then their order does not matter.
    int sign = own.sign;
    if (!testsItsOwn || rules_[sample.owner] != own) {
      const bool isLater = sample.owner > primitive;
      const DepthRule& later = isLater ? rules_[sample.owner] : own;
      if (!later.testsAgainst(isLater ? own : rules_[sample.owner])) {
        verdict = Verdict::Covered;
        return isLater;
      }
      sign = later.sign;
    }
    if (verdict == Verdict::MayShow) verdict = Verdict::Behind;
    const double gap = sign > 0 ? std::max(least, plane.at(at) - slack) - sample.ownerDepth
                                : sample.ownerDepth - std::min(most, plane.at(at) + slack);
    return gap > sample.ownerSlope * reach + 1e-6 * sample.ownerDepth;
  });
  return hidden ? verdict : Verdict::MayShow;
}

uint32_t SampleMap::ownerAt(int x, int y) const {
  const auto row = static_cast<size_t>((y - page_.y0) / spacing_);
  return samples_[row * columns_ + static_cast<size_t>((x - page_.x0) / spacing_)].owner;
}

}  // namespace helio::vector
