// Draws one tile's bin: finds what is visible first, then shades only that.
#include "kernels/blend.h"
#include "kernels/entry_points.h"
#include "kernels/hit_log.h"
#include "kernels/shader.h"
#include "kernels/tile_plane.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

template <int kSamples>
class TileRenderer {
 public:
  HWY_INLINE void run(const TileTarget& target, const Rect& tile, const ItemRun* bin) {
    tile_ = tile;
    color_.start(target.planes[kColorPlane], target.copies, tile);
    depth_.start(target.planes[kDepthPlane], target.copies, tile);
    stencil_.start(target.planes[kStencilPlane], target.copies, tile);
    coverage_.enterTile(tile);
    list_.clear();
    lastRaster_ = nullptr;
    log_.clear();
    while (bin != nullptr) {
      drawRound(bin);
      for (const Round* round = bin->round; bin != nullptr && bin->round == round;) bin = bin->next;
    }
    shadeHits();
    color_.finish();
    depth_.finish();
    stencil_.finish();
    color_.resolve(true);
    depth_.resolve(false);
  }

 private:
  void drawRound(const ItemRun* runs) {
    const Round round = runs->round != nullptr ? *runs->round : Round();
    if (round.mode == Round::Mode::Replay && !color_.matters()) return;
    if (round.mode == Round::Mode::Replay && log_.has(round)) return replay(round);
    logging_ = round.mode == Round::Mode::Log && color_.matters() ? runs->round : nullptr;
    if (logging_ != nullptr) log_.open(round);
    if (round.number == 0) return drawItems(runs);
    for (BinCursor cursor(runs); !cursor.atEnd();) {
      size_t count = 0;
      while (count < repeated_.size() && !cursor.atEnd())
        cursor.take()->repeatInto(repeated_[count++], round.number);
      const ItemRun run = {{repeated_.data(), count}};
      drawItems(&run);
    }
  }

  HWY_NOINLINE void drawItems(const ItemRun* runs) {
    forEachVectorOf(runs, [&](const ItemLanes& items) HELIO_INLINE {
      items.draw().clear != nullptr ? clear(*items.draw().clear) : draw(items);
    });
  }

  void replay(const Round& round) {
    shadeLateHits();
    lastRaster_ = nullptr;
    log_.replay(round, tile_, depth_.use(false), list_, [&]() HELIO_INLINE { shadeHits(); });
  }

  void shadeLateHits() {
    if (list_.hasLate()) shadeHits();
    list_.firstLate = HitList::kCapacity;
  }

  void clear(const Clear& clear) {
    if (clear.colorMask != 0 || list_.hasLate()) shadeHits();
    color_.clear(clear.area, clear.color, clear.colorMask);
    depth_.clear(clear.area, std::bit_cast<uint32_t>(clear.depth), clear.clearsDepth ? ~0U : 0);
    stencil_.clear(clear.area, clear.stencil, clear.stencilMask);
  }

  HWY_INLINE void draw(const ItemLanes& items) {
    const RasterProgram* raster = items.draw().raster;
    if (raster != lastRaster_ || !list_.hasLate()) shadeLateHits();
    lastRaster_ = raster;
    const TestProgram& tests = raster->tests;
    const bool shades = raster->shades && (color_.matters() || raster->timing != TestTiming::Early);
    const bool writes = tests.writesDepth || (tests.writesStencil && stencil_.matters());
    if (!shades && !writes && tests.counter == nullptr) return;
    coverage_.find(items, tile_);
    if (coverage_.blocks().empty()) return;
    if (!list_.hasRoomFor(coverage_.blocks().size(), kLanes)) shadeHits();
    const TestPlanes planes = {
        tests.testsDepth ? depth_.use(tests.writesDepth) : depth_.values(),
        tests.testsStencil ? stencil_.use(tests.writesStencil) : stencil_.values()};
    const int firstHit = list_.hitCount;
    const int firstItem = list_.itemCount;
    rasterize(coverage_, items, planes, shades ? &list_ : nullptr);
    if (logging_ != nullptr) {
      log_.add(*logging_, {&list_.hits[firstHit], &list_.hits[list_.hitCount]}, firstItem, items,
               coverage_.items.depth);
    } else if (tests.writesDepth) {
      log_.noteOtherWrite();
    }
  }

  // Walks backwards, taking from each hit the samples that a later one paints over.
  std::span<Hit> visibleOf(std::span<Hit> hits) {
    if (!list_.anyHidesEarlier) return hits;
    BlockMasks<kSamples> painted(tile_, 0);
    for (size_t i = hits.size(); i-- > 0;) {
      const Hit hit = hits[i];
      const uint32_t before = painted[hit];
      hits[i].samples = hit.samples & ~before;
      painted[hit] = before | (hit.samples & (0 - hit.where / Hit::kHidesEarlier));
    }
    return {hits.data(), dropEmptyHits(hits.data(), hits.data() + hits.size())};
  }

  HWY_NOINLINE void shadeHits() {
    const std::span<Hit> hits(list_.hits.data(), list_.hitCount);
    const size_t early = std::min(list_.firstLate, list_.hitCount);
    if (early != 0)
      shader_.shade(
          visibleOf(hits.first(early)), list_.items.data(), tile_, 0,
          [&](const ShadedHits& batch) HELIO_INLINE { merge(batch, batch.kept); },
          [&](std::span<const Hit> group) HELIO_INLINE { return areOpaque(group); });
    shader_.shade(
        hits.subspan(early), list_.items.data(), tile_, kSamples,
        [&](const ShadedHits& batch) HELIO_INLINE { testAndMerge(batch); }, kNeverOpaque);
    list_.clear();
  }

