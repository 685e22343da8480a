#include "recorder.h"

#include <numbers>

namespace helio::vector {
namespace {

/// Up to this width, half of a stroke is about a pixel, and it looks best whole.
constexpr float kWidestSlender = 3;

bool passes(const AlphaTestValue& test, float alpha) {
  const Rgba8 value = packColor({alpha, 0, 0, 0});
  const Rgba8 reference = packColor({test.reference, 0, 0, 0});
  const int relation = value < reference ? 0 : value == reference ? 1 : 2;
  return (static_cast<int>(test.func) >> relation & 1) != 0;
}

bool isDrawable(const Vertex& vertex) {
  const auto inBand = [](float at) { return at >= kLowestCoordinate && at <= kHighestCoordinate; };
  return inBand(vertex.x) && inBand(vertex.y) && std::isfinite(vertex.z);
}

Sweep sweepOf(const Arc& arc) {
  constexpr double kTurn = 2 * std::numbers::pi;
  const double asked = double{arc.stop} - arc.start;
  const double angle = asked < 0 ? std::fmod(asked, kTurn) + kTurn : asked;
  if (arc.closure == ArcClosure::Whole || angle > kTurn - 1e-5)
    return {0, kTurn, ArcClosure::Whole};
  const double start = std::fmod(arc.start, kTurn);
  return {start, start + angle, arc.closure};
}

}  // namespace

Recorder::Recorder(Context& context, Recording& recording) : DpCtx(context), recording_(recording) {
  opsVec.objectSet = slotOf<&Recorder::objectSet>;
  opsVec.messageReceive = slotOf<&Recorder::messageReceive>;
  opsVec.li1MultiArc = slotOf<&Recorder::li1MultiArc>;
  opsVec.li1Image = slotOf<&Recorder::li1Image>;
  opsVec.li2MultiDot = slotOf<&Recorder::li2MultiDot>;
  opsVec.li2MultiPolyline = slotOf<&Recorder::li2MultiPolyline>;
  opsVec.li2TriangleList = slotOf<&Recorder::li2TriangleList>;
  opsVec.li3MultiSpan = slotOf<&Recorder::li3MultiSpan>;
}

void Recorder::objectSet(std::span<const Attribute> /*types*/) { selected_.reset(); }

void Recorder::messageReceive(const Object& object, Message /*message*/) {
  if (object.getObjType() != ObjectType::Transform) selected_.reset();
}

void Recorder::select(Source source, Face face) {
  if (selected_ != std::tuple(source, face, recording_.serial())) {
    look_ = lookOf(ctx, source, face, recording_);
    selected_ = {source, face, recording_.serial()};
  }
  style_ = scene_->addStyle(look_.style);
}

void Recorder::decline(std::string_view reason, const Box& area, bool asFacets) {
  if (!look_.paints && !look_.style.depth.writes) return;
  declined_.add(reason, area.grown(1).within(look_.style.clip), asFacets);
  declined_.epoch = look_.style.depth.epoch;
}

Vertex Recorder::vertexOf(const DeviceVertex& given) const {
  Color color = given.color;
  for (int i = 0; i < 3 && look_.addsSecondary; ++i) color[i] += given.secondary[i];
  if (!look_.blends) color[3] = 1;
  return {given.x, given.y, given.z, given.inverseW, given.fog, packColor(color)};
}

bool Recorder::admit(Primitive& primitive, std::span<const DeviceVertex> vertices, double width) {
  const DepthRule& rule = look_.style.depth;
  Box box;
  size_t passAlpha = 0;
  size_t passClear = 0;
  size_t beyondClear = 0;
  for (size_t i = 0; i < 3; ++i) {
    if (i >= vertices.size()) {
      primitive.vertices[i] = primitive.vertices[0];
      continue;
    }
    const Vertex& vertex = primitive.vertices[i] = vertexOf(vertices[i]);
    if (!isDrawable(vertex)) return false;
    box.include(vertex.position());
    passAlpha +=
        look_.alphaTest.func == Compare::Always || passes(look_.alphaTest, vertices[i].color[3]);
    const float excess = static_cast<float>(rule.sign) * (saturate(vertex.z) - look_.clearedDepth);
    passClear += rule.sign == 0 || excess < 0 || (excess == 0 && rule.orEqual);
    beyondClear += excess > 0;
  }
  box = box.grown(width);
  if (!box.meets(look_.style.clip)) return false;
  primitive.style = style_;
  std::string_view obstacle = look_.obstacle;
  if (obstacle.empty() || look_.pictured) {
    if (passClear == 0 || (!look_.paints && !(rule.writes && primitive.facet()))) return false;
    obstacle = passAlpha != vertices.size()                              ? "the alpha test"
               : beyondClear != 0                                        ? "the cleared depth"
               : scene_->primitives.size() >= Recording::kMostPrimitives ? "too many primitives"
                                                                         : "";
    if (obstacle.empty() && look_.pictured) decline(look_.obstacle, box, true);
    if (obstacle.empty()) return true;
  }
  decline(obstacle, box);
  return false;
}

void Recorder::li2TriangleList(const DeviceTriangles& triangles) {
  select(triangles.source, triangles.face);
  const size_t first = scene_->primitives.size();
  bool graded = look_.style.fog.mode != FogMode::Off;
  for (size_t i = 0; i + 3 <= triangles.vertices.size(); i += 3) {
    Primitive facet;
    if (!admit(facet, triangles.vertices.subspan(i, 3), 0)) continue;
    const auto& [a, b, c] = facet.vertices;
    graded |= a.color != b.color || a.color != c.color;
    facet.kind = !look_.paints                               ? Kind::DepthOnly
                 : look_.pictured                            ? Kind::Pictured
                 : (a.color & b.color & c.color) >> 24 < 255 ? Kind::Translucent
                                                             : Kind::Opaque;
    scene_->add(facet);
  }
  for (Primitive& facet : std::span(scene_->primitives).subspan(first)) facet.graded = graded;
}

void Recorder::li2MultiPolyline(std::span<const DevicePolyline> polylines) {
  for (const DevicePolyline& polyline : polylines) {
    select(Source::Line, polyline.face);
    const Pen& pen = look_.style.pen;
    const double reach = pen.width * (pen.join == Join::Miter ? pen.miterLimit : 1);
    const bool broad = pen.cap == Cap::Device && pen.width > kWidestSlender;
    if (!polyline.continues) patternPosition = pen.dashes.offset;
    for (size_t i = 1; i < polyline.vertices.size(); ++i) {
      const auto ends = polyline.vertices.subspan(i - 1, 2);
      Primitive segment = {.kind = Kind::Segment,
                           .joined = i > 1 || polyline.continues,
                           .closes = polyline.closed && i + 1 == polyline.vertices.size(),
                           .broad = broad,
                           .sheared = broad && pen.aliased,
                           .measure = static_cast<float>(patternPosition)};
      if (admit(segment, ends, reach)) scene_->add(segment);
      const Point step = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
      const double advance =
          pen.dashes.alongMajorAxis ? std::max(std::abs(step.x), std::abs(step.y)) : length(step);
      if (std::isfinite(advance)) patternPosition += advance;
    }
  }
}

void Recorder::li2MultiDot(const DeviceDots& dots) {
  select(dots.source, dots.face);
  for (const DeviceVertex& vertex : dots.vertices) {
    const float size =
        dots.source == Source::Dot && vertex.size > 0 ? std::min(vertex.size, kMaxStrokeWidth) : 1;
    Primitive mark = {
        .kind = Kind::Dot,
        .broad = size > kWidestSlender,
        .measure = look_.style.pen.roundDots ? size : std::max(std::rint(size), 1.0F)};
    if (admit(mark, {&vertex, 1}, size)) scene_->add(mark);
  }
}

void Recorder::li1Image(const PixelBlock& block) {
  select(Source::Pixels, kFront);
  const Point origin = {block.origin.x, block.origin.y};
  const Point size = {1.0 * block.width * block.zoom[0], 1.0 * block.height * block.zoom[1]};
  decline(block.present != nullptr ? "a bitmap" : "an image",
          boxOf(std::array{origin, origin + size}));
}

void Recorder::li3MultiSpan(std::span<const Span> spans) {
  select(Source::Pixels, kFront);
  for (const Span& span : spans)
    decline("single pixels", {1.0 * span.x, 1.0 * span.y, 1.0 * span.x + span.count, span.y + 1.0});
}

void Recorder::li1MultiArc(std::span<const Arc> arcs) {
  for (const Arc& arc : arcs)
    if (!addCurves(arc)) softwarePipeline().li1MultiArc(*this, {&arc, 1});
}

// False leaves the arc to be tessellated: only a flat drawing has no depths to cut a curve by.
bool Recorder::addCurves(const Arc& arc) {
  const State& state = ctx.state();
  const Matrix4& m = ctx.view().getMcToDc();
  const bool open = arc.closure == ArcClosure::Open;
  const FillStyle fill = open ? FillStyle::Empty : state.surfFrontFillStyle;
  if (ctx.getObjType() != ObjectType::Context2d || m[3] != 0 || m[7] != 0 || m[15] != 1 ||
      ctx.view().getModelClipInMc().enabled != 0 || state.depthTest != DepthTestValue() ||
      (fill != FillStyle::Solid && fill != FillStyle::Hollow && fill != FillStyle::Empty))
    return false;
  select(open ? Source::Line : Source::Surface, kFront);
  if (!look_.obstacle.empty() || !look_.paints) return false;

  Primitive curve = {.kind = Kind::Curve};
  for (int i = 0; i < 3; ++i) {
    const float x = arc.center[0] + (i > 0 ? arc.axes[i - 1][0] : 0);
    const float y = arc.center[1] + (i > 0 ? arc.axes[i - 1][1] : 0);
    curve.vertices[i] = {m[0] * x + m[4] * y + m[12], m[1] * x + m[5] * y + m[13]};
    if (!isDrawable(curve.vertices[i])) return false;
  }
  const auto& [center, first, second] = curve.vertices;
  Sweep sweep = sweepOf(arc);
  if (!(sweep.stop > sweep.start) ||
      std::abs(areaOf(std::array{center.position(), first.position(), second.position()})) < 0.01)
    return false;

  const auto addStroke = [&](StrokeType type) {
    ctx.assignCurStroke(type);
    select(Source::Line, kFront);
    addCurve(curve, sweep, ctx.getCurrentStroke().color);
  };
  if (fill == FillStyle::Solid)
    addCurve(curve, {sweep.start, sweep.stop, sweep.closure, true}, state.surfFrontColor);
  if (fill == FillStyle::Hollow) addStroke(StrokeType::FrontSurface);
  if (open) addStroke(StrokeType::Line);
  if (!open && state.surfEdgeFlag && arc.drawEdge) addStroke(StrokeType::Edge);
  return true;
}

void Recorder::addCurve(Primitive curve, const Sweep& sweep, const Color& color) {
  for (Vertex& vertex : curve.vertices) vertex.color = packColor(color) | 0xFF000000;
  // No one has clipped it to the viewport, and a stroke's width may reach beyond that.
  Style style = look_.style;
  const double reach = sweep.filled ? 0 : style.pen.width / 2;
  style.clip = style.clip.within(Box::of(clipOf(ctx.state(), Source::Surface)).grown(reach));
  curve.style = scene_->addStyle(style);
  curve.sweep = scene_->sweeps.size();
  curve.measure = style.pen.dashes.offset;
  scene_->sweeps.push_back(sweep);
  scene_->add(curve);
}

}  // namespace helio::vector
