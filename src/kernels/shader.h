// The fragment program, run on the hits of many items packed into full vectors.
#pragma once

#include "kernels/varyings.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// For each set of a block's pixels: how packing and unpacking move lanes.
struct PackingTables {
  std::array<std::array<uint16_t, kLanes>, 1 << kLanes> places{};  ///< Of the nth pixel in the set.
  std::array<std::array<uint8_t, kLanes>, 1 << kLanes> ranks{};  ///< Of each pixel within the set.

  constexpr PackingTables() {
    for (uint32_t pixels = 0; pixels <= kAllLanes; ++pixels)
      for (int lane = 0, rank = 0; lane < kLanes; ++lane) {
        if ((pixels >> lane & 1) == 0) continue;
        places[pixels][rank] = lane / kBlockWidth << kPlaceShift | lane % kBlockWidth;
        ranks[pixels][lane] = rank++;
      }
  }
};
inline constexpr PackingTables kPacking;

/// Steps through a batch's packed values, giving each hit's in the lanes of its block.
class Unpacker {
 public:
  explicit Unpacker(const uint32_t* packed) : next_(packed) {}

  HWY_INLINE Ints take(uint32_t pixels) {
    const Ints values = permute(load(next_), load(kPacking.ranks[pixels].data()));
    next_ += std::popcount(pixels);
    return values;
  }

 private:
  const uint32_t* next_;
};

/// Hits whose colours are ready.
struct ShadedHits {
  std::span<const Hit> hits;  ///< Their items are now slots: see `Varyings::slotOf`.
  const Rgba8* colors;        ///< Packed. Null if `flatColors` is set.
  const float* flatColors;    ///< As in `Varyings`.
  /// For each hit, the samples that shading kept. Null if it kept all.
  const uint32_t* kept;
  const Item* const* items;  ///< By slot.
  const DepthPlanes<Varyings::Row>& depth;

  const Draw& draw() const { return items[Varyings::slotOf(hits[0].where)]->draw(); }

  /// Calls `use(i, colours)` for each hit, with its colours in the lanes of its block.
  template <int kSamples, class Use>
  HWY_INLINE void forEachColored(const Use& use) const {
    const std::span<const Hit> all = hits;
    if (const float* flat = flatColors) {
      for (size_t i = 0; i < all.size(); ++i)
        use(i, asInts(splat(flat[Varyings::slotOf(all[i].where)])));
      return;
    }
    Unpacker packed(colors);
    for (size_t i = 0; i < all.size(); ++i)
      use(i, packed.take(kSamples == 1 ? all[i].samples : all[i].pixels()));
  }
};

/// For a caller that wants every fragment.
inline constexpr auto kNeverOpaque = [](std::span<const Hit> /*hits*/) { return false; };

class Shader {
 public:
  /// Calls `merge(ShadedHits)` until all of `hits` are done, in order. None may be empty.
  /// `depthSamples` is 0 unless `merge` needs depth. Hits that could only raise alpha are left out
  /// if `areOpaque(hits)`: in multi-pass lighting, that is all that lies outside a spot light.
  template <class Merge, class AreOpaque>
  HWY_INLINE void shade(std::span<Hit> hits, const Item* items, const Rect& tile, int depthSamples,
                        const Merge& merge, const AreOpaque& areOpaque) {
    const uint32_t itemCount = numberItems(hits);
    for (uint32_t next = 0; next < itemCount;) {
      const uint32_t first = next;
      next = startGroup(first, itemCount, items, depthSamples);
      std::span<const Hit> group(&hits[firstHits_[first]], firstHits_[next] - firstHits_[first]);
      blackIsLost_ = varyings_.mayBeBlack() && areOpaque(group);
      if (blackIsLost_ && varyings_.areBlack()) continue;
      while (!group.empty()) {
        const ShadedHits batch = shadeBatch(group, tile);
        group = group.subspan(batch.hits.size());
        merge(batch);
      }
    }
  }

 private:
  uint32_t numberItems(std::span<Hit> hits);
  uint32_t startGroup(uint32_t first, uint32_t end, const Item* items, int depthSamples);
  ShadedHits shadeBatch(std::span<const Hit> hits, const Rect& tile);
  size_t pack(std::span<const Hit> hits);
  void applyPatterns(const Rect& tile);
  bool findKeptSamples(std::span<const Hit> hits, const Rgba8* colors);

  const FragmentProgram* program_;
  bool blackIsLost_;
  // For each item that has hits: its number in the caller's list, and where its hits start.
  std::array<uint16_t, HitList::kCapacity + 2> listed_, firstHits_;
  std::array<const Item*, Varyings::kSlots> items_;
  Varyings varyings_;
  int count_;
  BatchOf<uint32_t> fragments_, keptSamples_, keptOfHits_;
  BatchOf<Rgba8> colors_;
  std::array<BatchOf<Rgba8>, kMaxTextureUnits> texels_;
  VaryingBatch values_;
};

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
