#include "kernels/depth_tile.h"

#include "kernels/raster.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

struct PreparedItems {
  const RasterProgram* raster;
  ItemSetUp items;
};

// A vector of a tile's items, which is set up only if a lookup comes near it.
struct ItemVector {
  ItemLanes lanes;
  std::atomic<const PreparedItems*> prepared = nullptr;
};

// Lookups test the tile's items, until they have cost as much as rendering it would. Threads may
// race to do either; their results are equal.
struct DepthTile {
  std::atomic<const int32_t*> depths = nullptr;
  std::atomic<int> credit = 0;
  uint32_t vectorCount = 0;
  ItemVector* vectors = nullptr;
  uint32_t* bounds = nullptr;  // Of each vector, from `packedBounds`.
  DeferredDepth::Layer* layer = nullptr;
  Rect area;
  ItemRun bin;

  bool isCrowded() const { return bin.items.size() >= 192; }
};

namespace {

// Bytes: the least x and y, then `kPlaceMask` less the greatest.  Of all lanes together.
HWY_INLINE uint32_t packedBounds(const Box& box) {
  const Ints most = splat(kPlaceMask);
  auto bytes = hn::BitCast(
      kBytes, hn::Or3(box.x0, hn::ShiftLeft<8>(box.y0), hn::ShiftLeft<16>(most - box.x1)) |
                  hn::ShiftLeft<24>(most - box.y1));
  for (int step = kLanes / 2; step > 0; step /= 2)
    bytes =
        hn::Min(bytes, hn::BitCast(kBytes, permute(asInts(bytes), laneNumbers() ^ splat(step))));
  return hn::GetLane(asInts(bytes));
}

HWY_NOINLINE void renderDepths(DeferredDepth& image, DepthTile& tile) {
  auto* depths = image.make<int32_t>(kTileSamples);
  for (int i = 0; i < kTileSamples; i += kLanes) store(asInts(splat(image.clearValue)), depths + i);
  Coverage<1> coverage;
  coverage.enterTile(tile.area);
  forEachVectorOf(&tile.bin, [&](const ItemLanes& items) HELIO_INLINE {
    coverage.find(items, tile.area);
    rasterize(coverage, items, {depths, nullptr}, nullptr);
  });
  tile.depths.store(depths, std::memory_order_release);
}

HWY_NOINLINE const PreparedItems& prepareVector(DeferredDepth& image, const Rect& area,
                                                ItemVector& vector) {
  auto* prepared = image.make<PreparedItems>();
  prepared->raster = vector.lanes.draw().raster;
  setUpItems(vector.lanes, area, prepared->items);
  vector.prepared.store(prepared, std::memory_order_release);
  return *prepared;
}

HWY_INLINE void listVector(const ItemLanes& lanes, DepthTile& tile, Ints& rows) {
  const Box part = boxWithin(lanes, placesOf(lanes), tile.area, kTileSize<1>);
  rows = rows + (part.y1 - part.y0) + splat(1);
  tile.bounds[tile.vectorCount] = packedBounds(part);
  tile.vectors[tile.vectorCount++].lanes = lanes;
}

// Whether, so far, searching a crowded tile has often ended in rendering it anyway.
bool lookupsAreDense(const DeferredDepth::Layer& layer) {
  return 8 * layer.tilesRendered.load(std::memory_order_relaxed) >
         2 * layer.tilesSearched.load(std::memory_order_relaxed) + 8;
}

class TileSearch {
 public:
  HWY_INLINE TileSearch(const TextureProgram& texture, const DepthQuery& query, Mask lanes)
      : texture_(texture),
        image_(*texture.deferred),
        query_(query),
        column_(query.x & splat(kTileSize<1> - 1)),
        row_(query.y & splat(kTileSize<1> - 1)),
        centerX_(centersOf(query.x)),
        centerY_(centersOf(query.y)),
        open_(lanes),
        depth_(asInts(splat(image_.clearValue))) {}

  HWY_INLINE Ints run(DepthTile& tile) {
    if (const int32_t* depths = tile.depths.load(std::memory_order_acquire)) return read(depths);
    const int credit = tile.credit.load(std::memory_order_relaxed) - testVectors(tile);
    tile.credit.store(credit, std::memory_order_relaxed);
    if (credit < 0) {
      if (tile.isCrowded()) ++tile.layer->tilesRendered;
      renderDepths(image_, tile);
    }
    return depth_;
  }

