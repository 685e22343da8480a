#include "xgl/devices/window_raster.h"

#include <cstdlib>

#include "core/pipeline_loader.h"
#include "xgl/attribute_table.h"
#include "xgl/operators.h"
#include "xgl/system.h"

namespace helio::xgl {
namespace {

Xgl_X_window windowOf(const Xgl_obj_desc& desc) {
  inRange(desc.win_ras.type & XGL_WIN_MASK, XGL_WIN_X, XGL_WIN_X, "win_ras.type");
  const auto window = required(static_cast<const Xgl_X_window*>(desc.win_ras.desc), "win_ras.desc");
  required(static_cast<char*>(window.X_display), "X_display");
  return window;
}

std::unique_ptr<x11::Presenter> presenterOf(const Xgl_X_window& window) {
  const x11::Module* module = x11::loadModule();
  if (module == nullptr)
    refuse(Problem::Unavailable, "X_display", "needs the X libraries, which cannot be loaded");
  auto presenter = module->createPresenter(window.X_display, window.X_window);
  if (!presenter)
    refuse(Problem::Unavailable, "X_window", "is not a window with a TrueColor visual");
  return presenter;
}

x11::Size sizeOf(x11::Presenter& presenter) {
  const std::optional<x11::Size> size = presenter.size();
  if (!size) refuse(Problem::BadState, "X_window", "has been destroyed");
  return {std::clamp(size->width, 1, kMaxImageSize), std::clamp(size->height, 1, kMaxImageSize)};
}

/// Has as many entries as the colour map has when the mapping is given.
struct PixelMapping : as::Elements<uint32_t> {
  using Value = RasterSettings;
  static void read(Value& settings, Arguments& arguments, const Limits& limits) {
    settings.pixelMapping.resize(settings.colorMap->settings().table.size());
    Elements::read(settings.pixelMapping, arguments, limits);
  }
  static void write(const Value& settings, void* value) {
    const std::vector<uint32_t>& given = settings.pixelMapping;
    for (uint32_t i = 0; i < settings.colorMap->settings().table.size(); ++i)
      static_cast<uint32_t*>(value)[i] = i < given.size() ? given[i] : i;
  }
  static void copy(Value& to, const Value& from) { to.pixelMapping = from.pixelMapping; }
};

}  // namespace

XglWindowRaster::XglWindowRaster(const Xgl_obj_desc& desc)
    : XglRaster(XGL_WIN_RAS, createDevice(ObjectType::WindowRaster)),
      windowType_(desc.win_ras.type),
      window_(windowOf(desc)),
      presenter_(presenterOf(window_)) {
  const auto [width, height] = sizeOf(*presenter_);
  settings_.width = previous_.width = width;
  settings_.height = previous_.height = height;
}

const AttributeTable& XglWindowRaster::table() {
  static const auto& rows = *new AttributeTable(
      {
          HELIO_XGL_QUERY(XGL_RAS_WIDTH, XglWindowRaster, self.settings_.width),
          HELIO_XGL_QUERY(XGL_RAS_HEIGHT, XglWindowRaster, self.settings_.height),
          HELIO_XGL_ROW(XGL_WIN_RAS_BUFFERS_REQUESTED, buffersRequested, as::Int, kMsgDevOther,
                        {1, 256}),
          HELIO_XGL_QUERY(XGL_WIN_RAS_BUFFERS_ALLOCATED, XglWindowRaster, self.bufferCount()),
          HELIO_XGL_ROW(XGL_WIN_RAS_BUF_DRAW, bufDraw, as::Int, kMsgDevOther, upTo(1)),
          HELIO_XGL_ROW(XGL_WIN_RAS_BUF_DISPLAY, bufDisplay, as::Int, kMsgDevOther, upTo(1)),
          HELIO_XGL_ROW(XGL_WIN_RAS_BUF_MIN_DELAY, bufMinDelay, as::Int, kMsgDevOther,
                        kNotNegative),
          HELIO_XGL_ROW(XGL_WIN_RAS_BACKING_STORE, backingStore, as::Boolean, kMsgDevOther),
          makeRow<PixelMapping, Settings>(XGL_WIN_RAS_PIXEL_MAPPING, "XGL_WIN_RAS_PIXEL_MAPPING", 0,
                                          kMsgDevColor | kRasterMapping),
          HELIO_XGL_ROW(XGL_WIN_RAS_STEREO_MODE, stereoMode, as::Int, kMsgDevOther,
                        upTo(XGL_STEREO_RIGHT)),
          HELIO_XGL_ROW(XGL_WIN_RAS_MULTIBUFFER, multibuffer, as::Boolean, kMsgDevMultibuffer),
          HELIO_XGL_QUERY(XGL_WIN_RAS_TYPE, XglWindowRaster, self.windowType_),
          HELIO_XGL_QUERY(XGL_WIN_RAS_POSITION, XglWindowRaster, self.presenter_->position()),
          HELIO_XGL_QUERY(XGL_WIN_RAS_DESCRIPTOR, XglWindowRaster, self.window_),
      },
      &commonTable());
  return rows;
}

void XglWindowRaster::apply(unsigned effects) {
  const auto check = [&](int Settings::* buffer, const char* name) {
    if (settings_.*buffer != previous_.*buffer)
      inRange(settings_.*buffer, 0, bufferCount() - 1, name);
  };
  check(&Settings::bufDraw, "XGL_WIN_RAS_BUF_DRAW");
  check(&Settings::bufDisplay, "XGL_WIN_RAS_BUF_DISPLAY");
  constexpr int kLongestDelay = 1000;
  if (settings_.bufDisplay != previous_.bufDisplay)
    switches_.wait(std::chrono::milliseconds(std::min(settings_.bufMinDelay, kLongestDelay)));
  XglRaster::apply(effects);
}

void XglWindowRaster::followWindowSize() {
  const x11::Size size = sizeOf(*presenter_);
  change(kMsgDevDim, [&](Settings& mine) {
    mine.width = size.width;
    mine.height = size.height;
  });
}

bool XglWindowRaster::isWatched(const RenderTarget& target) const {
  const Ref<Image>& shown = colorImage(XGL_BUFFER_SEL_DISPLAY);
  return target.color[0].image == shown || target.color[1].image == shown;
}

void XglWindowRaster::synchronize() {
  XglRaster::synchronize();
  presenter_->size();  // The answer comes after the server has drawn.
}

void XglWindowRaster::copyOut(const Rect& area) {
  const Image& image = *colorImage(XGL_BUFFER_SEL_DISPLAY);
  image.beginRead();
  x11::Rows rows = {image.row<Rgba8>(area.y0) + area.x0,
                    settings_.width,
                    area.width(),
                    area.height(),
                    area.x0,
                    area.y0};
  if (indexed()) {
    lookedUp_.resize(static_cast<size_t>(rows.width) * rows.height);
    for (int y = 0; y < rows.height; ++y) {
      std::ranges::transform(std::span(rows.top + y * rows.stride, rows.width),
                             &lookedUp_[y * rows.width],
                             [&](Rgba8 pixel) { return colorMap().lookUp(pixel & 255); });
    }
    rows.top = lookedUp_.data();
    rows.stride = rows.width;
  }
  presenter_->present(rows);
}

void windowRasterResize(Xgl_win_ras ras) {
  objectOf<XglWindowRaster>(ras, "ras").followWindowSize();
}

Xgl_inquire* inquire(Xgl_sys_state system, Xgl_obj_desc* desc) {
  objectOf<XglSystem>(system, "sys_state");
  const x11::Size size = sizeOf(*presenterOf(windowOf(required(desc, "desc"))));
  auto* answer = static_cast<Xgl_inquire*>(std::malloc(sizeof(Xgl_inquire)));
  if (answer == nullptr) throw std::bad_alloc();
  *answer = {.name = const_cast<char*>("Heliograph:X11"),
             .color_type = {TRUE, TRUE},
             .depth = 24,
             .width = static_cast<uint32_t>(size.width),
             .height = static_cast<uint32_t>(size.height),
             .maximum_buffer = 2,
             .pt_type = {TRUE, TRUE, TRUE, TRUE, TRUE},
             .hlhsr_mode = XGL_HLHSR_Z_BUFFER};
  for (Xgl_inq_support_level* level :
       {&answer->picking, &answer->double_buffer, &answer->indexed_color, &answer->true_color,
        &answer->depth_cueing, &answer->lighting, &answer->shading, &answer->hlhsr,
        &answer->antialiasing, &answer->transparency})
    *level = XGL_INQ_SOFTWARE;
  return answer;
}

}  // namespace helio::xgl
