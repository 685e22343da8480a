#include "shading.h"

namespace helio::vector {
namespace {

constexpr float kBandStep = 1.0F / kBands;

float keptByFog(const FogValue& fog, float depth) {
  if (fog.source == FogSource::EyeDistance) depth = std::abs(depth);
  if (fog.mode == FogMode::Linear) {
    return std::lerp(fog.startFactor, fog.endFactor,
                     saturate((depth - fog.start) / (fog.end - fog.start)));
  }
  const float thickness = fog.density * depth;
  return saturate(std::exp(fog.mode == FogMode::Exp ? -thickness : -thickness * thickness));
}

ShadedPoint middleOf(const Gradient& gradient) {
  ShadedPoint sum{};
  const float share = 1 / static_cast<float>(gradient.size());
  for (const ShadedPoint& corner : gradient) {
    sum.at = sum.at + corner.at * share;
    for (int channel = 0; channel < 4; ++channel)
      sum.color[channel] += corner.color[channel] * share;
  }
  return sum;
}

bool follows(const Gradient& gradient, const ColorField& field) {
  const ShadedPoint* from = &gradient.back();
  for (const ShadedPoint& to : gradient) {
    const ShadedPoint between = mix(*from, to, 0.5);
    if (distance(field(between.at), between.color) > kShadeTolerance) return false;
    from = &to;
  }
  const ShadedPoint middle = middleOf(gradient);
  return distance(field(middle.at), middle.color) <= kShadeTolerance;
}

std::pair<float, float> rangeOf(const Gradient& gradient, int channel) {
  std::pair range(1.0F, 0.0F);
  for (const ShadedPoint& corner : gradient)
    range = {std::min(range.first, corner.color[channel]),
             std::max(range.second, corner.color[channel])};
  return range;
}

/// Leaves in `gradient` the part where the channel is above `level`, and returns the rest.
Gradient cutBelow(Gradient& gradient, int channel, float level) {
  Gradient below;
  Gradient above;
  below.reserve(gradient.size() + 1);
  above.reserve(gradient.size() + 1);
  const ShadedPoint* from = &gradient.back();
  for (const ShadedPoint& to : gradient) {
    const double before = from->color[channel] - level;
    const double here = to.color[channel] - level;
    if ((before > 0) != (here > 0)) {
      below.push_back(mix(*from, to, before / (before - here)));
      above.push_back(below.back());
    }
    (here > 0 ? above : below).push_back(to);
    from = &to;
  }
  gradient = std::move(above);
  return below;
}

}  // namespace

Rgba8 lookUp(Rgba8 color, Cmap cmap) {
  if (cmap == nullptr) return color;
  const size_t index = color & 255;
  return (index < cmap->size() ? packColor((*cmap)[index]) & 0xFFFFFF : 0) | (color & 0xFF000000);
}

float distance(const Color& a, const Color& b) {
  float most = 0;
  for (int channel = 0; channel < 4; ++channel)
    most = std::max(most, std::abs(a[channel] - b[channel]));
  return most;
}

Color mix(const Color& a, const Color& b, double share) {
  Color mixed;
  for (int channel = 0; channel < 4; ++channel)
    mixed[channel] = a[channel] + (b[channel] - a[channel]) * static_cast<float>(share);
  return mixed;
}

Shader::Shader(const Scene& scene, const Primitive& primitive, Cmap cmap)
    : vertices_(primitive.vertices), fog_(scene.styleOf(primitive).fog), cmap_(cmap) {
  flat_ = std::all_of(vertices_.begin(), vertices_.end(), [&](const Vertex& vertex) {
    return vertex.color == vertices_[0].color &&
           (fog_.mode == FogMode::Off || vertex.fog == vertices_[0].fog);
  });
  for (int i = 0; i < 3; ++i) colors_[i] = unpackColor(vertices_[i].color);
  if (flat_) return;
  const auto corner = [&](int i) { return vertices_[i % 3].position(); };
  if (primitive.facet()) {
    for (int i = 0; i < 3; ++i) weights_[i] = Linear::leftOf(corner(i + 1), corner(i + 2));
  } else {
    const Point step = corner(1) - corner(0);
    weights_[0] = {-step.x, -step.y, dot(step, corner(1))};
    weights_[1] = {step.x, step.y, -dot(step, corner(0))};
  }
  for (int i = 0; i < 3; ++i) weights_[i] = weights_[i] * vertices_[i].inverseW;
}

Color Shader::at(Point point) const {
  Color color = colors_[0];
  float fogDepth = vertices_[0].fog;
  if (!flat_) {
    const std::array weights = {weights_[0].at(point), weights_[1].at(point),
                                weights_[2].at(point)};
    for (int i = 1; i < 3; ++i) {
      const float share = saturate(weights[i] / (weights[0] + weights[1] + weights[2]));
      for (int channel = 0; channel < 4; ++channel)
        color[channel] += share * (colors_[i][channel] - colors_[0][channel]);
      fogDepth += share * (vertices_[i].fog - vertices_[0].fog);
    }
  }
  if (fog_.mode != FogMode::Off)
    color = mix({fog_.color[0], fog_.color[1], fog_.color[2], color[3]}, color,
                keptByFog(fog_, fogDepth));
  for (float& channel : color) channel = saturate(channel);
  return cmap_ != nullptr ? unpackColor(lookUp(packColor(color), cmap_)) : color;
}

void linearize(ConvexView shape, const ColorField& field, const GradientSink& sink) {
  constexpr double kSmall = 3;
  Gradient gradient;
  gradient.reserve(shape.size());
  for (const Point corner : shape) gradient.push_back({corner, field(corner)});
  if (boxOf(shape).extent() < kSmall || follows(gradient, field)) return sink(gradient);
  Convex first(shape.begin(), shape.end());
  const Convex second = halve(first);
  linearize(first, field, sink);
  linearize(second, field, sink);
}

void Bander::add(const Gradient& gradient) {
  // Under lighting the strongest channel changes most, and it is the same one all over a surface.
  const Color middle = middleOf(gradient).color;
  const int leading = std::max_element(middle.begin(), middle.begin() + 3) - middle.begin();
  cutAlong(gradient, leading, leading, 0);
}

void Bander::cutAlong(Gradient gradient, int channel, int leading, unsigned done) {
  done |= 1U << channel;
  const auto [low, high] = rangeOf(gradient, channel);
  Box box;
  for (const ShadedPoint& corner : gradient) box.include(corner.at);
  // No band is much narrower than a pixel, which bounds their number by the size of the page.
  float step = kBandStep;
  while (high - low > step * (box.extent() + 1)) step *= 3;
  for (float band = std::round(low / step); (band + 0.5F) * step < high; ++band)
    finish(cutBelow(gradient, channel, (band + 0.5F) * step), leading, done);
  finish(gradient, leading, done);
}

void Bander::finish(const Gradient& band, int leading, unsigned done) {
  if (band.size() < 3) return;
  for (int channel = 0; channel < 4; ++channel) {
    const auto [low, high] = rangeOf(band, channel);
    if ((done >> channel & 1) == 0 && high - low > 2 * kBandStep)
      return cutAlong(band, channel, leading, done);
  }
  shape_.clear();
  for (const ShadedPoint& corner : band) shape_.push_back(corner.at);
  sink_(shape_, paletteColor(middleOf(band).color, leading));
}

Rgba8 Bander::paletteColor(Color color, int leading) {
  const float band = std::round(color[leading] / kBandStep);
  const float shift = band * kBandStep - color[leading];
  const float strongest = std::max(color[leading], kBandStep);
  uint32_t key = static_cast<uint32_t>(band);
  for (int channel = 0; channel < 4; ++channel) {
    if (channel < 3) color[channel] += shift * std::min(color[channel] / strongest, 1.0F);
    // Wide cells keep the lists short, and seldom part colours that could have been one.
    key = key * 32 + static_cast<uint32_t>(saturate(color[channel]) / (16 * kBandStep));
  }
  std::vector<Color>& known = palette_[key];
  const auto near = [&](const Color& other) { return distance(other, color) < 0.9F * kBandStep; };
  const auto found = std::find_if(known.begin(), known.end(), near);
  return packColor(found != known.end() ? *found : known.emplace_back(color));
}

}  // namespace helio::vector
