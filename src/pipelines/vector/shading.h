// The colour of a primitive at any point, and its reduction to gradients or to bands of one colour.
#pragma once

#include <functional>
#include <unordered_map>

#include "scene.h"

namespace helio::vector {

/// The colours of an indexed device, whose red channel is the index. Null is RGB.
using Cmap = const std::vector<Color>*;

/// So many bands span a channel from 0 to 1, which puts them 4 levels of 255 apart.
inline constexpr int kBands = 64;
/// How far a gradient may stray from the true colours.
inline constexpr float kShadeTolerance = 1.5F / 255;
/// On a smooth surface, a facet of up to this area that happens to be flat is shaded like the rest.
inline constexpr double kSmallFacet = 64;

Rgba8 lookUp(Rgba8 color, Cmap cmap);
/// The largest difference in any channel.
float distance(const Color& a, const Color& b);
Color mix(const Color& a, const Color& b, double share);

struct ShadedPoint {
  Point at;
  Color color;
};
inline ShadedPoint mix(const ShadedPoint& a, const ShadedPoint& b, double share) {
  return {mix(a.at, b.at, share), mix(a.color, b.color, share)};
}

/// A convex polygon over which colour is linear.
using Gradient = std::vector<ShadedPoint>;
using GradientSink = std::function<void(const Gradient&)>;

/// Interpolates in perspective, then applies fog and the colour map.
class Shader {
 public:
  Shader(const Scene& scene, const Primitive& primitive, Cmap cmap);

  bool flat() const { return flat_; }
  Color at(Point point) const;

 private:
  const std::array<Vertex, 3>& vertices_;
  const FogValue& fog_;
  Cmap cmap_;
  bool flat_;
  std::array<Linear, 3> weights_{};
  std::array<Color, 3> colors_{};
};

using ColorField = std::function<Color(Point)>;

/// Halves `shape` until a linear gradient is close to `field` on each piece, or the piece is small.
void linearize(ConvexView shape, const ColorField& field, const GradientSink& sink);

/// Cuts gradients along lines of equal colour. The lines run on across a smooth surface and the
/// bands share a palette, so that the pieces of a band merge.
class Bander {
 public:
  using Sink = std::function<void(ConvexView, Rgba8)>;

  explicit Bander(Sink sink) : sink_(std::move(sink)) {}

  void add(const Gradient& gradient);

 private:
  void cutAlong(Gradient gradient, int channel, int leading, unsigned done);
  void finish(const Gradient& band, int leading, unsigned done);
  Rgba8 paletteColor(Color color, int leading);

  Sink sink_;
  std::unordered_map<uint32_t, std::vector<Color>> palette_;
  Convex shape_;
};

}  // namespace helio::vector
