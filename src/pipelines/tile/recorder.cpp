#include "pipelines/tile/recorder.h"

#include <cmath>

#include "pipelines/programs/device_draw.h"
#include "pipelines/programs/mesh.h"
#include "pipelines/programs/prepared_meshes.h"

namespace helio::tile {

namespace {

float viewportArea(const ViewportValue& viewport) {
  return 4 * std::abs(viewport.scale[0] * viewport.scale[1]);
}

}  // namespace

Recorder::~Recorder() {
  lentImages_.clear();
  pass_ = nullptr;
  // Newest first: dropping a pass may leave an older one with no reader.
  for (; !passes_.empty(); passes_.pop_back()) {
    try {
      if (passes_.back()->isObservable()) passes_.back()->complete();
    } catch (const std::bad_alloc&) {
      // No context is left to report it to.
    }
  }
}

void Recorder::prunePasses() {
  constexpr size_t kMostPasses = 6;
  std::erase_if(passes_, [](const auto& pass) { return pass->isDone() || !pass->isObservable(); });
  if (passes_.size() < kMostPasses) return;
  const std::shared_ptr<Pass> oldest = passes_.front();
  passes_.erase(passes_.begin());
  oldest->complete();
}

// A pass is taken up again after a visit to another target, so that a shadow map does not cut the
// frame in two.
void Recorder::enterPass() {
  pass_ = nullptr;
  programs_.invalidate();
  textures_.clear();
  lentImages_.clear();
  recentBuffers_.fill(nullptr);
  counter_ = nullptr;
  samplesOwnTarget_ = false;
  const RenderTarget& target = state_.renderBuffer;
  const auto resumable = [&](const auto& pass) { return pass->isOpen() && pass->target == target; };
  if (const auto found = std::find_if(passes_.begin(), passes_.end(), resumable);
      found != passes_.end()) {
    pass_ = *found;
  } else {
    prunePasses();
    pass_ = passes_.emplace_back(Pass::open(target, demand_));
  }
  leaveRoomForPass();
}

// Completes the older of the other passes, if together they hold too much of the budget.
void Recorder::leaveRoomForPass() {
  heldElsewhere_ = 0;
  for (size_t i = passes_.size(); i-- > 0;) {
    if (passes_[i] == pass_) continue;
    const size_t held = heldElsewhere_ + passes_[i]->heldBytes();
    if (held <= Recording::kBudgetBytes - Recording::kLeastRoomBytes) {
      heldElsewhere_ = held;
    } else {
      passes_[i]->complete();
    }
  }
}

void Recorder::settleTexture(const Ref<const TextureDesc>& texture) {
  if (const auto found = textures_.find(texture.get());
      found != textures_.end() && found->second.program != nullptr)
    return;
  const auto images = sampledImages(*texture);
  KnownTexture known;
  for (const auto& image : images) {
    const auto writer = Pass::writing(*image);
    if (writer == pass_) {
      // The draw gets a pass to itself, which reads the image as earlier draws left it.
      samplesOwnTarget_ = true;
      if (!pass_->hasDraws()) continue;
    } else if (writer && images.size() == 1 && texture->border == 0 &&
               (known.deferred = writer->lendDepth(viewportArea(state_.viewport)))) {
      lentImages_.push_back({image, image->version()});
      continue;
    }
    image->beginRead();
  }
  textures_[texture.get()] = std::move(known);
}

// Completes the work that the draw depends on. No lock is held, since that work may be the pass's.
void Recorder::settleResources(Source source) {
  if (programs_.isStale(Programs::kFragment))
    for (int unit = 0; unit < kMaxTextureUnits; ++unit)
      if (const auto* texture = activeTexture(state_, unit, source)) settleTexture(*texture);
  const auto& counter = state_.sampleCounter;
  if (!counter || counter.get() == counter_) return;
  if (counter->writer() != pass_) counter->beginWrite();
  counter->setWriter(pass_);
}

TexturePrograms Recorder::texturePrograms(Source source, Recording& recording) {
  TexturePrograms programs{};
  for (int unit = 0; unit < kMaxTextureUnits; ++unit) {
    const auto* texture = activeTexture(state_, unit, source);
    if (texture == nullptr) continue;
    KnownTexture& known = textures_[texture->get()];
    if (known.program == nullptr) {
      size_t bytes = 0;
      if (known.deferred) {
        recording.pin(known.deferred, known.deferred->usedBytes());
        recording.borrowsDepth = true;
      } else {
        for (const auto& image : sampledImages(**texture)) {
          image->addReader(pass_);
          bytes += image->planeBytes() * image->shape().layers;
        }
      }
      recording.pin(*texture, bytes);
      known.program =
          buildTextureProgram(**texture, known.deferred.get(), recording.arena, recording.pins);
      known.deferred.reset();
    }
    programs[unit] = known.program;
  }
  return programs;
}

kernels::Draw* Recorder::startDraw(Source source, Recording& recording) {
  if (programs_.isStale(Programs::kFragment | Programs::kRaster))
    programs_.updatePixels(recording.arena, programs_.isStale(Programs::kFragment)
                                                ? texturePrograms(source, recording)
                                                : TexturePrograms());
  if (state_.sampleCounter && state_.sampleCounter.get() != counter_) {
    recording.pin(state_.sampleCounter, 0);
    counter_ = state_.sampleCounter.get();
  }
  return programs_.draw().raster->clip.empty() ? nullptr : recording.arena.copy(programs_.draw());
}

void Recorder::read(const Buffer* buffer, Recording& recording) {
  const Buffer*& recent =
      recentBuffers_[reinterpret_cast<uintptr_t>(buffer) * 0x9E3779B97F4A7C15 >> 58];
  if (buffer == nullptr || buffer == recent) return;
  // A buffer that knows its reader is never pinned again, so pinning it must not fail.
  Pins& pins = recording.pins;
  if (pins.size() == pins.capacity()) pins.reserve(2 * pins.size() + 8);
  if (buffer->addReader(pass_)) recording.pin(buffer->shared_from_this(), buffer->bytes().size());
  recent = buffer;
}

// `make` returns the draw, or null if there is nothing to draw. With no `use` it is a clear.
template <class Make>
void Recorder::record(const Use* use, const Make& make) {
  if (state_.renderBuffer.bounds().empty()) return;
  const auto redrawn = [](const LentImage& lent) { return lent.image->version() != lent.version; };
  for (bool recorded = false; !recorded;) {
    if (!pass_ || !pass_->isOpen() || std::any_of(lentImages_.begin(), lentImages_.end(), redrawn))
      enterPass();
    if (use != nullptr) {
      programs_.setUse(*use);
      settleResources(use->source);
    }
    const Pass::Lock lock(*pass_);
    Recording* recording = lock.recording();
    if (recording == nullptr) continue;
    if (const kernels::Draw* draw = make(*recording)) lock.add(draw);
    if (!recording->isOverBudget(heldElsewhere_) && !samplesOwnTarget_) return;
    recorded = true;
  }
  pass_->complete();
}

void Recorder::draw(const Clear& given) {
  const RenderTarget& target = state_.renderBuffer;
  Clear clear = given;
  clear.area = intersection(given.area, target.bounds());
  clear.depth = saturate(given.depth);
  if (clear.area.empty()) return;
  if (clear.clearsDepth && target.depth && clear.area == target.depth.image->bounds() &&
      target.depth.image->shape().layers == 1)
    if (const auto writer = Pass::writing(*target.depth.image)) writer->dropIfOnlyDepth();
  record(nullptr, [&](Recording& recording) {
    auto& draw = recording.arena.make<kernels::Draw>();
    draw.clear = recording.arena.copy(clear);
    // Items that share a raster program are taken to have nothing between them.
    programs_.invalidate(Programs::kRaster);
    return &draw;
  });
  // The clear may have let go of the frame before.
  if (heldElsewhere_ != 0) leaveRoomForPass();
}

void Recorder::draw(const Use& use, const Geometry& geometry) {
  if (geometry.vertexCount == 0 || !GeometryPieces::needed(geometry))
    return drawPiece(use, geometry);
  GeometryPieces pieces(geometry);
  while (const Geometry* piece = pieces.next()) drawPiece(use, *piece);
}

void Recorder::drawPiece(const Use& use, const Geometry& geometry) {
  const uint32_t primitives = kernels::primitiveCount(geometry.topology, geometry.count);
  if (primitives == 0 || geometry.vertexCount == 0) return;
  record(&use, [&](Recording& recording) {
    programs_.updateGeometry(recording.arena);
    kernels::Draw* draw = startDraw(use.source, recording);
    if (draw == nullptr) return draw;
    draw->primitives = primitives;
    draw->mesh = captureMesh(geometry, recording.arena);
    read(geometry.indices.buffer, recording);
    for (const Stream& stream : geometry.streams) read(stream.buffer, recording);
    if (auto clusters = preparedClusters(draw->mesh)) {
      draw->clusters = clusters.get();
      recording.pins.push_back(std::move(clusters));
    }
    return draw;
  });
}

template <class Primitives>
void Recorder::drawShaded(const Primitives& primitives) {
  const Use use = useOf(primitives);
  record(&use, [&](Recording& recording) {
    kernels::Draw* draw = startDraw(use.source, recording);
    if (draw != nullptr) captureVertices(primitives, *draw, recording.arena);
    return draw;
  });
}

void Recorder::draw(const DeviceDots& dots) { drawShaded(dots); }

void Recorder::draw(std::span<const DevicePolyline> polylines) {
  forEachRunOfOneFace(polylines, [&](auto run) { drawShaded(run); });
}

void Recorder::draw(const DeviceTriangles& triangles) { drawShaded(triangles); }

}  // namespace helio::tile
