// The tile pipeline's `opsVec`: which renderer takes each primitive under the present state.
#include <helio/slot_list.h>

#include "core/pipeline_loader.h"
#include "core/stats.h"
#include "pipelines/plain.h"
#include "pipelines/software/slots.h"
#include "pipelines/tile/recorder.h"

namespace helio::tile {
namespace {

using kernels::Shape;

class TileCtx final : public DpCtx {
 public:
  explicit TileCtx(Context& context) : DpCtx(context), recorder_(context) {
    opsVec.objectSet = slotOf<&TileCtx::objectSet>;
    opsVec.messageReceive = slotOf<&TileCtx::messageReceive>;
    opsVec.li1NewFrame = slotOf<&TileCtx::newFrame>;
    opsVec.li1CopyBuffer = slotOf<&TileCtx::copyBuffer>;
    opsVec.li1MultiPolyline = slotOf<&TileCtx::polylines>;
    opsVec.li2MultiDot = slotOf<&TileCtx::deviceDots>;
    opsVec.li2MultiPolyline = slotOf<&TileCtx::devicePolylines>;
    opsVec.li2TriangleList = slotOf<&TileCtx::deviceTriangles>;
    installGenericRenderers();
  }

 private:
  using Renderer = Slot<const Geometry&>;

  void objectSet(std::span<const Attribute> types) {
    unsigned blocks = 0;
    for (const Attribute type : types) {
      blocks |= Programs::blocksUsing(type);
      if (type == Attribute::RenderBuffer) recorder_.targetChanged();
    }
    invalidate(blocks);
  }

  void messageReceive(const Object& object, Message /*message*/) {
    invalidate(Programs::blocksUsing(object));
  }

  // Every attribute that bears on the choice of renderer also bears on the view program.
  void invalidate(unsigned blocks) {
    recorder_.invalidate(blocks);
    if ((blocks & Programs::kView) != 0) installGenericRenderers();
  }

  void installGenericRenderers() {
    opsVec.li1MultiDot = slotOf<&TileCtx::generic<&OpsVec::li1MultiDot, &TileCtx::chooseForDots>>;
    opsVec.li1MultiSimplePolygon =
        slotOf<&TileCtx::generic<&OpsVec::li1MultiSimplePolygon, &TileCtx::chooseForPolygons>>;
  }

  // Picks the renderer for the present state, installs it, and lets it draw.
  template <Renderer OpsVec::* kSlot, Renderer (TileCtx::*kChoose)()>
  void generic(const Geometry& geometry) {
    opsVec.*kSlot = (this->*kChoose)();
    call(kSlot, geometry);
  }

  // A tile holds one colour buffer.
  Obstacle orTargetObstacle(Obstacle obstacle) const {
    const auto& color = ctx.state().renderBuffer.color;
    return color[0] && color[1] ? Attribute::RenderBuffer : obstacle;
  }

  Renderer chooseForDots() {
    const State& state = ctx.state();
    dotObstacle_ = orTargetObstacle(state.dot.attenuation != DotValue().attenuation
                                        ? Attribute::Dot
                                        : dotObstacle(state, Source::Dot));
    return dotObstacle_ ? slotOf<&TileCtx::declineDots> : slotOf<&TileCtx::dots>;
  }

  Renderer chooseForPolygons() {
    const State& state = ctx.state();
    const FillStyle front = drawnStyle(state, kFront);
    const FillStyle back = drawnStyle(state, kBack);
    const auto only = [&](FillStyle style) {
      return (front == style || front == FillStyle::Empty) &&
             (back == style || back == FillStyle::Empty);
    };
    const bool inEdgeGroup = outlineStroke(state, kFront, false) == StrokeType::Edge &&
                             outlineStroke(state, kBack, false) == StrokeType::Edge;
    Renderer renderer = slotOf<&TileCtx::filledPolygons>;
    polygonObstacle_ = Attribute::SurfFrontFillStyle;
    if (only(FillStyle::Solid)) {
      polygonObstacle_ = triangleObstacle(state, Source::Surface, false);
    } else if (only(FillStyle::Outline) && inEdgeGroup && state.dcOffsetSize == 0 &&
               !state.surfEdgeFlag) {
      polygonObstacle_ = lineObstacle(state, ctx.getStroke(StrokeType::Edge));
      renderer = slotOf<&TileCtx::outlinedPolygons>;
    }
    polygonObstacle_ = orTargetObstacle(polygonObstacle_);
    return polygonObstacle_ ? slotOf<&TileCtx::declinePolygons> : renderer;
  }

