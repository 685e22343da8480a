// The test of a bounding box against the view and the model clip planes.
#include "core/matrix.h"
#include "xgl/context/context.h"
#include "xgl/operators.h"

namespace helio::xgl {
namespace {

Xgl_bounds_d3d boundsOfBox(const Xgl_bbox& bbox) {
  const auto flat = [](const auto& box) {
    return Xgl_bounds_d3d{1.0 * box.xmin, 1.0 * box.xmax, 1.0 * box.ymin, 1.0 * box.ymax};
  };
  const void* any = &bbox;
  switch (inRange(bbox.bbox_type, 0, XGL_BBOX_D3D, "bbox_type")) {
    case XGL_BBOX_I2D: return flat(loadAt<Xgl_bbox_i2d>(any).box.i2d);
    case XGL_BBOX_F2D: return flat(loadAt<Xgl_bbox_f2d>(any).box.f2d);
    case XGL_BBOX_D2D: return flat(loadAt<Xgl_bbox_d2d>(any).box.d2d);
    case XGL_BBOX_D3D: return loadAt<Xgl_bbox_d3d>(any).box.d3d;
    default:
      const Xgl_bounds_f3d box = bbox.box.f3d;
      return {box.xmin, box.xmax, box.ymin, box.ymax, box.zmin, box.zmax};
  }
}

using Corners = std::array<Vec4, 8>;

/// `accept` if every corner is inside every plane, and `reject` if one plane has them all outside.
Xgl_geom_status classify(const Corners& corners, std::span<const Vec4> planes,
                         Xgl_geom_status accept, Xgl_geom_status reject) {
  for (const Vec4& plane : planes) {
    const auto inside =
        std::ranges::count_if(corners, [&](const Vec4& p) { return sideOfPlane(plane, p) >= 0; });
    if (inside == 0) return reject;
    if (inside < std::ssize(corners)) accept = 0;
  }
  return accept;
}

std::vector<Vec4> viewPlanesInDc(const Mapping& mapping) {
  const auto [x0, y0, x1, y1] = mapping.visible;
  std::vector<Vec4> planes = {
      {1, 0, 0, -1.0F * x0}, {-1, 0, 0, 1.0F * x1}, {0, 1, 0, -1.0F * y0}, {0, -1, 0, 1.0F * y1}};
  if (mapping.nearest > -HUGE_VAL)
    planes.push_back({0, 0, 1, static_cast<float>(-mapping.nearest)});
  if (mapping.farthest < HUGE_VAL)
    planes.push_back({0, 0, -1, static_cast<float>(mapping.farthest)});
  return planes;
}

bool isSmallerThan(const Corners& inDc, uint32_t pixels) {
  return std::ranges::all_of(inDc, [&](const Vec4& a) {
    return a[3] > 0 && std::ranges::all_of(inDc, [&](const Vec4& b) {
             return a[0] / a[3] - b[0] / b[3] < pixels && a[1] / a[3] - b[1] / b[3] < pixels;
           });
  });
}

uint32_t thresholdOf(const Xgl_threshold& threshold, Xgl_primitive_type type) {
  if (type >= XGL_PRIM_MULTIARC && type <= XGL_PRIM_ELLIPTICAL_ARC) return threshold.circles;
  const bool isSurface = type >= XGL_PRIM_MULTIRECTANGLE && type <= XGL_PRIM_NURBS_SURFACE;
  return isSurface ? threshold.polygons : threshold.vectors;
}

}  // namespace

void contextCheckBbox(Xgl_ctx ctx, Xgl_primitive_type type, Xgl_bbox* bbox,
                      Xgl_geom_status* status) {
  auto& context = objectOf<XglContext>(ctx, "ctx");
  inRange(type, 0, XGL_PRIM_IMAGE, "type");
  required(status, "status");
  if (required(bbox, "bbox").bbox_type == XGL_BBOX_STATUS)
    return store(status, loadAt<Xgl_bbox_status>(bbox).box.status);
  const Xgl_bounds_d3d box = boundsOfBox(*bbox);
  context.prepare();

  const ViewCache& view = context.core().view();
  Corners inMc;
  Corners inDc;
  for (size_t i = 0; i < inMc.size(); ++i) {
    inMc[i] = {static_cast<float>((i & 1) != 0 ? box.xmax : box.xmin),
               static_cast<float>((i & 2) != 0 ? box.ymax : box.ymin),
               static_cast<float>((i & 4) != 0 ? box.zmax : box.zmin), 1};
    inDc[i] = transformPoint(view.getMcToDc(), inMc[i]);
  }
  const auto modelPlanes =
      std::span(view.getModelClipInMc().planes).first(context.settings().modelClipPlanes.size());
  *status = classify(inDc, viewPlanesInDc(context.mapping()), XGL_GEOM_STATUS_VIEW_ACCEPT,
                     XGL_GEOM_STATUS_VIEW_REJECT);
  if (context.is3d())
    *status |=
        classify(inMc, modelPlanes, XGL_GEOM_STATUS_MODEL_ACCEPT, XGL_GEOM_STATUS_MODEL_REJECT);
  if (isSmallerThan(inDc, thresholdOf(context.settings().threshold, type)))
    *status |= XGL_GEOM_STATUS_VIEW_SMALL;
}

}  // namespace helio::xgl
