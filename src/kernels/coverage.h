// Finds the blocks of a tile that primitives cover.
//
// A block is one vector of pixels, four wide. In a tile's planes the blocks lie in row order, and
// the samples of a block follow each other.
#pragma once

#include "kernels/fragment_tests.h"
#include "kernels/setup.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

inline constexpr int kBlockWidth = 4, kBlockHeight = kQuads;

/// `y << kPlaceShift | x`, within a tile.
inline constexpr int kPlaceShift = 6, kPlaceMask = (1 << kPlaceShift) - 1;

template <int kSamples>
inline constexpr int kTileSize = 1 << tileShiftFor(kSamples);

/// Where the block at (x, y) starts in a plane.
template <int kSamples>
constexpr int blockOffset(int x, int y) {
  return (y * kTileSize<kSamples> + x * kBlockHeight) * kSamples;
}

HWY_INLINE Ints laneColumns() { return laneNumbers() & splat(kBlockWidth - 1); }
HWY_INLINE Ints laneRows() { return hn::ShiftRight<2>(laneNumbers()); }

/// The depth planes of some primitives, by lane or by slot.
template <class Row>
struct DepthPlanes {
  Row originX, originY, base, dx, dy, low, high;
  std::array<Row, 4> sampleStep;

  HWY_INLINE void set(int first, const Gradient& gradient, const DepthRamp& depth, int samples,
                      bool multisample) {
    const Ramp& plane = depth.ramp;
    store(asFloats(depth.low), &low[first]);
    store(asFloats(depth.high), &high[first]);
    store(gradient.originX, &originX[first]);
    store(gradient.originY, &originY[first]);
    store(plane.base, &base[first]);
    store(plane.dx, &dx[first]);
    store(plane.dy, &dy[first]);
    if (samples == 1) return;
    const float eighth = multisample ? 0.125F : 0;
    for (int s = 0; s < 4; ++s)
      store(MulAdd(plane.dx, splat(eighth * kSampleX[s]), plane.dy * splat(eighth * kSampleY[s])),
            &sampleStep[s][first]);
  }

  /// At the pixel centres (x, y).
  HWY_INLINE Floats at(size_t i, Floats x, Floats y) const {
    return MulAdd(splat(dx[i]), x - splat(originX[i]),
                  MulAdd(splat(dy[i]), y - splat(originY[i]), splat(base[i])));
  }
  /// In the block whose first pixel is (x, y).
  HWY_INLINE Floats inBlock(size_t i, int x, int y) const {
    return at(i, centersOf(splat(x) + laneColumns()), centersOf(splat(y) + laneRows()));
  }
  /// A sample's depth as it is compared and stored.
  template <int kSamples>
  HWY_INLINE Ints bits(size_t i, Floats atCenter, int sample) const {
    const Floats depth = kSamples == 1 ? atCenter : atCenter + splat(sampleStep[sample][i]);
    return clamp(asInts(depth), asInts(splat(low[i])), asInts(splat(high[i])));
  }
};

/// A vector of items, set up for one tile. Coordinates count from the tile's corner.
struct ItemSetUp {
  uint32_t live;  ///< The lanes whose boxes meet the tile.
  int edgeCount;
  Lanes<int32_t> x0, y0, x1, y1;
  /// Each edge's value in column 0 of the box's first row of blocks, and its steps.
  std::array<Lanes<int32_t>, 3> start, a, b;
  DepthPlanes<Lanes<float>> depth;

