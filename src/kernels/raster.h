// Rasterizes into a tile's depth and stencil planes, and notes the fragments that need shading.
#pragma once

#include "kernels/coverage.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// The fragments of one item in one block.
struct Hit {
  static constexpr uint32_t kPlaceBits = 0xFFF, kHidesEarlier = 1U << 31;
  static constexpr int kItemShift = 12;

  uint32_t where;    ///< The block's place, the item's number above it, and `kHidesEarlier`.
  uint32_t samples;  ///< Bit `8 * sample + lane`.

  int x() const { return static_cast<int>(where & kPlaceMask); }
  int y() const { return static_cast<int>(where >> kPlaceShift & kPlaceMask); }
  uint32_t item() const { return (where & ~kHidesEarlier) >> kItemShift; }
  uint32_t pixels() const {
    const uint32_t halves = samples | samples >> 16;
    return (halves | halves >> 8) & 255;
  }
};

template <int kSamples>
inline constexpr int kBlocksPerTile = kTileSamples / kSamples / kLanes;

inline constexpr int kHitsOfVector = kLanes / 2;

/// Removes the hits that have no samples, and returns where the others end. Doing this while
/// finding the hits would stall: each read of a buffer would wait to learn where the hit before it
/// went.
HWY_INLINE Hit* dropEmptyHits(Hit* first, const Hit* end) {
  Hit* next = first;
  for (; end - first >= kHitsOfVector; first += kHitsOfVector) {
    const Ints hits = load(&first->where);
    const uint32_t empty = bitsOf(hits == splat(0)) & 0xAA;
    const uint32_t kept = kAllLanes & ~(empty | empty >> 1);
    store(compress(hits, kept), &next->where);
    next += std::popcount(kept) / 2;
  }
  for (; first != end; ++first)
    if (first->samples != 0) *next++ = *first;
  return next;
}

/// A set of samples for each block of a tile.
template <int kSamples>
class BlockMasks {
 public:
  BlockMasks(const Rect& tile, uint32_t samples) {
    std::fill_n(masks_.begin(), (tile.height() << kPlaceShift) / kBlockWidth, samples);
  }
  uint32_t& operator[](Hit hit) { return masks_[(hit.where & Hit::kPlaceBits) / kBlockWidth]; }

 private:
  std::array<uint32_t, (kTileSize<kSamples> << kPlaceShift) / kBlockWidth> masks_;
};

/// The hits that wait to be shaded, and their items.
struct HitList {
  static constexpr int kCapacity = 8192;

  std::array<Hit, kCapacity + kLanes> hits;
  std::array<Item, kCapacity + kLanes> items;
  int hitCount, itemCount;
  /// From this hit on, the tests are still to be run. `kCapacity` if they are for none.
  int firstLate;
  bool anyHidesEarlier;

  void clear() {
    hitCount = itemCount = 0;
    firstLate = kCapacity;
    anyHidesEarlier = false;
  }
  bool hasRoomFor(size_t moreHits, size_t moreItems) const {
    return hitCount + moreHits <= kCapacity && itemCount + moreItems <= kCapacity;
  }
  bool hasLate() const { return firstLate < hitCount; }
};

struct TestPlanes {
  int32_t* depth;
  int32_t* stencil;
};

/// `list` has room for every block and item. It is null if the items are not to be shaded.
template <int kSamples>
void rasterize(const Coverage<kSamples>& coverage, const ItemLanes& items, const TestPlanes& planes,
               HitList* list);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
