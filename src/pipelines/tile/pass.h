// The work that has been recorded for one render target.
#pragma once

#include "pipelines/tile/depth_on_demand.h"
#include "pipelines/tile/plane_use.h"

namespace helio::tile {

/// The planes that a context's passes have lately had to draw a second time for.
class PlaneDemand {
 public:
  /// Forgets now and then, in case the program has changed its ways.
  PlaneSet expected() {
    constexpr unsigned kPassesRemembered = 256;
    if (++age_ % kPassesRemembered == 0) planes_ = PlaneSet();
    return planes_;
  }
  void note(PlaneSet planes) { planes_ = planes_.load() | planes; }

 private:
  std::atomic<PlaneSet> planes_;
  std::atomic<unsigned> age_ = 0;
};

/// One context's thread records; any thread that needs the result may complete. A pass is used
/// once: when it has closed, the context opens another.
///
/// Only the planes that are asked for are stored. The pass then owes the others, and draws again if
/// one of them is needed before the next pass clears it.
class Pass final : public DeferredWork {
 public:
  /// Completes earlier work on the target's images, and becomes their writer.
  static std::shared_ptr<Pass> open(const RenderTarget& target,
                                    std::shared_ptr<PlaneDemand> demand);
  /// The pass that last became the image's writer, or null.
  static std::shared_ptr<Pass> writing(const Image& image);

  Pass(RenderTarget target, std::shared_ptr<PlaneDemand> demand);

  void complete() override { complete(PlaneSet::all()); }
  /// Does a blit from one of the target's images by drawing straight into its destination, if the
  /// pass allows.
  bool drawInto(const Blit& blit);

  /// Closes a pass whose depth image is about to be cleared whole, without drawing it, if that is
  /// all that it would change.
  void dropIfOnlyDepth();
  /// Answers lookups in the depth image without drawing it, if the pass allows, and then closes it.
  /// `lookups` is a guess at how many there will be.
  std::shared_ptr<DepthOnDemand> lendDepth(float lookups);

  bool isOpen() const { return state_ == State::Open; }
  bool isDone() const { return state_ == State::Done; }
  bool hasDraws();
  size_t heldBytes();
  /// Whether anyone but the pass itself could ever see its result.
  bool isObservable() const;

  /// Holds the pass still. `recording()` is null if it has closed.
  class Lock {
   public:
    explicit Lock(Pass& pass);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { pass_.holder_.store(0, std::memory_order_release); }

    Recording* recording() const { return pass_.isOpen() ? pass_.recording_.get() : nullptr; }
    void add(const kernels::Draw* draw) const;

   private:
    Pass& pass_;
  };

  const RenderTarget target;

 private:
  enum class State : uint8_t { Open, Lent, Owing, Done };

  /// What an image knows as its writer, so that the pass can tell which is asked for.
  struct PlaneWriter final : DeferredWork {
    PlaneWriter(Pass& pass, Plane plane) : pass(pass), plane(plane) {}
    void complete() override { pass.complete(plane); }

    Pass& pass;
    Plane plane;
  };

  struct Resolve {
    Plane plane;
    Rect area;
    kernels::PlaneMemory destination;
  };

  bool hasOnlyDepth() const {
    return target.depth && !target.color[0] && !target.color[1] && !target.stencil && !counts_;
  }
  PlaneSet owed() const { return isDone() ? PlaneSet() : use_.written().without(settled_); }
  bool canDrawAgain() const;

  void complete(PlaneSet asked);
  bool draw(PlaneSet stored, const Resolve* resolve);
  kernels::TileTarget tileTarget(PlaneSet stored, const Resolve* resolve) const;
  void releaseEarlier();
  bool forgive(Plane plane, const PlaneUse& successor);
  void finish();

  // 0, or 1 + the fork generation of the thread that holds the lock.
  std::atomic<unsigned> holder_ = 0;
  std::atomic<State> state_ = State::Open;
  std::shared_ptr<Recording> recording_ = std::make_shared<Recording>();
  std::shared_ptr<DepthOnDemand> lent_;
  std::shared_ptr<PlaneDemand> demand_;
  std::array<PlaneWriter, kernels::kPlanes.size()> writers_;
  /// For each plane, the pass that still owed it when this one opened.
  std::array<std::shared_ptr<Pass>, kernels::kPlanes.size()> earlier_;
  PlaneUse use_;
  PlaneSet settled_;
  bool counts_ = false, lendable_ = true;
};

}  // namespace helio::tile
