#include "stroke_parts.h"

namespace helio::vector {

// Lines of total length L that are strewn over an area A cross about L * L / (pi * A) times.
bool linesAreTangled(const Scene& scene) {
  double total = 0;
  double count = 0;
  Box box;
  for (const Primitive& primitive : scene.primitives) {
    if (primitive.kind != Kind::Segment) continue;
    total += length(primitive.vertices[1].position() - primitive.vertices[0].position());
    box.include(primitive.vertices[0].position());
    ++count;
  }
  box = box.grown(1);
  return total * total / (3 * (box.x1 - box.x0) * (box.y1 - box.y0)) > 1e5 + 2 * count;
}

std::vector<std::pair<double, double>> sharesCovered(std::span<const Convex> pieces, Point start,
                                                     Point step, double slack) {
  std::vector<std::pair<double, double>> shares;
  for (const Convex& piece : pieces) {
    auto& [from, to] = shares.emplace_back(INFINITY, -INFINITY);
    for (const Point corner : piece) {
      const double share = dot(corner - start, step) / dot(step, step);
      from = std::min(from, share);
      to = std::max(to, share);
    }
    // A crack between two facets is no window.
    if (areaOf(piece) < kContact * (to - from) * length(step)) shares.pop_back();
  }
  std::sort(shares.begin(), shares.end());
  std::vector<std::pair<double, double>> merged;
  for (const auto& share : shares) {
    if (merged.empty() || share.first > merged.back().second + slack) merged.push_back(share);
    merged.back().second = std::max(merged.back().second, share.second);
  }
  return merged;
}

void sortFarToNear(std::span<Part> parts, const Scene& scene, bool tangled) {
  const auto ruleOf = [&](const Part& part) {
    const Primitive& primitive = scene.primitives[part.primitive];
    const bool sorted = primitive.kind == Kind::Dot || (tangled && !primitive.facet());
    return sorted ? scene.styleOf(primitive).depth : DepthRule();
  };
  const auto depth = [&](const Part& part) {
    const auto& ends = scene.primitives[part.primitive].vertices;
    return std::lerp(ends[0].z, ends[1].z, (part.from + part.to) / 2);
  };
  for (auto first = parts.begin(); first != parts.end();) {
    const DepthRule rule = ruleOf(*first);
    const auto last =
        std::find_if(first, parts.end(), [&](const Part& part) { return ruleOf(part) != rule; });
    if (rule.testsAgainst(rule)) {
      const auto key = [&](const Part& part) {
        return std::pair(-rule.sign * depth(part), rule.orEqual ? part.primitive : ~part.primitive);
      };
      std::sort(first, last, [&](const Part& a, const Part& b) { return key(a) < key(b); });
    }
    first = last;
  }
}

}  // namespace helio::vector
