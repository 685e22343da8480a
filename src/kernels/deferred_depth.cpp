#include "kernels/deferred_depth.h"

#include "kernels/occluders.h"
#include "kernels/raster.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

struct PreparedItems {
  const RasterProgram* raster;
  ItemSetUp items;
};

// One of a busy tile's vectors, which is set up only if a lookup comes near it.
struct ItemVector {
  ItemLanes lanes;
  std::atomic<const PreparedItems*> prepared = nullptr;
};

// Lookups test the tile's items, until they have cost as much as rendering it would. Threads may
// race to do either; their results are equal.
struct DepthTile {
  // A plane, in the tile's own columns and rows, that no item passes in the direction of its depth
  // test; and that direction. Where the tile holds only a floor, it settles nearly every lookup.
  struct Limit {
    float base = 0, dx = 0, dy = 0;
    unsigned direction = 0;
  } limit;
  std::atomic<const int32_t*> depths = nullptr;
  std::atomic<int> credit = 0;
  // The one that every item's depth test has, if any.
  unsigned directions = RangeTest::kLess | RangeTest::kGreater;
  uint32_t vectorCount = 0;
  ItemVector* vectors = nullptr;
  uint32_t* bounds = nullptr;  // Of each vector, from `packedBounds`.
};

// A tile of one vector, in one piece of memory.
struct SimpleDepthTile : DepthTile {
  PreparedItems prepared;
};

// Where a tile's items are, and where to keep what is worked out from them.
struct TileSource {
  DeferredDepth& image;
  DeferredDepth::Layer& layer;
  uint32_t index;

  const ItemRun* bin() const { return layer.bins[index]; }
  Rect area() const { return image.grid.area(index); }
};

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

HWY_NOINLINE void renderDepths(const TileSource& source, DepthTile& tile) {
  auto* depths = source.image.make<int32_t>(kTileSamples);
  for (int i = 0; i < kTileSamples; i += kLanes)
    store(asInts(splat(source.image.clearValue)), depths + i);
  const Rect area = source.area();
  Coverage<1> coverage;
  coverage.enterTile(area);
  forEachVectorOf(source.bin(), [&](const ItemLanes& items) HELIO_INLINE {
    coverage.find(items, area);
    rasterize(coverage, items, {depths, nullptr}, nullptr);
  });
  tile.depths.store(depths, std::memory_order_release);
}

HWY_INLINE void prepareItems(const TileSource& source, const ItemLanes& lanes,
                             PreparedItems& prepared) {
  prepared.raster = lanes.draw().raster;
  setUpItems(lanes, source.area(), prepared.items);
}

HWY_NOINLINE const PreparedItems& prepareVector(const TileSource& source, ItemVector& vector) {
  auto* prepared = source.image.make<PreparedItems>();
  prepareItems(source, vector.lanes, *prepared);
  vector.prepared.store(prepared, std::memory_order_release);
  return *prepared;
}

HWY_INLINE void listVector(const ItemLanes& lanes, const Rect& area, DepthTile& tile, Ints& rows) {
  const RasterProgram& raster = *lanes.draw().raster;
  Corners corners;
  corners.readPlaces(raster.shape,
                     [&](int corner, int lane) { return lanes.items[lane]->vertex(corner); });
  const Box box = boxOf(raster, corners, splat(static_cast<int>(kMaxStrokeWidth)));
  const auto local = [](Ints at, int origin)
                         HELIO_INLINE { return clamp(at - splat(origin), 0, kPlaceMask); };
  const Box part = {local(box.x0, area.x0), local(box.y0, area.y0), local(box.x1, area.x0),
                    local(box.y1, area.y0)};
  rows = rows + (part.y1 - part.y0) + splat(1);
  tile.bounds[tile.vectorCount] = packedBounds(part);
  tile.vectors[tile.vectorCount++].lanes = lanes;
}

// The first item's plane, moved as far as any other reaches beyond it at a corner of the tile, and
// then by as much as rounding could add.
HWY_INLINE DepthTile::Limit limitOf(const PreparedItems& prepared, const Rect& area,
                                    unsigned direction) {
  const RasterProgram& raster = *prepared.raster;
  if (raster.depthLow != 0 || raster.depthHigh != kDepthOneBits) return {};
  const auto& planes = prepared.items.depth;
  const Floats dx = load(planes.dx.data());
  const Floats dy = load(planes.dy.data());
  const Floats toX = dx * (centersOf(splat(area.x0)) - load(planes.originX.data()));
  const Floats toY = dy * (centersOf(splat(area.y0)) - load(planes.originY.data()));
  const Floats corner = load(planes.base.data()) + (toX + toY);
  const Floats sign = splat(direction == RangeTest::kGreater ? 1.0F : -1.0F);
  const Floats size = splat(float{kPlaceMask});
  const auto gain = [&](Floats slope, float own) HELIO_INLINE {
    return hn::Max((slope - splat(own)) * sign, splat(0.0F)) * size;
  };
  const Floats travel =
      MulAdd(hn::Abs(dx) + hn::Abs(dy) + splat(std::abs(planes.dx[0]) + std::abs(planes.dy[0])),
             size, hn::Abs(toX) + hn::Abs(toY));
  const Floats rounding =
      hn::Min((hn::Abs(corner) + travel) * splat(0x1p-20F), travel * splat(8.0F));
  const Floats reach = corner * sign + (gain(dx, planes.dx[0]) + gain(dy, planes.dy[0]) + rounding);
  if (!hn::AllTrue(kFloats, hn::IsFinite(reach))) return {};
  return {hn::GetLane(hn::MaxOfLanes(kFloats, reach) * sign), planes.dx[0], planes.dy[0],
          direction};
}

