// A lookup asks, in turn: its region's limit, the items of its tile, and the occluders' trees.
#include "kernels/deferred_depth.h"

#include <cmath>

#include "kernels/coverage.h"
#include "kernels/depth_tile.h"
#include "kernels/occluders.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

using Layer = DeferredDepth::Layer;

constexpr int kRegionSize = 1 << DeferredDepth::kRegionShift;
constexpr int kTilesAcross = kRegionSize / kTileSize<1>;

// A plane, in a region's own columns and rows, that no item passes in the direction of the depth
// test. Where the region holds only a floor, it settles nearly every lookup.
struct Limit {
  enum class State : int32_t { Unknown, None, Holds };

  float base = 0, dx = 0, dy = 0;
  State state = State::None;
};

// Threads may race to work out any of this; their results are equal.
struct DepthRegion {
  Limit limit;
  std::atomic<const uint16_t*> tilesOfItems = nullptr;  // For each item, a bit for each tile.
  std::array<std::atomic<DepthTile*>, size_t{kTilesAcross} * kTilesAcross> tiles{};
};

size_t itemCountOf(const ItemRun* bin) {
  size_t count = 0;
  for (; bin != nullptr; bin = bin->next) count += bin->items.size();
  return count;
}

// How far towards the light the items reach beyond a plane through 0 with the limit's slopes: at
// the worst corners of their boxes, and then by as much as rounding could add.
HWY_INLINE Floats reachOf(const ItemGeometry& geometry, const Ramp& ramp, const Box& box,
                          const Rect& area, const Limit& limit, Floats sign) {
  const Floats toX = ramp.dx * (centersOf(splat(area.x0)) - geometry.gradient.originX);
  const Floats toY = ramp.dy * (centersOf(splat(area.y0)) - geometry.gradient.originY);
  const Floats corner = ramp.base + (toX + toY);
  const auto gain = [&](Floats slope, float own, Ints first, Ints last) HELIO_INLINE {
    const Floats excess = (slope - splat(own)) * sign;
    return hn::Max(excess * toFloats(first), excess * toFloats(last));
  };
  const Floats slopes =
      hn::Abs(ramp.dx) + hn::Abs(ramp.dy) + splat(std::abs(limit.dx) + std::abs(limit.dy));
  const Floats travel = MulAdd(slopes, splat(float{kRegionSize}), hn::Abs(toX) + hn::Abs(toY));
  const Floats rounding =
      hn::Min((hn::Abs(corner) + travel) * splat(0x1p-20F), travel * splat(8.0F));
  return corner * sign + (gain(ramp.dx, limit.dx, box.x0, box.x1) +
                          gain(ramp.dy, limit.dy, box.y0, box.y1) + rounding);
}

// The first item's plane, moved as far as any other reaches beyond it.
Limit limitOf(const DeferredDepth& image, const ItemRun* bin, const Rect& area) {
  constexpr size_t kMostItems = 512;
  if (bin == nullptr) return {image.clearValue, 0, 0, Limit::State::Holds};
  if (image.direction == 0 || itemCountOf(bin) > kMostItems) return {};
  const Floats sign = splat(image.direction == RangeTest::kGreater ? 1.0F : -1.0F);
  Limit limit;
  bool holds = true;
  Floats most = splat(-1e30F);
  forEachVectorOf(bin, [&](const ItemLanes& lanes) HELIO_INLINE {
    const ItemGeometry geometry(lanes);
    const Ramp ramp = geometry.depth(lanes).ramp;
    if (limit.state == Limit::State::None)
      limit = {0, hn::GetLane(ramp.dx), hn::GetLane(ramp.dy), Limit::State::Holds};
    const Floats reach = reachOf(
        geometry, ramp, boxWithin(lanes, geometry.corners, area, kRegionSize), area, limit, sign);
    const RasterProgram& raster = *lanes.draw().raster;
    holds &= raster.depthLow == 0 && raster.depthHigh == kDepthOneBits &&
             hn::AllTrue(kFloats, hn::IsFinite(reach));
    most = hn::Max(most, reach);
  });
  limit.base = hn::GetLane(hn::MaxOfLanes(kFloats, most) * sign);
  return holds ? limit : Limit();
}