  void dots(const Geometry& geometry) {
    countSpecialised(SlotId::li1MultiDot);
    recorder_.draw({Source::Dot, Shape::Dot, Shape::Dot}, geometry);
  }

  void declineDots(const Geometry& geometry) {
    countDeclined(SlotId::li1MultiDot, *dotObstacle_);
    softwarePipeline().li1MultiDot(*this, geometry);
  }

  // A stroke group's flag test and offset change with no notification, so each call is judged.
  void polylines(const Geometry& geometry) {
    const StrokeGroup& stroke = ctx.getCurrentStroke();
    const bool offset = stroke.dcOffset != DcOffset::None && ctx.state().dcOffsetSize != 0;
    if (const Obstacle obstacle = orTargetObstacle(offset ? Attribute::DcOffsetSize
                                                          : lineObstacle(ctx.state(), stroke))) {
      countDeclined(SlotId::li1MultiPolyline, *obstacle);
      return softwarePipeline().li1MultiPolyline(*this, geometry);
    }
    if (std::exchange(lastStroke_, stroke.type) != stroke.type)
      recorder_.invalidate(Programs::kView);
    countSpecialised(SlotId::li1MultiPolyline);
    recorder_.draw({Source::Line, Shape::Line, Shape::Line}, geometry);
  }

  void filledPolygons(const Geometry& geometry) {
    countSpecialised(SlotId::li1MultiSimplePolygon);
    recorder_.draw(Use(), geometry);
    software::drawSurfaceEdges(*this, geometry);
  }

  void outlinedPolygons(const Geometry& geometry) {
    countSpecialised(SlotId::li1MultiSimplePolygon);
    ctx.assignCurStrokeAsEdge();
    recorder_.draw({Source::Line, Shape::Line, Shape::Triangle}, geometry);
  }

  void declinePolygons(const Geometry& geometry) {
    countDeclined(SlotId::li1MultiSimplePolygon, *polygonObstacle_);
    softwarePipeline().li1MultiSimplePolygon(*this, geometry);
  }

  template <class Primitives, class Parameter>
  void drawUnless(Obstacle obstacle, SlotId id, Slot<Parameter> OpsVec::* slot,
                  const Primitives& primitives) {
    if ((obstacle = orTargetObstacle(obstacle))) {
      countDeclined(id, *obstacle);
      return (softwarePipeline().*slot)(*this, primitives);
    }
    countSpecialised(id);
    recorder_.draw(primitives);
  }

  void newFrame(const Clear& clear) {
    drawUnless({}, SlotId::li1NewFrame, &OpsVec::li1NewFrame, clear);
  }

  void copyBuffer(const Blit& blit) {
    const auto pass = blit.source && blit.destination ? Pass::writing(*blit.source.image) : nullptr;
    if (pass && pass->drawInto(blit)) return countSpecialised(SlotId::li1CopyBuffer);
    softwarePipeline().li1CopyBuffer(*this, blit);
  }

  void deviceDots(const DeviceDots& dots) {
    drawUnless(dotObstacle(ctx.state(), dots.source), SlotId::li2MultiDot, &OpsVec::li2MultiDot,
               dots);
  }

  void devicePolylines(std::span<const DevicePolyline> lines) {
    drawUnless(lineObstacle(ctx.state(), ctx.getCurrentStroke()), SlotId::li2MultiPolyline,
               &OpsVec::li2MultiPolyline, lines);
  }

  void deviceTriangles(const DeviceTriangles& triangles) {
    drawUnless(triangleObstacle(ctx.state(), triangles.source, triangles.hasCoverage),
               SlotId::li2TriangleList, &OpsVec::li2TriangleList, triangles);
  }

  Recorder recorder_;
  Obstacle dotObstacle_, polygonObstacle_;
  StrokeType lastStroke_ = StrokeType::Line;
};

class TileDev final : public DpDev {
 public:
  std::unique_ptr<DpCtx> createDpCtx(Context& context) override {
    return std::make_unique<TileCtx>(context);
  }
};

}  // namespace
}  // namespace helio::tile

std::unique_ptr<helio::DpDev> helio::createTileDpDev() { return std::make_unique<tile::TileDev>(); }
