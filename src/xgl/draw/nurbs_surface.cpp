// Trimmed NURBS surfaces: a grid of quadrilaterals, cut along the trim loops.
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "xgl/draw/mesh.h"
#include "xgl/draw/spline.h"
#include "xgl/draw/streams.h"
#include "xgl/draw/trimming.h"

namespace helio::xgl {
namespace {

constexpr size_t kGridBudget = 1024;  ///< Steps along each side.
constexpr uint32_t kMaxTrimEdges = 1 << 14;
constexpr uint32_t kMaxDataSplines = 16;

template <class Given>
Spline surfaceSpline(const Given& given) {
  return {Basis(given.order_u, given.num_knots_u, given.knot_vector_u),
          Basis(given.order_v, given.num_knots_v, given.knot_vector_v)};
}

std::vector<double> trimParameters(const Xgl_trim_curve& curve, const Basis& basis) {
  constexpr int kDefaultSteps = 16;
  const bool given =
      inRange(curve.trim_curve_approx, 0, XGL_TRIM_CURVE_VIEW_DEPENDENT, "trim_curve_approx") ==
          XGL_TRIM_CURVE_CONST_PARAM_SUBDIV_BETWEEN_KNOTS &&
      curve.trim_curve_approx_value >= 1;
  const int steps = basis.order() <= 2 ? 1
                    : given            ? nearestInt(std::min(curve.trim_curve_approx_value, 256.0F))
                                       : kDefaultSteps;
  const bool whole = curve.range.bmin == curve.range.bmax;
  return subdivided(whole ? basis.breaks() : basis.breaks(curve.range.bmin, curve.range.bmax),
                    kMaxTrimEdges, [&](double, double) { return steps; });
}

/// Gaps between the curves, and from the last back to the first, are closed with hidden edges.
void appendTrimLoop(std::vector<TrimEdge>& edges, const Xgl_trim_loop& loop) {
  if (countOf(loop.num_curves, "num_curves", 0, kMaxTrimEdges) == 0) return;
  std::optional<Uv> first;
  Uv last{};
  for (const Xgl_trim_curve& curve : std::span(&required(loop.curves, "curves"), loop.num_curves)) {
    Spline spline = {Basis(curve.order, curve.num_knots, curve.knot_vector)};
    spline.readControls(curve.ctrl_pts);
    bool visible = false;
    for (const double t : trimParameters(curve, spline.u)) {
      const auto [u, v, unused] = spline.at(t).point;
      const Uv point = {inRange(u, -FLT_MAX, FLT_MAX, "ctrl_pts"),
                        inRange(v, -FLT_MAX, FLT_MAX, "ctrl_pts")};
      if (first && point != last) edges.push_back({last, point, visible});
      first = first.value_or(point);
      last = point;
      visible = curve.trim_curve_vis != 0;
    }
    countOf(edges.size(), "the number of trim segments", 0, kMaxTrimEdges);
  }
  if (last != *first) edges.push_back({last, *first, false});
}

/// The surface's values at the grid's points, and between them.
class SurfaceSamples {
 public:
  /// A vertex is laid out as `Xgl_pt_color_normal_data_f3d`.
  static constexpr size_t kColorAt = 3, kNormalAt = 6, kDataAt = 9;

  SurfaceSamples(const ParameterGrid& grid, size_t dataValues)
      : grid_(grid), stride_(kDataAt + dataValues) {
    values.resize(grid[0].size() * grid[1].size() * stride_);
  }

  uint32_t count() const { return values.size() / stride_; }
  uint32_t indexOf(size_t i, size_t j) const { return j * grid_[0].size() + i; }

  /// Calls `fill(vertex, value, uv)` for each point of the grid.
  template <class Fill>
  void sample(const Spline& spline, const Fill& fill) {
    std::vector<Basis::Weights> columns;
    for (const double u : grid_[0]) columns.push_back(spline.u.at(u));
    for (size_t j = 0; j < grid_[1].size(); ++j) {
      const Basis::Weights row = spline.v.at(grid_[1][j]);
      for (size_t i = 0; i < columns.size(); ++i)
        fill(&values[indexOf(i, j) * stride_], spline.at(columns[i], row),
             Uv{grid_[0][i], grid_[1][j]});
    }
  }

