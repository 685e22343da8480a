// A shadow map that is never rendered: lookups consult its draws' bins and trees.
#pragma once

#include <mutex>

#include "pipelines/tile/bins.h"
#include "pipelines/tile/recording.h"

namespace helio::tile {

class DepthOnDemand final : public kernels::DeferredDepth {
 public:
  /// The recording is a clear of the whole image, then draws that only test and write depth. Null
  /// if their bins would be too large to keep.
  static std::shared_ptr<DepthOnDemand> make(std::shared_ptr<const Recording> recording,
                                             const Rect& bounds, float lookups);

  DepthOnDemand(std::shared_ptr<const Recording> recording, const Rect& bounds);

  Layer& binnedOccluders() override;
  size_t usedBytes() const { return heldBytes_; }

 private:
  struct LayerMemory {
    explicit LayerMemory(const kernels::TileGrid& grid) : bins(grid, Bins::Repeats::BinnedAgain) {}

    /// Returns whether the draws fitted.
    bool fill(size_t budgetBytes, const kernels::TileGrid& grid, Layer& layer);

    std::vector<const kernels::Draw*> draws;
    Bins bins;
    std::vector<std::atomic<Region*>> regions;
  };

  void* allocate(size_t bytes) override;
  void divideDraws(float lookups);

  std::shared_ptr<const Recording> recording_;
  uint64_t serial_;
  size_t heldBytes_;
  kernels::Arena arena_{blockPool()};
  LayerMemory ofBinned_, ofOccluders_;
  std::mutex binningOccluders_;
  std::atomic<bool> occludersAreBinned_ = false;
  Layer occluderLayer_;
};

}  // namespace helio::tile