bool isCrowded(const ItemRun* bin) {
  constexpr size_t kCrowd = 192;
  size_t count = 0;
  for (; bin != nullptr && count < kCrowd; bin = bin->next) count += bin->items.size();
  return count >= kCrowd;
}

// Whether, so far, searching a crowded tile has often ended in rendering it anyway.
bool lookupsAreDense(const DeferredDepth::Layer& layer) {
  return 8 * layer.tilesRendered.load(std::memory_order_relaxed) >
         2 * layer.tilesSearched.load(std::memory_order_relaxed) + 8;
}

HWY_NOINLINE DepthTile& prepareTile(const TileSource& source) {
  const ItemRun* bin = source.bin();
  uint32_t count = 0;
  ItemLanes only;
  const bool crowded = isCrowded(bin);
  const bool renders = crowded && lookupsAreDense(source.layer);
  if (!renders)
    forEachVectorOf(bin, [&](const ItemLanes& lanes) HELIO_INLINE {
      if (count++ == 0) only = lanes;
    });
  DepthTile* tile = nullptr;
  if (renders) {
    tile = source.image.make<DepthTile>();
    renderDepths(source, *tile);
  } else if (count == 1) {
    auto* simple = source.image.make<SimpleDepthTile>();
    prepareItems(source, only, simple->prepared);
    simple->directions = simple->prepared.raster->tests.depth.direction();
    simple->limit = limitOf(simple->prepared, source.area(), simple->directions);
    tile = simple;
  } else {
    tile = source.image.make<DepthTile>();
    if (crowded) ++source.layer.tilesSearched;
    tile->vectors = source.image.make<ItemVector>(count);
    tile->bounds = source.image.make<uint32_t>(count + kLanes);
    Ints rows = splat(0);
    forEachVectorOf(bin, [&](const ItemLanes& lanes) HELIO_INLINE {
      listVector(lanes, source.area(), *tile, rows);
      tile->directions &= lanes.draw().raster->tests.depth.direction();
    });
    // Credit is counted in tests of one item, each about as dear as drawing two of its rows.
    tile->credit.store(200 + hn::GetLane(hn::SumOfLanes(kInts, rows)) / 2,
                       std::memory_order_relaxed);
  }
  source.layer.tiles[source.index].store(reinterpret_cast<DeferredDepth::Tile*>(tile),
                                         std::memory_order_release);
  return *tile;
}

class Lookup {
 public:
  HWY_INLINE Lookup(const TextureProgram& texture, Ints x, Ints y, Ints reference)
      : image_(*texture.deferred),
        comparison_(texture.comparison),
        direction_(texture.sampler.compare ? comparison_.direction() : 0),
        column_(x & splat(kTileSize<1> - 1)),
        row_(y & splat(kTileSize<1> - 1)),
        reference_(reference),
        centerX_(centersOf(x)),
        centerY_(centersOf(y)) {}

  HWY_INLINE Ints inLayer(DeferredDepth::Layer& layer, Ints tiles, uint32_t lanes) const {
    const Lanes<int32_t> tileOfLane = spilled(tiles);
    Ints depth = asInts(splat(image_.clearValue));
    lanes &= ~beyondLimits(layer, tileOfLane);
    while (lanes != 0) {
      const uint32_t tile = tileOfLane[std::countr_zero(lanes)];
      const Mask group = hn::And(tiles == splat(tile), lanesIn(lanes));
      depth = select(group, inTile({image_, layer, tile}, group), depth);
      lanes &= ~bitsOf(group);
    }
    return depth;
  }

 private:
  // The lanes whose references clear their tiles' limits, so that only the clear value matters.
  HWY_INLINE uint32_t beyondLimits(const DeferredDepth::Layer& layer,
                                   const Lanes<int32_t>& tiles) const {
    static constexpr DepthTile::Limit kUnknown;
    if (direction_ == 0) return 0;
    const auto [base, dx, dy, direction] = gather4([&](int lane) {
      const auto* tile = reinterpret_cast<const DepthTile*>(
          layer.tiles[tiles[lane]].load(std::memory_order_acquire));
      return tile != nullptr ? &tile->limit : &kUnknown;
    });
    const Floats limit = clamp(base + MulAdd(dx, toFloats(column_), dy * toFloats(row_)), 0, 1);
    return bitsOf(hn::And(asInts(direction) == splat(direction_),
                          passes(comparison_, reference_, asInts(limit))));
  }

