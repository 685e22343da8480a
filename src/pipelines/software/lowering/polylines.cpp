// Lines that are patterned, antialiased, multisampled, or wide with caps and joins.
#include <cmath>

#include "pipelines/plain.h"
#include "pipelines/software/lowering/dashes.h"
#include "pipelines/software/lowering/stroker.h"
#include "pipelines/software/rasterize.h"
#include "pipelines/software/slots.h"

namespace helio::lowering {
namespace {

void takeAltColor(DeviceVertex& vertex, const StrokeGroup& stroke) {
  vertex.color = stroke.altColor;
  vertex.secondary = {};
}

/// The columns of an aliased segment (rows, if it is steep), exactly as the kernels find them: by
/// the diamond-exit rule, from ends snapped to 1/256 of a pixel.
class Columns {
 public:
  Columns() = default;
  [[gnu::always_inline]] Columns(const DeviceVertex& from, const DeviceVertex& to, int width) {
    const auto isNear = [](const DeviceVertex& end) {
      return std::abs(end.x) + std::abs(end.y) < 8 * kGuardBand;
    };
    if (!isNear(from) || !isNear(to)) return;
    const int x = snapped(from.x);
    const int y = snapped(from.y);
    const int dx = snapped(to.x) - x;
    const int dy = snapped(to.y) - y;
    steep_ = std::abs(dy) > std::abs(dx);
    from_ = oriented({x, y});
    step_ = oriented({dx, dy});
    way_ = step_.x >> 31 | 1;
    const Subpixels lowest = from_ - Subpixels{0, (width - 1) * kHalf};
    first_ = firstLeftFrom(lowest);
    count_ = way_ * (firstLeftFrom(lowest + step_) - first_);
    perStep_ = 1.0 / (step_.x != 0 ? step_.x : 1);
  }

  int count() const { return count_; }
  double lengthPerColumn() const {
    const double slope = static_cast<double>(step_.y) / step_.x;
    return std::sqrt(1 + slope * slope);
  }

  /// A place on the line, and how much of the segment lies before it.
  struct Stop {
    Point at;
    float share;
  };

  /// The centre of a thin line's pixel. Between two, it has the lower.
  Stop pixel(int column) const {
    // Snapped ends bring the line no nearer than this to a border that it does not touch.
    constexpr double kRoundingError = 1e-8;
    const int major = nearSideOf(column) + way_ * kHalf;
    const double share = shareAt(major);
    const double minor = from_.y + step_.y * share - kRoundingError;
    const int below = snappedSubpixels(minor) - (snappedSubpixels(minor) > minor ? 1 : 0);
    return stop({major, (below & -kWhole) + kHalf}, share);
  }

  /// The ends of a line that has the columns from `begin` up to `end`. They lie on borders, outside
  /// every diamond.
  std::array<Stop, 2> run(int begin, int end) const {
    const std::array majors = {nearSideOf(begin), nearSideOf(end)};
    const std::array shares = {shareAt(majors[0]), shareAt(majors[1])};
    const int start = from_.y + snappedSubpixels(step_.y * shares[0]);
    // Snapping must not change which axis is the major one.
    const int most = (end - begin) * kWhole - (steep_ ? 1 : 0);
    const int finish =
        std::clamp(from_.y + snappedSubpixels(step_.y * shares[1]), start - most, start + most);
    return {stop({majors[0], start}, shares[0]), stop({majors[1], finish}, shares[1])};
  }

 private:
  /// With the major axis as x.
  using Subpixels = PlanePoint<int>;
  static constexpr int kShift = 8, kWhole = 1 << kShift, kHalf = kWhole / 2;

  /// To the nearest, or else the even one. Without SSE4, `std::rint` is a call.
  static int snappedSubpixels(double value) {
    return static_cast<int>(std::bit_cast<int64_t>(value + 0x1.8p52));
  }
  static int snapped(float pixels) { return snappedSubpixels(pixels * double{kWhole}); }

  int nearSideOf(int column) const {
    return (first_ + way_ * column) * kWhole + kHalf - way_ * kHalf;
  }
  double shareAt(int major) const { return (major - from_.x) * perStep_; }
  // With no branch, which would be a toss-up.
  Subpixels oriented(Subpixels at) const {
    const int swap = (at.x ^ at.y) & -static_cast<int>(steep_);
    return {at.x ^ swap, at.y ^ swap};
  }
  Stop stop(Subpixels at, double share) const {
    const auto [x, y] = oriented(at);
    return {{static_cast<float>(x) / kWhole, static_cast<float>(y) / kWhole},
            static_cast<float>(share)};
  }

