// Vectors as the kernels use them. Every source that includes this is built once per target.
#pragma once

#include <helio/values.h>
#include <hwy/highway.h>

#include <bit>
#include <cstring>

#include "kernels/simd_target.h"

/// After the parameters of a lambda that works on vectors, which must never become a call.
#define HELIO_INLINE HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Eight lanes at most: most triangles are too small to fill more.
inline constexpr hn::CappedTag<float, 8> kFloats;
inline constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
inline constexpr hn::Repartition<int16_t, decltype(kFloats)> kShorts;
inline constexpr hn::Repartition<uint16_t, decltype(kFloats)> kWords;
inline constexpr hn::Repartition<uint8_t, decltype(kFloats)> kBytes;
inline constexpr int kLanes = hn::MaxLanes(kFloats);
inline constexpr uint32_t kAllLanes = (1U << kLanes) - 1;

using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;
using Shorts = hn::Vec<decltype(kShorts)>;
using Mask = hn::Mask<decltype(kInts)>;
using FloatMask = hn::Mask<decltype(kFloats)>;
using Floats3 = std::array<Floats, 3>;
using Floats4 = std::array<Floats, 4>;

/// A vector's lanes in memory.
template <class T>
struct alignas(sizeof(Floats)) Lanes : std::array<T, kLanes> {};

HWY_INLINE Floats splat(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Ints splat(int32_t value) { return hn::Set(kInts, value); }
HWY_INLINE Ints splat(uint32_t value) { return hn::Set(kInts, static_cast<int32_t>(value)); }
HWY_INLINE Ints laneNumbers() { return hn::Iota(kInts, 0); }

HWY_INLINE Floats load(const float* from) { return hn::LoadU(kFloats, from); }
HWY_INLINE Ints load(const int32_t* from) { return hn::LoadU(kInts, from); }
HWY_INLINE Ints load(const uint32_t* from) { return load(reinterpret_cast<const int32_t*>(from)); }
HWY_INLINE Ints load(const uint8_t* from) {
  return hn::PromoteTo(kInts, hn::LoadU(hn::Rebind<uint8_t, decltype(kInts)>(), from));
}
HWY_INLINE Ints load(const uint16_t* from) {
  return hn::PromoteTo(kInts, hn::LoadU(hn::Rebind<uint16_t, decltype(kInts)>(), from));
}
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, kFloats, to); }
HWY_INLINE void store(Ints value, int32_t* to) { hn::StoreU(value, kInts, to); }
template <class Vector>
HWY_INLINE void store(Vector value, uint32_t* to) {
  store(hn::BitCast(kInts, value), reinterpret_cast<int32_t*>(to));
}

template <class Vector>
HWY_INLINE Lanes<hn::TFromV<Vector>> lanesOf(Vector value) {
  Lanes<hn::TFromV<Vector>> lanes;
  store(value, lanes.data());
  return lanes;
}

/// As `lanesOf`, for lanes that will each be read: loading them is faster than extracting them.
template <class Vector>
HWY_INLINE Lanes<hn::TFromV<Vector>> spilled(Vector value) {
  Lanes<hn::TFromV<Vector>> lanes = lanesOf(value);
  asm("" : "+m"(lanes));
  return lanes;
}

template <class Vector>
HWY_INLINE Ints asInts(Vector value) {
  return hn::BitCast(kInts, value);
}
HWY_INLINE Floats asFloats(Ints value) { return hn::BitCast(kFloats, value); }
HWY_INLINE Shorts asShorts(Ints value) { return hn::BitCast(kShorts, value); }
HWY_INLINE Floats toFloats(Ints value) { return hn::ConvertTo(kFloats, value); }

/// To nearest, ties to even. The value must fit: Highway's own version pays for saturation.
HWY_INLINE Ints roundToInts(Floats value) {
#if HWY_TARGET == HWY_AVX2
  return Ints{_mm256_cvtps_epi32(value.raw)};
#else
  return hn::NearestInt(value);
#endif
}

HWY_INLINE Mask maskOf(FloatMask mask) { return hn::RebindMask(kInts, mask); }
HWY_INLINE Ints select(Mask mask, Ints yes, Ints no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Floats select(FloatMask mask, Floats yes, Floats no) {
  return hn::IfThenElse(mask, yes, no);
}
HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) {
  return hn::IfThenElse(hn::RebindMask(kFloats, mask), yes, no);
}

/// Bit n is lane n.
HWY_INLINE uint32_t bitsOf(FloatMask mask) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(kFloats, mask, bytes.data());
  return bytes[0];
}
HWY_INLINE uint32_t bitsOf(Mask mask) { return bitsOf(hn::RebindMask(kFloats, mask)); }

