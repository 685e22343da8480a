// XGL's stream device, against the same drawing in a memory raster.
#include "xgl/xgl_test.h"

#include <filesystem>
#include <fstream>
#include <functional>
#include <span>

#include "viewers.h"

namespace helio::test {
namespace {

class XglFigure : public FigureTest {
 protected:
  static constexpr int kSide = 120;

  ~XglFigure() override { xgl_close(sys); }

  Xgl_stream openStream(std::string name) const {
    Xgl_obj_desc desc = {.stream = {const_cast<char*>("vector"), name.data()}};
    return xgl_object_create(sys, XGL_STREAM, &desc, XGL_RAS_WIDTH, kSide, XGL_RAS_HEIGHT, kSide,
                             0);
  }

  /// Draws on a stream and on a raster, and returns the raster's picture.
  Pixels drawTwice(const std::function<void(Xgl_ctx)>& draw) {
    Xgl_mem_ras raster = xgl_object_create(sys, XGL_MEM_RAS, nullptr, XGL_RAS_WIDTH, kSide,
                                           XGL_RAS_HEIGHT, kSide, 0);
    for (Xgl_object device : {openStream(file), raster}) {
      Xgl_ctx ctx = xgl_object_create(sys, XGL_2D_CTX, nullptr, XGL_CTX_DEVICE, device, 0);
      xgl_context_new_frame(ctx);
      draw(ctx);
      xgl_object_destroy(ctx);
    }
    const auto* pixels = valueOf<Xgl_usgn32*>(raster, XGL_MEM_RAS_IMAGE_BUFFER_ADDR);
    return {kSide, kSide, {pixels, pixels + kSide * kSide}};
  }

  static void drawPolyline(Xgl_ctx ctx, const std::vector<Xgl_pt_f2d>& points) {
    Xgl_pt_list list = listOf(XGL_PT_F2D, points);
    xgl_multipolyline(ctx, nullptr, 1, &list);
  }

