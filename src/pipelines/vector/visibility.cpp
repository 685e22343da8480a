// A primitive is lost where it fails the depth test against an earlier one, and where a later
// opaque facet passes its own. Both regions are convex, so each primitive is carved by itself:
// nothing is sorted, and intersections and cycles are no special case.
#include "visibility.h"

#include "box_tree.h"
#include "stroke_parts.h"

namespace helio::vector {
namespace {

/// A primitive that may show, or may hide another.
struct Body {
  Box box;
  Linear depth;
  DepthRule rule;
  uint32_t index = 0, layer = 0;
  uint32_t firstCorner = 0, cornerCount = 0;
  uint32_t level = 0;
  Kind kind = Kind::Opaque;
  bool smooth = false;  ///< Opaque and graded.
  bool broad = false;
  bool mayShow = true;

  bool opaque() const { return kind <= Kind::Pictured; }
  bool facet() const { return kind <= Kind::DepthOnly; }
};

using Bodies = std::vector<const Body*>;

/// Positive where `later` fails its depth test against `earlier`.
Linear failure(const Body& later, const Body& earlier) {
  // Depths that differ by the rounding of floats alone are equal. A stroke that lies in a sloping
  // surface, and that a raster picture shows stitched, wins. A broad one only just does.
  const double strokeLift = later.broad || earlier.broad ? kContact / 8 : 0.1;
  const double slope = std::min(later.depth.slope(), earlier.depth.slope());
  const double size = std::abs(later.depth.at({later.box.x0, later.box.y0}));
  const double noise = slope == 0 ? 1e-12 : 2 * kContact * slope + 2e-7 * std::min(size, 1.0);
  Linear excess = (later.depth - earlier.depth) * later.rule.sign;
  if (later.facet() == earlier.facet() || (later.facet() ? later : earlier).depth.slope() == 0) {
    excess.constant += later.rule.orEqual ? -noise : noise;
  } else {
    const double lift = strokeLift * (later.facet() ? later : earlier).depth.slope() + 2e-7;
    excess.constant += later.facet() ? lift : -lift;
  }
  return excess;
}

class Carver {
 public:
  Carver(const Scene& scene, const SampleMap& samples, const Rect& page)
      : scene_(scene), samples_(samples), page_(Box::of(page)), tangled_(linesAreTangled(scene)) {
    std::vector<BoxTree::Entry> entries;
    for (uint32_t index = 0; index < scene.primitives.size(); ++index) addBody(index);
    for (uint32_t id = 0; id < bodies_.size(); ++id) {
      const Body& body = bodies_[id];
      if (body.opaque()) lastOpaque_ = body.index;
      if (body.facet() || (body.rule.writes && !tangled_)) entries.push_back({body.box, id});
    }
    tree_ = BoxTree(std::move(entries));
  }

  VisibleParts run() && {
    for (Body& body : bodies_) {
      if (!body.mayShow) continue;
      if (body.kind == Kind::Curve) {
        result_.parts.push_back({body.index});
      } else if (body.facet()) {
        carveFacet(body);
      } else {
        body.broad ? carveBroadStroke(body) : carveStroke(body);
      }
    }
    sortFarToNear(result_.parts, scene_, tangled_);
    return std::move(result_);
  }

 private:
  void addBody(uint32_t index) {
    const Primitive& primitive = scene_.primitives[index];
    Body body = {.rule = scene_.styleOf(primitive).depth,
                 .index = index,
                 .layer = primitive.layer,
                 .kind = primitive.kind,
                 .smooth = primitive.kind == Kind::Opaque && primitive.graded,
                 .broad = primitive.broad};
    if (primitive.kind != Kind::Curve) {
      const Convex shape = scene_.shapeOf(primitive, page_, scene_.widthOf(primitive));
      if (shape.empty()) return;
      using enum SampleMap::Verdict;
      const auto verdict = samples_.judge(index, shape);
      if (verdict == Behind || (verdict == Covered && !body.rule.writes)) return;
      body.mayShow = verdict == MayShow && primitive.kind != Kind::DepthOnly;
      body.box = boxOf(shape);
      body.depth = depthOf(primitive);
      body.firstCorner = corners_.size();
      body.cornerCount = shape.size();
      corners_.insert(corners_.end(), shape.begin(), shape.end());
    }
    bodies_.push_back(body);
  }

  ConvexView shapeOf(const Body& body) const {
    return ConvexView(corners_).subspan(body.firstCorner, body.cornerCount);
  }

  /// Whether an earlier stroke has to be cut out of `subject`, where it is in front.
  bool strokeShowsThrough(const Body& stroke, const Body& subject) const {
    if (subject.facet()) return !subject.opaque() || subject.layer != stroke.layer;
    if (stroke.kind == Kind::Dot && subject.kind == Kind::Dot) return false;
    const Primitive& a = scene_.primitives[stroke.index];
    const Primitive& b = scene_.primitives[subject.index];
    const Rgba8 color = a.vertices[0].color;
    const bool alike = color == a.vertices[1].color && color == b.vertices[0].color &&
                       color == b.vertices[1].color;
    const bool meet = a.vertices[1].position() == b.vertices[0].position() ||
                      a.vertices[0].position() == b.vertices[1].position();
    return !alike && !(meet && stroke.kind == subject.kind);
  }