/// The lanes whose bits are set in `bits`, counted from bit `first`.
HWY_INLINE Mask lanesIn(Ints bits, int first = 0) {
  static constexpr auto kPowers = [] {
    std::array<uint32_t, 32> powers{};
    for (int bit = 0; bit < 32; ++bit) powers[bit] = 1U << bit;
    return powers;
  }();
  return hn::TestBit(bits, load(kPowers.data() + first));
}
HWY_INLINE Mask lanesIn(uint32_t bits) { return lanesIn(splat(bits)); }

/// The larger of the two, and `floor` for NaN, on every target.
HWY_INLINE Floats atLeast(Floats value, Floats floor) {
#if HWY_ARCH_X86
  return hn::Max(value, floor);
#else
  return select(value > floor, value, floor);
#endif
}
HWY_INLINE Floats clamp(Floats value, float low, float high) {
  return hn::Min(atLeast(value, splat(low)), splat(high));
}
HWY_INLINE Ints clamp(Ints value, Ints low, Ints high) {
  return hn::Max(hn::Min(value, high), low);
}
HWY_INLINE Ints clamp(Ints value, int32_t low, int32_t high) {
  return clamp(value, splat(low), splat(high));
}

/// Lane n of the result is lane `indices[n]` of `values`.
template <class Vector>
HWY_INLINE Vector permute(Vector values, Ints indices) {
  return hn::TableLookupLanes(values, hn::IndicesFromVec(hn::DFromV<Vector>(), indices));
}

/// Moves the lanes whose bits are set to the front, in order.
HWY_INLINE Ints compress(Ints values, uint32_t lanes) {
  static constexpr auto kOrders = [] {
    std::array<std::array<uint8_t, kLanes>, kAllLanes + 1> orders{};
    for (uint32_t set = 0; set <= kAllLanes; ++set)
      for (int lane = 0, rank = 0; lane < kLanes; ++lane)
        if ((set >> lane & 1) != 0) orders[set][rank++] = lane;
    return orders;
  }();
  return permute(values, load(kOrders[lanes].data()));
}

/// Byte n is lane n, which is from 0 to 255.
HWY_INLINE uint64_t lowBytesOf(Ints values) {
  constexpr hn::Rebind<uint8_t, decltype(kInts)> kNarrow;
  uint64_t bytes = 0;
  hn::StoreU(hn::DemoteTo(kNarrow, values), kNarrow, reinterpret_cast<uint8_t*>(&bytes));
  return bytes;
}

// Lanes come in quads of four. Moving whole quads is much faster than gathering.
inline constexpr hn::Full128<int32_t> kQuad;
inline constexpr int kQuads = kLanes / 4;
using Quad = hn::Vec<decltype(kQuad)>;

/// The vector whose quads are `quadAt(0)`, `quadAt(1)` and so on.
template <class QuadAt>
HWY_INLINE Ints joinQuads(const QuadAt& quadAt) {
#if HWY_MAX_BYTES > 16
  return hn::Combine(kInts, quadAt(1), quadAt(0));
#else
  return quadAt(0);
#endif
}

HWY_INLINE Quad quadOf(Ints value, [[maybe_unused]] int quad) {
#if HWY_MAX_BYTES > 16
  return quad == 0 ? hn::LowerHalf(kQuad, value) : hn::UpperHalf(kQuad, value);
#else
  return value;
#endif
}

HWY_INLINE Quad loadQuad(const void* from) {
  return hn::LoadU(kQuad, static_cast<const int32_t*>(from));
}
HWY_INLINE void storeQuad(Quad value, void* to) {
  hn::StoreU(value, kQuad, static_cast<int32_t*>(to));
}

/// Transposes the 4x4 matrix that each quad of the four vectors holds.
HWY_INLINE std::array<Ints, 4> transposeQuads(Ints a, Ints b, Ints c, Ints d) {
  constexpr hn::Repartition<int64_t, decltype(kInts)> kPairs;
  const auto low = hn::BitCast(kPairs, hn::InterleaveLower(kInts, a, b));
  const auto high = hn::BitCast(kPairs, hn::InterleaveUpper(kInts, a, b));
  const auto nextLow = hn::BitCast(kPairs, hn::InterleaveLower(kInts, c, d));
  const auto nextHigh = hn::BitCast(kPairs, hn::InterleaveUpper(kInts, c, d));
  return {asInts(hn::InterleaveLower(kPairs, low, nextLow)),
          asInts(hn::InterleaveUpper(kPairs, low, nextLow)),
          asInts(hn::InterleaveLower(kPairs, high, nextHigh)),
          asInts(hn::InterleaveUpper(kPairs, high, nextHigh))};
}

