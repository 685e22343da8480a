#include "pipelines/tile/depth_on_demand.h"

#include "core/float_mode.h"
#include "core/fork.h"
#include "pipelines/programs/prepared_meshes.h"

namespace helio::tile {

DepthOnDemand::DepthOnDemand(std::shared_ptr<const Recording> recording, const Rect& bounds)
    : recording_(std::move(recording)),
      heldBytes_(recording_->heldBytes()),
      ofBinned_({bounds, kRegionShift}),
      ofOccluders_({bounds, kRegionShift}) {
  static constinit std::atomic<uint64_t> made = 0;
  serial_ = ++made;
  regions = {bounds, kRegionShift};
  clearValue = recording_->draws[0]->clear->depth;
}

bool DepthOnDemand::LayerMemory::fill(size_t budgetBytes, const kernels::TileGrid& grid,
                                      Layer& layer) {
  if (bins.fill(draws, {}, budgetBytes).draw != draws.size()) return false;
  regions = std::vector<std::atomic<Region*>>(grid.count());
  layer.bins = bins.byTile();
  layer.regions = regions.data();
  return true;
}

void DepthOnDemand::divideDraws(float lookups) {
  // Where many lookups fall close together, drawing tiles costs less than searching for each.
  constexpr float kManyLookups = 1 << 16, kLeastTexelsOfLookup = 28;
  const auto texels = static_cast<float>(regions.bounds.width() * regions.bounds.height());
  const bool searches = lookups < std::max(kManyLookups, texels / kLeastTexelsOfLookup);
  // Each may come to take 64 bytes, though most are never looked at.
  constexpr size_t kMostOccluders = 1 << 20, kUsualBytesOfOne = 16;
  const DrawList draws = DrawList(recording_->draws).subspan(1);
  direction = draws[0]->raster->tests.depth.direction();
  for (const kernels::Draw* draw : draws) direction &= draw->raster->tests.depth.direction();
  std::vector<kernels::Caster> casters;
  casters.reserve(draws.size());
  size_t triangles = 0;
  for (const kernels::Draw* draw : draws) {
    const bool fits = searches && direction != 0 && triangles + draw->primitives <= kMostOccluders;
    casters.push_back({draw, fits ? preparedTree(*draw) : nullptr});
    if (casters.back().tree != nullptr) triangles += draw->primitives;
  }
  kernels::kernels().indexOccluders(*this, casters);
  for (const auto& [draw, tree] : casters)
    (tree != nullptr ? ofOccluders_ : ofBinned_).draws.push_back(draw);
  heldBytes_ += triangles * kUsualBytesOfOne;
}

std::shared_ptr<DepthOnDemand> DepthOnDemand::make(std::shared_ptr<const Recording> recording,
                                                   const Rect& bounds, float lookups) {
  constexpr size_t kBudgetBytes = size_t{48} << 20;
  const FloatMode mode;
  auto depth = std::make_shared<DepthOnDemand>(std::move(recording), bounds);
  depth->divideDraws(lookups);
  if (!depth->ofBinned_.fill(kBudgetBytes, depth->regions, depth->binned)) return nullptr;
  depth->heldBytes_ += depth->ofBinned_.bins.usedBytes();
  return depth;
}

DepthOnDemand::Layer& DepthOnDemand::binnedOccluders() {
  if (!occludersAreBinned_.load(std::memory_order_acquire)) {
    const std::scoped_lock lock(binningOccluders_);
    if (!occludersAreBinned_) ofOccluders_.fill(SIZE_MAX, regions, occluderLayer_);
    occludersAreBinned_.store(true, std::memory_order_release);
  }
  return occluderLayer_;
}

// Each thread cuts from a slab of its own, so that they seldom meet at the lock.
void* DepthOnDemand::allocate(size_t bytes) {
  constexpr size_t kAlignment = 64, kSlabBytes = size_t{15} << 10;
  struct Slab {
    uint64_t owner;
    void* next;
    size_t room;
  };
  static thread_local std::array<Slab, 16> slabs{};
  Slab& slab = slabs[serial_ % slabs.size()];
  if (slab.owner != serial_ || std::align(kAlignment, bytes, slab.next, slab.room) == nullptr) {
    static constinit ForkSafeMutex mutex;
    const std::scoped_lock lock(mutex);
    const size_t room = std::max(bytes + kAlignment, kSlabBytes);
    slab = {serial_, arena_.allocate(room), room};
    std::align(kAlignment, bytes, slab.next, slab.room);
  }
  slab.room -= bytes;
  return std::exchange(slab.next, static_cast<std::byte*>(slab.next) + bytes);
}

}  // namespace helio::tile
