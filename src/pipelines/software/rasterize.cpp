#include "pipelines/software/rasterize.h"

#include "pipelines/programs/device_draw.h"
#include "pipelines/programs/texture_program.h"
#include "pipelines/software/call_programs.h"

namespace helio::software {
namespace {

struct SpanDestination {
  DpCtx& pipeline;
  Source source;
  Face face;
};

void sendSpans(void* closure, std::span<Span> spans) {
  const auto& to = *static_cast<SpanDestination*>(closure);
  for (Span& span : spans) {
    span.source = to.source;
    span.face = to.face;
  }
  to.pipeline.call(&OpsVec::li3MultiSpan, std::span<const Span>(spans));
}

TexturePrograms readTextures(const State& state, Source source, kernels::Arena& arena, Pins& pins) {
  TexturePrograms textures{};
  for (int unit = 0; unit < kMaxTextureUnits; ++unit) {
    const auto* texture = activeTexture(state, unit, source);
    if (texture == nullptr) continue;
    for (const auto& image : sampledImages(**texture)) image->beginRead();
    textures[unit] = buildTextureProgram(**texture, nullptr, arena, pins);
  }
  return textures;
}

// One primitive after another, each cut at tile borders, with every fragment shaded.
template <class Primitives>
void rasterizeInOrder(DpCtx& pipeline, const Primitives& primitives) {
  const State& state = pipeline.ctx.state();
  const Use use = useOf(primitives);
  CallPrograms call(pipeline, use);
  Pins pins;
  call.programs.updatePixels(call.arena, readTextures(state, use.source, call.arena, pins));
  kernels::Draw draw = call.programs.draw();
  if (draw.raster->clip.empty()) return;
  captureVertices(primitives, draw, call.arena);
  const kernels::TileGrid grid(state.renderBuffer.bounds(),
                               kernels::tileShiftFor(state.renderBuffer.samples));
  const BorrowedScratch scratch;
  SpanDestination destination{pipeline, use.source, draw.deviceFace};
  kernels::ItemList list;
  for (uint32_t next = 0; next < draw.primitives; list.clear()) {
    next = kernels::kernels().bin(draw, next, draw.primitives, {grid, call.arena, list, 0});
    for (const auto& [item, tile] : list.entries())
      kernels::kernels().emitSpans(item, grid.area(tile), state.renderBuffer.samples, *scratch,
                                   sendSpans, &destination);
  }
}

}  // namespace

void rasterize(DpCtx& pipeline, const DeviceDots& dots) { rasterizeInOrder(pipeline, dots); }

void rasterize(DpCtx& pipeline, std::span<const DevicePolyline> polylines) {
  forEachRunOfOneFace(polylines, [&](auto run) { rasterizeInOrder(pipeline, run); });
}

void rasterize(DpCtx& pipeline, const DeviceTriangles& triangles) {
  rasterizeInOrder(pipeline, triangles);
}

}  // namespace helio::software