/// Reads four floats at `addressOf(lane)` for each lane.
template <class AddressOf>
HWY_INLINE Floats4 gather4(const AddressOf& addressOf) {
  const auto row = [&](int lane) HELIO_INLINE {
    return joinQuads([&](int quad) HELIO_INLINE { return loadQuad(addressOf(4 * quad + lane)); });
  };
  const auto [x, y, z, w] = transposeQuads(row(0), row(1), row(2), row(3));
  return {asFloats(x), asFloats(y), asFloats(z), asFloats(w)};
}

/// Writes each lane's four floats to `to[lane]`.
HWY_INLINE void scatter4(const Floats4& value, Vec4* to) {
  const auto rows =
      transposeQuads(asInts(value[0]), asInts(value[1]), asInts(value[2]), asInts(value[3]));
  for (int quad = 0; quad < kQuads; ++quad)
    for (int lane = 0; lane < 4; ++lane) storeQuad(quadOf(rows[lane], quad), to + 4 * quad + lane);
}

#if HWY_TARGET == HWY_AVX2
/// Keeps the compiler from turning a broadcast from memory and a blend, which any port can run,
/// into a shuffle, which few can.
HWY_INLINE Ints unmerged(Ints value) {
  asm("" : "+x"(value.raw));
  return value;
}
#endif

/// Reads 32 bits at `addressOf(lane)` for each lane.
template <class AddressOf>
HWY_INLINE Ints gather(const AddressOf& addressOf) {
  const auto at = [&](int lane) HELIO_INLINE {
    int32_t value = 0;
    std::memcpy(&value, addressOf(lane), sizeof value);
    return value;
  };
#if HWY_TARGET == HWY_AVX2
  const auto two = [&](int lane) HELIO_INLINE {
    return _mm256_blend_epi32(unmerged(splat(at(lane))).raw, unmerged(splat(at(lane + 1))).raw,
                              0xAA);
  };
  return Ints{_mm256_blend_epi32(_mm256_blend_epi32(two(0), two(2), 0xCC),
                                 _mm256_blend_epi32(two(4), two(6), 0xCC), 0xF0)};
#else
  return joinQuads([&](int quad) HELIO_INLINE {
    Quad values = hn::Set(kQuad, at(4 * quad));
    values = hn::InsertLane(values, 1, at(4 * quad + 1));
    values = hn::InsertLane(values, 2, at(4 * quad + 2));
    return hn::InsertLane(values, 3, at(4 * quad + 3));
  });
#endif
}

/// Reads two neighbouring 32-bit values at `addressOf(lane)` for each lane.
template <class AddressOf>
HWY_INLINE std::array<Ints, 2> gather2(const AddressOf& addressOf) {
#if HWY_TARGET == HWY_AVX2
  const auto at = [&](int lane) HELIO_INLINE {
    int64_t value = 0;
    std::memcpy(&value, addressOf(lane), sizeof value);
    return unmerged(Ints{_mm256_set1_epi64x(value)}).raw;
  };
  const auto two = [&](int lane)
                       HELIO_INLINE { return _mm256_blend_epi32(at(lane), at(lane + 1), 0xCC); };
  const __m256 low = _mm256_castsi256_ps(_mm256_blend_epi32(two(0), two(4), 0xF0));
  const __m256 high = _mm256_castsi256_ps(_mm256_blend_epi32(two(2), two(6), 0xF0));
  return {asInts(Floats{_mm256_shuffle_ps(low, high, 0x88)}),
          asInts(Floats{_mm256_shuffle_ps(low, high, 0xDD)})};
#else
  const auto two = [&](int lane) HELIO_INLINE {
    const auto at = [&](int i) HELIO_INLINE {
      return hn::LoadU(hn::Full64<uint8_t>(), reinterpret_cast<const uint8_t*>(addressOf(i)));
    };
    return asInts(hn::Combine(kBytes, at(lane + 1), at(lane)));
  };
  return {hn::ConcatEven(kInts, two(2), two(0)), hn::ConcatOdd(kInts, two(2), two(0))};
#endif
}

/// The positions of the set bits of a word, lowest first: `for (int lane : SetBits{bits})`.
struct SetBits {
  uint32_t bits;

  SetBits begin() const { return *this; }
  static SetBits end() { return {0}; }
  int operator*() const { return std::countr_zero(bits); }
  void operator++() { bits &= bits - 1; }
  bool operator!=(const SetBits& other) const { return bits != other.bits; }
};

/// The lowest `count` lanes, or all of them.
HWY_INLINE uint32_t firstLanes(uint32_t count) {
  return count >= kLanes ? kAllLanes : (1U << count) - 1;
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
