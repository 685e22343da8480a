// Markers and text, which go back to LI-1 as polylines in stroke groups of their own.
#include <cmath>
#include <optional>

#include "core/matrix.h"
#include "core/text_layout.h"
#include "pipelines/software/lowering/streams.h"
#include "pipelines/software/slots.h"

namespace helio::lowering {
namespace {

/// A marker or an annotation is drawn only if its position survives clipping.
class AnchorTest {
 public:
  explicit AnchorTest(const Context& context)
      : mcToCc_(context.view().getMcToCc()),
        planes_(context.view().getModelClipInMc()),
        viewport_(context.state().viewport) {}

  /// The position in clip coordinates, if it is visible.
  std::optional<Vec4> operator()(const Vec4& position) const {
    if (!keeps(planes_, position)) return {};
    const Vec4 clip = transformPoint(mcToCc_, position);
    const auto [x, y, z, w] = clip;
    const bool inDepth = viewport_.depthClamp || (z >= (viewport_.zeroToOne ? 0 : -w) && z <= w);
    if (w > 0 && std::abs(x) <= w && std::abs(y) <= w && inDepth) return clip;
    return {};
  }

 private:
  Matrix4 mcToCc_;
  ClipPlanes planes_;
  ViewportValue viewport_;
};

/// The ends of the marker's segments, in normalised device coordinates. Up there is up on view.
std::vector<Vec2> markerSegments(const State& state) {
  std::vector<Vec2> ends;
  if (!state.marker) return ends;
  const float across = state.markerScaleFactor / state.viewport.scale[0];
  const float up = state.markerScaleFactor / std::abs(state.viewport.scale[1]);
  for (const auto& stroke : state.marker->get()) {
    for (size_t i = 1; i < stroke.size(); ++i) {
      for (const Vec2& end : {stroke[i - 1], stroke[i]})
        ends.push_back({end[0] * across, end[1] * up});
    }
  }
  return ends;
}

void lowerMarkers(DpCtx& pipeline, const Geometry& geometry, std::span<const Vec2> segmentEnds) {
  constexpr size_t kVerticesPerCall = 4096;
  const AnchorTest anchorOf(pipeline.ctx);
  const Stream* colorStream = findStream(geometry, kColor);
  std::vector<Vec4> positions;
  std::vector<Color> colors;
  const auto flush = [&] {
    const std::array streams = {streamOf(kPosition, positions.data()),
                                streamOf(kColor, colors.data())};
    pipeline.call(&OpsVec::li1MultiPolyline, geometryOf(Topology::Lines, positions.size(),
                                                        {streams.data(), colorStream ? 2U : 1U}));
    positions.clear();
    colors.clear();
  };
  inCoordSys(pipeline.ctx, CoordSys::Clip, [&] {
    for (uint32_t element = 0; element < geometry.count; ++element) {
      const uint32_t vertex = vertexOfElement(geometry, element);
      const std::optional<Vec4> anchor = anchorOf(readVertex(geometry.streams[0], vertex));
      if (!anchor) continue;
      const auto [x, y, z, w] = *anchor;
      for (const Vec2& end : segmentEnds)
        positions.push_back({x + end[0] * w, y + end[1] * w, z, w});
      if (colorStream != nullptr) colors.resize(positions.size(), readVertex(*colorStream, vertex));
      if (positions.size() >= kVerticesPerCall) flush();
    }
    if (!positions.empty()) flush();
  });
}

void sendStrip(DpCtx& pipeline, std::span<const Vec3> points) {
  if (points.size() < 2) return;
  const Stream positions = streamOf(kPosition, points.data());
  pipeline.call(&OpsVec::li1MultiPolyline,
                geometryOf(Topology::LineStrip, points.size(), {&positions, 1}));
}

void lowerText(DpCtx& pipeline, const Text& text, const TextLayout& layout) {
  const FontSlots& fonts = pipeline.ctx.state().sfonts;
  const auto slot = static_cast<size_t>(text.fontSlot);
  if (slot >= fonts.size() || !fonts[slot]) return;
  const TextStrokes strokes = layOutText(fonts[slot]->get(), layout, text.characters);
  std::vector<Vec3> points(strokes.points.size(), text.position);
  for (size_t i = 0; i < points.size(); ++i) {
    const auto [x, y] = strokes.points[i];
    for (int axis = 0; axis < 3; ++axis)
      points[i][axis] += x * text.directions[0][axis] + y * text.directions[1][axis];
  }
  pipeline.ctx.assignCurStrokeAsText();
  uint32_t begin = 0;
  for (const uint32_t end : strokes.ends) {
    sendStrip(pipeline, std::span(points).subspan(begin, end - begin));
    begin = end;
  }
}

void lowerAnnotation(DpCtx& pipeline, const Text& text) {
  Context& context = pipeline.ctx;
  const State& state = context.state();
  const Vec4 position = {text.position[0], text.position[1], text.position[2], 1};
  if (!AnchorTest(context)(position)) return;
  const auto [x, y, z, w] = transformPoint(state.viewTrans ? state.viewTrans->get() : kIdentity,
                                           transformPoint(context.view().getMcToWc(), position));
  const Vec3 anchor = {x / w, y / w, z / w};

  Text upright = text;
  for (int axis = 0; axis < 3; ++axis) upright.position[axis] = anchor[axis] + text.offset[axis];
  upright.directions = {Vec3{std::copysign(1.0F, state.vdcToClip[0]), 0, 0},
                        Vec3{0, std::copysign(1.0F, state.vdcToClip[5]), 0}};
  inCoordSys(context, CoordSys::Vdc, [&] {
    if (text.leader) {
      context.assignCurStrokeAsLine();
      sendStrip(pipeline, std::array{anchor, upright.position});
    }
    lowerText(pipeline, upright, state.atextLayout);
  });
}

}  // namespace
}  // namespace helio::lowering

namespace helio::software {

void li1MultiMarker(DpCtx& pipeline, const Geometry& geometry) {
  if (geometry.count == 0 || geometry.vertexCount == 0) return;
  pipeline.ctx.assignCurStrokeAsMarker();
  const std::vector<Vec2> segmentEnds = lowering::markerSegments(pipeline.ctx.state());
  if (segmentEnds.empty()) return pipeline.call(&OpsVec::li1MultiDot, geometry);
  lowering::lowerMarkers(pipeline, geometry, segmentEnds);
}

void li1StrokeText(DpCtx& pipeline, const Text& text) {
  lowering::lowerText(pipeline, text, pipeline.ctx.state().stextLayout);
}

void li1AnnotationText(DpCtx& pipeline, const Text& text) {
  lowering::lowerAnnotation(pipeline, text);
}

}  // namespace helio::software