  /// Adds a vertex by interpolation, which keeps one on a cell's side in line with its neighbour.
  uint32_t addBetween(const Uv& at) {
    std::array<size_t, 2> cell{};
    Vec2 share{};
    for (const int axis : {0, 1}) {
      const std::vector<double>& lines = grid_[axis];
      cell[axis] =
          std::upper_bound(lines.begin() + 1, lines.end() - 1, at[axis]) - lines.begin() - 1;
      share[axis] =
          saturate((at[axis] - lines[cell[axis]]) / (lines[cell[axis] + 1] - lines[cell[axis]]));
    }
    const size_t below = indexOf(cell[0], cell[1]) * stride_;
    const size_t above = indexOf(cell[0], cell[1] + 1) * stride_;
    for (size_t n = 0; n < stride_; ++n) {
      const auto alongRow = [&](size_t start) {
        return std::lerp(values[start + n], values[start + stride_ + n], share[0]);
      };
      values.push_back(std::lerp(alongRow(below), alongRow(above), share[1]));
    }
    return count() - 1;
  }

  Vec3 positionBetween(const Uv& at) {
    const size_t start = addBetween(at) * stride_;
    const auto position = loadAt<Vec3>(&values[start]);
    values.resize(start);
    return position;
  }

  void makeColorsIndices() {
    for (size_t i = kColorAt; i < values.size(); i += stride_)
      store(&values[i], nearestInt(values[i]));
  }

  std::vector<float> values;

 private:
  const ParameterGrid& grid_;
  size_t stride_;
};

class NurbsSurface {
 public:
  NurbsSurface(const Xgl_nurbs_surf& surface, const Xgl_trim_loop_list* trim,
               const Xgl_surf_color_spline* colors, const Xgl_surf_data_spline_list* data)
      : shape_(surfaceSpline(surface)), breaks_{shape_.u.breaks(), shape_.v.breaks()} {
    shape_.readControls(surface.ctrl_pts);
    if (colors != nullptr) colors_.emplace(surfaceSpline(*colors)).readControls(colors->colors);
    if (data != nullptr && data->num_data_splines != 0) readData(*data);
    if (trim != nullptr && trim->num_loops != 0) {
      for (const Xgl_trim_loop& loop :
           std::span(&required(trim->trim_loops, "trim_loops"),
                     countOf(trim->num_loops, "num_loops", 0, kMaxTrimEdges)))
        appendTrimLoop(edges_, loop);
    }
    if (!edges_.empty()) return;
    const std::array corners = {
        Uv{shape_.u.low(), shape_.v.low()}, Uv{shape_.u.high(), shape_.v.low()},
        Uv{shape_.u.high(), shape_.v.high()}, Uv{shape_.u.low(), shape_.v.high()}};
    for (size_t i = 0; i < 4; ++i) edges_.push_back({corners[i], corners[(i + 1) % 4]});
  }

  void operator()(Painter& painter) {
    chooseGrid(painter);
    const ContextSettings& settings = painter.context().settings();
    const int style = std::max(settings.nurbs.style, 0);
    const bool showsGrid = (style & XGL_SURF_SHOW_TESSELLATION) != 0;
    const bool isoCurves = (style & XGL_SURF_ISO_CURVES) != 0;
    const bool hollow = settings.front.fillStyle == XGL_SURF_FILL_HOLLOW;
    painter.surfaces(data_.size(), [&](VertexStyle vertexStyle, Face face) {
      if (!showsGrid && settings.face(face).fillStyle == XGL_SURF_FILL_HOLLOW) return;
      const Override<Attribute::SurfEdgeFlag> edges(painter.core(), showsGrid && !hollow);
      vertexStyle.outlined = showsGrid;
      painter.lowered(vertexStyle, face, [&] { lowerInterior(painter, vertexStyle); });
    });
    if ((!hollow && !settings.edges && !isoCurves) || !painter.beginOpaque()) return;

    std::vector<TrimEdge> curves =
        isoCurves ? isoCurvesOf(settings.nurbs) : std::vector<TrimEdge>();
    if (hollow || settings.edges) curves.insert(curves.end(), edges_.begin(), edges_.end());
    painter.core().assignCurStroke(hollow && !settings.edges ? StrokeType::FrontSurface
                                                             : StrokeType::Edge);
    drawCurves(painter, curves);
  }

