#include "undercoat.h"

namespace helio::vector {
namespace {

/// A seam shows a quarter of the undercoat, so that may be several times coarser than bands are.
constexpr int kFamilySteps = 11, kRimSteps = 17;

Rgba8 coarse(Color color, int steps) {
  for (float& channel : color) channel = std::round(channel * steps) / steps;
  return packColor(color);
}

/// Numbers with fewer digits.
Point roughPoint(Point point) { return {std::round(point.x * 4) / 4, std::round(point.y * 4) / 4}; }

/// Follows `loop` to within half a pixel, with fewer corners.
std::vector<Point> roughLoop(ConvexView loop) {
  constexpr double kStray = 0.3;
  constexpr size_t kLongestRun = 32;
  std::vector<Point> rough;
  for (size_t from = 0; from < loop.size();) {
    rough.push_back(roughPoint(loop[from]));
    const auto reachable = [&](size_t to) {
      const Point chord = loop[to % loop.size()] - loop[from];
      return std::all_of(loop.begin() + from + 1, loop.begin() + to, [&](Point p) {
        const double share =
            std::clamp(dot(p - loop[from], chord) / (dot(chord, chord) + 1e-9), 0.0, 1.0);
        return length(p - loop[from] - chord * share) < kStray;
      });
    };
    size_t to = from + 1;
    while (to < loop.size() && to < from + kLongestRun && reachable(to + 1)) ++to;
    from = to;
  }
  if (rough.size() < 2) rough.clear();
  return rough;
}

}  // namespace

void Undercoat::addRegion(const Outline& outline, Rgba8 color) {
  ++shapeCount_;
  const Color unpacked = unpackColor(color);
  Family& family = families_[coarse(unpacked, kFamilySteps)];
  family.outline.add(outline);
  for (int channel = 0; channel < 4; ++channel) family.sum[channel] += unpacked[channel];
  ++family.members;
}

void Undercoat::addMesh(const Mesh& mesh) {
  ++shapeCount_;
  if (!fillsPage_) all_.add(mesh.outline());
  for (const auto& loop : mesh.outline().loops()) addRim(mesh, roughLoop(loop));
}

void Undercoat::addImage(const Outline& outline) {
  if (outline.area() == 0) return;
  ++shapeCount_;
  hasImage_ = true;
  if (!fillsPage_) all_.add(outline);
}

void Undercoat::addRim(const Mesh& mesh, ConvexView loop) {
  constexpr double kStride = 6;
  Polyline* run = nullptr;
  Rgba8 runColor = 0;
  for (size_t i = 0; i < loop.size(); ++i) {
    const Point from = loop[i];
    const Point to = loop[(i + 1) % loop.size()];
    const int steps = static_cast<int>(length(to - from) / kStride) + 1;
    for (int step = 0; step < steps; ++step) {
      const Rgba8 color = coarse(mesh.colorAt(mix(from, to, (step + 0.5) / steps)), kRimSteps);
      if (run != nullptr && color == runColor) continue;
      const Point start = roughPoint(mix(from, to, 1.0 * step / steps));
      if (run != nullptr && step != 0) run->push_back(start);
      run = &rims_[color].emplace_back(1, start);
      runColor = color;
    }
    run->push_back(to);
  }
}

void Undercoat::paint(cairo_t* cairo) {
  if (shapeCount_ < 2) return;
  for (auto& [key, family] : families_) {
    family.outline.reduce();
    if (!fillsPage_) all_.add(family.outline);
  }
  const SavedState saved(cairo);
  if (!fillsPage_) {
    all_.reduce();
    clipTo(cairo, all_);
  }
  cairo_set_line_width(cairo, 1.5);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  paintRims(cairo);
  paintFamilies(cairo);
}

void Undercoat::paintRims(cairo_t* cairo) const {
  for (const auto& [color, runs] : rims_) {
    setColor(cairo, color);
    for (const Polyline& run : runs) addPolyline(cairo, run);
    cairo_stroke(cairo);
  }
}

void Undercoat::paintFamilies(cairo_t* cairo) {
  struct Coat {
    const Family* family;
    Rgba8 color;
    std::vector<std::vector<Point>> loops;
  };
  std::vector<Coat> coats;
  coats.reserve(families_.size());
  for (const auto& [key, family] : families_) {
    coats.push_back(
        {&family, packColor(mix({}, family.sum, 1.0 / family.members)), family.outline.loops()});
  }
  std::sort(coats.begin(), coats.end(), [](const Coat& a, const Coat& b) {
    return a.family->outline.area() > b.family->outline.area();
  });
  // Strokes go under the seams between families; one side of a seam is enough for that.
  for (const Coat& coat : std::span(coats).subspan(hasImage_ || coats.empty() ? 0 : 1)) {
    setColor(cairo, coat.color);
    for (const auto& loop : coat.loops) addLoop(cairo, roughLoop(loop));
    cairo_stroke(cairo);
  }
  // Fills go under the seams within one.
  for (const Coat& coat : coats) {
    if (coat.family->members == 1) continue;
    setColor(cairo, coat.color);
    for (const auto& loop : coat.loops) addLoop(cairo, loop);
    cairo_fill(cairo);
  }
}

}  // namespace helio::vector