  /// The lanes whose primitives may cover a pixel of `box`, which is the same in every lane.
  HWY_INLINE uint32_t meeting(const Box& box) const {
    const Ints bottom = load(y0.data()) & splat(-kBlockHeight);
    const Box part = {hn::Max(box.x0, load(x0.data())), hn::Max(box.y0, load(y0.data())),
                      hn::Min(box.x1, load(x1.data())), hn::Min(box.y1, load(y1.data()))};
    Ints outside = (part.x1 - part.x0) | (part.y1 - part.y0);
    if (bitsOf(outside < splat(0)) == kAllLanes) return 0;
    for (int i = 0; i < edgeCount; ++i) {
      const Ints stepX = load(a[i].data());
      const Ints stepY = load(b[i].data());
      const Ints bestX = select(stepX < splat(0), part.x0, part.x1);
      const Ints bestY = select(stepY < splat(0), part.y0, part.y1);
      outside = outside | (load(start[i].data()) + stepX * bestX + stepY * (bestY - bottom));
    }
    return live & ~bitsOf(outside < splat(0));
  }

  /// Whether a lane's primitive covers the centre of each pixel (x, y).
  HWY_INLINE Mask covers(int lane, Ints x, Ints y) const {
    const Ints dy = y - splat(y0[lane] & -kBlockHeight);
    Ints outside = hn::Or3(x - splat(x0[lane]), splat(x1[lane]) - x, y - splat(y0[lane])) |
                   (splat(y1[lane]) - y);
    for (int i = 0; i < edgeCount; ++i)
      outside = outside | (splat(start[i][lane]) + splat(a[i][lane]) * x + splat(b[i][lane]) * dy);
    return outside > splat(-1);
  }
};

/// For one sample of each pixel.
void setUpItems(const ItemLanes& items, const Rect& tile, ItemSetUp& setUp);

/// The blocks that a vector of items covers, item by item.
///
/// Each row of each item is reduced to its first and last covered column, for all the items at
/// once. What is left to do per block has no edge functions, and no branch to mispredict.
template <int kSamples>
class Coverage {
 public:
  static constexpr int kLaneShift = 2 * kPlaceShift;
  static constexpr int kMostBlocks = kTileSamples / kSamples;

  ItemSetUp items;

  void find(const ItemLanes& lanes, const Rect& tile);

  /// Each is `lane << kLaneShift` plus a place, whose y counts from the item's first row of blocks.
  std::span<const uint16_t> blocks() const { return {blocks_.data(), blockCount_}; }
  static size_t laneOf(uint32_t block) { return block >> kLaneShift; }
  /// The block's place in the tile, with its lane still above it.
  uint32_t placeOf(uint32_t block) const { return block + firstRow_[laneOf(block)]; }

  HWY_INLINE Mask covered(uint32_t block, int sample) const {
    const uint32_t row = (block >> kPlaceShift & kPlaceMask) / kBlockHeight;
    const auto bounds = hn::BitCast(kBytes, splat(bounds_[row][sample][laneOf(block)]));
    const auto own =
        hn::BitCast(kBytes, load(kOwnColumns[(block & kPlaceMask) / kBlockWidth].data()));
    return asInts(hn::SaturatedSub(bounds, own)) == splat(0);
  }

  HWY_INLINE Floats centerDepth(uint32_t place) const {
    return items.depth.at(
        laneOf(place), load(centersX_[(place & kPlaceMask) / kBlockWidth].data()),
        load(centersY_[(place >> kPlaceShift & kPlaceMask) / kBlockHeight].data()));
  }

  void enterTile(const Rect& tile) {
    for (int i = 0; i * kBlockWidth < tile.width(); ++i)
      centersX_[i] = lanesOf(centersOf(splat(tile.x0 + i * kBlockWidth) + laneColumns()));
    for (int i = 0; i * kBlockHeight < tile.height(); ++i)
      centersY_[i] = lanesOf(centersOf(splat(tile.y0 + i * kBlockHeight) + laneRows()));
  }

 private:
  static constexpr int kRows = kTileSize<kSamples> / kBlockHeight;
  static constexpr int kColumns = kTileSize<kSamples> / kBlockWidth;

