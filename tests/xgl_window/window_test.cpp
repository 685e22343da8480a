// Window rasters, on a real X server.
#include <unistd.h>

#include "xgl/spied_test.h"

// Xlib's macros break other headers, so it comes last.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace helio::test {
namespace {

using testing::ElementsAre;

template <class Base>
class WithWindow : public Base {
 protected:
  void SetUp() override {
    ASSERT_NE(display, nullptr);
    ASSERT_EQ(chdir("/"), 0);  // The library was loaded by a relative path, and must not mind.
    window = XCreateSimpleWindow(display, DefaultRootWindow(display), 10, 20, 40, 30, 0, 0, 0);
    XMapWindow(display, window);
    XSync(display, False);
    native = {display, DefaultScreen(display), window};
    this->raster =
        xgl_object_create(this->sys, XGL_WIN_RAS, &desc, XGL_DEV_COLOR_TYPE, XGL_COLOR_RGB, 0);
    this->set(XGL_CTX_DEVICE, this->raster);
  }
  // Before XGL is closed, as many programs do.
  void TearDown() override { XCloseDisplay(display); }

  /// As 0xRRGGBB.
  unsigned long shownAt(int x, int y) const {
    XImage* image = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
    const unsigned long shown = XGetPixel(image, 0, 0) & 0xFFFFFF;
    XDestroyImage(image);
    return shown;
  }

  Display* display = XOpenDisplay(nullptr);
  Window window = 0;
  Xgl_X_window native{};
  Xgl_obj_desc desc = {.win_ras = {XGL_WIN_X | XGL_WIN_X_PROTO_DEFAULT, &native}};
};

using XglWindow = WithWindow<XglTest>;
using SpiedWindow = WithWindow<SpiedTest>;

TEST_F(XglWindow, OneBufferShowsDrawingWithoutAFlush) {
  fill(kXglRed, box(30, 20, 31, 20));
  EXPECT_EQ(shownAt(31, 20), 0xFF0000U);
  EXPECT_EQ(shownAt(32, 20), 0U);
  EXPECT_EQ(shownAt(31, 19), 0U);
  EXPECT_THAT(valueOf<Xgl_pt_i2d>(raster, XGL_WIN_RAS_POSITION), testing::FieldsAre(10, 20));
}

TEST_F(XglWindow, TwoBuffersShowDrawingAtTheSwitch) {
  xgl_object_set(raster, XGL_WIN_RAS_BUFFERS_REQUESTED, 2, XGL_WIN_RAS_BUF_DRAW, 1, 0);
  set(XGL_CTX_NEW_FRAME_ACTION, XGL_CTX_NEW_FRAME_SWITCH_BUFFER | XGL_CTX_NEW_FRAME_CLEAR);
  unsigned long before = 0;
  for (const auto& [color, shown] :
       {std::pair{kXglRed, 0xFF0000U}, {kXglGreen, 0xFF00U}, {kXglBlue, 0xFFU}}) {
    fill(color, box(0, 0, 39, 29));
    xgl_context_post(ctx, TRUE);
    EXPECT_EQ(shownAt(5, 5), before);
    xgl_context_new_frame(ctx);
    EXPECT_EQ(shownAt(5, 5), before = shown);
  }
}

TEST_F(XglWindow, ThePictureFollowsAResize) {
  set(XGL_CTX_VDC_MAP, XGL_VDC_MAP_ALL, XGL_3D_CTX_HLHSR_MODE, XGL_HLHSR_Z_BUFFER);
  for (const auto& [columns, rows] : {std::pair{300, 200}, {16, 10}}) {
    XResizeWindow(display, window, columns, rows);
    xgl_window_raster_resize(raster);
    xgl_context_new_frame(ctx);
    fill(kXglGreen, {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    xgl_context_post(ctx, TRUE);
    EXPECT_EQ(valueOf<Xgl_pt_d3d>(raster, XGL_DEV_MAXIMUM_COORDINATES).x, columns - 1);
    EXPECT_EQ(shownAt(columns - 1, rows - 1), 0xFF00U);
    EXPECT_EQ(shownAt(columns / 2, rows / 2), 0xFF00U);
    EXPECT_EQ(shownAt(columns / 2 - 1, rows / 2), 0U);
  }
}

TEST_F(XglWindow, AnIndexedWindowFollowsItsColorMap) {
  useIndexedColor();
  fill(box(0, 0, 9, 9));
  EXPECT_EQ(shownAt(5, 5), 0xFFFFFFU);
  Xgl_color blue = kXglBlue;
  const Xgl_color_list entry = {1, 1, &blue};
  xgl_object_set(valueOf<Xgl_cmap>(raster, XGL_DEV_COLOR_MAP), XGL_CMAP_COLOR_TABLE, &entry, 0);
  EXPECT_EQ(shownAt(5, 5), 0xFFU);
}

TEST_F(XglWindow, ADestroyedWindowIsAnErrorAndNoCrash) {
  Xgl_inquire* facts = xgl_inquire(sys, &desc);
  EXPECT_EQ(facts->width, 40U);
  EXPECT_EQ(facts->maximum_buffer, 2U);
  std::free(facts);
  XDestroyWindow(display, window);
  fill(box(0, 0, 9, 9));
  xgl_window_raster_resize(raster);
  EXPECT_EQ(takeError().operand, "X_window");
  EXPECT_EQ(xgl_object_create(sys, XGL_WIN_RAS, &desc, 0), nullptr);
  EXPECT_EQ(takeError().operand, "X_window");
}

TEST_F(SpiedWindow, CallsItsHooksAndSendsItsMessages) {
  constexpr const char* kOther = "WIN_RAS DEV_OTHER";
  EXPECT_THAT(heardOfSet(raster, XGL_WIN_RAS_MULTIBUFFER, TRUE),
              ElementsAre("WIN_RAS DEV_MULTIBUFFER"));
  const std::array<Xgl_usgn32, 2> mapping = {5, 6};
  EXPECT_THAT(heardOfSet(raster, XGL_WIN_RAS_PIXEL_MAPPING, mapping.data()),
              ElementsAre("setPixelMapping 6", "WIN_RAS DEV_COLOR"));
  EXPECT_THAT(heardOfSet(raster, XGL_WIN_RAS_BUFFERS_REQUESTED, 2),
              ElementsAre("setBuffersRequested 2", kOther));
  EXPECT_THAT(heardOfSet(raster, XGL_WIN_RAS_BUF_DRAW, 1),
              ElementsAre("setBufDraw 1", "set RenderBuffer", kOther));
  fill(box(0, 0, 1, 1));
  EXPECT_THAT(heardOfSet(raster, XGL_WIN_RAS_BUF_DISPLAY, 1),
              ElementsAre("setBufDisplay 1", kOther, "frame"));
  EXPECT_THAT(heardOfSet(raster, XGL_WIN_RAS_BUF_MIN_DELAY, 20), ElementsAre(kOther));
  EXPECT_THAT(heardOfSet(raster, XGL_WIN_RAS_STEREO_MODE, XGL_STEREO_LEFT), ElementsAre(kOther));
  XResizeWindow(display, window, 50, 30);
  xgl_window_raster_resize(raster);
  EXPECT_THAT(takeSpyLog(), ElementsAre("resize 50", "set RenderBuffer VdcToClip Viewport Scissor",
                                        "3D_CTX VIEW_CTX_ATTR", "WIN_RAS DEV_DIM"));
}

}  // namespace
}  // namespace helio::test
