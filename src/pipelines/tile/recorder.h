// Records one context's draws into passes, and ties each pass to the resources that it uses.
#pragma once

#include <unordered_map>

#include "pipelines/programs/programs.h"
#include "pipelines/tile/pass.h"

namespace helio::tile {

class Recorder {
 public:
  explicit Recorder(const Context& context) : state_(context.state()), programs_(context) {}
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  void invalidate(unsigned blocks) { programs_.invalidate(blocks); }
  void targetChanged() { pass_ = nullptr; }

  void draw(const Clear& given);
  void draw(const Use& use, const Geometry& geometry);
  void draw(const DeviceDots& dots);
  void draw(std::span<const DevicePolyline> polylines);
  void draw(const DeviceTriangles& triangles);

 private:
  struct KnownTexture {
    const kernels::TextureProgram* program = nullptr;
    std::shared_ptr<DepthOnDemand> deferred;
  };
  struct LentImage {
    std::shared_ptr<const Image> image;
    uint64_t version;
  };

  template <class Make>
  void record(const Use* use, const Make& make);
  template <class Primitives>
  void drawShaded(const Primitives& primitives);

  void drawPiece(const Use& use, const Geometry& geometry);
  void enterPass();
  void prunePasses();
  void leaveRoomForPass();
  void settleResources(Source source);
  void settleTexture(const Ref<const TextureDesc>& texture);
  TexturePrograms texturePrograms(Source source, Recording& recording);
  /// A draw with the present programs, or null if it could touch no pixel.
  kernels::Draw* startDraw(Source source, Recording& recording);
  void read(const Buffer* buffer, Recording& recording);

  const State& state_;
  Programs programs_;
  /// Those that may not be done, oldest first. Resources refer to them only weakly.
  std::vector<std::shared_ptr<Pass>> passes_;
  std::shared_ptr<Pass> pass_;
  std::shared_ptr<PlaneDemand> demand_ = std::make_shared<PlaneDemand>();
  size_t heldElsewhere_ = 0;

  // What `pass_` is known to use.
  std::unordered_map<const TextureDesc*, KnownTexture> textures_;
  std::vector<LentImage> lentImages_;
  std::array<const Buffer*, 64> recentBuffers_{};
  const SampleCounter* counter_ = nullptr;
  bool samplesOwnTarget_ = false;
};

}  // namespace helio::tile