  Xgl_sys_state sys = xgl_open(0);
};

TEST_P(XglFigure, APolylineIsOnePathInTheCurrentStyle) {
  const Pixels picture = drawTwice([](Xgl_ctx ctx) {
    xgl_object_set(ctx, XGL_CTX_LINE_COLOR, &kXglRed, XGL_CTX_LINE_WIDTH_SCALE_FACTOR, 12.0,
                   XGL_CTX_LINE_CAP, XGL_CAP_ROUND, XGL_CTX_LINE_JOIN, XGL_JOIN_MITER, 0);
    drawPolyline(ctx, {{10, 70}, {40, 20}, {70, 70}, {110, 30}});
    xgl_object_set(ctx, XGL_CTX_LINE_WIDTH_SCALE_FACTOR, 4.0, XGL_CTX_LINE_CAP, XGL_CAP_BUTT,
                   XGL_CTX_LINE_STYLE, XGL_LINE_PATTERNED, XGL_CTX_LINE_PATTERN, xgl_lpat_dashed,
                   0);
    drawPolyline(ctx, {{10, 90}, {60, 110}, {110, 90}});
  });
  EXPECT_TRUE(looksLike(file, picture));
  EXPECT_FALSE(embedsImage(file));
  if (GetParam() != "svg") return;
  EXPECT_EQ(occurrences(file, "stroke-width:"), 2);
  EXPECT_EQ(occurrences(file, "stroke-width:12;stroke-linecap:round;stroke-linejoin:miter"), 1);
  EXPECT_EQ(occurrences(file, "stroke-dasharray"), 1);
}

TEST_P(XglFigure, CirclesStayCurvesInTheirPlaceInTheOrder) {
  const Pixels picture = drawTwice([](Xgl_ctx ctx) {
    xgl_object_set(ctx, XGL_CTX_SURF_FRONT_COLOR, &kXglBlue, XGL_CTX_SURF_EDGE_FLAG, TRUE,
                   XGL_CTX_EDGE_COLOR, &kXglGreen, XGL_CTX_EDGE_WIDTH_SCALE_FACTOR, 3.0,
                   XGL_CTX_ARC_FILL_STYLE, XGL_ARC_SECTOR, 0);
    Xgl_arc_f2d arc = {{100, 60, XGL_DRAW_EDGE}, 50, 0.5F, 5};
    Xgl_arc_list arcs = {1, XGL_MULTIARC_F2D, nullptr, {.f2d = &arc}};
    xgl_multiarc(ctx, &arcs);
    const std::vector<Xgl_pt_f2d> corners = {{10, 10}, {90, 50}, {20, 100}};
    Xgl_pt_list list = listOf(XGL_PT_F2D, corners);
    xgl_object_set(ctx, XGL_CTX_SURF_FRONT_COLOR, &kXglRed, 0);
    xgl_polygon(ctx, XGL_FACET_NONE, nullptr, nullptr, 1, &list);
  });
  EXPECT_TRUE(looksLike(file, picture));
  EXPECT_FALSE(embedsImage(file));
  if (GetParam() == "svg") {
    EXPECT_THAT(occurrences(file, " C "), testing::AllOf(testing::Ge(4), testing::Le(16)));
  }
}

TEST_P(XglFigure, IndexedColorsGoThroughTheColorMap) {
  std::array colors = {kXglBlue, kXglRed, kXglGreen, rgb(1, 1, 0)};
  Xgl_color_list table = {0, colors.size(), colors.data()};
  Xgl_cmap map = xgl_object_create(sys, XGL_CMAP, nullptr, XGL_CMAP_COLOR_TABLE_SIZE, 4,
                                   XGL_CMAP_COLOR_TABLE, &table, 0);
  Xgl_stream stream = openStream(file);
  xgl_object_set(stream, XGL_DEV_COLOR_TYPE, XGL_COLOR_INDEX, XGL_DEV_COLOR_MAP, map, 0);
  const std::array indices = {colorIndex(0), colorIndex(1), colorIndex(2), colorIndex(3)};
  Xgl_ctx ctx = xgl_object_create(sys, XGL_2D_CTX, nullptr, XGL_CTX_DEVICE, stream, 0);
  xgl_object_set(ctx, XGL_CTX_BACKGROUND_COLOR, indices.data(), XGL_CTX_SURF_FRONT_COLOR,
                 &indices[1], XGL_CTX_LINE_COLOR, &indices[2], XGL_CTX_LINE_ALT_COLOR, &indices[3],
                 XGL_CTX_LINE_STYLE, XGL_LINE_ALT_PATTERNED, XGL_CTX_LINE_PATTERN, xgl_lpat_dashed,
                 XGL_CTX_LINE_WIDTH_SCALE_FACTOR, 8.0, 0);
  xgl_context_new_frame(ctx);
  const std::vector<Xgl_pt_f2d> corners = {{10, 10}, {90, 10}, {10, 90}};
  Xgl_pt_list list = listOf(XGL_PT_F2D, corners);
  xgl_polygon(ctx, XGL_FACET_NONE, nullptr, nullptr, 1, &list);
  drawPolyline(ctx, {{10, 100}, {110, 100}});
  xgl_object_destroy(ctx);

  const Pixels shown = view(file);
  EXPECT_EQ(shown.at(100, 50), 0xFFFF0000);
  EXPECT_EQ(shown.at(30, 30), 0xFF0000FF);
  EXPECT_THAT(std::span(shown.values).subspan(size_t{100} * kSide, kSide),
              testing::IsSupersetOf({0xFF00FF00, 0xFF00FFFF}));
  EXPECT_FALSE(embedsImage(file));
}

TEST_P(XglFigure, BadNamesAreRefusedAndAnOldFileStaysUntilAPictureEnds) {
  std::filesystem::create_directory(folder + "/folder.svg");
  testing::internal::CaptureStderr();
  for (const std::string& name :
       {std::string(), file + ".txt", file + "/in.svg", folder + "/folder.svg"})
    EXPECT_EQ(openStream(name), nullptr) << name;
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("must end in .svg"));
  std::ofstream(file) << "old";
  Xgl_ctx ctx = xgl_object_create(sys, XGL_2D_CTX, nullptr, XGL_CTX_DEVICE, openStream(file), 0);
  drawPolyline(ctx, {{10, 70}, {40, 20}});
  EXPECT_EQ(contentsOf(file), "old");
  xgl_context_new_frame(ctx);
  EXPECT_EQ(view(file).width, kSide);
}

INSTANTIATE_TEST_SUITE_P(, XglFigure, kEveryFormat, formatName);

}  // namespace
}  // namespace helio::test
