// The step of a hostile XGL scene: picking, colour maps, mappings, queries and stale handles.
#include "scenes/xgl_calls.h"

namespace helio::test {
namespace {

class WildXgl {
 public:
  WildXgl(Choices& in, Xgl_sys_state sys, Xgl_ctx ctx, Transcript& transcript)
      : in_(in), sys_(sys), ctx_(ctx), transcript_(transcript) {}

  void step() {
    (this->*in_.pick({&WildXgl::pick, &WildXgl::colorMap, &WildXgl::mapping, &WildXgl::matrices,
                      &WildXgl::measure, &WildXgl::buffers, &WildXgl::marker,
                      &WildXgl::handles}))();
  }

 private:
  Xgl_object create(Xgl_obj_type type) { return xgl_object_create(sys_, type, nullptr, 0); }
  Xgl_ras device() const { return getXgl<Xgl_ras>(ctx_, XGL_CTX_DEVICE); }

  Xgl_bounds_d3d box(float reach) {
    const auto low = in_.reals(-reach, reach / 2);
    const auto high = in_.reals(0, reach);
    return {low[0], high[0], low[1], high[1], low[2], high[2]};
  }

  // Serves as an index or a depth too.
  Xgl_color color() {
    Xgl_color chosen = {.rgb = {in_.real(), in_.real(), in_.real()}};
    if (in_.flip()) chosen.index = in_.integer(0, 255);
    return chosen;
  }

  // Later steps draw with picking on.
  void pick() {
    std::array<Xgl_pick_info, 256> picked{};
    Xgl_usgn32 count = 0;
    xgl_pick_get_identifiers(ctx_, &count, picked.data());
    transcript_.note("picked", count);
    if (in_.oneIn(4)) xgl_pick_clear(ctx_);
    const Xgl_bounds_d3d aperture = box(20);
    setXgl(ctx_, XGL_CTX_PICK_APERTURE, &aperture, XGL_CTX_PICK_ID_1, in_.integer(0, 9));
    setXgl(ctx_, XGL_CTX_PICK_ENABLE, int{!in_.oneIn(4)});
    setXgl(ctx_, XGL_CTX_PICK_BUFFER_SIZE, in_.between(0, picked.size() - 1));
    for (const Xgl_attribute style : {XGL_CTX_PICK_STYLE, XGL_CTX_PICK_SURF_STYLE})
      setXgl(ctx_, style, in_.below(3));
  }

  void colorMap() {
    const auto count = [&](int most) { return static_cast<Xgl_usgn32>(in_.integer(0, most)); };
    std::array colors = {color(), color(), color()};
    const Xgl_color_list table = {count(9), static_cast<Xgl_usgn32>(in_.below(4)), colors.data()};
    const std::array<Xgl_segment, 2> ramps = {{{count(9), count(20)}, {count(200), count(50)}}};
    const std::array cube = {count(6), count(6), count(6)};
    Xgl_cmap map = create(XGL_CMAP);
    setXgl(map, XGL_CMAP_COLOR_TABLE_SIZE, in_.flip() ? 256 : count(255));
    setXgl(map, XGL_CMAP_COLOR_TABLE, &table);
    setXgl(map, XGL_CMAP_RAMP_NUM, in_.below(3), XGL_CMAP_RAMP_LIST, ramps.data());
    if (in_.flip()) setXgl(map, XGL_CMAP_COLOR_CUBE_SIZE, cube.data());
    setXgl(device(), XGL_DEV_COLOR_MAP, map);
    if (in_.oneIn(4))
      setXgl(device(), XGL_DEV_COLOR_TYPE, in_.pick({XGL_COLOR_INDEX, XGL_COLOR_RGB}));
    if (in_.oneIn(4)) setXgl(device(), XGL_RAS_DEPTH, in_.pick({1, 8, 32, 5}));
    if (in_.flip()) xgl_object_destroy(map);
  }

  // Attributes that are a few doubles.
  void mapping() {
    const auto [attribute, reach] =
        in_.pick<std::pair<Xgl_attribute, float>>({{XGL_CTX_VDC_WINDOW, 2},
                                                   {XGL_CTX_VIEW_CLIP_BOUNDS, 2},
                                                   {XGL_CTX_DC_VIEWPORT, 40},
                                                   {XGL_3D_CTX_DEPTH_CUE_REF_PLANES, 1},
                                                   {XGL_3D_CTX_JITTER_OFFSET, 1}});
    const Xgl_bounds_d3d numbers = box(reach);
    setXgl(ctx_, attribute, &numbers);
    setXgl(ctx_, XGL_CTX_VDC_MAP, in_.integer(0, 3));
  }