  /// The first column whose diamond a line that starts at `point` leaves.
  int firstLeftFrom(Subpixels point) const {
    const int along = ((point.x & (kWhole - 1)) - kHalf) * way_;
    const int aside = std::abs((point.y & (kWhole - 1)) - kHalf);
    return (point.x >> kShift) + (along >= std::max(kHalf - aside, 1) ? way_ : 0);
  }

  Subpixels from_{}, step_{};
  bool steep_ = false;
  int way_ = 1, first_ = 0, count_ = 0;
  double perStep_ = 0;
};

/// Draws the fragments that the solid aliased line has and the pattern keeps.
template <class Target>
class FragmentDasher {
 public:
  FragmentDasher(Target& batch, const Context& context, int width)
      : batch_(batch),
        stroke_(context.getCurrentStroke()),
        width_(width),
        keepsWholeSegments_(context.state().lineCap == Cap::Device) {}

  void add(const DevicePolyline& polyline, DashWalker& walker) {
    batch_.setFace(polyline.face);
    // Measuring first, several at once, keeps that work from waiting on the walk's wrong guesses.
    for (auto rest = polyline.vertices; rest.size() > 1;) {
      const size_t count = std::min(columns_.size(), rest.size() - 1);
      for (size_t i = 0; i < count; ++i) columns_[i] = Columns(rest[i], rest[i + 1], width_);
      for (size_t i = 0; i < count; ++i) addSegment(rest[i], rest[i + 1], columns_[i], walker);
      rest = rest.subspan(count);
    }
  }

 private:
  void addSegment(const DeviceVertex& from, const DeviceVertex& to, const Columns& columns,
                  DashWalker& walker) {
    const int count = columns.count();
    if (count <= 0) return;
    double pitch = 1;
    double perLength = 1;
    if (!walker.dashes().alongMajorAxis) {
      pitch = columns.lengthPerColumn();
      perLength = 1 / pitch;
    }
    // A fragment belongs to the dash that holds its middle.
    const auto columnAt = [&](double distance) {
      return (static_cast<int>(2 * distance * perLength) + 1) / 2;
    };
    walker.walk(count * pitch, [&](double begin, double end, bool on) {
      if (on || stroke_.style == LineStyle::AltPatterned)
        addRun(batch_, from, to, columns, columnAt(begin), columnAt(end), on);
    });
  }

  /// The ends of a run lie a little beyond the segment's, where only depth can safely follow.
  void mixAt(DeviceVertex& out, const DeviceVertex& from, const DeviceVertex& to,
             const Columns::Stop& stop, bool on) const {
    batch_.mixer().mix(out, from, to, saturate(stop.share));
    out.x = stop.at.x;
    out.y = stop.at.y;
    out.z = from.z + (to.z - from.z) * stop.share;
    if (!on) takeAltColor(out, stroke_);
  }

  void addRun(DotBatch& batch, const DeviceVertex& from, const DeviceVertex& to,
              const Columns& columns, int begin, int end, bool on) const {
    for (int column = begin; column < end; ++column)
      mixAt(*batch.add(1), from, to, columns.pixel(column), on);
  }

  void addRun(SegmentBatch& batch, const DeviceVertex& from, const DeviceVertex& to,
              const Columns& columns, int begin, int end, bool on) const {
    if (begin >= end) return;
    DeviceVertex* out = batch.add(2);
    if (on && end - begin == columns.count() && keepsWholeSegments_) {
      batch.mixer().copy(out[0], from);
      return batch.mixer().copy(out[1], to);
    }
    for (const Columns::Stop& stop : columns.run(begin, end)) mixAt(*out++, from, to, stop, on);
  }

  Target& batch_;
  const StrokeGroup& stroke_;
  int width_;
  /// With any other cap, a line may also have the pixel that it ends in.
  bool keepsWholeSegments_;
  std::array<Columns, 16> columns_;
};

/// Strokes each dash as a polyline of its own, so that it has caps, and joins where it bends.
class OutlineDasher {
 public:
  OutlineDasher(TriangleBatch& batch, Stroker& stroker, const StrokeGroup& stroke)
      : batch_(batch), stroker_(stroker), stroke_(stroke) {}

  void add(const DevicePolyline& polyline, DashWalker& walker) {
    batch_.setFace(polyline.face);
    // The gaps go first, so that the dashes' caps lie over them.
    if (stroke_.style == LineStyle::AltPatterned) {
      DashWalker gaps = walker;
      addDashes(polyline.vertices, gaps, false);
    }
    addDashes(polyline.vertices, walker, true);
  }

