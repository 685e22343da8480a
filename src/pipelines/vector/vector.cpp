// Wraps a pipeline, and saves one of its frames as an SVG, PDF or EPS figure. See docs/figures.md.
#include <helio/capture.h>
#include <helio/wrapper.h>
#include <unistd.h>

#include <cerrno>
#include <cinttypes>
#include <cstring>
#include <filesystem>

#include "figure.h"
#include "recorder.h"

namespace helio::vector {
namespace {

/// What the contexts of one device share.
struct Output {
  explicit Output(CaptureRequest wanted)
      : request(std::move(wanted)), format(formatOf(request.path())) {}

  CaptureRequest request;
  Format format;
  std::optional<std::vector<Color>> colorMap;
  Recording recording;
};

void report(const Tally& tally, const Recording& recording) {
  const char* setting = std::getenv("HELIO_STATS");
  if (setting == nullptr || *setting == 0 || std::strcmp(setting, "0") == 0) return;
  std::fprintf(stderr,
               "helio: figure: %zu of %zu primitives are visible, and %zu pixels embedded\n",
               tally.visible, tally.recorded, tally.pixels);
  for (const auto& [reason, calls] : recording.declined) {
    std::fprintf(stderr, "helio:   %" PRIu64 " %s drawn as pixels because of %.*s\n", calls,
                 calls == 1 ? "call was" : "calls were", static_cast<int>(reason.size()),
                 reason.data());
  }
  if (recording.declined.empty() && tally.pixels != 0)
    std::fprintf(stderr, "helio:   they were drawn before this frame began\n");
}

/// Every call goes to the wrapped pipeline unchanged. In the wanted frame it is recorded first.
class VectorDpCtx final : public WrappingDpCtx {
 public:
  VectorDpCtx(Context& context, DpDev& wrapped, Output& output)
      : WrappingDpCtx(context, wrapped),
        output_(output),
        recording_(output.recording),
        recorder_(context, output.recording) {
#define HELIO_RECORD(slot) opsVec.slot = drawingSlot<&OpsVec::slot>;
    HELIO_DRAWING_SLOTS(HELIO_RECORD)
#undef HELIO_RECORD
    opsVec.objectSet = notifyingSlot<&OpsVec::objectSet>;
    opsVec.messageReceive = notifyingSlot<&OpsVec::messageReceive>;
  }

 private:
  template <auto kSlot, class... Arguments>
  static void notifyingSlot(DpCtx& pipeline, Arguments... arguments) {
    auto& self = static_cast<VectorDpCtx&>(pipeline);
    self.recorder_.call(kSlot, arguments...);
    self.inner().call(kSlot, arguments...);
  }

  template <auto kSlot, class... Arguments>
  static void drawingSlot(DpCtx& pipeline, Arguments... arguments) {
    static_cast<VectorDpCtx&>(pipeline).handle<kSlot>(arguments...);
  }

  template <auto kSlot>
  void handle() {
    inner().call(kSlot);
  }

  template <auto kSlot, class Argument>
  void handle(const Argument& argument) {
    if (!output_.request.wantsThisFrame()) return inner().call(kSlot, argument);
    const RenderTarget& target = ctx.state().renderBuffer;
    if (!target.color[0] && !target.color[1] && target.depth && ctx.state().depthTest.write)
      recording_.forgetDepths(target.depth, target.bounds());
    drawAndPatch<kSlot>(argument, target.color, target.depth,
                        [&](Scene& scene) { return recorder_.record<kSlot>(scene, argument); });
  }

  template <auto kSlot>
  void handle(const Clear& clear) {
    if (!output_.request.wantsThisFrame()) return inner().call(kSlot, clear);
    const RenderTarget& target = ctx.state().renderBuffer;
    recording_.clear(target, clear);
    const Rgba8 mask = clear.colorMask & 0xFFFFFF;
    if (mask == 0 || mask == 0xFFFFFF) return inner().call(kSlot, clear);
    drawAndPatch<kSlot>(clear, target.color, {}, [&](Scene&) {
      return Declined{"a colour mask", Box::of(clear.area), false};
    });
  }