  // A row's bounds are two bytes, `first` and `kPlaceMask - last`, and a block has those of all its
  // rows. A pixel is covered if none exceeds the byte that this table has for it.
  static constexpr auto kOwnColumns = [] {
    std::array<Lanes<uint32_t>, kColumns> table{};
    for (int column = 0; column < kColumns; ++column)
      for (int lane = 0; lane < kLanes; ++lane) {
        const uint32_t x = column * kBlockWidth + lane % kBlockWidth;
        table[column][lane] =
            std::rotl(0xFFFF0000 | (kPlaceMask - x) << 8 | x, 16 * (lane / kBlockWidth));
      }
    return table;
  }();

  template <class Rows>
  void boundRows(const Rows& rows, int count);
  void listBlocks(const Lanes<int32_t>& rowCounts, int mostRows);

  Lanes<int32_t> firstRow_;
  std::array<std::array<Lanes<int32_t>, kSamples>, kRows> bounds_;
  std::array<Lanes<int32_t>, kRows> firstBlocks_, blockCounts_;
  std::array<Lanes<float>, kColumns> centersX_;
  std::array<Lanes<float>, kRows> centersY_;
  std::array<uint16_t, kMostBlocks + kColumns + 2 * kLanes> blocks_;
  size_t blockCount_;
};

/// For items of one round.
inline bool sharesSetUp(const Item& a, const Item& b) {
  return a.patch == b.patch || (a.draw().raster == b.draw().raster &&
                                a.isShaded() == b.isShaded() && a.patch->draw->clear == nullptr);
}

/// The same for a whole vector of items. A raster program is never used again after another.
inline bool shareSetUp(const Item* items) {
  unsigned differences = 0;
  for (int lane = 1; lane < kLanes; ++lane) differences |= items[0].tag ^ items[lane].tag;
  return (differences & Item::kShaded) == 0 && sharesSetUp(items[0], items[kLanes - 1]);
}

/// Steps through the items of a bin, until the round changes.
class BinCursor {
 public:
  explicit BinCursor(const ItemRun* bin) : round_(bin->round) { enter(bin); }

  bool atEnd() const { return next_ == end_; }
  const Item* peek() const { return next_; }
  size_t leftInRun() const { return static_cast<size_t>(end_ - next_); }

  HWY_INLINE const Item* take(size_t count = 1) {
    const Item* item = std::exchange(next_, next_ + count);
    if (next_ == end_) enter(following_);
    return item;
  }

 private:
  HWY_INLINE void enter(const ItemRun* run) {
    if (run == nullptr || run->round != round_) return;
    next_ = run->items.data();
    end_ = next_ + run->items.size();
    following_ = run->next;
    __builtin_prefetch(following_);
  }

  const Round* round_;
  const Item* next_ = nullptr;
  const Item* end_ = nullptr;
  const ItemRun* following_ = nullptr;
};

/// Calls `use(lanes)` for the items of a bin in order, in vectors that `ItemGeometry` can take. A
/// clear comes alone.
template <class Use>
HWY_INLINE void forEachVectorOf(const ItemRun* bin, const Use& use) {
  // Another core may have binned the items, so their vertices are asked for well ahead.
  BinCursor ahead(bin);
  const auto prefetch = [&](int count) HELIO_INLINE {
    for (; count > 0 && !ahead.atEnd(); --count) ahead.take()->prefetch();
    __builtin_prefetch(ahead.peek() + 2 * kLanes);
    __builtin_prefetch(ahead.peek() + 3 * kLanes - 4);
  };
  prefetch(2 * kLanes);
  for (BinCursor cursor(bin); !cursor.atEnd();) {
    ItemLanes lanes;
    if (cursor.leftInRun() >= kLanes && shareSetUp(cursor.peek())) {
      const Item* items = cursor.take(lanes.count = kLanes);
      for (int lane = 0; lane < kLanes; ++lane) lanes.items[lane] = items + lane;
    } else {
      do {
        lanes.items[lanes.count++] = cursor.take();
      } while (lanes.count < kLanes && !cursor.atEnd() &&
               sharesSetUp(*lanes.items[0], *cursor.peek()));
      lanes.pad();
    }
    prefetch(lanes.count);
    use(lanes);
  }
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
