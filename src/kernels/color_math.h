// Arithmetic on vectors of `Rgba8`, in 16-bit lanes. Every result is rounded to nearest.
#pragma once

#include "kernels/vector_math.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

inline constexpr uint32_t kAlphaBits = 0xFF000000;

/// Red and blue in one vector, green and alpha in the other.
struct WideColors {
  Shorts redBlue, greenAlpha;
};

HWY_INLINE WideColors widen(Ints colors) {
  return {asShorts(colors & splat(0x00FF00FF)),
          hn::BitCast(kShorts, hn::ShiftRight<8>(hn::BitCast(kWords, colors)))};
}

HWY_INLINE Ints narrow(const WideColors& colors) {
  return asInts(colors.redBlue | hn::ShiftLeft<8>(colors.greenAlpha));
}

/// A value below 2^16 in both halves of each lane.
HWY_INLINE Shorts inBothHalves(Ints value) { return asShorts(value | hn::ShiftLeft<16>(value)); }

HWY_INLINE Ints alphaOf(Ints colors) {
  return asInts(hn::ShiftRight<24>(hn::BitCast(hn::RebindToUnsigned<decltype(kInts)>(), colors)));
}

/// The lanes that are not black.
HWY_INLINE uint32_t litLanes(Ints colors) {
  return bitsOf((colors & splat(~kAlphaBits)) > splat(0));
}

/// Red, green and blue of the first, and alpha of the second.
HWY_INLINE Ints withAlphaOf(Ints rgb, Ints alpha) {
  return rgb ^ ((rgb ^ alpha) & splat(kAlphaBits));
}

/// Exact for values up to 255 * 255.
HWY_INLINE Shorts dividedBy255(Shorts value) {
  const auto biased = hn::BitCast(kWords, value + hn::Set(kShorts, 128));
  return hn::BitCast(kShorts, hn::MulHigh(biased, hn::Set(kWords, 257)));
}

HWY_INLINE Ints modulate(Ints first, Ints second) {
  const WideColors a = widen(first);
  const WideColors b = widen(second);
  return narrow({dividedBy255(a.redBlue * b.redBlue), dividedBy255(a.greenAlpha * b.greenAlpha)});
}

HWY_INLINE Ints saturatedAdd(Ints a, Ints b) {
  return asInts(hn::SaturatedAdd(hn::BitCast(kBytes, a), hn::BitCast(kBytes, b)));
}
HWY_INLINE Ints saturatedSubtract(Ints a, Ints b) {
  return asInts(hn::SaturatedSub(hn::BitCast(kBytes, a), hn::BitCast(kBytes, b)));
}

/// The mean of `colorsAt(0)` to `colorsAt(3)`.
template <class ColorsAt>
HWY_INLINE Ints meanOfFour(const ColorsAt& colorsAt) {
  WideColors sum = widen(splat(0x02020202));
  HWY_UNROLL(4)
  for (int i = 0; i < 4; ++i) {
    const WideColors colors = widen(colorsAt(i));
    sum = {sum.redBlue + colors.redBlue, sum.greenAlpha + colors.greenAlpha};
  }
  return narrow({hn::ShiftRight<2>(sum.redBlue), hn::ShiftRight<2>(sum.greenAlpha)});
}

/// Weights are fractions of 2^15; the largest, 2^15 - 1, gives `to` exactly.
inline constexpr int kWeightBits = 15, kFullWeight = (1 << kWeightBits) - 1;

HWY_INLINE WideColors lerp(const WideColors& from, const WideColors& to, Shorts weight) {
  return {from.redBlue + hn::MulFixedPoint15(to.redBlue - from.redBlue, weight),
          from.greenAlpha + hn::MulFixedPoint15(to.greenAlpha - from.greenAlpha, weight)};
}

HWY_INLINE Shorts weightOf(Floats share) {
  return inBothHalves(roundToInts(clamp(share, 0, 1) * splat(float{kFullWeight})));
}

/// From channels that run from 0 to 255.
HWY_INLINE Ints packChannels(const Floats4& channels) {
#if HWY_TARGET == HWY_AVX2
  // NaN becomes the most negative integer, and so 0, as it does below.
  const auto whole = [&](int i) HELIO_INLINE {
    return roundToInts(hn::Min(splat(255.0F), channels[i])).raw;
  };
  const Ints planar = {_mm256_packus_epi16(_mm256_packs_epi32(whole(0), whole(1)),
                                           _mm256_packs_epi32(whole(2), whole(3)))};
  alignas(16) static constexpr std::array<uint8_t, 16> kOrder = {0, 4, 8,  12, 1, 5, 9,  13,
                                                                 2, 6, 10, 14, 3, 7, 11, 15};
  return asInts(
      hn::TableLookupBytes(hn::BitCast(kBytes, planar), hn::LoadDup128(kBytes, kOrder.data())));
#else
  const auto byte = [&](int i) HELIO_INLINE { return roundToInts(clamp(channels[i], 0, 255)); };
  return hn::Or3(byte(0), hn::ShiftLeft<8>(byte(1)), hn::ShiftLeft<16>(byte(2))) |
         hn::ShiftLeft<24>(byte(3));
#endif
}

HWY_INLINE Floats4 unpackChannels(Ints colors) {
  const auto channel = [&](int i) HELIO_INLINE {
    return toFloats(hn::ShiftRightSame(colors, 8 * i) & splat(255));
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