 private:
  void addDashes(std::span<const DeviceVertex> vertices, DashWalker& walker, bool wanted) {
    for (size_t i = 1; i < vertices.size(); ++i) {
      const Point step = positionOf(vertices[i]) - positionOf(vertices[i - 1]);
      const double length = std::sqrt(dot(step, step));
      if (!(length < 8 * kGuardBand)) continue;
      const auto addVertex = [&](double distance) {
        if (count_ == dash_.size()) dash_.resize(2 * count_ + 4);
        DeviceVertex& vertex = dash_[count_++];
        batch_.mixer().mix(vertex, vertices[i - 1], vertices[i],
                           static_cast<float>(distance / length));
        if (!wanted) takeAltColor(vertex, stroke_);
      };
      walker.walk(length, [&](double begin, double end, bool on) {
        if (on != wanted) return finishDash();
        if (count_ == 0) addVertex(begin);
        addVertex(end);
      });
    }
    finishDash();
  }

  void finishDash() {
    if (count_ != 0) stroker_.stroke({dash_.data(), std::exchange(count_, 0)}, false);
  }

  TriangleBatch& batch_;
  Stroker& stroker_;
  const StrokeGroup& stroke_;
  std::vector<DeviceVertex> dash_;
  size_t count_ = 0;
};

template <class Dasher>
void dashAll(DpCtx& pipeline, std::span<const DevicePolyline> polylines, DashWalker& walker,
             Dasher dasher) {
  // The outermost pipeline's, since a wrapper and what it wraps may each decline part of a line.
  double& position = pipeline.ctx.pipeline().patternPosition;
  for (const DevicePolyline& polyline : polylines) {
    walker.begin(polyline.continues, position);
    dasher.add(polyline, walker);
    position = walker.position();
  }
}

void lowerToOutlines(DpCtx& pipeline, std::span<const DevicePolyline> polylines, bool antialiased) {
  const StrokeGroup& stroke = pipeline.ctx.getCurrentStroke();
  TriangleBatch batch(pipeline, {.source = Source::Line, .hasCoverage = antialiased});
  Stroker stroker(batch, stroke, antialiased);
  if (DashWalker walker(stroke); walker.patterned()) {
    dashAll(pipeline, polylines, walker, OutlineDasher(batch, stroker, stroke));
  } else {
    for (const DevicePolyline& polyline : polylines) {
      batch.setFace(polyline.face);
      stroker.stroke(polyline.vertices, polyline.closed);
    }
  }
  batch.flush();
}

void lowerToFragments(DpCtx& pipeline, std::span<const DevicePolyline> polylines) {
  // Dots are exact, where the ends of a line snap, and up to this length they cost little more.
  constexpr double kLongestDottedDash = 4;
  const StrokeGroup& stroke = pipeline.ctx.getCurrentStroke();
  DashWalker walker(stroke);
  if (!walker.patterned()) return software::rasterize(pipeline, polylines);
  const float asked = stroke.widthScaleFactor;
  const int width = asked > 1 ? static_cast<int>(std::rint(std::min(asked, kMaxStrokeWidth))) : 1;
  // Dots have no texture derivatives.
  if (width == 1 && walker.meanDash() <= kLongestDottedDash &&
      textureUnitsInUse(pipeline.ctx.state()) == 0) {
    DotBatch batch(pipeline, {.source = Source::Pixels});
    dashAll(pipeline, polylines, walker, FragmentDasher(batch, pipeline.ctx, width));
    return batch.flush();
  }
  SegmentBatch batch(pipeline, {});
  dashAll(pipeline, polylines, walker, FragmentDasher(batch, pipeline.ctx, width));
  batch.flush();
}

}  // namespace
}  // namespace helio::lowering

void helio::software::li2MultiPolyline(DpCtx& pipeline, std::span<const DevicePolyline> polylines) {
  const State& state = pipeline.ctx.state();
  StrokeGroup solid = pipeline.ctx.getCurrentStroke();
  if (!lineObstacle(state, solid)) return rasterize(pipeline, polylines);
  solid.style = LineStyle::Solid;
  if (!lineObstacle(state, solid)) return lowering::lowerToFragments(pipeline, polylines);
  lowering::lowerToOutlines(pipeline, polylines,
                            solid.aaBlendEq != AaBlendEq::None && !multisampling(state));
}
