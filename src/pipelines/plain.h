// Which primitives the kernels rasterize as they are. The software pipeline lowers the others to
// plain ones, and every built-in pipeline asks here, so that they all agree.
#pragma once

#include <helio/context.h>
#include <helio/device_primitives.h>

#include <optional>

namespace helio {

/// The attribute that keeps a primitive from being plain, if one does.
using Obstacle = std::optional<Attribute>;

inline bool multisampling(const State& state) {
  return state.renderBuffer.samples > 1 && state.multisample.enabled;
}

/// The least and greatest depth of a fragment.
inline Vec2 depthLimits(const ViewportValue& viewport) {
  if (!viewport.depthClamp) return {0, 1};
  const float near = viewport.offset[2] - (viewport.zeroToOne ? 0 : viewport.scale[2]);
  const float far = viewport.offset[2] + viewport.scale[2];
  return {std::min(saturate(near), saturate(far)), std::max(saturate(near), saturate(far))};
}

/// A plain line is OpenGL's aliased line, of any width.
inline Obstacle lineObstacle(const State& state, const StrokeGroup& stroke) {
  if (multisampling(state)) return Attribute::Multisample;
  if (stroke.aaBlendEq != AaBlendEq::None) return Attribute::LineAaBlendEq;
  if (stroke.style != LineStyle::Solid && stroke.pattern != nullptr) return Attribute::LineStyle;
  if (stroke.cap != Cap::Device && stroke.widthScaleFactor >= 1.5F) return Attribute::LineCap;
  return {};
}

/// A plain dot is OpenGL's aliased point: a square of whole pixels.
inline Obstacle dotObstacle(const State& state, Source source) {
  if (source == Source::Pixels) return {};
  if (multisampling(state)) return Attribute::Multisample;
  if (state.dot.smooth || state.dot.sprite) return Attribute::Dot;
  return {};
}

inline Obstacle triangleObstacle(const State& state, Source source, bool hasCoverage) {
  const bool smooth = state.surfAaBlendEq != AaBlendEq::None && !multisampling(state);
  if (smooth && source == Source::Surface && !hasCoverage) return Attribute::SurfAaBlendEq;
  return {};
}

}  // namespace helio