  bool mayHide(const Body& other, const Body& subject) const {
    if (other.index > subject.index) return other.opaque() && other.layer == subject.layer;
    return other.index != subject.index && subject.rule.testsAgainst(other.rule) &&
           (other.facet() || strokeShowsThrough(other, subject));
  }

  /// Where `other` hides `subject` if they overlap, and nothing stops `other` from being drawn.
  static Linear hidingSide(const Body& other, const Body& subject) {
    if (other.index < subject.index) return failure(subject, other);
    return other.rule.testsAgainst(subject.rule) ? failure(other, subject) * -1 : Linear{0, 0, 1};
  }

  /// Whether `other` can save `subject`, by stopping a later facet while it leaves `subject` seen.
  bool mayShield(const Body& other, const Body& subject) const {
    if (!other.facet() || !other.rule.writes || other.index == subject.index ||
        std::max(other.index, subject.index) >= lastOpaque_)
      return false;
    if (other.index > subject.index) return !other.opaque();
    return !(subject.rule.writes && subject.rule.testsAgainst(other.rule));
  }

  struct Rivals {
    Bodies hiders, shields;

    size_t count() const { return hiders.size() + shields.size(); }
  };

  void keepIfItMatters(const Body& other, const Body& subject, ConvexView shape, bool hides,
                       Rivals& rivals) const {
    if (!overlap(shape, shapeOf(other))) return;
    if (!hides) {
      rivals.shields.push_back(&other);
    } else if (reaches(shape, hidingSide(other, subject))) {
      rivals.hiders.push_back(&other);
    }
  }

  Rivals rivalsOf(const Body& subject, ConvexView shape) {
    Rivals rivals;
    tree_.find(shape, found_);
    for (const uint32_t id : found_) {
      const Body& other = bodies_[id];
      if (mayHide(other, subject)) keepIfItMatters(other, subject, shape, true, rivals);
      if (mayShield(other, subject)) keepIfItMatters(other, subject, shape, false, rivals);
    }
    return rivals;
  }

  Rivals narrowed(const Rivals& rivals, const Body& subject, ConvexView part) const {
    const Box box = boxOf(part);
    // Most of the work on a backdrop is to share small facets among rectangles.
    const bool isBox = areaOf(part) >= (box.x1 - box.x0) * (box.y1 - box.y0) - 1e-6;
    Rivals near;
    for (const Body* other : rivals.hiders) {
      if (isBox && box.contains(other->box)) {
        near.hiders.push_back(other);
      } else if (box.meets(other->box)) {
        keepIfItMatters(*other, subject, part, true, near);
      }
    }
    for (const Body* other : rivals.shields)
      if (box.meets(other->box)) keepIfItMatters(*other, subject, part, false, near);
    return near;
  }

  /// Halves a shape that has many rivals, so that the work stays in step with what can be seen.
  /// `futile` counts the cuts in a row that have not parted them, as with a stack of large facets.
  void carve(const Body& subject, Convex shape, const Rivals& rivals, std::vector<Convex>& seen,
             int futile = 0) {
    constexpr size_t kFewRivals = 24;
    constexpr int kMostFutile = 3;
    constexpr double kSmallest = 0.25;
    if (rivals.hiders.empty()) return seen.push_back(std::move(shape));
    if (rivals.count() <= kFewRivals || futile == kMostFutile || boxOf(shape).extent() < kSmallest)
      return carveDirectly(subject, std::move(shape), rivals, seen);
    std::array<Convex, 2> halves = {std::move(shape)};
    halves[1] = halve(halves[0]);
    std::array<Rivals, 2> near;
    for (size_t i = 0; i < 2; ++i) {
      if (!halves[i].empty() &&
          samples_.judge(subject.index, halves[i]) == SampleMap::Verdict::MayShow) {
        near[i] = narrowed(rivals, subject, halves[i]);
      } else {
        halves[i].clear();
      }
    }
    futile = 4 * std::min(near[0].count(), near[1].count()) > 3 * rivals.count() ? futile + 1 : 0;
    for (size_t i = 0; i < 2; ++i)
      if (!halves[i].empty()) carve(subject, std::move(halves[i]), near[i], seen, futile);
  }

  void carveDirectly(const Body& subject, Convex shape, const Rivals& rivals,
                     std::vector<Convex>& seen) const {
    std::vector<Convex> pieces;
    pieces.push_back(std::move(shape));
    for (const Body* hider : rivals.hiders) {
      Convex hole = partOf(*hider, hidingSide(*hider, subject));
      if (hole.empty()) continue;
      if (rivals.shields.empty()) {
        subtract(pieces, hole);
      } else {
        subtractUnshielded(pieces, std::move(hole), *hider, subject, rivals.shields);
      }
      if (pieces.empty()) return;
    }
    std::move(pieces.begin(), pieces.end(), std::back_inserter(seen));
  }

