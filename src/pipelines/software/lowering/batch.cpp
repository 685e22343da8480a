#include "pipelines/software/lowering/batch.h"

#include <cmath>

#include "core/exact_math.h"

namespace helio::lowering {
namespace {

constexpr int kFinestCircle = 128;

// Filled at load, since a guarded static could be forked while half made.
const auto kUnitCircle = [] {
  std::array<Point, kFinestCircle + 1> points{};
  for (int i = 0; i <= kFinestCircle; ++i) {
    const auto [sine, cosine] = exact::sinCosDegrees(360.0 * i / kFinestCircle);
    points[i] = {static_cast<float>(cosine), static_cast<float>(sine)};
  }
  return points;
}();

// Only the line and edge groups have a style.
void setStyle(Context& context, StrokeType type, LineStyle style) {
  type == StrokeType::Edge ? context.set<Attribute::EdgeStyle>(style)
                           : context.set<Attribute::LineStyle>(style);
}

}  // namespace

void send(DpCtx& pipeline, const SolidSegments& segments) {
  std::array<DevicePolyline, kBatchVertices / 2> lines;
  const size_t count = segments.vertices.size() / 2;
  for (size_t i = 0; i < count; ++i)
    lines[i] = {.vertices = segments.vertices.subspan(2 * i, 2), .face = segments.face};
  const StrokeType type = pipeline.ctx.getCurrentStroke().type;
  const LineStyle style = pipeline.ctx.getCurrentStroke().style;
  try {
    setStyle(pipeline.ctx, type, LineStyle::Solid);
    pipeline.call(&OpsVec::li2MultiPolyline, std::span<const DevicePolyline>(lines.data(), count));
  } catch (...) {
    setStyle(pipeline.ctx, type, style);
    throw;
  }
  setStyle(pipeline.ctx, type, style);
}

int textureUnitsInUse(const State& state) {
  int units = kMaxTextureUnits;
  while (units > 0 && !(state.textures[units - 1] && state.textures[units - 1]->get())) --units;
  return units;
}

// An n-gon of the circle's area strays r (pi / n)^2 / 3 from it; this keeps that below 0.09 pixels.
CirclePoints::CirclePoints(float radius) : table_(kUnitCircle.data()), count_(8) {
  while (count_ < kFinestCircle && static_cast<float>(count_ * count_) < 40 * radius) count_ *= 2;
  stride_ = kFinestCircle / count_;
  areaScale_ = std::sqrt(static_cast<float>(2 * exact::kPi / count_) / table_[stride_].y);
}

// A Gaussian that ends at three deviations blurs as much as a box 0.58 times as wide.
float edgeRamp(int filterWidth, FilterShape shape) {
  constexpr int kWidestFilter = 16;
  const auto width = static_cast<float>(std::min(filterWidth, kWidestFilter));
  return std::max(1.0F, shape == FilterShape::Gaussian ? 0.58F * width : width);
}

}  // namespace helio::lowering
