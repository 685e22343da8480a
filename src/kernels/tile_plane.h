// One buffer's part of a tile, held in block order while the tile is drawn.
#pragma once

#include "kernels/color_math.h"
#include "kernels/coverage.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// Pixels are read from memory only if something needs them, and a clear that covers the tile is
/// only noted until then. `Pixel` is the type in memory; here all are 32 bits wide.
template <int kSamples, class Pixel>
class TilePlane {
 public:
  void start(const PlaneFate& fate, int copies, const Rect& tile) {
    copies_ = copies;
    fate_ = fate;
    tile_ = tile;
    state_ = State::InMemory;
    changed_ = false;
  }

  bool matters() const { return fate_.matters; }

  HWY_INLINE int32_t* use(bool writes) {
    if (state_ != State::Held) hold();
    changed_ |= writes;
    return values_.data();
  }
  int32_t* values() { return values_.data(); }

  void clear(const Rect& area, uint32_t value, uint32_t mask) {
    if (!matters() || mask == 0) return;
    if (area.contains(tile_) && mask == static_cast<Pixel>(~0U)) {
      state_ = State::Cleared;
      clearValue_ = value;
      return;
    }
    use(true);
    const Rect part = intersection(area, tile_);
    for (int y = (part.y0 - tile_.y0) & -kBlockHeight; y < part.y1 - tile_.y0; y += kBlockHeight)
      for (int x = (part.x0 - tile_.x0) & -kBlockWidth; x < part.x1 - tile_.x0; x += kBlockWidth) {
        const Ints column = splat(tile_.x0 + x) + laneColumns();
        const Ints row = splat(tile_.y0 + y) + laneRows();
        const Ints bits = hn::IfThenZeroElse(
            lanesIn(Box{column, row, column, row}.clippedTo(part).emptyLanes()), splat(mask));
        for (int s = 0; s < kSamples; ++s) {
          int32_t* block = &values_[blockOffset<kSamples>(x, y) + s * kLanes];
          store(load(block) ^ ((load(block) ^ splat(value)) & bits), block);
        }
      }
  }

  void finish() {
    if (fate_.memory.pixels == nullptr) return;
    if (state_ == State::Cleared || changed_) write(fate_.memory, kSamples * copies_);
  }

  /// Writes each pixel's first sample, or the mean of its colours. The plane has been cleared.
  HWY_NOINLINE void resolve(bool averages) {
    if (fate_.resolved.pixels == nullptr) return;
    if (kSamples > 1 && averages && state_ == State::Held)
      for (int32_t* block = values_.data(); block != values_.end(); block += kQuadStep)
        store(meanOfFour([&](int s) HELIO_INLINE { return load(block + s * kLanes); }), block);
    write(fate_.resolved, 1);
  }

 private:
  enum class State : uint8_t { InMemory, Cleared, Held };
  static constexpr hn::Rebind<Pixel, decltype(kQuad)> kPixelQuad{};
  static constexpr int kQuadStep = kLanes * kSamples;

  int32_t& valueAt(int x, int y, int sample) {
    return values_[blockOffset<kSamples>(x & -kBlockWidth, y & -kBlockHeight) + sample * kLanes +
                   y % kBlockHeight * kBlockWidth + x % kBlockWidth];
  }

  template <class Use>
  HWY_INLINE void forEachRow(PlaneMemory memory, int samples, const Use& use) {
    const Rect tile = tile_;
    for (int s = 0; s < samples; ++s)
      for (int y = 0; y < tile.height(); ++y)
        use(memory.at<Pixel>(tile.x0, tile.y0 + y, s), y, s % kSamples);
  }

  HWY_NOINLINE void write(const PlaneMemory& memory, int samples) {
    if (state_ == State::Cleared) {
      forEachRow(memory, samples,
                 [&](Pixel* row, int /*y*/, int /*s*/) HELIO_INLINE { fillRow(row); });
    } else {
      forEachRow(memory, samples,
                 [&](Pixel* row, int y, int s) HELIO_INLINE { storeRow(row, y, s); });
    }
  }

  HWY_NOINLINE void hold() {
    if (state_ == State::Cleared) {
      const Ints value = splat(clearValue_);
      HWY_UNROLL(8)
      for (int i = 0; i < kTileSamples; i += kLanes) store(value, &values_[i]);
      changed_ = true;
    } else if (fate_.memory.pixels != nullptr) {
      forEachRow(fate_.memory, kSamples,
                 [&](const Pixel* row, int y, int s) HELIO_INLINE { loadRow(row, y, s); });
    }
    state_ = State::Held;
  }

  HWY_INLINE void fillRow(Pixel* row) const {
    constexpr hn::Repartition<Pixel, decltype(kInts)> kPixels;
    constexpr int kStep = hn::MaxLanes(kPixels);
    const auto value = static_cast<Pixel>(clearValue_);
    const int width = tile_.width();
    int x = 0;
    for (; x + kStep <= width; x += kStep) hn::StoreU(hn::Set(kPixels, value), kPixels, row + x);
    for (; x < width; ++x) row[x] = value;
  }

  HWY_INLINE void loadRow(const Pixel* row, int y, int sample) {
    const int width = tile_.width();
    int32_t* to = &valueAt(0, y, sample);
    int x = 0;
    for (; x + kBlockWidth <= width; x += kBlockWidth, to += kQuadStep) {
      if constexpr (sizeof(Pixel) == 1) {
        storeQuad(hn::PromoteTo(kQuad, hn::LoadU(kPixelQuad, row + x)), to);
      } else {
        storeQuad(loadQuad(row + x), to);
      }
    }
    for (; x < width; ++x) *to++ = static_cast<int32_t>(row[x]);
  }

  HWY_INLINE void storeRow(Pixel* row, int y, int sample) {
    const int width = tile_.width();
    const int32_t* from = &valueAt(0, y, sample);
    int x = 0;
    if constexpr (sizeof(Pixel) == 1) {
      constexpr hn::Full128<int16_t> kEight;
      constexpr hn::Full128<uint8_t> kSixteen;
      const auto pair = [&](int i) HELIO_INLINE {
        return hn::BitCast(kSixteen, hn::ReorderDemote2To(kEight, loadQuad(from + i * kQuadStep),
                                                          loadQuad(from + (i + 1) * kQuadStep)));
      };
      for (; x + 16 <= width; x += 16, from += 4 * kQuadStep)
        hn::StoreU(hn::ConcatEven(kSixteen, pair(2), pair(0)), kSixteen, row + x);
    }
    HWY_UNROLL(4)
    for (; x + kBlockWidth <= width; x += kBlockWidth, from += kQuadStep) {
      if constexpr (sizeof(Pixel) == 1) {
        hn::StoreU(hn::DemoteTo(kPixelQuad, loadQuad(from)), kPixelQuad, row + x);
      } else {
        storeQuad(loadQuad(from), row + x);
      }
    }
    for (; x < width; ++x) row[x] = static_cast<Pixel>(*from++);
  }

  alignas(64) std::array<int32_t, kTileSamples> values_;
  PlaneFate fate_;
  Rect tile_;
  int copies_ = 1;
  uint32_t clearValue_ = 0;
  State state_ = State::InMemory;
  bool changed_ = false;
};

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
