// Window rasters: an X window, with one buffer or two.
#pragma once

#include "core/pacer.h"
#include "winsys/x11/module.h"
#include "xgl/devices/raster.h"

namespace helio::xgl {

class XglWindowRaster final : public XglRaster {
 public:
  static constexpr const char* kDescription = "a window raster";
  static bool accepts(Xgl_obj_type type) { return type == XGL_WIN_RAS; }
  static const AttributeTable& table();

  explicit XglWindowRaster(const Xgl_obj_desc& desc);

  void followWindowSize();
  bool isWatched(const RenderTarget& target) const override;
  void synchronize() override;
  void awaitRetrace() override { retraces_.wait(Pacer::kRetrace); }

 private:
  const AttributeTable& attributes() const override { return table(); }
  void apply(unsigned effects) override;
  bool wantsIndexed() const override { return settings_.colorType != XGL_COLOR_RGB; }
  Xgl_color_type realColorType() const override { return XGL_COLOR_RGB; }
  void copyOut(const Rect& area) override;

  Xgl_window_type windowType_;
  Xgl_X_window window_;
  std::unique_ptr<x11::Presenter> presenter_;
  std::vector<Rgba8> lookedUp_;
  Pacer retraces_, switches_;
};

}  // namespace helio::xgl
