// Pixel rectangles and bitmaps (OpenGL 1.5, 3.6.4 and 3.7).
#include <cmath>

#include "pipelines/plain.h"
#include "pipelines/software/lowering/batch.h"
#include "pipelines/software/slots.h"

namespace helio::lowering {
namespace {

/// One axis of a zoomed block: the device pixels whose centres it covers, and what each shows.
class ZoomAxis {
 public:
  ZoomAxis(double origin, double zoom, int count, int low, int high)
      : origin_(origin), zoom_(zoom), last_(count - 1) {
    const double end = origin + zoom * count;
    if (!std::isfinite(end) || low >= high) return;
    const auto firstFrom = [&](double edge) {
      return static_cast<int>(std::clamp<double>(std::ceil(edge - 0.5), low, high));
    };
    begin_ = firstFrom(std::min(origin, end));
    end_ = firstFrom(std::max(origin, end));
  }

  int begin() const { return begin_; }
  int end() const { return end_; }
  int count() const { return end_ - begin_; }

  /// A centre on a border belongs to the source pixel whose lower or left border it is.
  size_t sourceOf(int pixel) const {
    if (zoom_ == 1) return std::min(static_cast<int>(pixel + 0.5 - origin_), last_);
    const double place = (pixel + 0.5 - origin_) / zoom_;
    return static_cast<size_t>(
        std::clamp<double>(zoom_ > 0 ? std::floor(place) : std::ceil(place) - 1, 0, last_));
  }

 private:
  double origin_, zoom_;
  int last_;
  int begin_ = 0, end_ = 0;
};

/// Whether the block's colours reach the stencil test as they are.
bool needsNoShading(const State& state, const PixelBlock& block) {
  return textureUnitsInUse(state) == 0 && state.fog.mode == FogMode::Off &&
         state.alphaTest.func == Compare::Always && block.origin.secondary == Vec3{} &&
         (!multisampling(state) || state.multisample == MultisampleValue());
}

/// Spans are cheaper than dots, but complete what a pipeline has deferred. That is too much for a
/// glyph, which may be one label of many between other draws.
bool suitsSpans(const State& state, const PixelBlock& block) {
  constexpr int kLargestGlyph = 64;
  if (!needsNoShading(state, block)) return false;
  if (block.present == nullptr) return true;
  const Surface& color = state.renderBuffer.color[0];
  const bool isGlyph = block.width <= kLargestGlyph && block.height <= kLargestGlyph;
  return block.zoom == Vec2{1, 1} && !(isGlyph && color && color.image->writer());
}

class ImageLowering {
 public:
  ImageLowering(DpCtx& pipeline, const PixelBlock& block, const Rect& clip)
      : pipeline_(pipeline),
        block_(block),
        columns_(block.origin.x, block.zoom[0], block.width, clip.x0, clip.x1),
        rows_(block.origin.y, block.zoom[1], block.height, clip.y0, clip.y1) {
    if (empty()) return;
    firstSource_ = columns_.sourceOf(columns_.begin());
    if (block.zoom[0] == 1) return;
    for (int x = columns_.begin(); x < columns_.end(); ++x)
      sources_.push_back(columns_.sourceOf(x));
  }

  bool empty() const { return columns_.count() == 0 || rows_.count() == 0; }

  void sendDots() const {
    DotBatch batch(pipeline_, {.source = Source::Pixels});
    for (int y = rows_.begin(); y < rows_.end(); ++y) {
      const size_t row = rows_.sourceOf(y) * block_.rowPixels;
      for (int i = 0; i < columns_.count(); ++i) {
        const size_t source = row + sourceColumn(i);
        if (block_.present != nullptr && block_.present[source] == 0) continue;
        DeviceVertex& dot = *batch.add(1);
        batch.mixer().copy(dot, block_.origin);
        dot.x = static_cast<float>(columns_.begin() + i) + 0.5F;
        dot.y = static_cast<float>(y) + 0.5F;
        dot.size = 1;
        if (block_.colors != nullptr) dot.color = unpackColor(block_.colors[source]);
        if (block_.depths != nullptr) dot.z = saturate(block_.depths[source]);
      }
    }
    batch.flush();
  }

