// Keeps the hits of a run of draws in one tile, so that its repeats need not be rasterized.
#pragma once

#include "kernels/raster.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// A repeat passes the depth test only where the buffer still has the depth that was logged.
template <int kSamples>
class HitLog {
 public:
  void clear() {
    hitCount_ = vectorCount_ = logCount_ = 0;
    settled_ = true;
    missesWrites_ = false;
    slots_.fill(kNoSlot);
  }

  void open(const Round& round) {
    logs_[logCount_] = {hitCount_, hitCount_, round.number};
    slots_[round.log] = logCount_++;
  }

  /// Adds to the log opened last. The items of `hits` are numbered from `firstItem`.
  HWY_INLINE void add(const Round& round, std::span<const Hit> hits, uint32_t firstItem,
                      const ItemLanes& items, const DepthPlanes<Lanes<float>>& depth) {
    if (hits.empty()) return;
    if (hitCount_ + hits.size() > kMostHits || vectorCount_ == kMostVectors) {
      slots_[round.log] = kNoSlot;
      return noteOtherWrite();
    }
    const uint32_t shift = (vectorCount_ * kLanes - firstItem) << Hit::kItemShift;
    Hit* next = &hits_[hitCount_];
    for (const Hit hit : hits) *next++ = {(hit.where & ~Hit::kHidesEarlier) + shift, hit.samples};
    logs_[logCount_ - 1].end = hitCount_ += hits.size();
    items.copyTo(&items_[vectorCount_ * kLanes]);
    depths_[vectorCount_++] = depth;
    settled_ = false;
  }

  /// Depth may have changed under hits that are not logged.
  void noteOtherWrite() {
    missesWrites_ |= hitCount_ != 0;
    settled_ = false;
  }

  /// False if the hits did not fit.
  bool has(const Round& round) const { return slots_[round.log] != kNoSlot; }

  /// Adds the hits that `round` would have to `list`, calling `flush` whenever that is full.
  template <class Flush>
  HWY_INLINE void replay(const Round& round, const Rect& tile, const int32_t* depths, HitList& list,
                         const Flush& flush) {
    if (!settled_) settle(tile, depths);
    const Log& log = logs_[slots_[round.log]];
    for (uint32_t first = log.first; first < log.end; first += kHitsAtOnce) {
      const std::span hits(&hits_[first], std::min(kHitsAtOnce, log.end - first));
      if (!list.hasRoomFor(hits.size(), hits.size())) flush();
      append(hits, round.number - log.round, list);
    }
  }

 private:
  static constexpr uint32_t kMostHits = 1 << 14, kMostVectors = 6144 / kLanes;
  static constexpr uint32_t kHitsAtOnce = HitList::kCapacity / 4;
  static constexpr uint8_t kNoSlot = 255;

  struct Log {
    uint32_t first, end;
    int round;
  };

  // Takes from every hit the samples whose depth has since been replaced. Only those that a later
  // hit covers can have been, and a tie replaces nothing.
  HWY_NOINLINE void settle(const Rect& tile, const int32_t* depths) {
    BlockMasks<kSamples> covered(tile, missesWrites_ ? ~0U : 0);
    for (uint32_t slot = logCount_; slot-- > 0;) {
      Log& log = logs_[slot];
      for (uint32_t i = log.end; i-- > log.first;) {
        const Hit hit = hits_[i];
        const uint32_t later = std::exchange(covered[hit], covered[hit] | hit.samples);
        if ((hit.samples & later) != 0) hits_[i].samples &= samplesAtDepth(hit, tile, depths);
      }
      log.end = dropEmptyHits(hits_.data() + log.first, hits_.data() + log.end) - hits_.data();
    }
    settled_ = true;
    missesWrites_ = false;
  }

  HWY_INLINE uint32_t samplesAtDepth(Hit hit, const Rect& tile, const int32_t* depths) const {
    const auto& planes = depths_[hit.item() / kLanes];
    const size_t lane = hit.item() % kLanes;
    const Floats center = planes.inBlock(lane, tile.x0 + hit.x(), tile.y0 + hit.y());
    uint32_t samples = 0;
    HWY_UNROLL(4)
    for (int s = 0; s < kSamples; ++s) {
      const Ints own = planes.template bits<kSamples>(lane, center, s);
      const Ints stored = load(depths + blockOffset<kSamples>(hit.x(), hit.y()) + s * kLanes);
      samples |= bitsOf(own == stored) << (8 * s);
    }
    return samples;
  }

  HWY_NOINLINE void append(std::span<const Hit> hits, int rounds, HitList& list) const {
    std::array<uint16_t, kHitsAtOnce> logged;
    Hit* next = &list.hits[list.hitCount];
    const int firstItem = list.itemCount;
    int last = -1;
    uint32_t previous = ~0U;
    for (const Hit hit : hits) {
      last += hit.item() != previous ? 1 : 0;
      logged[last] = previous = hit.item();
      *next++ = {(hit.where & Hit::kPlaceBits) | (firstItem + last) << Hit::kItemShift,
                 hit.samples};
    }
    for (int i = 0; i <= last; ++i) items_[logged[i]].repeatInto(list.items[firstItem + i], rounds);
    list.hitCount += static_cast<int>(hits.size());
    list.itemCount += last + 1;
  }

  uint32_t hitCount_, vectorCount_, logCount_;
  bool settled_, missesWrites_;
  std::array<uint8_t, Round::kMostLogs> slots_;  // Where each of the pass's logs is in `logs_`.
  std::array<Log, Round::kMostLogs> logs_;
  std::array<Hit, kMostHits> hits_;
  std::array<Item, kMostVectors * kLanes> items_;
  std::array<DepthPlanes<Lanes<float>>, kMostVectors> depths_;
};

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