  void subtractUnshielded(std::vector<Convex>& pieces, Convex hole, const Body& hider,
                          const Body& subject, const Bodies& shields) const {
    // What is left is often all shielded, and then the first few shields show that.
    Box left;
    for (const Convex& piece : pieces) left.include(boxOf(piece));
    clip(hole, left);
    if (hole.empty()) return;
    std::vector<Convex> holes = {std::move(hole)};
    for (const Body* shield : shields) {
      if (hider.index < std::max(subject.index, shield->index) ||
          !hider.rule.testsAgainst(shield->rule))
        continue;
      if (const Convex stopped = partOf(*shield, failure(hider, *shield)); !stopped.empty())
        subtract(holes, stopped);
      if (holes.empty()) return;
    }
    for (const Convex& unshielded : holes) subtract(pieces, unshielded);
  }

  Convex partOf(const Body& body, const Linear& side) const {
    Convex part(shapeOf(body).begin(), shapeOf(body).end());
    cut(part, side);
    return part;
  }

  void carveFacet(Body& body) {
    const ConvexView shape = shapeOf(body);
    const Rivals rivals = rivalsOf(body, shape);
    if (body.kind == Kind::Translucent) {
      for (const uint32_t id : found_) {
        const Body& other = bodies_[id];
        if (other.kind == Kind::Translucent && other.index < body.index &&
            other.level >= body.level && overlap(shape, shapeOf(other)))
          body.level = other.level + 1;
      }
    }
    if (rivals.hiders.empty()) return addPolygon(body, shape);
    std::vector<Convex> seen;
    carve(body, Convex(shape.begin(), shape.end()), rivals, seen);
    for (const Convex& piece : seen) addPolygon(body, piece);
    if (seen.empty() || !body.smooth) return;
    for (const Body* hider : rivals.hiders)
      if (hider->smooth) result_.overlaps.emplace_back(hider->index, body.index);
  }

  void addPolygon(const Body& body, ConvexView shape) {
    result_.parts.push_back({body.index, static_cast<uint32_t>(result_.corners.size()),
                             static_cast<uint32_t>(shape.size()), body.level});
    result_.corners.insert(result_.corners.end(), shape.begin(), shape.end());
  }

  std::vector<Convex> seenOf(const Body& body, Convex shape) {
    std::vector<Convex> seen;
    if (shape.empty()) return seen;
    const Rivals rivals = rivalsOf(body, shape);
    carve(body, std::move(shape), rivals, seen);
    return seen;
  }

  void carveBroadStroke(const Body& body) {
    const Primitive& stroke = scene_.primitives[body.index];
    // With a margin, clipping to the pieces leaves the stroke's own edges alone.
    const double margin = stroke.sheared ? 0 : 1;
    const Convex shape = scene_.shapeOf(stroke, page_, scene_.widthOf(stroke) + margin);
    const std::vector<Convex> seen = seenOf(body, shape);
    double shown = 0;
    for (const Convex& piece : seen) shown += areaOf(piece);
    // Rounding leaves a hair of a line that lies in a valley.
    if (seen.empty() || shown < std::min(body.box.extent() / 8, areaOf(shape) / 16)) return;
    if (shown > areaOf(shape) - 0.25) return carveStroke(body);
    for (const Convex& piece : seen) addPolygon(body, piece);
  }

  /// A stroke shows, at its full width, wherever a thread along its middle does.
  void carveStroke(const Body& body) {
    constexpr double kThread = 8 * kContact;
    constexpr double kShortest = 1.0 / 8;
    const Primitive& stroke = scene_.primitives[body.index];
    const std::vector<Convex> seen = seenOf(body, scene_.shapeOf(stroke, page_, kThread));
    if (body.kind == Kind::Dot) {
      if (!seen.empty()) result_.parts.push_back({body.index});
      return;
    }
    const Point start = stroke.vertices[0].position();
    const Point step = stroke.vertices[1].position() - start;
    const double slack = kShortest / length(step);
    for (const auto& [from, to] : sharesCovered(seen, start, step, slack)) {
      if (to - from < std::min(slack, 0.5)) continue;
      result_.parts.push_back({.primitive = body.index,
                               .from = from < slack ? 0 : static_cast<float>(from),
                               .to = to > 1 - slack ? 1 : static_cast<float>(to)});
    }
  }

  const Scene& scene_;
  const SampleMap& samples_;
  Box page_;
  bool tangled_;
  std::vector<Body> bodies_;
  std::vector<Point> corners_;
  BoxTree tree_;
  uint32_t lastOpaque_ = 0;
  std::vector<uint32_t> found_;
  VisibleParts result_;
};

}  // namespace

VisibleParts findVisibleParts(const Scene& scene, const SampleMap& samples, const Rect& page) {
  return Carver(scene, samples, page).run();
}

}  // namespace helio::vector