  void matrices() {
    const auto any = [&] {
      return getXgl<Xgl_trans>(ctx_, in_.pick({XGL_CTX_LOCAL_MODEL_TRANS, XGL_CTX_VIEW_TRANS,
                                               XGL_CTX_GLOBAL_MODEL_TRANS, XGL_CTX_MODEL_TRANS}));
    };
    const std::array operands = {any(), any(), any()};
    Xgl_pt_f3d numbers = {in_.real(-1, 2), in_.real(-1, 2), in_.real(-1, 2)};
    Xgl_pt point = {in_.pick({XGL_PT_F3D, XGL_PT_F2D}), {.f3d = &numbers}};
    const int mode = in_.below(4);
    switch (in_.below(8)) {
      case 0: return xgl_transform_scale(operands[0], &point, mode);
      case 1: return xgl_transform_translate(operands[0], &point, mode);
      case 2: return xgl_transform_multiply(operands[0], operands[1], operands[2]);
      case 3: return xgl_transform_transpose(operands[0], operands[1]);
      case 4:
        return transcript_.note("singular",
                                xgl_transform_invert(operands[0], operands[1]) == nullptr);
      case 5: return xgl_transform_point(operands[0], &point);
      case 6: return setXgl(operands[0], XGL_TRANS_DIMENSION, mode);
      default: xgl_context_update_model_trans(ctx_, in_.below(32));
    }
  }

  void measure() {
    const auto [a, b, c, d] = in_.reals(-2, 2);
    Xgl_bbox bounds = {in_.pick({XGL_BBOX_F3D, XGL_BBOX_F2D, XGL_BBOX_I2D}),
                       {.f3d = {a, b, c, d, 0, 1}}};
    Xgl_geom_status status = 0;
    xgl_context_check_bbox(ctx_, in_.below(20), &bounds, &status);
    transcript_.note("box status", status);
    std::vector<uint8_t> letters = in_.noise(6);
    letters.back() = 0;
    Xgl_pt_f2d next{};
    xgl_stroke_text_extent(ctx_, letters.data(), &bounds.box.f2d, &next);
  }

  // Later steps copy to and from the depth buffer.
  void buffers() {
    std::array colors = {color(), color(), color()};
    std::array<Xgl_pt_i2d, 2> places{};
    for (Xgl_pt_i2d& place : places) place = {in_.integer(-2, 20), in_.integer(-2, 20)};
    const int buffer = in_.flip() ? XGL_BUFFER_SEL_Z : in_.below(16);
    switch (in_.below(6)) {
      case 0: return xgl_context_set_pixel_row(ctx_, places[0].x, places[0].y, 3, colors.data());
      case 1: return xgl_context_set_multi_pixel(ctx_, 2, places.data(), colors.data());
      case 2: return xgl_context_clear_accumulation(ctx_, colors.data());
      case 3: return setXgl(ctx_, XGL_CTX_RENDER_BUFFER, buffer);
      case 4: return setXgl(device(), XGL_RAS_SOURCE_BUFFER, buffer);
      default: setXgl(ctx_, XGL_CTX_NEW_FRAME_ACTION, in_.below(32));
    }
  }

  void marker() {
    std::array<Xgl_pt_f2d, 3> corners{};
    for (Xgl_pt_f2d& corner : corners) corner = {in_.real(-1, 1), in_.real(-1, 1)};
    Xgl_pt_list outline = {
        XGL_PT_F2D, nullptr, static_cast<Xgl_usgn32>(in_.below(4)), 0, {.f2d = corners.data()}};
    const Xgl_pt_list_list description = {nullptr, 1, &outline};
    Xgl_marker shape = create(XGL_MARKER);
    setXgl(shape, XGL_MARKER_DESCRIPTION, &description);
    setXgl(ctx_, XGL_CTX_MARKER, shape);
  }

  // An object of any type, perhaps destroyed before or after, in an attribute that takes one type.
  void handles() {
    Xgl_object object = create(in_.pick({XGL_TRANS, XGL_LPAT, XGL_MARKER, XGL_MEM_RAS, XGL_LIGHT}));
    if (in_.oneIn(4)) xgl_object_destroy(object);
    setXgl(ctx_,
           in_.pick({XGL_CTX_VIEW_TRANS, XGL_CTX_LINE_PATTERN, XGL_CTX_MARKER, XGL_CTX_RASTER_FPAT,
                     XGL_CTX_SURF_FRONT_FPAT, XGL_CTX_SFONT_0}),
           object);
    if (in_.flip()) xgl_object_destroy(object);
  }

  Choices& in_;
  Xgl_sys_state sys_;
  Xgl_ctx ctx_;
  Transcript& transcript_;
};

}  // namespace

void callXglWildly(Choices& in, Xgl_sys_state sys, Xgl_ctx ctx, Transcript& transcript) {
  transcript.steps.push_back("(wild)");
  WildXgl(in, sys, ctx, transcript).step();
}

}  // namespace helio::test
