#include "kernels/raster.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

enum class RasterMode : uint8_t {
  CoverageOnly,
  Depth,
  DepthFilter,
  General,
  WithoutDepth,
  StencilKept
};

RasterMode modeOf(const RasterProgram& raster) {
  const TestProgram& tests = raster.tests;
  if (raster.timing == TestTiming::Filtered) return RasterMode::DepthFilter;
  if (raster.timing == TestTiming::Late) return RasterMode::CoverageOnly;
  if (tests.testsStencil || tests.counter != nullptr || raster.sampleMask != ~0U) {
    if (!tests.testsDepth) return RasterMode::WithoutDepth;
    return tests.writesStencil ? RasterMode::General : RasterMode::StencilKept;
  }
  return tests.testsDepth ? RasterMode::Depth : RasterMode::CoverageOnly;
}

template <int kSamples, RasterMode kMode, bool kShades>
HWY_NOINLINE void rasterizeAs(const Coverage<kSamples>& coverage, const ItemLanes& items,
                              const TestPlanes& given, HitList* list) {
  // Copies, which stores to the planes cannot be thought to change.
  RasterProgram raster = *items.draw().raster;
  constexpr bool kGeneral = kMode >= RasterMode::General;
  // Already so, but now the compiler knows.
  if (kMode == RasterMode::WithoutDepth) raster.tests.testsDepth = raster.tests.writesDepth = false;
  if (kMode == RasterMode::StencilKept) raster.tests.writesStencil = false;
  const TestPlanes planes = given;
  const Ints writes = splat(raster.tests.writesDepth ? -1 : 0);
  Ints changes = splat(0);
  uint64_t passedCount = 0;
  Hit* const first = kShades ? list->hits.data() + list->hitCount : nullptr;
  Hit* next = first;
  const uint32_t firstWhere =
      kShades ? list->itemCount << Hit::kItemShift | (raster.hidesEarlier ? Hit::kHidesEarlier : 0)
              : 0;
  static_assert(Hit::kItemShift == Coverage<kSamples>::kLaneShift);

  for (const uint32_t block : coverage.blocks()) {
    const Hit hit = {coverage.placeOf(block), 0};
    const size_t lane = coverage.laneOf(block);
    const Floats center = coverage.centerDepth(hit.where);
    const size_t offset = blockOffset<kSamples>(hit.x(), hit.y());
    uint32_t samples = 0;
    HWY_UNROLL(4)
    for (int s = 0; s < kSamples; ++s) {
      Mask passed = coverage.covered(block, s);
      const size_t at = offset + s * kLanes;
      const Ints depth = coverage.items.depth.template bits<kSamples>(lane, center, s);
      if constexpr (kGeneral) {
        if (kSamples > 1) passed = hn::And(passed, lanesIn(splat(raster.sampleMask), 8 * s));
        passed = testSamples(raster.tests, items.items[lane]->face(), passed, depth,
                             planes.depth + at, planes.stencil + at);
      } else if constexpr (kMode != RasterMode::CoverageOnly) {
        const Ints stored = load(planes.depth + at);
        passed = hn::And(passed, passes(raster.tests.depth, depth, stored));
        if (kMode == RasterMode::Depth)
          store(select(hn::And(passed, hn::MaskFromVec(writes)), depth, stored), planes.depth + at);
        if (kMode == RasterMode::DepthFilter)
          changes = changes | hn::IfThenElseZero(passed, depth ^ stored);
      }
      samples |= bitsOf(passed) << (8 * s);
    }
    if (kSamples > 1 && kMode != RasterMode::Depth) samples &= raster.sampleMask;
    if constexpr (kGeneral) passedCount += std::popcount(samples);
    if constexpr (kShades) *next++ = {hit.where + firstWhere, samples};
  }
  if constexpr (kShades) {
    store(splat(0), &next->where);
    next = dropEmptyHits(first, next + ((first - next) & (kHitsOfVector - 1)));
  }

  if (passedCount != 0 && raster.tests.counter != nullptr)
    raster.tests.counter->fetch_add(passedCount, std::memory_order_relaxed);
  if (next == first) return;
  // A pass that only adds light to what is there leaves depth as it is, and needs no late test.
  const bool late = kMode == RasterMode::DepthFilter ? !hn::AllTrue(kInts, changes == splat(0))
                                                     : raster.timing == TestTiming::Late;
  if (late) list->firstLate = std::min(list->firstLate, list->hitCount);
  items.copyTo(&list->items[list->itemCount]);
  list->anyHidesEarlier |= raster.hidesEarlier && list->itemCount + items.count > 1;
  list->itemCount += items.count;
  list->hitCount += static_cast<int>(next - first);
}

}  // namespace

template <int kSamples>
void rasterize(const Coverage<kSamples>& coverage, const ItemLanes& items, const TestPlanes& planes,
               HitList* list) {
  using enum RasterMode;
  const RasterProgram& raster = *items.draw().raster;
  const RasterMode mode = modeOf(raster);
  const auto walk = [&] {
    if (list == nullptr && mode == WithoutDepth) return &rasterizeAs<kSamples, WithoutDepth, false>;
    if (list == nullptr)
      return mode == Depth ? &rasterizeAs<kSamples, Depth, false>
                           : &rasterizeAs<kSamples, General, false>;
    if (mode == StencilKept) return &rasterizeAs<kSamples, StencilKept, true>;
    if (mode == Depth) return &rasterizeAs<kSamples, Depth, true>;
    if (mode == DepthFilter) return &rasterizeAs<kSamples, DepthFilter, true>;
    return mode >= General ? &rasterizeAs<kSamples, General, true>
                           : &rasterizeAs<kSamples, CoverageOnly, true>;
  }();
  walk(coverage, items, planes, list);
}

template void rasterize(const Coverage<1>&, const ItemLanes&, const TestPlanes&, HitList*);
template void rasterize(const Coverage<4>&, const ItemLanes&, const TestPlanes&, HitList*);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
