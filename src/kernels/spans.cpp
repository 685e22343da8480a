// The software pipeline's kernels: one primitive to spans, and a span to the render target.
#include "kernels/blend.h"
#include "kernels/entry_points.h"
#include "kernels/shader.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

template <int kSamples>
class SpanMaker {
 public:
  HWY_INLINE void run(const Item& item, const Rect& tile, SpanSink sink, void* closure) {
    const RasterProgram& raster = *item.patch->draw->raster;
    ItemLanes lanes;
    lanes.items.fill(&item);
    lanes.count = 1;
    coverage_.enterTile(tile);
    coverage_.find(lanes, tile);
    size_t count = 0;
    for (const uint32_t block : coverage_.blocks()) {
      Hit hit = {coverage_.placeOf(block), 0};
      const Floats center = coverage_.centerDepth(hit.where);
      for (int s = 0; s < kSamples; ++s) {
        hit.samples |= bitsOf(coverage_.covered(block, s)) << (8 * s) & raster.sampleMask;
        storeBlock(coverage_.items.depth.template bits<kSamples>(0, center, s), hit.x(), hit.y(),
                   depths_[s]);
      }
      if (hit.samples != 0) hits_[count++] = hit;
    }
    if (count == 0) return;
    const int bottom = hits_[0].y();
    const int top = hits_[count - 1].y() + kBlockHeight;
    std::fill(masks_.begin() + bottom * kSize, masks_.begin() + top * kSize, 0);
    std::fill(present_.begin() + bottom, present_.begin() + top, 0);
    shader_.shade(
        {hits_.data(), count}, &item, tile, 0,
        [&](const ShadedHits& batch) HWY_ATTR { keep(batch); }, kNeverOpaque);
    send(tile, bottom, top, sink, closure);
  }

 private:
  static constexpr int kSize = kTileSize<kSamples>;
  template <class T>
  using Pixels = std::array<T, kSize * kSize>;

  template <class T>
  static HWY_INLINE void storeBlock(Ints values, int x, int y, Pixels<T>& pixels) {
    for (int row = 0; row < kBlockHeight; ++row)
      storeQuad(quadOf(values, row), &pixels[(y + row) * kSize + x]);
  }

  void keep(const ShadedHits& batch) {
    batch.forEachColored<kSamples>([&](size_t i, Ints colors) HELIO_INLINE {
      const Hit hit = batch.hits[i];
      storeBlock(colors, hit.x(), hit.y(), colors_);
      for (const int bit : SetBits{batch.kept != nullptr ? batch.kept[i] : hit.samples}) {
        const int x = hit.x() + bit % kBlockWidth;
        const int y = hit.y() + bit % 8 / kBlockWidth;
        masks_[y * kSize + x] |= 1 << (bit / 8);
        present_[y] |= uint64_t{1} << x;
      }
    });
  }

  void send(const Rect& tile, int bottom, int top, SpanSink sink, void* closure) {
    size_t count = 0;
    for (int y = bottom; y < top; ++y) {
      if (present_[y] == 0) continue;
      const int x = std::countr_zero(present_[y]);
      const int length = std::bit_width(present_[y]) - x;
      const int at = y * kSize + x;
      float* depths = &spanDepths_[y * kSize * kSamples];
      for (int s = 0; s < kSamples; ++s) std::copy_n(&depths_[s][at], length, depths + s * length);
      spans_[count++] = {tile.x0 + x, tile.y0 + y, length, &colors_[at], depths, &masks_[at]};
    }
    if (count != 0) sink(closure, {spans_.data(), count});
  }

  std::array<Hit, kBlocksPerTile<kSamples>> hits_;
  Coverage<kSamples> coverage_;
  Pixels<Rgba8> colors_;
  Pixels<uint8_t> masks_;
  std::array<Pixels<float>, kSamples> depths_;
  std::array<float, kTileSamples> spanDepths_;
  std::array<uint64_t, kSize> present_;
  std::array<Span, kSize> spans_;
  Shader shader_;
};

// Up to a vector of pixels, with no access beyond them.
template <class Pixel>
HWY_INLINE Lanes<int32_t> readSome(const Pixel* from, int count) {
  if (count == kLanes) return lanesOf(load(from));
  Lanes<int32_t> lanes{};
  std::copy_n(from, count, lanes.begin());
  return lanes;
}