  HWY_INLINE Ints inTile(const TileSource& source, Mask lanes) const {
    auto* known = reinterpret_cast<DepthTile*>(
        source.layer.tiles[source.index].load(std::memory_order_acquire));
    if (known == nullptr && source.bin() == nullptr) return asInts(splat(image_.clearValue));
    DepthTile& tile = known != nullptr ? *known : prepareTile(source);
    if (const int32_t* depths = tile.depths.load(std::memory_order_acquire)) return read(depths);
    Search search = {lanes, asInts(splat(image_.clearValue)), (tile.directions & direction_) != 0};
    if (tile.vectors == nullptr) {
      const PreparedItems& only = static_cast<const SimpleDepthTile&>(tile).prepared;
      testItems(only, only.items.live, search);
      return search.depth;
    }
    const int credit =
        tile.credit.load(std::memory_order_relaxed) - testVectors(source, tile, search);
    tile.credit.store(credit, std::memory_order_relaxed);
    if (credit < 0) {
      if (isCrowded(source.bin())) ++source.layer.tilesRendered;
      renderDepths(source, tile);
    }
    return search.depth;
  }

  HWY_INLINE Ints read(const int32_t* depths) const {
    const Ints block = hn::ShiftLeft<tileShiftFor(1)>(row_ & splat(-kBlockHeight)) +
                       hn::ShiftLeft<kBlockHeight - 1>(column_ & splat(-kBlockWidth));
    const Ints lane =
        hn::ShiftLeft<2>(row_ & splat(kBlockHeight - 1)) + (column_ & splat(kBlockWidth - 1));
    const Lanes<int32_t> offsets = spilled(block + lane);
    return gather([&](int i) { return depths + offsets[i]; });
  }

  struct Search {
    Mask open;
    Ints depth;
    // As in a shadow map, the comparison runs the way that the depth test did. Then only an item
    // that would fail it matters, and the first such item settles a lane.
    bool seeksOccluder;
  };

  // Returns whether every lane is settled.
  HWY_INLINE bool testItems(const PreparedItems& prepared, uint32_t candidates,
                            Search& search) const {
    for (const int item : SetBits{candidates}) {
      const Ints own =
          prepared.items.depth.bits<1>(item, prepared.items.depth.at(item, centerX_, centerY_), 0);
      Mask wins = hn::And(search.open, passes(prepared.raster->tests.depth, own, search.depth));
      if (search.seeksOccluder) wins = hn::AndNot(passes(comparison_, reference_, own), wins);
      if (hn::AllFalse(kInts, wins)) continue;
      wins = hn::And(wins, prepared.items.covers(item, column_, row_));
      search.depth = select(wins, own, search.depth);
      if (search.seeksOccluder && hn::AllFalse(kInts, search.open = hn::AndNot(wins, search.open)))
        return true;
    }
    return false;
  }

  // Returns what it cost.
  HWY_INLINE int testVectors(const TileSource& source, const DepthTile& tile,
                             Search& search) const {
    const Ints most = splat(kPlaceMask);
    const uint32_t own = packedBounds(
        {select(search.open, column_, most), select(search.open, row_, most),
         hn::IfThenElseZero(search.open, column_), hn::IfThenElseZero(search.open, row_)});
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
        const PreparedItems& prepared = known != nullptr ? *known : prepareVector(source, vector);
        const uint32_t candidates = prepared.items.meeting(box);
        cost += (known != nullptr ? 3 : 12) + std::popcount(candidates);
        if (testItems(prepared, candidates, search)) return cost;
      }
    }
    return cost;
  }

  DeferredDepth& image_;
  RangeTest comparison_;
  unsigned direction_;
  Ints column_, row_, reference_;
  Floats centerX_, centerY_;
};

HWY_NOINLINE Ints lookUpInLayer(const TextureProgram& texture, DeferredDepth::Layer& layer,
                                const OccluderQuery& query) {
  return Lookup(texture, query.x, query.y, query.reference)
      .inLayer(layer, query.tiles, query.lanes);
}

}  // namespace

Ints lookUpDepth(const TextureProgram& texture, Ints x, Ints y, Ints reference, uint32_t lanes) {
  constexpr int kShift = tileShiftFor(1);
  DeferredDepth& image = *texture.deferred;
  const Ints tiles =
      hn::ShiftRight<kShift>(y) * splat(image.grid.columns) + hn::ShiftRight<kShift>(x);
  OccluderQuery query = {x, y, tiles, reference, texture.comparison, lanes};
  const Ints depth = lookUpInLayer(texture, image.binned, query);
  if (image.occluders == nullptr) return depth;
  const bool keepsLeast = image.direction == RangeTest::kLess;
  if (texture.sampler.compare && texture.comparison.direction() == image.direction) {
    query.lanes &= bitsOf(passes(texture.comparison, reference, depth));
    if (uint32_t occluded = 0; findOccluded(image, query, occluded))
      return select(lanesIn(occluded), splat(keepsLeast ? 0 : kDepthOneBits), depth);
  }
  const Ints other = lookUpInLayer(texture, image.binnedOccluders(), query);
  return keepsLeast ? hn::Min(depth, other) : hn::Max(depth, other);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