// `tilesOfItems` may be read a vector past its end.
std::vector<Item> itemsTouching(int tile, const ItemRun* bin, const uint16_t* tilesOfItems) {
  std::vector<Item> items;
  items.reserve(itemCountOf(bin) / kTilesAcross + kLanes);
  for (; bin != nullptr; tilesOfItems += bin->items.size(), bin = bin->next)
    for (size_t first = 0; first < bin->items.size(); first += kLanes) {
      const uint32_t touching = bitsOf(hn::TestBit(load(tilesOfItems + first), splat(1 << tile)));
      for (const int lane : SetBits{touching & firstLanes(bin->items.size() - first)})
        items.push_back(bin->items[first + lane]);
    }
  return items;
}

class LayerLookup {
 public:
  LayerLookup(const TextureProgram& texture, Layer& layer)
      : texture_(texture), image_(*texture.deferred), layer_(layer) {}

  // Brings each answer to this layer's, if that is nearer.
  HWY_NOINLINE void run(std::span<DepthQuery> queries) const {
    std::array<uint8_t, 64> open;
    uint64_t anyOpen = 0;
    for (size_t i = 0; i < queries.size(); ++i) {
      open[i] = queries[i].lanes & ~(texture_.seeksOccluder ? beyondLimits(queries[i]) : 0);
      anyOpen |= uint64_t{open[i] != 0} << i;
    }
    for (; anyOpen != 0; anyOpen &= anyOpen - 1) {
      const int i = std::countr_zero(anyOpen);
      const Ints own = inTiles(queries[i], open[i]);
      Ints& depth = queries[i].depth;
      depth = image_.direction == 0                  ? own
              : image_.direction == RangeTest::kLess ? hn::Min(depth, own)
                                                     : hn::Max(depth, own);
    }
  }

 private:
  HWY_INLINE DepthRegion* knownRegion(uint32_t index) const {
    return reinterpret_cast<DepthRegion*>(layer_.regions[index].load(std::memory_order_acquire));
  }

  HWY_NOINLINE DepthRegion& regionAt(uint32_t index) const {
    if (DepthRegion* known = knownRegion(index)) return *known;
    auto* region = image_.make<DepthRegion>();
    region->limit = limitOf(image_, layer_.bins[index], image_.regions.area(index));
    layer_.regions[index].store(reinterpret_cast<DeferredDepth::Region*>(region),
                                std::memory_order_release);
    return *region;
  }

  // The lanes whose references clear their limits, so that only the clear value matters.
  HWY_INLINE uint32_t beyondLimits(const DepthQuery& query) const {
    static constexpr Limit kUnknown = {.state = Limit::State::Unknown};
    const auto is = [](Floats states, Limit::State state) HELIO_INLINE {
      return bitsOf(asInts(states) == splat(static_cast<int32_t>(state)));
    };
    const auto within = [](Ints at) HELIO_INLINE { return toFloats(at & splat(kRegionSize - 1)); };
    const Lanes<int32_t> regions = spilled(query.tilesIn(image_.regions));
    const auto* known = layer_.regions;
    for (;;) {
      const auto [base, dx, dy, states] = gather4([&](int lane) {
        const auto* region = reinterpret_cast<const DepthRegion*>(
            known[regions[lane]].load(std::memory_order_acquire));
        return region != nullptr ? &region->limit : &kUnknown;
      });
      if (const uint32_t unknown = query.lanes & is(states, Limit::State::Unknown)) [[unlikely]] {
        for (const int lane : SetBits{unknown}) regionAt(regions[lane]);
        continue;
      }
      const Floats limit = clamp(base + MulAdd(dx, within(query.x), dy * within(query.y)), 0, 1);
      return is(states, Limit::State::Holds) &
             bitsOf(passes(texture_.comparison, query.reference, asInts(limit)));
    }
  }