 private:
  void readData(const Xgl_surf_data_spline_list& list) {
    const uint32_t count = countOf(list.num_data_splines, "num_data_splines", 0, kMaxDataSplines);
    for (const Xgl_surf_data_spline& given :
         std::span(&required(list.data_splines, "data_splines"), count)) {
      Spline& spline = data_.emplace_back(surfaceSpline(given));
      for (const Xgl_spline_data& value :
           std::span(&required(given.data, "data"), spline.controlCount()))
        spline.controls.push_back({value.data[0], 0, 0, value.w});
    }
  }

  /// Each stretch is as fine as the most demanding of several curves across the surface needs.
  std::vector<double> gridLines(XglContext& context, int axis) const {
    constexpr int kProbes = 6;
    const NurbsSettings& settings = context.settings().nurbs;
    const Fineness fineness(context, settings.surfaceApprox, settings.surfaceValues[axis]);
    const std::vector<double>& across = breaks_[1 - axis];
    return subdivided(breaks_[axis], kGridBudget, [&](double from, double to) {
      const auto probe = [&](double start, double end) {
        return fineness.stepsFor([&](double share) {
          const double along = std::lerp(from, to, share);
          const double other = std::lerp(start, end, share);
          return (axis == 0 ? shape_.at(along, other) : shape_.at(other, along)).point;
        });
      };
      // A twisted patch can be straight both ways, and bend only along its diagonal.
      const bool mayHideTwist =
          fineness.measuresDeviation() && shape_.u.order() == 2 && shape_.v.order() == 2;
      int steps =
          mayHideTwist ? probe(across[across.size() / 2 - 1], across[across.size() / 2]) : 1;
      for (int i = 0; i <= kProbes; ++i) {
        const double other = std::lerp(across.front(), across.back(), 1.0 * i / kProbes);
        steps = std::max(steps, probe(other, other));
      }
      return steps;
    });
  }

  void chooseGrid(Painter& painter) {
    Retained* retained = painter.retained();
    if (retained != nullptr && retained->keepsTessellation && !grid_[0].empty()) return;
    ParameterGrid grid = {gridLines(painter.context(), 0), gridLines(painter.context(), 1)};
    if (retained != nullptr && grid != grid_) retained->lowered = {};
    grid_ = std::move(grid);
  }

  /// At a pole the derivatives give no normal, so it is taken from a little way inside.
  Vec3 normalAt(Spline::Value value, const Uv& at) const {
    const auto cross = [&] {
      return glm::cross(loadAt<glm::dvec3>(&value.alongU), loadAt<glm::dvec3>(&value.alongV));
    };
    const double scale = glm::length(loadAt<glm::dvec3>(&value.alongU)) +
                         glm::length(loadAt<glm::dvec3>(&value.alongV));
    if (glm::length(cross()) <= 1e-7 * scale * scale) {
      const auto inward = [&](int axis) {
        return std::lerp(at[axis], (breaks_[axis].front() + breaks_[axis].back()) / 2, 1e-3);
      };
      value = shape_.at(inward(0), inward(1));
    }
    const glm::vec3 normal = glm::normalize(cross());
    return std::isfinite(normal.x + normal.y + normal.z) ? loadAt<Vec3>(&normal) : Vec3{0, 0, 1};
  }

  SurfaceSamples samples() const {
    SurfaceSamples samples(grid_, data_.size());
    samples.sample(shape_, [&](float* vertex, const Spline::Value& value, const Uv& at) {
      std::ranges::copy(value.point, vertex);
      store(vertex + SurfaceSamples::kNormalAt, normalAt(value, at));
    });
    if (colors_) {
      samples.sample(*colors_, [](float* vertex, const Spline::Value& value, const Uv&) {
        std::ranges::copy(value.point, vertex + SurfaceSamples::kColorAt);
      });
    }
    for (size_t n = 0; n < data_.size(); ++n) {
      samples.sample(data_[n], [&](float* vertex, const Spline::Value& value, const Uv&) {
        vertex[SurfaceSamples::kDataAt + n] = static_cast<float>(value.point[0]);
      });
    }
    return samples;
  }

