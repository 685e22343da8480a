#include "pipelines/tile/plane_use.h"

namespace helio::tile {
namespace {

Rect enclosing(const Rect& a, const Rect& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}

}  // namespace

using enum kernels::Plane;

void PlaneUse::touch(Plane plane, const Rect& area, bool writes) {
  read_ |= plane;
  if (!cleared_[plane].contains(area)) inherited_ |= plane;
  if (writes) written_[plane] = enclosing(written_[plane], area);
}

void PlaneUse::clear(Plane plane, const Rect& area, bool anyBits, bool allBits) {
  if (!anyBits) return;
  if (!allBits) return touch(plane, area, true);
  if (cleared_[plane].empty() || area.contains(cleared_[plane])) cleared_[plane] = area;
  written_[plane] = enclosing(written_[plane], area);
}

void PlaneUse::add(const kernels::Draw& draw, const RenderTarget& target) {
  if (const Clear* given = draw.clear) {
    const bool hasColor = target.color[0] || target.color[1];
    clear(kColorPlane, given->area, hasColor && given->colorMask != 0,
          given->colorMask == ~Rgba8());
    clear(kDepthPlane, given->area, target.depth && given->clearsDepth, true);
    clear(kStencilPlane, given->area, target.stencil && given->stencilMask != 0,
          given->stencilMask == 255);
    return;
  }
  tellsSamplesApart_ |= draw.fragment->alphaToCoverage;
  if (std::exchange(lastRaster_, draw.raster) == draw.raster) return;
  const kernels::RasterProgram& raster = *draw.raster;
  const kernels::TestProgram& tests = raster.tests;
  drawn_ = enclosing(drawn_, raster.clip);
  if (draw.fragment->blend.planeMask != 0) touch(kColorPlane, raster.clip, true);
  if (tests.testsDepth) touch(kDepthPlane, raster.clip, tests.writesDepth);
  if (tests.testsStencil) touch(kStencilPlane, raster.clip, tests.writesStencil);
  tellsSamplesApart_ |= raster.multisample || raster.sampleMask != ~0U || tests.counter != nullptr;
}

PlaneSet PlaneUse::written() const {
  PlaneSet planes;
  for (const Plane plane : kernels::kPlanes)
    if (!written_[plane].empty()) planes |= plane;
  return planes;
}

Rect PlaneUse::reach(PlaneSet planes) const {
  Rect reach = drawn_;
  for (const Plane plane : kernels::kPlanes)
    if (planes.has(plane)) reach = enclosing(reach, written_[plane]);
  return reach;
}

bool PlaneUse::treatsSamplesAlike(PlaneSet planes, const Rect& area) const {
  return !tellsSamplesApart_ &&
         std::all_of(kernels::kPlanes.begin(), kernels::kPlanes.end(),
                     [&](Plane plane) { return !planes.has(plane) || replaces(plane, area); });
}

}  // namespace helio::tile