  HWY_NOINLINE Ints inTiles(const DepthQuery& query, uint32_t lanes) const {
    const Lanes<int32_t> regions = spilled(query.tilesIn(image_.regions));
    const auto within = [](Ints at) HELIO_INLINE {
      return hn::ShiftRight<tileShiftFor(1)>(at) & splat(kTilesAcross - 1);
    };
    const Ints tiles = within(query.y) * splat(kTilesAcross) + within(query.x);
    const Lanes<int32_t> tileOfLane = spilled(tiles);
    Ints depth = asInts(splat(image_.clearValue));
    while (lanes != 0) {
      const int lane = std::countr_zero(lanes);
      const Mask group = hn::And(
          hn::And(tiles == splat(tileOfLane[lane]), load(regions.data()) == splat(regions[lane])),
          lanesIn(lanes));
      lanes &= ~bitsOf(group);
      if (layer_.bins[regions[lane]] == nullptr) continue;
      DepthTile& tile = tileAt(regions[lane], tileOfLane[lane]);
      depth = select(group, lookUpInTile(texture_, tile, query, group), depth);
    }
    return depth;
  }

  HWY_INLINE DepthTile& tileAt(uint32_t index, int tile) const {
    const DepthRegion* region = knownRegion(index);
    DepthTile* known =
        region != nullptr ? region->tiles[tile].load(std::memory_order_acquire) : nullptr;
    return known != nullptr ? *known : makeTile(index, tile);
  }

  HWY_NOINLINE DepthTile& makeTile(uint32_t index, int tile) const {
    DepthRegion& region = regionAt(index);
    const ItemRun* bin = layer_.bins[index];
    const Rect whole = image_.regions.area(index);
    const std::vector<Item> items = itemsTouching(tile, bin, tilesOfItemsIn(region, bin, whole));
    const int x = whole.x0 + tile % kTilesAcross * kTileSize<1>;
    const int y = whole.y0 + tile / kTilesAcross * kTileSize<1>;
    DepthTile* made = makeDepthTile(
        image_, layer_, intersection({x, y, x + kTileSize<1>, y + kTileSize<1>}, whole), items);
    region.tiles[tile].store(made, std::memory_order_release);
    return *made;
  }

  const uint16_t* tilesOfItemsIn(DepthRegion& region, const ItemRun* bin, const Rect& area) const {
    static_assert(kTilesAcross == 4);
    if (const uint16_t* known = region.tilesOfItems.load(std::memory_order_acquire)) return known;
    auto* tiles = image_.make<uint16_t>(itemCountOf(bin) + kLanes);
    uint16_t* next = tiles;
    forEachVectorOf(bin, [&](const ItemLanes& lanes) HELIO_INLINE {
      const Box box = boxWithin(lanes, placesOf(lanes), area, kRegionSize);
      // The bits of the tiles from `first` to `last`, at `step` bits a tile.
      const auto bitsOver = [](Ints first, Ints last, int step) HELIO_INLINE {
        const auto bit = [&](Ints at) HELIO_INLINE {
          return splat(1) << (hn::ShiftRight<tileShiftFor(1)>(at) * splat(step));
        };
        return hn::ShiftLeftSame(bit(last), step) - bit(first);
      };
      const Lanes<int32_t> bits = lanesOf(bitsOver(box.x0, box.x1, 1) * splat(0x1111) &
                                          bitsOver(box.y0, box.y1, kTilesAcross));
      next = std::copy_n(bits.begin(), lanes.count, next);
    });
    region.tilesOfItems.store(tiles, std::memory_order_release);
    return tiles;
  }

  const TextureProgram& texture_;
  DeferredDepth& image_;
  Layer& layer_;
};

}  // namespace

void lookUpDepths(const TextureProgram& texture, std::span<DepthQuery> queries) {
  DeferredDepth& image = *texture.deferred;
  for (DepthQuery& query : queries) query.depth = asInts(splat(image.clearValue));
  LayerLookup(texture, image.binned).run(queries);
  if (image.occluders == nullptr || (texture.seeksOccluder && findOccluded(texture, queries)))
    return;
  LayerLookup(texture, image.binnedOccluders()).run(queries);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
