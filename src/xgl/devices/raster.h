// What memory rasters, window rasters and streams have in common.
//
// Pipelines draw into images of our own. What the program sees, its memory or its window, is a
// copy: `touch` comes before drawing and takes in the program's changes, and `publish` hands the
// result back.
#pragma once

#include <helio/device.h>

#include <cmath>

#include "xgl/objects/color_map.h"

namespace helio::xgl {

class XglContext;

/// Device z runs from 0 to this, and is stored as 0 to 1.
inline constexpr double kMaxDeviceZ = (1 << 24) - 1;
inline uint32_t deviceZ(float depth) {
  return static_cast<uint32_t>(std::floor(saturate(depth) * kMaxDeviceZ + 0.5));
}

inline constexpr int kStreamAttributes = 99;

struct RasterSettings {
  static constexpr int kUnset = -1;

  int colorType = kUnset, depth = kUnset;
  int width = 256, height = 256;
  Ref<XglColorMap> colorMap;
  int sourceBuffer = XGL_BUFFER_SEL_DRAW;
  std::vector<Xgl_irect> rects;

  int buffersRequested = 1, bufDraw = 0, bufDisplay = 0, bufMinDelay = 0;
  int stereoMode = XGL_STEREO_NONE;
  bool backingStore = false, multibuffer = false;
  std::vector<uint32_t> pixelMapping;

  void *imageAddress = nullptr, *depthAddress = nullptr;
  void* streamValues[kStreamAttributes] = {};
};

/// The effects of a raster's rows are the `MessageFlag`s that they send, and higher bits.
inline constexpr unsigned kRasterMapping = 1 << 13;

class XglRaster : public Configurable<RasterSettings>, private ObjectUser {
 public:
  static constexpr const char* kDescription = "a raster or a stream";
  static bool accepts(Xgl_obj_type type) {
    return type == XGL_MEM_RAS || type == XGL_WIN_RAS || type == XGL_STREAM;
  }
  ~XglRaster() override;

  const Ref<Device>& device() const { return device_; }
  Rect bounds() const { return {0, 0, settings_.width, settings_.height}; }
  bool indexed() const { return indexed_; }
  XglColorMap& colorMap() const { return *settings_.colorMap; }
  /// Where drawing is allowed; with none, everywhere.
  std::span<const Rect> clipRects() const { return clipRects_; }
  int bufferCount() const {
    return settings_.backingStore ? 1 : std::min(settings_.buffersRequested, 2);
  }

  /// The buffer on display, or else the one to draw in.
  const Ref<Image>& colorImage(Xgl_buffer_sel buffer) const {
    const int index = buffer == XGL_BUFFER_SEL_DISPLAY ? settings_.bufDisplay : settings_.bufDraw;
    return colors_[std::min(index, bufferCount() - 1)];
  }
  /// These two are made on first use.
  const Ref<Image>& depthImage();
  std::span<Vec3> accumulation();
  /// The pixels of `area`, which is inside the raster, from a colour or the accumulation buffer.
  std::vector<Rgba8> readPixels(Xgl_buffer_sel buffer, const Rect& area);

  /// Whether the program can see what is drawn into `target`.
  virtual bool isWatched(const RenderTarget& /*target*/) const { return false; }
  /// A program that has never flushed may not know that it must, so it sees each primitive at once.
  bool hasBeenFlushed() const { return flushed_; }
  /// `area` is about to be drawn on, or to be `replaced` in every buffer that the program sees.
  void touch(const Rect& area, bool replaced = false);
  /// `area` is about to be read.
  void refresh(const Rect& area);
  void publish();
  void flush();
  /// Called as a new frame starts.
  virtual void awaitRetrace() {}
  /// Waits until all drawing is done, and shown.
  virtual void synchronize() { colorImage(XGL_BUFFER_SEL_DRAW)->beginRead(); }

  /// A pipeline gets `li1EndFrame` once for each picture: see "Frames" in docs/xgl.md.
  void noteDrawing(XglContext& context, const Rect& area);
  bool hasDrawingIn(const Rect& area) const { return !intersection(drawnArea_, area).empty(); }
  void endPicture(Xgl_buffer_sel buffer);
  void switchBuffers(XglContext& context);

  void attach(XglContext& context) { contexts_.push_back(&context); }
  void detach(XglContext& context);

 protected:
  XglRaster(Xgl_obj_type type, Ref<Device> device);

  static const AttributeTable& commonTable();
  void apply(unsigned effects) override;
  virtual bool wantsIndexed() const { return settings_.colorType == XGL_COLOR_INDEX; }
  virtual Xgl_color_type realColorType() const {
    return indexed_ ? XGL_COLOR_INDEX : XGL_COLOR_RGB;
  }
  /// Copy `area` from and to what the program sees.
  virtual void copyIn(const Rect& /*area*/, bool /*colorsReplaced*/) {}
  virtual void copyOut(const Rect& /*area*/) {}

  Rect unpublished_;

 private:
  void messageReceive(const Object& object, Message message) override;
  void allocate();
  void callHooks(unsigned effects, bool first);
  void announce(unsigned flags);

  Ref<Device> device_;
  std::vector<XglContext*> contexts_;
  Ref<XglColorMap> watchedMap_;
  bool indexed_ = false, flushed_ = false;
  std::vector<Rect> clipRects_;
  std::array<Ref<Image>, 2> colors_;
  Ref<Image> depth_;
  std::vector<Vec3> accumulation_;
  XglContext* lastPainter_ = nullptr;  ///< Null while the picture has nothing new.
  Rect drawnArea_;
};

/// From inclusive bounds. Each side is held to where pixels can be.
Rect rectOf(const Xgl_bounds_i2d& bounds);

}  // namespace helio::xgl
