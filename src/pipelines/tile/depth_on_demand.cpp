#include "pipelines/tile/depth_on_demand.h"

#include "core/fork.h"

namespace helio::tile {

DepthOnDemand::DepthOnDemand(std::shared_ptr<const Recording> recording, const Rect& bounds)
    : recording_(std::move(recording)), bins_({bounds, 1}, Bins::Repeats::BinnedAgain) {
  static constinit std::atomic<uint64_t> made = 0;
  serial_ = ++made;
  grid = {bounds, 1};
  clearValue = recording_->draws[0]->clear->depth;
  tiles_ = std::vector<std::atomic<Tile*>>(grid.count());
  tiles = tiles_.data();
}

std::shared_ptr<DepthOnDemand> DepthOnDemand::make(std::shared_ptr<const Recording> recording,
                                                   const Rect& bounds) {
  constexpr size_t kBudgetBytes = size_t{48} << 20;
  const DrawList draws = recording->draws;
  auto depth = std::make_shared<DepthOnDemand>(std::move(recording), bounds);
  if (depth->bins_.fill(draws, {1, 0}, kBudgetBytes).draw != draws.size()) return nullptr;
  depth->bins = depth->bins_.byTile();
  return depth;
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