  void sendSpans() const {
    const int count = columns_.count();
    const int samples = pipeline_.ctx.state().renderBuffer.samples;
    const bool colorsInPlace = block_.colors != nullptr && sources_.empty();
    const bool gathers = block_.depths != nullptr || (block_.colors != nullptr && !colorsInPlace);
    std::vector<Rgba8> colors(colorsInPlace ? 0 : count, packColor(block_.origin.color));
    std::vector<float> depths(count * samples, limited(block_.origin.z));
    const std::vector<uint8_t> masks = sampleMasks((1 << samples) - 1);
    const size_t maskStep = block_.present != nullptr ? count : 0;
    std::vector<Span> spans;
    spans.reserve(rows_.count());
    const auto flush = [&] {
      if (!spans.empty()) pipeline_.call(&OpsVec::li3MultiSpan, std::span<const Span>(spans));
      spans.clear();
    };
    size_t gathered = SIZE_MAX;
    for (int y = rows_.begin(); y < rows_.end(); ++y) {
      const size_t row = rows_.sourceOf(y) * block_.rowPixels;
      if (gathers && std::exchange(gathered, row) != row) {
        flush();
        gatherRow(row, colors, depths);
      }
      spans.push_back({columns_.begin(), y, count,
                       colorsInPlace ? block_.colors + row + firstSource_ : colors.data(),
                       depths.data(), &masks[maskStep * (y - rows_.begin())], Source::Pixels});
    }
    flush();
  }

 private:
  float limited(float depth) const {
    return std::clamp(saturate(depth), depthLimits_[0], depthLimits_[1]);
  }
  size_t sourceColumn(size_t i) const { return sources_.empty() ? firstSource_ + i : sources_[i]; }

  /// Every row of a bitmap, which is not zoomed; for any other block, one row that serves for all.
  std::vector<uint8_t> sampleMasks(uint8_t covered) const {
    const size_t count = columns_.count();
    const size_t rows = block_.present != nullptr ? rows_.count() : 1;
    std::vector<uint8_t> masks(count * rows, covered);
    if (block_.present == nullptr) return masks;
    const uint8_t* row =
        block_.present + rows_.sourceOf(rows_.begin()) * block_.rowPixels + firstSource_;
    for (size_t y = 0; y < rows; ++y, row += block_.rowPixels)
      std::transform(row, row + count, &masks[y * count],
                     [=](uint8_t bit) { return bit ? covered : 0; });
    return masks;
  }

  void gatherRow(size_t row, std::span<Rgba8> colors, std::span<float> depths) const {
    if (block_.colors != nullptr) {
      for (size_t i = 0; i < colors.size(); ++i) colors[i] = block_.colors[row + sourceColumn(i)];
    }
    if (block_.depths == nullptr) return;
    const size_t count = columns_.count();
    for (size_t i = 0; i < count; ++i) depths[i] = limited(block_.depths[row + sourceColumn(i)]);
    for (size_t i = count; i < depths.size(); ++i) depths[i] = depths[i - count];
  }

  DpCtx& pipeline_;
  const PixelBlock& block_;
  ZoomAxis columns_, rows_;
  Vec2 depthLimits_ = depthLimits(pipeline_.ctx.state().viewport);
  size_t firstSource_ = 0;
  std::vector<uint32_t> sources_;  ///< The source column of each device column, if zoomed.
};

}  // namespace
}  // namespace helio::lowering

void helio::software::li1Image(DpCtx& pipeline, const PixelBlock& block) {
  if (block.width <= 0 || block.height <= 0) return;
  const State& state = pipeline.ctx.state();
  const lowering::ImageLowering image(pipeline, block,
                                      intersection(state.scissor, state.renderBuffer.bounds()));
  if (image.empty()) return;
  if (lowering::suitsSpans(state, block)) return image.sendSpans();
  image.sendDots();
}