 private:
  HWY_INLINE Ints read(const int32_t* depths) const {
    const Ints block = hn::ShiftLeft<tileShiftFor(1)>(row_ & splat(-kBlockHeight)) +
                       hn::ShiftLeft<kBlockHeight - 1>(column_ & splat(-kBlockWidth));
    const Ints lane =
        hn::ShiftLeft<2>(row_ & splat(kBlockHeight - 1)) + (column_ & splat(kBlockWidth - 1));
    const Lanes<int32_t> offsets = spilled(block + lane);
    return gather([&](int i) { return depths + offsets[i]; });
  }

  // Returns whether every lane is settled.
  HWY_INLINE bool testItems(const PreparedItems& prepared, uint32_t candidates) {
    const auto& planes = prepared.items.depth;
    for (const int item : SetBits{candidates}) {
      const Ints own = planes.bits<1>(item, planes.at(item, centerX_, centerY_), 0);
      Mask wins = hn::And(open_, passes(prepared.raster->tests.depth, own, depth_));
      if (texture_.seeksOccluder)
        wins = hn::AndNot(passes(texture_.comparison, query_.reference, own), wins);
      if (hn::AllFalse(kInts, wins)) continue;
      wins = hn::And(wins, prepared.items.covers(item, column_, row_));
      depth_ = select(wins, own, depth_);
      if (texture_.seeksOccluder && hn::AllFalse(kInts, open_ = hn::AndNot(wins, open_)))
        return true;
    }
    return false;
  }

  // Returns what it cost.
  HWY_INLINE int testVectors(const DepthTile& tile) {
    const Ints most = splat(kPlaceMask);
    const uint32_t own =
        packedBounds({select(open_, column_, most), select(open_, row_, most),
                      hn::IfThenElseZero(open_, column_), hn::IfThenElseZero(open_, row_)});
    // Boxes meet when neither starts beyond the other's end.
    const uint32_t ends = kPlaceMask * 0x01010101 - std::rotl(own, 16);
    const Box box = {splat(own & 255), splat(own >> 8 & 255), splat(ends & 255),
                     splat(ends >> 8 & 255)};
    int cost = 0;
    for (uint32_t first = 0; first < tile.vectorCount; first += kLanes, ++cost) {
      const auto beyond = hn::SaturatedSub(hn::BitCast(kBytes, load(tile.bounds + first)),
                                           hn::BitCast(kBytes, splat(ends)));
      for (const int lane :
           SetBits{firstLanes(tile.vectorCount - first) & bitsOf(asInts(beyond) == splat(0))}) {
        ItemVector& vector = tile.vectors[first + lane];
        const PreparedItems* known = vector.prepared.load(std::memory_order_acquire);
        const PreparedItems& prepared =
            known != nullptr ? *known : prepareVector(image_, tile.area, vector);
        const uint32_t candidates = prepared.items.meeting(box);
        cost += (known != nullptr ? 3 : 12) + std::popcount(candidates);
        if (testItems(prepared, candidates)) return cost;
      }
    }
    return cost;
  }

  const TextureProgram& texture_;
  DeferredDepth& image_;
  const DepthQuery& query_;
  Ints column_, row_;
  Floats centerX_, centerY_;
  Mask open_;
  Ints depth_;
};

}  // namespace

DepthTile* makeDepthTile(DeferredDepth& image, DeferredDepth::Layer& layer, const Rect& area,
                         std::span<const Item> items) {
  auto* tile = image.make<DepthTile>();
  tile->layer = &layer;
  tile->area = area;
  tile->bin = {items};
  if (tile->isCrowded() && lookupsAreDense(layer)) {
    renderDepths(image, *tile);
    tile->bin = {};
    return tile;
  }
  Item* kept = image.make<Item>(items.size());
  tile->bin = {{kept, std::copy(items.begin(), items.end(), kept)}};
  if (tile->isCrowded()) ++layer.tilesSearched;
  size_t count = 0;
  forEachVectorOf(&tile->bin, [&](const ItemLanes& /*lanes*/) HELIO_INLINE { ++count; });
  tile->vectors = image.make<ItemVector>(count);
  tile->bounds = image.make<uint32_t>(count + kLanes);
  Ints rows = splat(0);
  forEachVectorOf(&tile->bin,
                  [&](const ItemLanes& lanes) HELIO_INLINE { listVector(lanes, *tile, rows); });
  // Credit is counted in tests of one item, each about as dear as drawing two of its rows.
  tile->credit.store(200 + hn::GetLane(hn::SumOfLanes(kInts, rows)) / 2, std::memory_order_relaxed);
  return tile;
}

Ints lookUpInTile(const TextureProgram& texture, DepthTile& tile, const DepthQuery& query,
                  Mask lanes) {
  return TileSearch(texture, query, lanes).run(tile);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
