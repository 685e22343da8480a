#include "strokes.h"

#include <numeric>

namespace helio::vector {

void StrokePainter::add(const Primitive& primitive, double from, double to, const ColorField& field,
                        bool varies) {
  constexpr float kColorStep = 4.0F / 255;
  const Point first = primitive.vertices[0].position();
  const Point second = primitive.vertices[1].position();
  if (primitive.kind == Kind::Dot) return addDot(primitive, packColor(field(first)));
  if (primitive.kind == Kind::Curve) return addCurve(primitive, packColor(field(first)));
  const int steps = varies ? static_cast<int>((to - from) * length(second - first)) + 1 : 1;
  const auto shareAt = [&](double step) { return std::lerp(from, to, step / steps); };
  const auto colorAt = [&](int step) { return field(mix(first, second, shareAt(step + 0.5))); };
  for (int begin = 0, end = 1; begin < steps; begin = end++) {
    const Color opening = colorAt(begin);
    while (end < steps && distance(colorAt(end), opening) < kColorStep) ++end;
    addStretch(primitive, shareAt(begin), shareAt(end), packColor(colorAt((begin + end) / 2)));
  }
}

bool StrokePainter::matches(const Ink& ink) const {
  return ink_.style != nullptr && ink.color == ink_.color && ink.filled == ink_.filled &&
         ink.style->pen == ink_.style->pen && ink.style->clip == ink_.style->clip &&
         std::abs(ink.dashScale - ink_.dashScale) < 0.01;
}

void StrokePainter::use(const Ink& ink) {
  // Viewers are slow with long paths that cross themselves, and blend a path only once.
  constexpr size_t kLongestPath = 1000;
  if (matches(ink) && ink.dashOffset == ink_.dashOffset && ink.color >> 24 == 255 &&
      ++count_ < kLongestPath)
    return;
  flush();
  ink_ = ink;
}

void StrokePainter::addStretch(const Primitive& segment, double from, double to, Rgba8 color) {
  const Point first = segment.vertices[0].position();
  const Point second = segment.vertices[1].position();
  const Point start = Outline::rounded(mix(first, second, from));
  const Point step = second - first;
  Ink ink = {&scene_.styleOf(segment), color};
  const Dashes& dashes = ink.style->pen.dashes;
  if (!dashes.lengths.empty()) {
    if (dashes.alongMajorAxis)
      ink.dashScale = length(step) / std::max(std::abs(step.x), std::abs(step.y));
    ink.dashOffset = segment.measure * ink.dashScale + from * length(step);
    if (dashes.balanced && static_cast<size_t>(dashes.balancedDash) < dashes.lengths.size()) {
      const auto middle = dashes.lengths.begin() + dashes.balancedDash;
      ink.dashOffset = std::accumulate(dashes.lengths.begin(), middle, *middle / 2.0) +
                       (from - 0.5) * length(step);
    }
  }
  if (!(segment.joined && from == 0 && start == end_ && matches(ink) && !dashes.balanced)) {
    use(ink);
    start_ = start;
    cairo_move_to(cairo_, start.x, start.y);
  }
  end_ = Outline::rounded(mix(first, second, to));
  if (segment.closes && end_ == start_) return cairo_close_path(cairo_);
  cairo_line_to(cairo_, end_.x, end_.y);
}

void StrokePainter::addDot(const Primitive& mark, Rgba8 color) {
  use({&scene_.styleOf(mark), color, true});
  const Point at = Outline::rounded(mark.vertices[0].position());
  const double size = mark.measure;
  if (!ink_.style->pen.roundDots)
    return cairo_rectangle(cairo_, at.x - size / 2, at.y - size / 2, size, size);
  cairo_new_sub_path(cairo_);
  cairo_arc(cairo_, at.x, at.y, size / 2, 0, 2 * M_PI);
}

void StrokePainter::addCurve(const Primitive& curve, Rgba8 color) {
  const Sweep& sweep = scene_.sweeps[curve.sweep];
  const Point center = curve.vertices[0].position();
  const Point u = curve.vertices[1].position() - center;
  const Point v = curve.vertices[2].position() - center;
  if (cross(u, v) == 0) return;
  flush();
  ink_ = {&scene_.styleOf(curve), color, sweep.filled, 1, curve.measure};
  {
    const SavedState saved(cairo_);
    const cairo_matrix_t ontoEllipse = {u.x, u.y, v.x, v.y, center.x, center.y};
    cairo_transform(cairo_, &ontoEllipse);
    if (sweep.closure == ArcClosure::Sector) cairo_move_to(cairo_, 0, 0);
    cairo_arc(cairo_, 0, 0, 1, sweep.start, sweep.stop);
    if (sweep.closure != ArcClosure::Open) cairo_close_path(cairo_);
  }
  flush();
}

void StrokePainter::flush() {
  if (ink_.style == nullptr) return;
  const SavedState saved(cairo_);
  if (const Box& box = ink_.style->clip; !box.contains(page_)) {
    const std::unique_ptr<cairo_path_t, Destroyer<cairo_path_destroy>> path(
        cairo_copy_path(cairo_));
    cairo_new_path(cairo_);
    cairo_rectangle(cairo_, box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0);
    cairo_clip(cairo_);
    cairo_append_path(cairo_, path.get());
  }
  setColor(cairo_, ink_.color);
  ink_.filled ? cairo_fill(cairo_) : stroke();
  ink_ = {};
  count_ = 0;
}

void StrokePainter::stroke() {
  static constexpr std::array kCaps = {CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_BUTT,
                                       CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_SQUARE};
  static constexpr std::array kJoins = {CAIRO_LINE_JOIN_BEVEL, CAIRO_LINE_JOIN_MITER,
                                        CAIRO_LINE_JOIN_ROUND, CAIRO_LINE_JOIN_BEVEL};
  const Pen& pen = ink_.style->pen;
  cairo_set_line_width(cairo_, pen.width);
  cairo_set_line_cap(cairo_, kCaps[static_cast<int>(pen.cap)]);
  cairo_set_line_join(cairo_, kJoins[static_cast<int>(pen.join)]);
  cairo_set_miter_limit(cairo_, pen.miterLimit);
  if (pen.gapColor) {
    const SavedState saved(cairo_);
    setColor(cairo_, lookUp(*pen.gapColor, cmap_));
    cairo_stroke_preserve(cairo_);
  }
  if (!pen.dashes.lengths.empty()) {
    std::vector<double> lengths(pen.dashes.lengths.begin(), pen.dashes.lengths.end());
    for (double& dash : lengths) dash *= ink_.dashScale;
    // Twice, since an odd number of lengths is gone through twice.
    const double period = 2 * std::accumulate(lengths.begin(), lengths.end(), 0.0);
    cairo_set_dash(cairo_, lengths.data(), static_cast<int>(lengths.size()),
                   ink_.dashOffset - period * std::floor(ink_.dashOffset / period));
  }
  cairo_stroke(cairo_);
}

}  // namespace helio::vector
