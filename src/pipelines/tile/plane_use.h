// What the draws of a pass do to each plane of its target: colour, depth and stencil.
#pragma once

#include "kernels/draw.h"

namespace helio::tile {

using kernels::Plane;
using kernels::PlaneSet;

class PlaneUse {
 public:
  void add(const kernels::Draw& draw, const RenderTarget& target);

  PlaneSet written() const;
  PlaneSet read() const { return read_; }
  /// Those whose contents from before the pass bear on its result.
  PlaneSet inherited() const { return inherited_; }
  /// Whether what the plane held in `area` before the pass is gone, and was never looked at.
  bool replaces(Plane plane, const Rect& area) const {
    return !inherited_.has(plane) && cleared_[plane].contains(area);
  }

  const Rect& writtenArea(Plane plane) const { return written_[plane]; }
  /// All that must be drawn to get these planes.
  Rect reach(PlaneSet planes) const;

  /// Whether one sample can stand for all: as when ids or depth are drawn with multisampling off.
  bool treatsSamplesAlike(PlaneSet planes, const Rect& area) const;

 private:
  void touch(Plane plane, const Rect& area, bool writes);
  void clear(Plane plane, const Rect& area, bool anyBits, bool allBits);

  std::array<Rect, kernels::kPlanes.size()> cleared_, written_;
  Rect drawn_;
  PlaneSet read_, inherited_;
  const kernels::RasterProgram* lastRaster_ = nullptr;
  bool tellsSamplesApart_ = false;
};

}  // namespace helio::tile