template <class Pixel>
HWY_INLINE void writeSome(const Lanes<int32_t>& lanes, int count, Pixel* to) {
  if (sizeof(Pixel) == 4 && count == kLanes) {
    std::memcpy(to, lanes.data(), sizeof lanes[0] * kLanes);
  } else {
    std::copy_n(lanes.begin(), count, to);
  }
}

HWY_INLINE Mask coveredLanes(const Span& span, int at, int count, int sample) {
  return hn::TestBit(load(readSome(span.masks + at, count).data()), splat(1 << sample));
}

// Blends up to a vector of a span's colours into a row that starts where the span does.
template <BlendKind kKind>
HWY_INLINE void blendSome(const BlendProgram& blend, const Span& span, int at, int count,
                          Mask lanes, Rgba8* row) {
  if (count == kLanes)
    return blendInto<kKind>(blend, load(span.colors + at), lanes,
                            reinterpret_cast<int32_t*>(row + at));
  Lanes<int32_t> pixels = readSome(row + at, count);
  blendInto<kKind>(blend, load(readSome(span.colors + at, count).data()), lanes, pixels.data());
  writeSome(pixels, count, row + at);
}

// The usual way of images and bitmaps, with every choice made outside the loop.
void mergeUntested(const TargetMemory& target, const BlendProgram blend, const Span span) {
  for (const PlaneMemory* plane : {&target.color, &target.secondColor})
    for (int s = 0; s < target.samples && plane->pixels != nullptr; ++s)
      withBlendKind(blend, [&](auto kind) HELIO_INLINE {
        Rgba8* row = plane->at<Rgba8>(span.x, span.y, s);
        const auto merge = [&](int at, int count) HELIO_INLINE {
          blendSome<kind()>(blend, span, at, count, coveredLanes(span, at, count, s), row);
        };
        int at = 0;
        for (; at + kLanes <= span.count; at += kLanes) merge(at, kLanes);
        if (at < span.count) merge(at, span.count - at);
      });
}

}  // namespace

void emitSpans(const Item& item, const Rect& tile, int samples, Scratch& scratch, SpanSink sink,
               void* closure) {
  if (samples == 1) return scratch.as<SpanMaker<1>>().run(item, tile, sink, closure);
  scratch.as<SpanMaker<kMaxSamples>>().run(item, tile, sink, closure);
}

void mergeSpan(const TargetMemory& target, const TestProgram& tests, const BlendProgram& blend,
               const Span& span) {
  if (!tests.testsDepth && !tests.testsStencil && tests.counter == nullptr && blend.planeMask != 0)
    return mergeUntested(target, blend, span);
  uint64_t passedCount = 0;
  for (int s = 0; s < target.samples; ++s)
    for (int at = 0; at < span.count; at += kLanes) {
      const int count = std::min(kLanes, span.count - at);
      const int x = span.x + at;
      Mask passed = coveredLanes(span, at, count, s);
      if (tests.testsDepth || tests.testsStencil) {
        Lanes<int32_t> depths{};
        Lanes<int32_t> stencils{};
        Ints depth = splat(0);
        if (tests.testsDepth) {
          depths = readSome(target.depth.at<int32_t>(x, span.y, s), count);
          const auto* given = reinterpret_cast<const int32_t*>(span.depths) + s * span.count + at;
          depth = clamp(load(readSome(given, count).data()), 0, kDepthOneBits);
        }
        if (tests.testsStencil)
          stencils = readSome(target.stencil.at<uint8_t>(x, span.y, s), count);
        passed = testSamples(tests, span.face, passed, depth, depths.data(), stencils.data());
        if (tests.writesDepth) writeSome(depths, count, target.depth.at<int32_t>(x, span.y, s));
        if (tests.writesStencil)
          writeSome(stencils, count, target.stencil.at<uint8_t>(x, span.y, s));
      }
      passedCount += std::popcount(bitsOf(passed));
      for (const PlaneMemory* plane : {&target.color, &target.secondColor}) {
        if (plane->pixels == nullptr || blend.planeMask == 0) continue;
        withBlendKind(blend, [&](auto kind) HWY_ATTR {
          blendSome<kind()>(blend, span, at, count, passed, plane->at<Rgba8>(span.x, span.y, s));
        });
      }
    }
  if (tests.counter != nullptr) *tests.counter += passedCount;
}

void resolveRow(const std::array<const Rgba8*, 4>& samples, Rgba8* to, int count) {
  for (int at = 0; at < count; at += kLanes)
    writeSome(lanesOf(meanOfFour([&](int s) HELIO_INLINE { return load(samples[s] + at); })),
              std::min(kLanes, count - at), to + at);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