  void lowerInterior(Painter& painter, const VertexStyle& style) const {
    SurfaceSamples vertices = samples();
    const TrimmedGrid trimmed = trimGrid(grid_, edges_);
    std::vector<uint32_t> quads;
    for (const auto [i, j] : trimmed.wholeCells)
      quads.insert(quads.end(), {vertices.indexOf(i, j), vertices.indexOf(i + 1, j),
                                 vertices.indexOf(i + 1, j + 1), vertices.indexOf(i, j + 1)});
    for (const std::array<Uv, 4>& piece : trimmed.pieces)
      for (const Uv& corner : piece) quads.push_back(vertices.addBetween(corner));
    if (quads.empty()) return;
    if (style.coding.indexed) vertices.makeColorsIndices();

    PointLayout layout = layoutOf(XGL_PT_COLOR_NORMAL_DATA_F3D, data_.size());
    if (!colors_) layout.color = 0;
    const Points points = {layout, std::as_bytes(std::span(vertices.values)).data(),
                           vertices.count()};
    lowerMesh(painter, {.shape = Mesh::Shape::Quads, .points = points, .indices = quads}, style);
  }

  std::vector<TrimEdge> isoCurvesOf(const NurbsSettings& settings) const {
    std::vector<TrimEdge> curves;
    for (const int axis : {0, 1}) {
      const std::array limits = {breaks_[axis].front(), breaks_[axis].back()};
      const bool byKnots = settings.isoPlacement == XGL_ISO_CURVE_BETWEEN_KNOTS;
      const std::vector<double> values =
          subdivided(byKnots ? std::span<const double>(breaks_[axis]) : limits, kGridBudget,
                     [&](double, double) { return settings.isoCurves[axis] + 1; });
      for (size_t i = 1; i + 1 < values.size(); ++i)
        std::ranges::copy(trimLine(axis, values[i], edges_), std::back_inserter(curves));
    }
    return curves;
  }

  /// Each curve bends wherever it crosses a line of the grid, so that it stays on the facets.
  void drawCurves(Painter& painter, std::span<const TrimEdge> curves) const {
    SurfaceSamples vertices = samples();
    std::vector<Xgl_pt_flag_f3d> path;
    std::optional<Uv> penAt;
    const auto add = [&](const Uv& at, uint32_t flag) {
      const auto [x, y, z] = vertices.positionBetween(at);
      path.push_back({x, y, z, flag});
    };
    for (const TrimEdge& curve : curves) {
      if (!curve.visible) continue;
      std::vector<double> shares = {1};
      for (const int axis : {0, 1}) {
        for (const double line : grid_[axis])
          if (curve.straddles(axis, line))
            shares.push_back((line - curve.from[axis]) / (curve.to[axis] - curve.from[axis]));
      }
      std::ranges::sort(shares);
      if (std::exchange(penAt, curve.to) != curve.from) add(curve.from, kEdgeIsInternal);
      for (const double share : shares)
        add({std::lerp(curve.from[0], curve.to[0], share),
             std::lerp(curve.from[1], curve.to[1], share)},
            kDrawEdge);
    }
    emitPolyline(painter,
                 {layoutOf(XGL_PT_FLAG_F3D, 0), std::as_bytes(std::span(path)).data(),
                  static_cast<uint32_t>(path.size())},
                 {});
  }

  Spline shape_;
  ParameterGrid breaks_;
  std::optional<Spline> colors_;
  std::vector<Spline> data_;
  std::vector<TrimEdge> edges_;  ///< The trim loops, or else the outline of the parameters.
  ParameterGrid grid_;
};

}  // namespace

void nurbsSurface(const Target& target, Xgl_nurbs_surf* surface, Xgl_trim_loop_list* trim,
                  Xgl_nurbs_surf_simple_geom* /*hints*/, Xgl_surf_color_spline* colors,
                  Xgl_surf_data_spline_list* data) {
  submit(target, XGL_PRIM_NURBS_SURFACE, [&](Reader& /*reader*/) {
    return NurbsSurface(required(surface, "surface"), trim, colors, data);
  });
}

}  // namespace helio::xgl
