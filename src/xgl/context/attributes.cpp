// The table of a context's attributes.
#include "xgl/attribute_table.h"
#include "xgl/context/context.h"

namespace helio::xgl {
namespace {

struct PaintCodec : as::Copied<Paint> {
  static void read(Paint& field, Arguments& arguments, const Limits& /*limits*/) {
    field = loadAt<Xgl_color>(arguments.pointer());
  }
};

/// Bounds come as `Given`, which in a 2D context leaves z as it was.
template <class Given, bool kNeedsArea = false>
struct BoundsCodec : as::Copied<Xgl_bounds_d3d> {
  static void read(Xgl_bounds_d3d& field, Arguments& arguments, const Limits& limits) {
    Given given;
    as::Struct<Given, double>::read(given, arguments, limits);
    if (kNeedsArea && (given.xmin == given.xmax || given.ymin == given.ymax))
      refuse(Problem::BadValue, arguments.name, "has no width or no height");
    store(&field, given);
  }
  static void write(const Xgl_bounds_d3d& field, void* value) {
    store(value, loadAt<Given>(&field));
  }
};

template <class Given>
struct ViewportCodec : as::Copied<std::optional<Xgl_bounds_d3d>> {
  static void read(Value& field, Arguments& arguments, const Limits& limits) {
    Xgl_bounds_d3d bounds = {.zmax = kMaxDeviceZ};
    BoundsCodec<Given>::read(bounds, arguments, limits);
    field = bounds;
  }
};

/// Setting the number of lights or texture maps makes the missing ones.
template <class T>
struct MadeCodec : as::Length<Ref<T>> {
  static void read(std::vector<Ref<T>>& field, Arguments& arguments, const Limits& limits) {
    as::Length<Ref<T>>::read(field, arguments, limits);
    for (Ref<T>& object : field) object = object ? object : std::make_shared<T>();
  }
};

template <class T>
struct SwitchesCodec {
  using Value = Switched<T>;
  static void read(Value& field, Arguments& arguments, const Limits& /*limits*/) {
    const auto* given = static_cast<const Xgl_boolean*>(
        field.objects.empty() ? arguments.pointerOrNull() : arguments.pointer());
    for (size_t i = 0; i < field.objects.size(); ++i)
      field.switches = (field.switches & ~(1U << i)) | uint32_t{given[i] != 0} << i;
  }
  static void write(const Value& field, void* value) {
    for (size_t i = 0; i < field.objects.size(); ++i)
      static_cast<Xgl_boolean*>(value)[i] = field.isOn(i);
  }
  static void copy(Value& to, const Value& from) { to.switches = from.switches; }
};

using Settings = ContextSettings;
using TransformHandle = as::Handle<XglTransform, false>;
using PositionCodec = as::Struct<Origin>;

constexpr Limits kAnyBuffer = {XGL_BUFFER_SEL_ACCUM, XGL_BUFFER_SEL_NONE};
constexpr Limits kStepCount = {1, 1024};

// clang-format off
#define ROW HELIO_XGL_ROW
#define CHOICE(name, member, last, effects) HELIO_XGL_ROW(name, member, as::Int, effects, upTo(last))
#define PAINT(name, member, effects)                                                              \
  HELIO_XGL_ROW(name, member, PaintCodec, effects)                                                \
      .answeredBy(HELIO_XGL_ANSWER(XglContext, self.colorOf(self.settings().member)))

#define ANTIALIAS_ROWS(PREFIX, group, effects)                                                    \
  CHOICE(PREFIX##AA_BLEND_EQ, group.blendEq, XGL_BLEND_ADD_TO_BG, effects),                       \
  CHOICE(PREFIX##AA_FILTER_WIDTH, group.filterWidth, 16, effects),                                \
  CHOICE(PREFIX##AA_FILTER_SHAPE, group.filterShape, XGL_FILTER_GAUSSIAN, effects)

#define STROKE_ROWS(PREFIX, group)                                                                \
  PAINT(PREFIX##COLOR, group.color, kEffectColors),                                               \
  PAINT(PREFIX##ALT_COLOR, group.altColor, kEffectColors),                                        \
  CHOICE(PREFIX##STYLE, group.style, XGL_LINE_ALT_PATTERNED, kEffectStrokes),                     \
  ROW(PREFIX##PATTERN, group.pattern, as::Handle<XglLinePattern>, kEffectStrokes),                \
  CHOICE(PREFIX##CAP, group.cap, XGL_CAP_SQUARE, kEffectStrokes),                                 \
  CHOICE(PREFIX##JOIN, group.join, XGL_JOIN_DEVICE, kEffectStrokes),                              \
  ROW(PREFIX##WIDTH_SCALE_FACTOR, group.width, as::Float, kEffectStrokes, kNotNegative),          \
  ROW(PREFIX##MITER_LIMIT, group.miterLimit, as::Float, kEffectStrokes, kNotNegative),            \
  ANTIALIAS_ROWS(PREFIX, group.antialias, kEffectStrokes)

#define TEXT_ROWS(PREFIX, group)                                                                  \
  ROW(PREFIX##CHAR_HEIGHT, group.height, as::Float, kEffectText),                                 \
  ROW(PREFIX##CHAR_SLANT_ANGLE, group.slant, as::Float, kEffectText),                             \
  ROW(PREFIX##CHAR_UP_VECTOR, group.up, as::Point2, kEffectText),                                 \
  CHOICE(PREFIX##PATH, group.path, XGL_STEXT_PATH_DOWN, kEffectText),                             \
  CHOICE(PREFIX##ALIGN_HORIZ, group.horizontal, XGL_STEXT_ALIGN_HORIZ_NORMAL, kEffectText),       \
  CHOICE(PREFIX##ALIGN_VERT, group.vertical, XGL_STEXT_ALIGN_VERT_NORMAL, kEffectText)

#define FILL_ROWS(PREFIX, side)                                                                   \
  PAINT(PREFIX##COLOR, side.color, kEffectSurfaceColors),                                         \
  CHOICE(PREFIX##COLOR_SELECTOR, side.colorSelector, XGL_SURF_COLOR_VERTEX_ILLUM_INDEP,           \
         kEffectSurfaces),                                                                        \
  CHOICE(PREFIX##FILL_STYLE, side.fillStyle, XGL_SURF_FILL_EMPTY, kEffectSurfaces),               \
  ROW(PREFIX##FPAT, side.pattern, as::Handle<XglMemoryRaster>, kEffectSurfaces),                  \
  ROW(PREFIX##FPAT_POSITION, side.patternPosition, PositionCodec, kEffectSurfaces)

#define SHADING_ROWS(PREFIX, side)                                                                \
  CHOICE(PREFIX##ILLUMINATION, side.illumination, XGL_ILLUM_PER_VERTEX, kEffectSurfaces),         \
  ROW(PREFIX##AMBIENT, side.ambient, as::Float, kEffectSurfaceColors),                            \
  ROW(PREFIX##DIFFUSE, side.diffuse, as::Float, kEffectSurfaceColors),                            \
  ROW(PREFIX##SPECULAR, side.specular, as::Float, kEffectSurfaceColors),                          \
  ROW(PREFIX##SPECULAR_POWER, side.specularPower, as::Float, kEffectSurfaceColors, kNotNegative), \
  PAINT(PREFIX##SPECULAR_COLOR, side.specularColor, kEffectSurfaceColors),                        \
  CHOICE(PREFIX##LIGHT_COMPONENT, side.lightComponents, 7, kEffectSurfaceColors),                 \
  ROW(PREFIX##TRANSP, side.transparency, as::Float, kEffectSurfaces, upTo(1)),                    \
  ROW(PREFIX##TMAP_NUM, side.maps.objects, MadeCodec<XglTextureMap>, kEffectSurfaces,             \
      upTo(kMaxTextureMaps)),                                                                     \
  ROW(PREFIX##TMAP, side.maps.objects, as::Handles<XglTextureMap>, kEffectSurfaces),              \
  ROW(PREFIX##TMAP_SWITCHES, side.maps, SwitchesCodec<XglTextureMap>, kEffectSurfaces)

const AttributeTable& sharedContextRows() {
  static const auto& rows = *new AttributeTable({
    ROW(XGL_CTX_DEVICE, device, as::Handle<XglRaster>, kEveryEffect),
    CHOICE(XGL_CTX_DEFERRAL_MODE, deferralMode, XGL_DEFER_ASAP, 0),
    ROW(XGL_CTX_RENDERING, rendering, as::Boolean),
    CHOICE(XGL_CTX_RENDER_BUFFER, renderBuffer, 15, kEffectTarget),
    CHOICE(XGL_CTX_RENDERING_ORDER, renderingOrder, XGL_RENDERING_ORDER_ANY, 0),
    ROW(XGL_CTX_GEOM_DATA_IS_VOLATILE, volatileData, as::Boolean),
    CHOICE(XGL_CTX_VDC_ORIENTATION, orientation, XGL_Y_UP_Z_TOWARD, kEffectView),
    CHOICE(XGL_CTX_MODEL_TRANS_STACK_SIZE, modelStackSize, kMaxStackDepth, 0),
    HELIO_XGL_QUERY(XGL_CTX_MODEL_TRANS, XglContext, self.product(XglContext::Product::Model)),
    HELIO_XGL_QUERY(XGL_CTX_MC_TO_DC_TRANS, XglContext, self.product(XglContext::Product::McToDc)),
    CHOICE(XGL_CTX_VIEW_MODEL_DATA_TYPE, viewDataType, XGL_DATA_DBL, 0),
    ROW(XGL_CTX_PICK_ENABLE, pick.enabled, as::Boolean),
    CHOICE(XGL_CTX_PICK_BUFFER_SIZE, pick.bufferSize, kMaxPicks, 0),
    CHOICE(XGL_CTX_PICK_STYLE, pick.style, XGL_PICK_FIRST_N, 0),
    CHOICE(XGL_CTX_PICK_SURF_STYLE, pick.surfaceStyle, XGL_PICK_SURF_AS_FILL_STYLE, 0),
    ROW(XGL_CTX_PICK_ID_1, pick.id1, as::Bits),
    ROW(XGL_CTX_PICK_ID_2, pick.id2, as::Bits),

    ROW(XGL_CTX_LOCAL_MODEL_TRANS, localModel, TransformHandle, kEffectTransforms),
    ROW(XGL_CTX_GLOBAL_MODEL_TRANS, globalModel, TransformHandle, kEffectTransforms),
    ROW(XGL_CTX_VIEW_TRANS, view, TransformHandle, kEffectTransforms),
    CHOICE(XGL_CTX_VDC_MAP, vdcMap, XGL_VDC_MAP_DEVICE, kEffectView),
    CHOICE(XGL_CTX_CLIP_PLANES, clipPlanes, 63, kEffectView),
    PAINT(XGL_CTX_BACKGROUND_COLOR, background, kEffectColors),
    CHOICE(XGL_CTX_NEW_FRAME_ACTION, newFrameAction, 15, 0),
    ROW(XGL_CTX_PLANE_MASK, planeMask, as::Bits, kEffectTarget),
    CHOICE(XGL_CTX_ROP, rop, XGL_ROP_SET, kEffectTarget),
    ROW(XGL_CTX_THRESHOLD, threshold, as::Struct<Xgl_threshold>),
    CHOICE(XGL_CTX_RASTER_FILL_STYLE, rasterFillStyle, XGL_RAS_FILL_OPAQUE_STIPPLE, 0),
    ROW(XGL_CTX_RASTER_FPAT, rasterPattern, as::Handle<XglMemoryRaster>, kEffectTarget),
    ROW(XGL_CTX_RASTER_FPAT_POSITION, rasterPatternPosition, PositionCodec),
    PAINT(XGL_CTX_RASTER_STIPPLE_COLOR, stippleColor, 0),

    STROKE_ROWS(XGL_CTX_LINE_, line),
    CHOICE(XGL_CTX_LINE_COLOR_SELECTOR, lineColorSelector, XGL_LINE_COLOR_VERTEX, kEffectStrokes),
    STROKE_ROWS(XGL_CTX_EDGE_, edge),
    ROW(XGL_CTX_MARKER, marker, as::Handle<XglMarker>, kEffectStrokes),
    PAINT(XGL_CTX_MARKER_COLOR, markerColor, kEffectColors),
    CHOICE(XGL_CTX_MARKER_COLOR_SELECTOR, markerColorSelector, XGL_MARKER_COLOR_POINT,
           kEffectStrokes),
    ROW(XGL_CTX_MARKER_SCALE_FACTOR, markerSize, as::Float, kEffectStrokes, kNotNegative),
    ANTIALIAS_ROWS(XGL_CTX_MARKER_, markerAntialias, kEffectStrokes),

    ROW(XGL_CTX_SFONT_0, fonts[0], as::Handle<XglFont>, kEffectText),
    ROW(XGL_CTX_SFONT_1, fonts[1], as::Handle<XglFont>, kEffectText),
    ROW(XGL_CTX_SFONT_2, fonts[2], as::Handle<XglFont>, kEffectText),
    ROW(XGL_CTX_SFONT_3, fonts[3], as::Handle<XglFont>, kEffectText),
    TEXT_ROWS(XGL_CTX_STEXT_, strokeText),
    PAINT(XGL_CTX_STEXT_COLOR, textColor, kEffectColors),
    ROW(XGL_CTX_STEXT_CHAR_SPACING, textSpacing, as::Float, kEffectText),
    ROW(XGL_CTX_STEXT_CHAR_EXPANSION_FACTOR, textExpansion, as::Float, kEffectText),
    CHOICE(XGL_CTX_STEXT_CHAR_ENCODING, textEncoding, 3, 0),
    CHOICE(XGL_CTX_STEXT_PRECISION, textPrecision, XGL_STEXT_PRECISION_STROKE, 0),
    ANTIALIAS_ROWS(XGL_CTX_STEXT_, textAntialias, kEffectText),
    TEXT_ROWS(XGL_CTX_ATEXT_, annotationText),
    CHOICE(XGL_CTX_ATEXT_STYLE, annotationStyle, XGL_ATEXT_STYLE_LINE, 0),

    FILL_ROWS(XGL_CTX_SURF_FRONT_, front),
    ROW(XGL_CTX_SURF_EDGE_FLAG, edges, as::Boolean, kEffectSurfaces),
    ROW(XGL_CTX_SURF_INTERIOR_RULE, interiorRule, as::Int, 0, {XGL_EVEN_ODD, XGL_EVEN_ODD}),
    ANTIALIAS_ROWS(XGL_CTX_SURF_, surfaceAntialias, kEffectSurfaces),
    CHOICE(XGL_CTX_ARC_FILL_STYLE, arcFillStyle, XGL_ARC_CHORD, 0),

    ROW(XGL_CTX_MIN_TESSELLATION, nurbs.minSteps, as::Int, 0, kStepCount),
    ROW(XGL_CTX_MAX_TESSELLATION, nurbs.maxSteps, as::Int, 0, kStepCount),
    CHOICE(XGL_CTX_NURBS_CURVE_APPROX, nurbs.curveApprox, XGL_CURVE_RELATIVE_DC, 0),
    ROW(XGL_CTX_NURBS_CURVE_APPROX_VAL, nurbs.curveValue, as::Float, 0, kNotNegative),
    CHOICE(XGL_CTX_NURBS_SURF_APPROX, nurbs.surfaceApprox, XGL_SURF_RELATIVE_DC, 0),
    ROW(XGL_CTX_NURBS_SURF_APPROX_VAL_U, nurbs.surfaceValues[0], as::Float, 0, kNotNegative),
    ROW(XGL_CTX_NURBS_SURF_APPROX_VAL_V, nurbs.surfaceValues[1], as::Float, 0, kNotNegative),
    ROW(XGL_CTX_NURBS_SURF_PARAM_STYLE, nurbs.style, as::Int, 0, {XGL_SURF_DEVICE_DEPENDENT, 31}),
    CHOICE(XGL_CTX_NURBS_SURF_ISO_CURVE_PLACEMENT, nurbs.isoPlacement,
           XGL_ISO_CURVE_BETWEEN_LIMITS, 0),
    CHOICE(XGL_CTX_NURBS_SURF_ISO_CURVE_U_NUM, nurbs.isoCurves[0], 256, 0),
    CHOICE(XGL_CTX_NURBS_SURF_ISO_CURVE_V_NUM, nurbs.isoCurves[1], 256, 0),
  });
  return rows;
}

template <class Given>
const AttributeTable& contextRowsWithBounds() {
  using Window = BoundsCodec<Given, true>;
  static const auto& rows = *new AttributeTable({
    ROW(XGL_CTX_PICK_APERTURE, pick.aperture, BoundsCodec<Given>),
    ROW(XGL_CTX_VDC_WINDOW, vdcWindow, Window, kEffectView),
    ROW(XGL_CTX_VIEW_CLIP_BOUNDS, clipBounds, BoundsCodec<Given>, kEffectView),
    ROW(XGL_CTX_DC_VIEWPORT, viewport, ViewportCodec<Given>, kEffectView)
        .answeredBy(HELIO_XGL_ANSWER(XglContext, loadAt<Given>(&self.mapping().viewport))),
  }, &sharedContextRows());
  return rows;
}

}  // namespace

const AttributeTable& XglContext::table2d() { return contextRowsWithBounds<Xgl_bounds_d2d>(); }

const AttributeTable& XglContext::table3d() {
  using Planes = as::Struct<std::array<double, 2>, double>;
  using Jitter = as::Struct<Xgl_pt_d2d, double>;
  using ClearDepth = as::Struct<Xgl_hlhsr_data, float>;
  static const auto& rows = *new AttributeTable({
    ROW(XGL_3D_CTX_LIGHT_NUM, lights.objects, MadeCodec<XglLight>, kEffectLights, upTo(kMaxLights)),
    ROW(XGL_3D_CTX_LIGHTS, lights.objects, as::Handles<XglLight>, kEffectLights),
    ROW(XGL_3D_CTX_LIGHT_SWITCHES, lights, SwitchesCodec<XglLight>, kEffectLights),
    ROW(XGL_3D_CTX_NORMAL_TRANS, normal, as::Handle<XglTransform>, kEffectTransforms)
        .answeredBy(HELIO_XGL_ANSWER(XglContext, self.product(Product::Normal))),

    CHOICE(XGL_3D_CTX_HLHSR_MODE, hlhsrMode, XGL_HLHSR_Z_BUFFER, kEffectTarget | kEffectSurfaces),
    ROW(XGL_3D_CTX_HLHSR_DATA, zClear, ClearDepth),
    CHOICE(XGL_3D_CTX_Z_BUFFER_COMP_METHOD, zComparison, XGL_Z_COMP_ALWAYS, kEffectTarget),
    ROW(XGL_3D_CTX_Z_BUFFER_WRITE_MASK, zWriteMask, as::Bits, kEffectTarget),
    CHOICE(XGL_3D_CTX_DEPTH_CUE_MODE, depthCueMode, XGL_DEPTH_CUE_SCALED, kEffectView),
    PAINT(XGL_3D_CTX_DEPTH_CUE_COLOR, depthCueColor, kEffectView),
    ROW(XGL_3D_CTX_DEPTH_CUE_INTERP, depthCueInterp, as::Boolean),
    ROW(XGL_3D_CTX_DEPTH_CUE_REF_PLANES, depthCuePlanes, Planes, kEffectView),
    ROW(XGL_3D_CTX_DEPTH_CUE_SCALE_FACTORS, depthCueFactors, as::Point2, kEffectView),
    ROW(XGL_3D_CTX_MODEL_CLIP_PLANE_NUM, modelClipPlanes, as::Length<Xgl_plane>, kEffectView,
        upTo(kMaxModelClipPlanes)),
    ROW(XGL_3D_CTX_MODEL_CLIP_PLANES, modelClipPlanes, as::Elements<Xgl_plane>, kEffectView),
    ROW(XGL_3D_CTX_VIEW_CLIP_PLUS_W_ONLY, clipPlusWOnly, as::Boolean),
    ROW(XGL_3D_CTX_LINE_COLOR_INTERP, lineColorInterp, as::Boolean, kEffectStrokes),
    ROW(XGL_3D_CTX_JITTER_OFFSET, jitter, Jitter, kEffectView),
    ROW(XGL_3D_CTX_ACCUM_OP_DEST, accumulationTarget, as::Int, 0, kAnyBuffer),
    CHOICE(XGL_3D_CTX_BLEND_DRAW_MODE, blendDrawMode, XGL_BLEND_DRAW_BLENDED, 0),
    ROW(XGL_3D_CTX_BLEND_FREEZE_Z_BUFFER, blendFreezesZ, as::Boolean, kEffectSurfaces),

    SHADING_ROWS(XGL_3D_CTX_SURF_FRONT_, front),
    FILL_ROWS(XGL_3D_CTX_SURF_BACK_, back),
    SHADING_ROWS(XGL_3D_CTX_SURF_BACK_, back),
    CHOICE(XGL_3D_CTX_SURF_FACE_CULL, cull, XGL_CULL_BACK, kEffectSurfaces),
    ROW(XGL_3D_CTX_SURF_FACE_DISTINGUISH, distinguishFaces, as::Boolean, kEffectSurfaces),
    ROW(XGL_3D_CTX_SURF_NORMAL_FLIP, flipNormals, as::Boolean, kEffectSurfaces),
    ROW(XGL_3D_CTX_SURF_LIGHTING_NORMAL_FLIP, flipLightingNormals, as::Boolean, kEffectSurfaces),
    ROW(XGL_3D_CTX_SURF_DC_OFFSET, dcOffset, as::Boolean, kEffectSurfaces),
    CHOICE(XGL_3D_CTX_SURF_GEOM_NORMAL, geometricNormal, XGL_GEOM_NORMAL_LAST_POINTS,
           kEffectSurfaces),
    ROW(XGL_3D_CTX_SURF_SILHOUETTE_EDGE_FLAG, silhouetteEdges, as::Boolean, kEffectSurfaces),
    CHOICE(XGL_3D_CTX_SURF_TRANSP_METHOD, transparencyMethod, XGL_TRANSP_BLENDED, kEffectSurfaces),
    CHOICE(XGL_3D_CTX_SURF_TRANSP_BLEND_EQ, transparencyBlendEq, XGL_BLEND_ADD_TO_BG,
           kEffectSurfaces),
    CHOICE(XGL_3D_CTX_SURF_TMAP_PERSP_CORRECTION, texturePerspective, XGL_TEXTURE_PERSP_PIXEL, 0),
  }, &contextRowsWithBounds<Xgl_bounds_d3d>());
  return rows;
}
// clang-format on

#undef SHADING_ROWS
#undef FILL_ROWS
#undef TEXT_ROWS
#undef STROKE_ROWS
#undef ANTIALIAS_ROWS
#undef PAINT
#undef CHOICE
#undef ROW

}  // namespace helio::xgl
