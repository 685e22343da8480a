// Rectangles, circles, arcs and ellipses.
#include "core/exact_math.h"
#include "core/matrix.h"
#include "xgl/draw/mesh.h"

namespace helio::xgl {
namespace {

constexpr double kFullTurn = 2 * exact::kPi;

/// Each is a point and two axes, which for a rectangle are its sides.
struct Figures {
  enum class Kind : uint8_t { Rectangles, Circles, Arcs };

  Kind kind;
  bool annotation = false;
  std::vector<Arc> items;
};

template <class Point>
Vec3 vectorOf(const Point& point) {
  Vec3 vector = {static_cast<float>(point.x), static_cast<float>(point.y), 0};
  if constexpr (requires { point.z; }) vector[2] = static_cast<float>(point.z);
  return vector;
}

Vec3 combination(const std::array<Vec3, 2>& axes, double u, double v) {
  Vec3 sum;
  for (int i = 0; i < 3; ++i) sum[i] = static_cast<float>(u * axes[0][i] + v * axes[1][i]);
  return sum;
}

/// The unit vectors of a shape's plane.
template <class Given>
std::array<Vec3, 2> planeOf(const Given& given) {
  std::array<Vec3, 2> axes = {Vec3{1, 0, 0}, Vec3{0, 1, 0}};
  if constexpr (requires { given.dir; }) {
    for (const int i : {0, 1}) {
      const auto [x, y, z] = given.dir[i];
      const double length = std::sqrt(double{x} * x + double{y} * y + double{z} * z);
      axes[i] =
          vectorOf(length > 0 ? Xgl_pt_d3d{x / length, y / length, z / length} : Xgl_pt_d3d{});
    }
  }
  return axes;
}

template <class Given>
Arc figureOf(const Given& given, bool annotation) {
  const std::array<Vec3, 2> plane = planeOf(given);
  Arc arc = {.stop = kFullTurn};
  const auto anchorAt = [&](const auto& point) {
    arc.center = vectorOf(point);
    arc.drawEdge = (point.flag & XGL_DRAW_EDGE) != 0;
  };
  if constexpr (requires { given.corner_min; }) {
    anchorAt(given.corner_min);
    const Vec3 from = annotation ? Vec3{} : arc.center;
    const Vec3 to = vectorOf(given.corner_max);
    arc.axes = {combination(plane, to[0] - from[0], 0), combination(plane, 0, to[1] - from[1])};
  } else if constexpr (requires { given.radius; }) {
    anchorAt(given.center);
    arc.axes = {combination(plane, given.radius, 0), combination(plane, 0, given.radius)};
  } else {
    anchorAt(given.center);
    const auto [sin, cos] = exact::sinCos(given.rot_angle);
    arc.axes = {combination(plane, given.major_axis * cos, given.major_axis * sin),
                combination(plane, given.minor_axis * -sin, given.minor_axis * cos)};
  }
  if constexpr (requires { given.start_angle; }) {
    const double sweep = double{given.stop_angle} - given.start_angle;
    arc.start = static_cast<float>(std::fmod(given.start_angle, kFullTurn));
    arc.stop = static_cast<float>(arc.start + (sweep < 0 ? std::fmod(sweep, kFullTurn) + kFullTurn
                                                         : std::min(sweep, kFullTurn)));
  }
  return arc;
}

/// `type` counts as `Xgl_multirect_type` does. Ellipses come in its last four kinds only.
template <class Union>
Figures readFigures(Figures::Kind kind, const Union& items, int type, uint32_t count,
                    const char* name) {
  Figures figures = {kind, type == XGL_MULTIRECT_AF3D || type == XGL_MULTIRECT_AD3D};
  const auto read = [&](const auto* given) {
    if (count != 0) required(given, name);
    figures.items.reserve(count);
    for (size_t i = 0; i < count; ++i)
      figures.items.push_back(figureOf(given[i], figures.annotation));
  };
  if constexpr (requires { items.i2d; }) {
    if (type == XGL_MULTIRECT_I2D) read(items.i2d);
    if (type == XGL_MULTIRECT_F2D) read(items.f2d);
    if (type == XGL_MULTIRECT_D2D) read(items.d2d);
  }
  if (type == XGL_MULTIRECT_F3D) read(items.f3d);
  if (type == XGL_MULTIRECT_AF3D) read(items.af3d);
  if (type == XGL_MULTIRECT_D3D) read(items.d3d);
  if (type == XGL_MULTIRECT_AD3D) read(items.ad3d);
  return figures;
}

void lowerRectangles(Painter& painter, std::span<const Arc> rectangles, const VertexStyle& style) {
  std::vector<Xgl_pt_flag_f3d> corners;
  corners.reserve(4 * rectangles.size());
  for (const Arc& rectangle : rectangles) {
    for (const auto [u, v] : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
      const auto [x, y, z] = combination(rectangle.axes, u, v);
      corners.push_back({rectangle.center[0] + x, rectangle.center[1] + y, rectangle.center[2] + z,
                         rectangle.drawEdge});
    }
  }
  const Points points = {layoutOf(XGL_PT_FLAG_F3D, 0), std::as_bytes(std::span(corners)).data(),
                         static_cast<uint32_t>(corners.size())};
  lowerMesh(painter, {Mesh::Shape::Quads, points}, style);
}

/// Annotation shapes, moved to VDC. One whose point is behind the eye or model clipped is dropped.
std::vector<Arc> anchoredInVdc(XglContext& context, std::span<const Arc> items) {
  const ViewCache& view = context.core().view();
  const Matrix4 mcToVdc = multiply(context.settings().view->core()->get(), view.getMcToWc());
  const ClipPlanes& clip = view.getModelClipInMc();
  std::vector<Arc> moved;
  for (Arc arc : items) {
    const auto [x, y, z] = arc.center;
    const Vec4 anchor = transformPoint(mcToVdc, {x, y, z, 1});
    arc.center = {anchor[0] / anchor[3], anchor[1] / anchor[3], anchor[2] / anchor[3]};
    if (anchor[3] > 0 && keeps(clip, {x, y, z, 1})) moved.push_back(arc);
  }
  return moved;
}

/// While one lives, primitives are in VDC, and one that runs from +x to +y faces front.
class InVdc {
 public:
  explicit InVdc(XglContext& context)
      : core_(context.core()),
        facing_(core_, context.mapping().scale[0] * context.mapping().scale[1] > 0) {
    core_.pushCurCoordSys();
    core_.setCurCoordSys(CoordSys::Vdc);
  }
  InVdc(const InVdc&) = delete;
  InVdc& operator=(const InVdc&) = delete;
  ~InVdc() { core_.popCurCoordSys(); }

