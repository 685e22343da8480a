#include "scenes/xgl_scene.h"

#include <bit>
#include <cstring>

#include "scenes/xgl_calls.h"

namespace helio::test {
namespace {

/// Lists of points, and the memory that they point into.
struct XglPoints {
  std::vector<std::vector<float>> words;
  std::vector<Xgl_pt_list> lists;
};

class XglScene {
 public:
  explicit XglScene(const Choices& choices) : in_(choices) {
    errors = resourceErrors = 0;
    sys_ = xgl_open(XGL_SYS_ST_ERROR_NOTIFICATION_FUNCTION, countError, 0);
    if (sys_ == nullptr) ++resourceErrors;
    indexed_ = in_.oneIn(4);
    in3d_ = !in_.oneIn(4);
    for (Xgl_mem_ras& raster : rasters_) resize(raster = create(XGL_MEM_RAS));
    ctx_ = create(in3d_ ? XGL_3D_CTX : XGL_2D_CTX);
    setXgl(ctx_, XGL_CTX_DEVICE, rasters_[0], XGL_CTX_VDC_MAP, XGL_VDC_MAP_ALL);
    setXgl(ctx_, XGL_CTX_MAX_TESSELLATION, 12, XGL_CTX_STEXT_CHAR_HEIGHT, 0.3);
    gcache_ = create(XGL_GCACHE);
    pcache_ = create(XGL_PCACHE);
    setXgl(pcache_, XGL_PCACHE_CONTEXT, ctx_);
    newFrame();
  }
  XglScene(const XglScene&) = delete;
  XglScene& operator=(const XglScene&) = delete;
  ~XglScene() { xgl_close(sys_); }

