#include "pipelines/tile/pass.h"

#include <thread>

#include "core/float_mode.h"
#include "core/fork.h"
#include "core/fork_delay.h"
#include "pipelines/programs/programs.h"

namespace helio::tile {
namespace {

using enum kernels::Plane;

std::array<std::pair<const Surface*, Plane>, 4> surfacesOf(const RenderTarget& target) {
  return {{{&target.color[0], kColorPlane},
           {&target.color[1], kColorPlane},
           {&target.depth, kDepthPlane},
           {&target.stencil, kStencilPlane}}};
}

bool holds(const RenderTarget& target, const Surface& surface, Plane plane) {
  const auto all = surfacesOf(target);
  return std::any_of(all.begin(), all.end(),
                     [&](const auto& own) { return own.second == plane && *own.first == surface; });
}

size_t bytesOf(const RenderTarget& target) {
  return size_t{8} * target.width * target.height * target.samples;
}

// Whether the blit only moves whole pixels, all of them, into an image of one sample.
bool isPlainCopy(const Blit& blit) {
  const Image& to = *blit.destination.image;
  return !blit.from.empty() && !blit.to.empty() &&
         blit.source.image->bounds().contains(blit.from) &&
         intersection(blit.clip, to.bounds()).contains(blit.to) &&
         blit.from.width() == blit.to.width() && blit.from.height() == blit.to.height() &&
         to.shape().samples == 1 && to.shape().format == blit.source.image->shape().format &&
         to.pixelBytes() == sizeof(Rgba8) && blit.source.image != blit.destination.image;
}

}  // namespace

// Contention needs two threads on one shared resource, which is rare enough to poll for.
Pass::Lock::Lock(Pass& pass) : pass_(pass) {
  const unsigned self = forkGeneration() + 1;
  for (unsigned holder = 0; !pass.holder_.compare_exchange_strong(holder, self); holder = 0) {
    if (holder == self) {
      std::this_thread::sleep_for(std::chrono::microseconds(20));
    } else if (pass.holder_.compare_exchange_strong(holder, self)) {
      // Its holder did not survive a fork, and may have left anything half done.
      new (&pass.recording_) std::shared_ptr<Recording>();
      new (&pass.lent_) std::shared_ptr<DepthOnDemand>();
      new (&pass.earlier_) decltype(pass.earlier_)();
      pass.state_ = State::Done;
      return;
    }
  }
}

void Pass::Lock::add(const kernels::Draw* draw) const {
  auto& draws = pass_.recording_->draws;
  if (draws.empty()) {
    const Clear* clear = draw->clear;
    pass_.lendable_ =
        clear != nullptr && clear->clearsDepth && clear->area == pass_.target.bounds();
  } else if (pass_.lendable_) {
    pass_.lendable_ =
        draw->clear == nullptr && !draw->raster->shades && draw->raster->tests.writesDepth;
  }
  if (draw->clear == nullptr && draw->raster->tests.counter != nullptr) pass_.counts_ = true;
  draws.push_back(draw);
  pass_.use_.add(*draw, pass_.target);
  if (draw->clear != nullptr) pass_.releaseEarlier();
}

// Drawing soon, while the recording is still in cache, costs a trip through the target each time.
Pass::Pass(RenderTarget target, std::shared_ptr<PlaneDemand> demand)
    : target(std::move(target)),
      demand_(std::move(demand)),
      writers_{{{*this, kColorPlane}, {*this, kDepthPlane}, {*this, kStencilPlane}}} {
  recording_->arenaBudget = std::clamp(bytesOf(this->target), size_t{4} << 20, size_t{32} << 20);
}

std::shared_ptr<Pass> Pass::writing(const Image& image) {
  const auto writer = std::dynamic_pointer_cast<PlaneWriter>(image.writer());
  return {writer, writer ? &writer->pass : nullptr};
}

std::shared_ptr<Pass> Pass::open(const RenderTarget& target, std::shared_ptr<PlaneDemand> demand) {
  auto pass = std::make_shared<Pass>(target, std::move(demand));
  for (const auto& [surface, plane] : surfacesOf(target)) {
    if (!*surface) continue;
    auto earlier = writing(*surface->image);
    if (earlier && earlier->state_ == State::Owing && holds(earlier->target, *surface, plane) &&
        !pass->earlier_[plane]) {
      // The debt is this pass's to settle now: most likely it will clear the plane.
      surface->image->setWriter(nullptr);
      surface->image->beginWrite();
      pass->earlier_[plane] = std::move(earlier);
    } else {
      surface->image->beginWrite();
    }
  }
  for (const auto& [surface, plane] : surfacesOf(target))
    if (*surface) surface->image->setWriter({pass, &pass->writers_[plane]});
  return pass;
}

bool Pass::hasDraws() {
  const Lock lock(*this);
  return !isDone() && !recording_->draws.empty();
}

size_t Pass::heldBytes() {
  const Lock lock(*this);
  if (lent_) return lent_->usedBytes();
  return isDone() ? 0 : recording_->heldBytes();
}

bool Pass::isObservable() const {
  const auto surfaces = surfacesOf(target);
  return counts_ || std::any_of(surfaces.begin(), surfaces.end(), [](const auto& surface) {
           return surface.first->image.use_count() > 1;
         });
}

void Pass::finish() {
  state_ = State::Done;
  recording_.reset();
  lent_.reset();
}

// Returns whether the plane is no longer owed.
bool Pass::forgive(Plane plane, const PlaneUse& successor) {
  const Lock lock(*this);
  if (successor.replaces(plane, use_.writtenArea(plane))) settled_ |= plane;
  if (owed().empty()) finish();
  return !owed().has(plane);
}

void Pass::releaseEarlier() {
  for (const Plane plane : kernels::kPlanes)
    if (earlier_[plane] && earlier_[plane]->forgive(plane, use_)) earlier_[plane].reset();
}

// Whether its tests would go the same way whatever has been stored since.
bool Pass::canDrawAgain() const {
  return !counts_ && state_ != State::Lent && use_.inherited().without(kColorPlane).empty();
}

void Pass::complete(PlaneSet asked) {
  const ForkDelay delay;
  const Lock lock(*this);
  if (isDone() || (state_ == State::Owing && (asked & owed()).empty())) return;
  if (state_ == State::Owing) demand_->note(asked & owed());
  const PlaneSet wanted =
      isOpen() && canDrawAgain() ? (asked | demand_->expected()) & owed() : PlaneSet();
  // Only by drawing does a pass learn that it fits in one wave, and so may owe what it tests.
  draw(wanted.empty() ? owed() : wanted, nullptr);
}

bool Pass::drawInto(const Blit& blit) {
  const Plane plane = blit.source == target.depth ? kDepthPlane : kColorPlane;
  if (!isOpen() || !holds(target, blit.source, plane) || !isPlainCopy(blit)) return false;
  blit.destination.image->beginWrite();
  const ForkDelay delay;
  const Lock lock(*this);
  if (!isOpen() || !canDrawAgain() || !use_.replaces(plane, blit.from)) return false;
  const PlaneSet stored = demand_->expected() & owed();
  if (!blit.from.contains(use_.reach(stored))) return false;
  // Where the source's corner would lie in the destination.
  const auto rowBytes = static_cast<ptrdiff_t>(blit.destination.image->rowBytes());
  std::byte* corner = blit.destination.row<std::byte>(0) + (blit.to.y0 - blit.from.y0) * rowBytes +
                      (blit.to.x0 - blit.from.x0) * ptrdiff_t{sizeof(Rgba8)};
  const Resolve resolve = {plane, blit.from, {corner, blit.destination.image->rowBytes()}};
  return draw(stored, &resolve);
}

kernels::TileTarget Pass::tileTarget(PlaneSet stored, const Resolve* resolve) const {
  const kernels::TargetMemory all = targetMemory(target);
  const std::array memory = {all.color, all.depth, all.stencil};
  PlaneSet mattering = stored | use_.read().without(kColorPlane);
  if (resolve != nullptr) mattering |= resolve->plane;
  kernels::TileTarget tiles = {.samples = target.samples};
  for (const Plane plane : kernels::kPlanes) {
    tiles.planes[plane].matters = mattering.has(plane);
    if (stored.has(plane) || (mattering & use_.inherited()).has(plane))
      tiles.planes[plane].memory = memory[plane];
  }
  if (resolve != nullptr) tiles.planes[resolve->plane].resolved = resolve->destination;
  if (use_.treatsSamplesAlike(mattering, resolve != nullptr ? resolve->area : use_.reach(stored)))
    tiles.copies = std::exchange(tiles.samples, 1);
  return tiles;
}

// Returns whether it did the resolve.
bool Pass::draw(PlaneSet stored, const Resolve* resolve) {
  // Binning takes about 30 bytes a visible triangle. Small waves stay in the last cache, but each
  // reads and writes the target again.
  size_t waveBytes = std::clamp(2 * bytesOf(target), size_t{16} << 20, size_t{40} << 20);
  const FloatMode mode;
  const PlaneSet all = owed();
  // It took one wave before, and a plane that is settled has no memory to hand on to a second.
  if (state_ == State::Owing && !(all & use_.read()).empty()) waveBytes = SIZE_MAX;
  // If memory runs out, the rest of the pass is lost, and the context goes on with a new one.
  const std::shared_ptr<Recording> recording = recording_;
  finish();
  for (const Plane plane : kernels::kPlanes)
    if (const auto earlier = std::exchange(earlier_[plane], nullptr)) earlier->complete(plane);
  const DrawList draws = recording->draws;
  const auto drawWaves = [&](bool onlyIfOne) {
    const kernels::TileTarget tiles = tileTarget(stored, resolve);
    Bins bins({resolve != nullptr ? resolve->area : use_.reach(stored),
               kernels::tileShiftFor(tiles.samples)},
              Bins::Repeats::InRounds);
    for (DrawCursor at; at.draw < draws.size(); bins.render(tiles)) {
      at = bins.fill(draws, at, waveBytes);
      if (onlyIfOne && at.draw < draws.size()) return false;
    }
    return true;
  };
  const bool partial = resolve != nullptr || !(all & use_.read()).without(stored).empty();
  if ((!stored.empty() || resolve != nullptr || counts_) && !drawWaves(partial)) {
    // Each wave goes on from what the one before it stored.
    demand_->note(stored = all);
    resolve = nullptr;
    drawWaves(false);
  }
  settled_ |= stored;
  if (!all.without(stored).empty()) {
    recording_ = recording;
    state_ = State::Owing;
  }
  return resolve != nullptr;
}

void Pass::dropIfOnlyDepth() {
  const Lock lock(*this);
  if (!hasOnlyDepth()) return;
  if (const auto earlier = std::exchange(earlier_[kDepthPlane], nullptr))
    earlier->complete(kDepthPlane);
  finish();
}

std::shared_ptr<DepthOnDemand> Pass::lendDepth(float lookups) {
  const ForkDelay delay;
  const Lock lock(*this);
  if (state_ != State::Open) return lent_;
  const bool whole =
      hasOnlyDepth() && target.samples == 1 && target.depth.image->bounds() == target.bounds();
  if (!whole || !lendable_ || recording_->borrowsDepth || recording_->draws.size() < 2)
    return nullptr;
  lent_ = DepthOnDemand::make(recording_, target.bounds(), lookups);
  if (lent_) state_ = State::Lent;
  return lent_;
}

}  // namespace helio::tile