 private:
  Context& core_;
  Override<Attribute::SurfFrontIsCcw> facing_;
};

void drawFigures(Painter& painter, Figures& figures) {
  XglContext& context = painter.context();
  const bool arcs = figures.kind == Figures::Kind::Arcs;
  const ArcClosure closure =
      arcs ? static_cast<ArcClosure>(context.settings().arcFillStyle) : ArcClosure::Whole;
  for (Arc& arc : figures.items) arc.closure = closure;
  const std::vector<Arc> moved =
      figures.annotation ? anchoredInVdc(context, figures.items) : std::vector<Arc>();
  const std::span<const Arc> items = figures.annotation ? moved : figures.items;

  const auto draw = [&](const VertexStyle& style, Face face) {
    std::optional<InVdc> inVdc;
    if (figures.annotation) inVdc.emplace(context);
    if (figures.kind != Figures::Kind::Rectangles) return painter.emit(items);
    if (figures.annotation) return lowerRectangles(painter, items, style);
    painter.lowered(style, face, [&] { lowerRectangles(painter, items, style); });
  };
  if (closure != ArcClosure::Open) return painter.surfaces(0, draw);
  if (!painter.beginOpaque()) return;
  painter.core().assignCurStrokeAsLine();
  draw({}, kFront);
}

auto figuresDrawer(Figures figures) {
  return
      [figures = std::move(figures)](Painter& painter) mutable { drawFigures(painter, figures); };
}

}  // namespace

void multirectangle(const Target& target, Xgl_rect_list* rects) {
  submit(target, XGL_PRIM_MULTIRECTANGLE, [&](Reader& /*reader*/) {
    const int type =
        inRange(required(rects, "rect_list").rect_type, 0, XGL_MULTIRECT_AD3D, "rect_type");
    return figuresDrawer(readFigures(Figures::Kind::Rectangles, rects->rects, type,
                                     countOf(rects->num_rects, "num_rects"), "rects"));
  });
}

void multicircle(const Target& target, Xgl_circle_list* circles) {
  submit(target, XGL_PRIM_MULTICIRCLE, [&](Reader& /*reader*/) {
    const int type =
        inRange(required(circles, "circle_list").type, 0, XGL_MULTICIRCLE_AD3D, "type");
    return figuresDrawer(readFigures(Figures::Kind::Circles, circles->circles, type,
                                     countOf(circles->num_circles, "num_circles"), "circles"));
  });
}

void multiarc(const Target& target, Xgl_arc_list* arcs) {
  submit(target, XGL_PRIM_MULTIARC, [&](Reader& /*reader*/) {
    const int type = inRange(required(arcs, "arc_list").type, 0, XGL_MULTIARC_AD3D, "type");
    return figuresDrawer(readFigures(Figures::Kind::Arcs, arcs->arcs, type,
                                     countOf(arcs->num_arcs, "num_arcs"), "arcs"));
  });
}

void multiEllipticalArc(const Target& target, Xgl_ell_list* ellipses) {
  submit(target, XGL_PRIM_ELLIPTICAL_ARC, [&](Reader& /*reader*/) {
    const int type = XGL_MULTIRECT_F3D +
                     inRange(required(ellipses, "ell_list").type, 0, XGL_MULTIELLARC_AD3D, "type");
    return figuresDrawer(readFigures(Figures::Kind::Arcs, ellipses->ells, type,
                                     countOf(ellipses->num_ells, "num_ells"), "ells"));
  });
}

}  // namespace helio::xgl