  Transcript play(int steps) {
#define HELIO_STEP(name, weight) \
  Step<XglScene> { #name, &XglScene::name, weight }
    static constexpr std::array kSteps = {
        HELIO_STEP(choice, 20),   HELIO_STEP(number, 5),  HELIO_STEP(paint, 5),
        HELIO_STEP(strokes, 3),   HELIO_STEP(light, 2),   HELIO_STEP(transform, 3),
        HELIO_STEP(clipping, 1),  HELIO_STEP(texture, 2), HELIO_STEP(lines, 5),
        HELIO_STEP(surfaces, 12), HELIO_STEP(shapes, 4),  HELIO_STEP(text, 2),
        HELIO_STEP(nurbs, 2),     HELIO_STEP(pixels, 3),  HELIO_STEP(objects, 3),
        HELIO_STEP(newFrame, 1),  HELIO_STEP(read, 2)};
#undef HELIO_STEP
    for (int i = 0; i < steps && !in_.ended(); ++i) {
      if (in_.hostile() && in_.oneIn(6)) callXglWildly(in_, sys_, ctx_, transcript_);
      takeAStep(*this, kSteps, in_, transcript_);
    }
    read();
    return std::move(transcript_);
  }

 private:
  static Xgl_sgn32 countError(Xgl_sys_state sys) {
    ++errors;
    if (getXgl<Xgl_error_info>(sys, XGL_SYS_ST_ERROR_INFO).category == XGL_ERROR_RESOURCE)
      ++resourceErrors;
    return 0;
  }

  Xgl_object create(Xgl_obj_type type) { return xgl_object_create(sys_, type, nullptr, 0); }
  Xgl_ctx receiver() { return in_.oneIn(8) ? pcache_ : ctx_; }
  Xgl_pt_f3d point() { return {in_.real(-1, 1), in_.real(-1, 1), in_.real()}; }

  Xgl_color color(Choices& in) const {
    Xgl_color chosen = {.rgb = {in.real(), in.real(), in.real()}};
    if (indexed_) chosen.index = in.integer(0, 255);
    return chosen;
  }

  void resize(Xgl_mem_ras raster) {
    setXgl(raster, XGL_DEV_COLOR_TYPE, indexed_ ? XGL_COLOR_INDEX : XGL_COLOR_RGB);
    for (const Xgl_attribute side : {XGL_RAS_WIDTH, XGL_RAS_HEIGHT}) {
      const int length = in_.amount(1, 100);
      setXgl(raster, side, in_.integer(length, length));
    }
  }

  XglPoints points(int lists, int count) {
    constexpr int kNormal = 0x10, kColor = 0x20, kFlag = 0x80, kData = 0x400;
    const int type =
        in3d_ ? XGL_PT_F3D | (in_.byte() & (kNormal | kColor | kFlag)) | (in_.oneIn(3) ? kData : 0)
              : in_.pick({XGL_PT_F2D, XGL_PT_COLOR_F2D, XGL_PT_FLAG_F2D});
    const float reach = in_.pick({1.0F, 1.0F, 0.3F, 5.0F});
    Choices data = in_.spawn();
    XglPoints made;
    made.words.resize(lists);
    for (std::vector<float>& words : made.words) {
      const auto add = [&](int numbers, float least, float most) {
        while (numbers-- > 0) words.push_back(data.real(least, most));
      };
      for (int i = 0; i < count; ++i) {
        add(2, -reach, reach);
        if (in3d_) add(1, 0, 1);
        if ((type & kColor) != 0)
          for (const float word : std::bit_cast<std::array<float, 3>>(color(data)))
            words.push_back(word);
        if ((type & kNormal) != 0) add(3, -1, 1);
        if ((type & kFlag) != 0) words.push_back(std::bit_cast<float>(data.below(256)));
        if ((type & kData) != 0) add(2, -1, 2);
      }
      made.lists.push_back({type, nullptr, static_cast<Xgl_usgn32>(count), 2});
      made.lists.back().pts.f3d = reinterpret_cast<Xgl_pt_f3d*>(words.data());
    }
    return made;
  }

  // Attributes whose values are small integers, with the last valid value.
  void choice() {
    const auto [attribute, last] =
        in_.pick<std::pair<Xgl_attribute, int>>({{XGL_CTX_DEFERRAL_MODE, 1},
                                                 {XGL_CTX_VDC_ORIENTATION, 1},
                                                 {XGL_CTX_CLIP_PLANES, 63},
                                                 {XGL_CTX_ROP, 15},
                                                 {XGL_CTX_PLANE_MASK, 255},
                                                 {XGL_CTX_RASTER_FILL_STYLE, 2},
                                                 {XGL_CTX_LINE_CAP, 2},
                                                 {XGL_CTX_LINE_JOIN, 3},
                                                 {XGL_CTX_LINE_AA_BLEND_EQ, 3},
                                                 {XGL_CTX_LINE_AA_FILTER_WIDTH, 3},
                                                 {XGL_CTX_LINE_COLOR_SELECTOR, 1},
                                                 {XGL_CTX_EDGE_STYLE, 2},
                                                 {XGL_CTX_MARKER_AA_BLEND_EQ, 3},
                                                 {XGL_CTX_STEXT_PATH, 3},
                                                 {XGL_CTX_STEXT_ALIGN_VERT, 5},
                                                 {XGL_CTX_ATEXT_STYLE, 1},
                                                 {XGL_CTX_SURF_FRONT_COLOR_SELECTOR, 3},
                                                 {XGL_CTX_SURF_FRONT_FILL_STYLE, 5},
                                                 {XGL_CTX_SURF_EDGE_FLAG, 1},
                                                 {XGL_CTX_SURF_AA_BLEND_EQ, 3},
                                                 {XGL_CTX_SURF_AA_FILTER_WIDTH, 3},
                                                 {XGL_CTX_ARC_FILL_STYLE, 2},
                                                 {XGL_CTX_NURBS_CURVE_APPROX, 10},
                                                 {XGL_CTX_NURBS_SURF_APPROX, 10},
                                                 {XGL_CTX_NURBS_SURF_PARAM_STYLE, 31},
                                                 {XGL_CTX_NURBS_SURF_ISO_CURVE_U_NUM, 3},
                                                 {XGL_3D_CTX_HLHSR_MODE, 1},
                                                 {XGL_3D_CTX_Z_BUFFER_COMP_METHOD, 7},
                                                 {XGL_3D_CTX_DEPTH_CUE_MODE, 2},
                                                 {XGL_3D_CTX_LINE_COLOR_INTERP, 1},
                                                 {XGL_3D_CTX_BLEND_FREEZE_Z_BUFFER, 1},
                                                 {XGL_3D_CTX_SURF_FRONT_ILLUMINATION, 3},
                                                 {XGL_3D_CTX_SURF_BACK_ILLUMINATION, 3},
                                                 {XGL_3D_CTX_SURF_BACK_FILL_STYLE, 5},
                                                 {XGL_3D_CTX_SURF_FACE_CULL, 2},
                                                 {XGL_3D_CTX_SURF_FACE_DISTINGUISH, 1},
                                                 {XGL_3D_CTX_SURF_NORMAL_FLIP, 1},
                                                 {XGL_3D_CTX_SURF_DC_OFFSET, 1},
                                                 {XGL_3D_CTX_SURF_SILHOUETTE_EDGE_FLAG, 1},
                                                 {XGL_3D_CTX_SURF_TRANSP_METHOD, 2},
                                                 {XGL_3D_CTX_SURF_TRANSP_BLEND_EQ, 3},
                                                 {XGL_3D_CTX_SURF_TMAP_PERSP_CORRECTION, 1}});
    setXgl(ctx_, attribute, in_.integer(0, last));
  }

  void number() {
    const auto [attribute, most] =
        in_.pick<std::pair<Xgl_attribute, float>>({{XGL_CTX_LINE_WIDTH_SCALE_FACTOR, 9},
                                                   {XGL_CTX_EDGE_WIDTH_SCALE_FACTOR, 5},
                                                   {XGL_CTX_LINE_MITER_LIMIT, 9},
                                                   {XGL_CTX_MARKER_SCALE_FACTOR, 20},
                                                   {XGL_CTX_STEXT_CHAR_HEIGHT, 1},
                                                   {XGL_CTX_STEXT_CHAR_SLANT_ANGLE, 2},
                                                   {XGL_CTX_STEXT_CHAR_SPACING, 1},
                                                   {XGL_CTX_ATEXT_CHAR_HEIGHT, 1},
                                                   {XGL_CTX_NURBS_CURVE_APPROX_VAL, 2},
                                                   {XGL_CTX_NURBS_SURF_APPROX_VAL_U, 2},
                                                   {XGL_3D_CTX_SURF_FRONT_TRANSP, 1},
                                                   {XGL_3D_CTX_SURF_FRONT_SPECULAR, 1},
                                                   {XGL_3D_CTX_SURF_FRONT_SPECULAR_POWER, 50}});
    setXgl(ctx_, attribute, in_.real(0, most));
  }

  void paint() {
    const Xgl_color chosen = color(in_);
    setXgl(ctx_,
           in_.pick({XGL_CTX_SURF_FRONT_COLOR, XGL_CTX_LINE_COLOR, XGL_CTX_LINE_ALT_COLOR,
                     XGL_CTX_EDGE_COLOR, XGL_CTX_MARKER_COLOR, XGL_CTX_STEXT_COLOR,
                     XGL_CTX_BACKGROUND_COLOR, XGL_3D_CTX_SURF_BACK_COLOR,
                     XGL_3D_CTX_DEPTH_CUE_COLOR}),
           &chosen);
  }

  void strokes() {
    setXgl(ctx_, XGL_CTX_MARKER, in_.pick({xgl_marker_dot, xgl_marker_circle, xgl_marker_plus}));
    setXgl(ctx_, XGL_CTX_LINE_STYLE, in_.below(3));
    Xgl_lpat pattern = create(XGL_LPAT);
    const auto dashes = in_.reals(0, 9);
    setXgl(pattern, XGL_LPAT_DATA_TYPE, XGL_DATA_FLT, XGL_LPAT_DATA_SIZE, in_.between(1, 4),
           XGL_LPAT_DATA, dashes.data());
    setXgl(pattern, XGL_LPAT_STYLE, in_.below(2));
    setXgl(ctx_, in_.pick({XGL_CTX_LINE_PATTERN, XGL_CTX_EDGE_PATTERN}), pattern);
    xgl_object_destroy(pattern);
  }

  void light() {
    std::array<Xgl_light, 2> lights{};
    setXgl(ctx_, XGL_3D_CTX_LIGHT_NUM, 2, XGL_3D_CTX_LIGHT_SWITCHES, std::array{1, 1}.data());
    xgl_object_get(ctx_, XGL_3D_CTX_LIGHTS, lights.data());
    Xgl_light changed = lights[in_.below(2)];
    const Xgl_color shade = color(in_);
    const Xgl_pt_f3d direction = point();
    const Xgl_pt_d3d position = {in_.real(), in_.real(), in_.real(-2, 2)};
    setXgl(changed, XGL_LIGHT_TYPE, in_.below(4), XGL_LIGHT_COLOR, &shade, XGL_LIGHT_DIRECTION,
           &direction, XGL_LIGHT_POSITION, &position);
    setXgl(ctx_, XGL_3D_CTX_SURF_FRONT_ILLUMINATION, in_.between(2, 3));
  }

  void transform() {
    auto* changed = getXgl<Xgl_trans>(
        ctx_,
        in_.pick({XGL_CTX_LOCAL_MODEL_TRANS, XGL_CTX_GLOBAL_MODEL_TRANS, XGL_CTX_VIEW_TRANS}));
    if (in_.flip()) {
      Call{xgl_transform_rotate, changed, in_.real(0, 7), in3d_ ? in_.below(3) : XGL_AXIS_Z,
           in_.below(3)};
      return;
    }
    std::array<float, 16> matrix{};
    for (int i = 0; i < 16; ++i)
      matrix[i] = in_.real(-0.3F, 0.3F) + ((in3d_ ? i % 5 == 0 : i == 0 || i == 3) ? 1.0F : 0.0F);
    xgl_transform_write(changed, matrix.data());
  }

  Xgl_bounds_i2d bounds() {
    return {in_.integer(0, 20), in_.integer(20, 90), in_.integer(0, 20), in_.integer(20, 90)};
  }

  void clipping() {
    const std::array rectangles = {bounds(), bounds()};
    setXgl(rasters_[0], XGL_RAS_RECT_NUM, in_.below(3), XGL_RAS_RECT_LIST, rectangles.data());
    const Xgl_plane plane = {{in_.real(), 0, 0}, {in_.real(-1, 0), in_.real(), in_.real()}};
    setXgl(ctx_, XGL_3D_CTX_MODEL_CLIP_PLANE_NUM, in_.below(2), XGL_3D_CTX_MODEL_CLIP_PLANES,
           &plane);
  }

  void texture() {
    if (in_.flip()) {
      Xgl_mem_ras stipple = create(XGL_MEM_RAS);
      setXgl(stipple, XGL_RAS_DEPTH, 1, XGL_RAS_WIDTH, in_.between(1, 16), XGL_RAS_HEIGHT, 5);
      if (void* bits = getXgl<void*>(stipple, XGL_MEM_RAS_IMAGE_BUFFER_ADDR))
        std::memcpy(bits, in_.noise(10).data(), 10);
      Xgl_mem_ras pattern = in_.flip() ? stipple : rasters_[1];
      return setXgl(ctx_, XGL_CTX_SURF_FRONT_FPAT, pattern, XGL_CTX_RASTER_FPAT, stipple,
                    XGL_CTX_SURF_FRONT_FILL_STYLE, in_.between(1, 3));
    }
    Xgl_mipmap_texture mipmap = create(XGL_MIPMAP_TEXTURE);
    Call{xgl_mipmap_texture_build, mipmap, rasters_[in_.below(2)], in_.below(4), in_.below(4)};
    setXgl(ctx_, XGL_3D_CTX_SURF_FRONT_TMAP_NUM, 1);
    auto* map = getXgl<Xgl_tmap>(ctx_, XGL_3D_CTX_SURF_FRONT_TMAP);
    auto desc = getXgl<Xgl_texture_general_desc>(map, XGL_TMAP_DESCRIPTOR);
    desc.texture_info.mipmap.texture_map = mipmap;
    desc.texture_info.mipmap.u_boundary = in_.integer(0, 3);
    desc.texture_info.mipmap.interp_info = {in_.integer(0, 5), in_.integer(0, 1)};
    desc.comp_info.color_info.render_component_desc[0] = {in_.integer(1, 3), in_.integer(0, 6)};
    setXgl(map, XGL_TMAP_DESCRIPTOR, &desc);
  }

  void lines() {
    const int lists = in_.between(1, 3);
    XglPoints given = points(lists, in_.between(0, 12));
    switch (in_.below(4)) {
      case 0: return xgl_multimarker(receiver(), given.lists.data());
      case 1: return xgl_gcache_multipolyline(gcache_, ctx_, nullptr, lists, given.lists.data());
      default: xgl_multipolyline(receiver(), nullptr, lists, given.lists.data());
    }
  }

  void surfaces() {
    const int lists = in_.between(1, 3);
    const int count = in_.flip() ? in_.between(3, 4) : in_.between(0, 12);
    XglPoints given = points(lists, count);
    Xgl_pt_list* first = given.lists.data();
    Choices data = in_.spawn();
    std::array<Xgl_color_normal_facet, 12> each{};
    for (auto& facet : each)
      facet = {color(data), {data.real(-1, 1), data.real(), data.real(-1, 1)}};
    Xgl_facet_list list = {XGL_FACET_COLOR_NORMAL, static_cast<Xgl_usgn32>(in_.pick({12, 12, 2}))};
    list.facets.color_normal_facets = each.data();
    Xgl_facet_list* facets = in_.flip() ? &list : nullptr;
    const unsigned flags = in_.below(512);
    switch (in_.below(7)) {
      case 0: return xgl_polygon(receiver(), XGL_FACET_NONE, nullptr, nullptr, lists, first);
      case 1: return xgl_triangle_strip(receiver(), facets, first);
      case 2: return xgl_triangle_list(receiver(), facets, first, flags % 32);
      case 3: return xgl_quadrilateral_mesh(receiver(), count / 3, 3, facets, first);
      case 4: return xgl_gcache_triangle_strip(gcache_, ctx_, facets, first);
      case 5:
        return xgl_gcache_polygon(gcache_, ctx_, XGL_FACET_NONE, nullptr, nullptr, lists, first);
      default:
        xgl_multi_simple_polygon(receiver(), flags & ~XGL_FACET_FLAG_DATA_CONTIG, facets, nullptr,
                                 lists, first);
    }
  }

  void shapes() {
    const Xgl_pt_f3d at = point();
    const auto [a, b, start, stop] = in_.reals();
    if (!in3d_ && in_.flip()) {
      Xgl_rect_f2d rectangle = {{at.x, at.y, 1}, {a, b}};
      Xgl_rect_list list = {1, XGL_MULTIRECT_F2D, nullptr, {.f2d = &rectangle}};
      xgl_multirectangle(receiver(), &list);
    } else if (!in3d_) {
      Xgl_arc_f2d arc = {{at.x, at.y, 1}, a, start * 7, stop * 7};
      Xgl_arc_list list = {1, XGL_MULTIARC_F2D, nullptr, {.f2d = &arc}};
      xgl_multiarc(receiver(), &list);
    } else if (in_.flip()) {
      Xgl_circle_af3d circle = {{at.x, at.y, at.z, 1}, a};
      Xgl_circle_list list = {1, XGL_MULTICIRCLE_AF3D, nullptr, {.af3d = &circle}};
      xgl_multicircle(receiver(), &list);
    } else {
      Xgl_ell_f3d ellipse = {
          {at.x, at.y, at.z, 1}, {point(), point()}, 0, 0, a, b, in_.real(), start * 7, stop * 7};
      Xgl_ell_list list = {1, XGL_MULTIELLARC_F3D, nullptr, {.f3d = &ellipse}};
      xgl_multi_elliptical_arc(receiver(), &list);
    }
  }

  void text() {
    std::vector<uint8_t> letters = in_.noise(5);
    letters.push_back(0);
    std::array places = {point(), point(), point()};
    if (in_.flip()) return xgl_stroke_text(receiver(), letters.data(), places.data(), &places[1]);
    xgl_annotation_text(receiver(), letters.data(), places.data(), &places[1]);
  }

  void nurbs() {
    constexpr Xgl_usgn32 kSide = 4;
    const auto order = static_cast<Xgl_usgn32>(in_.between(1, kSide));
    std::vector<float> knots = {0};
    while (knots.size() < kSide + order)
      knots.push_back(knots.back() + (in_.oneIn(3) ? 0 : in_.real()));
    const auto knotCount = static_cast<Xgl_usgn32>(knots.size());
    std::array<Xgl_pt_f3d, kSide * kSide> net{};
    Choices data = in_.spawn();
    for (Xgl_pt_f3d& each : net) each = {data.real(-1, 1), data.real(-1, 1), data.real()};
    Xgl_pt_list control = {in3d_ ? XGL_PT_F3D : XGL_PT_F2D, nullptr, kSide, 0, {.f3d = net.data()}};
    if (in_.flip()) {
      Xgl_nurbs_curve curve = {order, knotCount, knots.data(), control};
      return xgl_nurbs_curve(receiver(), &curve, nullptr, nullptr);
    }
    control.num_pts = net.size();
    Xgl_nurbs_surf surface = {order,        order,        knotCount, knotCount,
                              knots.data(), knots.data(), control};
    std::array<Xgl_pt_f2d, 5> corners{};
    for (Xgl_pt_f2d& each : corners) each = {data.real(0, 3), data.real(0, 3)};
    corners.back() = corners.front();
    std::array<float, 7> trimKnots = {0, 0, 1, 2, 3, 4, 4};
    Xgl_trim_curve curve = {
        2, 7, trimKnots.data(), {XGL_PT_F2D, nullptr, 5, 0, {.f2d = corners.data()}}, {0, 4}, TRUE};
    Xgl_trim_loop loop = {1, &curve};
    Xgl_trim_loop_list trim = {1, &loop};
    Call{xgl_nurbs_surface, receiver(), &surface, in_.flip() ? &trim : nullptr,
         nullptr,           nullptr,    nullptr};
  }

  void pixels() {
    Xgl_bounds_i2d area = bounds();
    Xgl_pt_i2d to = {in_.integer(-5, 40), in_.integer(-5, 40)};
    Xgl_pt_f3d at = point();
    Xgl_color shade = color(in_);
    Xgl_mem_ras source = rasters_[in_.below(2)];
    switch (in_.below(5)) {
      case 0: return xgl_context_copy_buffer(ctx_, &area, &to, source);
      case 1: return xgl_image(ctx_, &at, &area, source);
      case 2: return xgl_context_set_pixel(ctx_, &to, &shade);
      case 3: return transcript_.note("no pixel", xgl_context_get_pixel(ctx_, &to, &shade));
      default: xgl_context_accumulate(ctx_, &area, &to, at.x, at.y, XGL_BUFFER_SEL_DRAW);
    }
  }

  void objects() {
    switch (in_.below(10)) {
      case 0: return resize(rasters_[in_.below(2)]);
      case 1: return setXgl(ctx_, XGL_CTX_DEVICE, rasters_[in_.below(2)]);
      case 2: return xgl_context_flush(ctx_, XGL_FLUSH_BUFFERS);
      case 3:
        return xgl_context_push(ctx_, std::array<int, 3>{XGL_CTX_ROP, XGL_CTX_LINE_COLOR}.data());
      case 4: return xgl_context_pop(ctx_);
      case 5: return xgl_pcache_display(pcache_);
      case 6: return xgl_object_destroy(in_.oneIn(4) ? gcache_ : nullptr);
      default:
        for (int times = 0; times < 3; ++times)
          xgl_context_display_gcache(ctx_, gcache_, FALSE, TRUE);
    }
  }

  void newFrame() { xgl_context_new_frame(ctx_); }

  void read() {
    for (Xgl_mem_ras raster : rasters_) {
      const int width = getXgl<int>(raster, XGL_RAS_WIDTH);
      const size_t count = static_cast<size_t>(width) * getXgl<int>(raster, XGL_RAS_HEIGHT);
      const auto copy = [&](const char* what, Xgl_attribute address, int bits) {
        std::vector<uint32_t> words(count);
        if (const void* memory = getXgl<void*>(raster, address))
          std::memcpy(words.data(), memory, count * bits / 8);
        transcript_.readings.push_back({what, width, std::move(words)});
      };
      copy("colour", XGL_MEM_RAS_IMAGE_BUFFER_ADDR, getXgl<int>(raster, XGL_RAS_DEPTH));
      if (in_.ended() || in_.flip()) copy("depth", XGL_MEM_RAS_Z_BUFFER_ADDR, 32);
    }
    transcript_.note("errors", errors);
    transcript_.note("resource errors", resourceErrors);
  }

  static inline uint32_t errors = 0, resourceErrors = 0;

  Choices in_;
  Transcript transcript_;
  bool indexed_ = false, in3d_ = true;
  Xgl_sys_state sys_ = nullptr;
  std::array<Xgl_mem_ras, 2> rasters_{};
  Xgl_ctx ctx_ = nullptr;
  Xgl_gcache gcache_ = nullptr;
  Xgl_pcache pcache_ = nullptr;
};

}  // namespace

Transcript playXglScene(const Choices& choices, int steps) { return XglScene(choices).play(steps); }

}  // namespace helio::test