  bool areOpaque(std::span<const Hit> hits) {
    if (!color_.matters()) return true;
    const int32_t* pixels = color_.use(false);
    Ints holes = splat(0);
    for (const Hit hit : hits)
      for (int s = 0; s < kSamples; ++s) {
        const Ints old = load(pixels + blockOffset<kSamples>(hit.x(), hit.y()) + s * kLanes);
        holes = holes | hn::IfThenElseZero(lanesIn(splat(hit.samples), 8 * s), hn::Not(old));
      }
    return hn::AllTrue(kInts, alphaOf(holes) == splat(0));
  }

  void testAndMerge(const ShadedHits& batch) {
    const RasterProgram& raster = *batch.draw().raster;
    BatchOf<uint32_t> passed;
    uint64_t count = 0;
    for (size_t i = 0; i < batch.hits.size(); ++i) {
      const Hit hit = batch.hits[i];
      const uint32_t slot = Varyings::slotOf(hit.where);
      const Ints kept = splat(batch.kept != nullptr ? batch.kept[i] : hit.samples);
      const Floats center = batch.depth.inBlock(slot, tile_.x0 + hit.x(), tile_.y0 + hit.y());
      passed[i] = 0;
      for (int s = 0; s < kSamples; ++s) {
        const int at = blockOffset<kSamples>(hit.x(), hit.y()) + s * kLanes;
        const Ints depth = batch.depth.template bits<kSamples>(slot, center, s);
        passed[i] |=
            bitsOf(testSamples(raster.tests, batch.items[slot]->face(), lanesIn(kept, 8 * s), depth,
                               depth_.values() + at, stencil_.values() + at))
            << (8 * s);
      }
      count += std::popcount(passed[i]);
    }
    if (raster.tests.counter != nullptr)
      raster.tests.counter->fetch_add(count, std::memory_order_relaxed);
    merge(batch, passed.data());
  }

  HWY_NOINLINE void merge(const ShadedHits& batch, const uint32_t* kept) {
    const BlendProgram program = batch.draw().fragment->blend;
    if (program.planeMask == 0 || !color_.matters()) return;
    int32_t* pixels = color_.use(true);
    const std::span<const Hit> hits = batch.hits;
    withBlendKind(program, [&](auto kind) HELIO_INLINE {
      batch.forEachColored<kSamples>([&](size_t i, Ints source) HELIO_INLINE {
        const Hit hit = hits[i];
        const Ints samples = splat(kept != nullptr ? kept[i] : hit.samples);
        int32_t* block = pixels + blockOffset<kSamples>(hit.x(), hit.y());
        for (int s = 0; s < kSamples; ++s)
          blendInto<kind()>(program, source, lanesIn(samples, 8 * s), block + s * kLanes);
      });
    });
  }

  TilePlane<kSamples, uint32_t> color_, depth_;
  TilePlane<kSamples, uint8_t> stencil_;
  Rect tile_;
  const RasterProgram* lastRaster_;
  Coverage<kSamples> coverage_;
  HitList list_;
  Shader shader_;
  const Round* logging_;
  HitLog<kSamples> log_;
  std::array<Item, 512> repeated_;
};

// The part of a tile that a very short bin can touch. Only that need be loaded and stored.
Rect partReached(const Rect& tile, const ItemRun* bin) {
  const auto clears = [](const Item& item) { return item.draw().clear != nullptr; };
  if (bin->next != nullptr || bin->items.size() > kLanes ||
      std::any_of(bin->items.begin(), bin->items.end(), clears))
    return tile;
  constexpr int kSide = 1 << kPlaceShift;
  Box all = {splat(kSide), splat(kSide), splat(0), splat(0)};
  forEachVectorOf(bin, [&](const ItemLanes& lanes) HELIO_INLINE {
    const Box box = boxWithin(lanes, placesOf(lanes), tile, kSide);
    all = {hn::Min(all.x0, box.x0), hn::Min(all.y0, box.y0), hn::Max(all.x1, box.x1),
           hn::Max(all.y1, box.y1)};
  });
  const auto least = [](Ints v) HELIO_INLINE { return hn::GetLane(hn::MinOfLanes(kInts, v)); };
  const auto most = [](Ints v) HELIO_INLINE { return hn::GetLane(hn::MaxOfLanes(kInts, v)); };
  return intersection(
      {tile.x0 + (least(all.x0) & -kBlockWidth), tile.y0 + least(all.y0),
       tile.x0 + (most(all.x1) | (kBlockWidth - 1)) + 1, tile.y0 + most(all.y1) + 1},
      tile);
}

}  // namespace

void renderTile(const TileTarget& target, const Rect& whole, const ItemRun* bin, Scratch& scratch) {
  const Rect tile = partReached(whole, bin);
  if (target.samples == 1) return scratch.as<TileRenderer<1>>().run(target, tile, bin);
  scratch.as<TileRenderer<kMaxSamples>>().run(target, tile, bin);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