  template <auto kSlot>
  void handle(const Blit& blit) {
    if (!output_.request.wantsThisFrame() || !blit.source || !blit.destination ||
        recording_.copy(blit))
      return inner().call(kSlot, blit);
    drawAndPatch<kSlot>(blit, {blit.destination}, {}, [&](Scene&) {
      return Declined{"a copy of pixels", Box::of(areaWrittenBy(blit)), false};
    });
  }

  template <auto kSlot>
  void handle(const Frame& frame) {
    inner().call(kSlot, frame);
    if (!frame.color) return;
    const Rect page = intersection(frame.area, frame.color.image->bounds());
    if (page.empty()) return;
    if (output_.request.endFrame()) {
      output_.request.replaceFile([&](std::FILE* file) {
        const Cmap cmap = output_.colorMap ? &*output_.colorMap : nullptr;
        const std::optional<Tally> tally =
            writeFigure(recording_.canvasOf(frame.color), {frame.color, page, frame.topRowFirst},
                        cmap, output_.format, file);
        if (tally) report(*tally, recording_);
        return tally.has_value();
      });
    }
    recording_.restart();
  }

  /// Draws, and keeps the pixels that change wherever `record` has declined.
  template <auto kSlot, class Argument, class Record>
  void drawAndPatch(const Argument& argument, const std::array<Surface, 2>& colors,
                    const Surface& depth, const Record& record) {
    std::array<std::optional<Snapshot>, 2> before;
    std::array<Declined, 2> declined;
    for (size_t i = 0; i < colors.size(); ++i) {
      if (!colors[i]) continue;
      declined[i] = record(recording_.canvasOf(colors[i]).scene);
      Rect area = declined[i].area.pixels(colors[i].image->bounds());
      if (depth) area = intersection(area, depth.image->bounds());
      if (!area.empty())
        before[i].emplace(colors[i], declined[i].epoch != 0 ? depth : Surface(), area);
    }
    inner().call(kSlot, argument);
    for (size_t i = 0; i < colors.size(); ++i) {
      if (!before[i]) continue;
      recording_.canvasOf(colors[i]).patch(*before[i], declined[i].pictured, declined[i].epoch);
      ++recording_.declined[declined[i].reason];
    }
  }

  Output& output_;
  Recording& recording_;
  Recorder recorder_;
};

class VectorDpDev final : public WrappingDpDev {
 public:
  VectorDpDev(CaptureRequest request, std::unique_ptr<DpDev> wrapped)
      : WrappingDpDev(std::move(wrapped)), output_(std::move(request)) {}

  std::unique_ptr<DpCtx> createDpCtx(Context& context) override {
    return std::make_unique<VectorDpCtx>(context, inner(), output_);
  }

  void setCmap(const ColorMap* map) override {
    output_.colorMap = map != nullptr ? std::optional(map->get()) : std::nullopt;
    WrappingDpDev::setCmap(map);
  }

 private:
  Output output_;
};

/// Absolute, since the program may change folder before it draws.
std::string streamFile(std::string_view name) {
  formatOf(name);
  std::error_code error;
  const std::filesystem::path path = std::filesystem::absolute(name, error);
  if (access(path.parent_path().c_str(), W_OK | X_OK) != 0)
    throw PipelineError("cannot write " + path.string() + ": " + std::strerror(errno));
  if (std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error))
    throw PipelineError("cannot write " + path.string() + ": it is not a regular file");
  return path;
}

std::unique_ptr<DpDev> createVectorDpDev(const HostServices& host, const DeviceRequest& request) {
  const bool isStream = request.type == ObjectType::Stream;
  CaptureRequest wanted =
      isStream ? CaptureRequest(streamFile(request.argument)) : CaptureRequest();
  return std::make_unique<VectorDpDev>(std::move(wanted),
                                       host.createDpDev(request, isStream ? "" : request.argument));
}

}  // namespace
}  // namespace helio::vector

HELIO_PIPELINE_MODULE(helio::vector::createVectorDpDev)
