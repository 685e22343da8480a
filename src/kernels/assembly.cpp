// LI-1 to LI-2: lights and clips primitives, and applies each face's style.
#include "kernels/assembly.h"

#include <helio/stroke_group.h>

#include "kernels/cluster_culling.h"
#include "kernels/entry_points.h"
#include "kernels/projection.h"
#include "kernels/setup.h"
#include "kernels/vertex_shading.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

// Doubles, so that cutting a huge primitive down to the view volume loses nothing that shows.
struct ClipVertex {
  std::array<double, 4> position;
  std::array<double, 3> weights;  // Of the primitive's corners.
  std::array<double, kMaxClipPlanes> distances;
  int corner;      // The one that this is, or -1.
  bool drawsEdge;  // The edge that leaves it.
  Vec4 device;
};

// Rounding can make a sliver slightly concave, and so gain two vertices from one plane.
constexpr int kMostClipVertices = 3 + 2 * kNotFinite;

struct ClipPolygon {
  std::array<ClipVertex, kMostClipVertices> vertices;
  int count = 0;

  void push(const ClipVertex& vertex) {
    if (count < kMostClipVertices) vertices[count++] = vertex;
  }
};

class Clipper {
 public:
  explicit Clipper(const Draw& draw) : view_(*draw.view), userPlanes_(draw.clipPlanes.size()) {}

  void clip(ClipPolygon& polygon, bool closed) const {
    for (int plane = kFirstUserPlane + static_cast<int>(userPlanes_); plane-- > 0;) {
      const bool isDepthPlane = plane == 4 || plane == 5;
      // The eye plane comes last: after the others it seldom has anything to cut.
      if (plane != kBehindEye && (view_.clipsDepth || !isDepthPlane)) cut(polygon, plane, closed);
    }
    cut(polygon, kBehindEye, closed);
  }

 private:
  double bound(int plane) const { return (plane % 2 == 0 ? view_.low : view_.high)[plane / 2]; }

  double distance(const ClipVertex& vertex, int plane) const {
    if (plane >= kFirstUserPlane) return vertex.distances[plane - kFirstUserPlane];
    if (plane == kBehindEye) return vertex.position[3] - kSmallestW;
    // A corner is judged in floats, as its outcode was, so that neighbours agree about it.
    const double exact = bound(plane) * vertex.position[3];
    const double limit = vertex.corner >= 0 ? static_cast<float>(exact) : exact;
    return (plane % 2 == 0 ? 1 : -1) * (vertex.position[plane / 2] - limit);
  }

  // Depends on the ends alone, not on their order, so that neighbours get the same point.
  ClipVertex crossing(const ClipVertex& inside, const ClipVertex& outside, int plane) const {
    const double kept = distance(inside, plane);
    const double lost = -distance(outside, plane);
    const ClipVertex& near = kept <= lost ? inside : outside;
    const ClipVertex& far = kept <= lost ? outside : inside;
    const double share = std::min(kept, lost) / (kept + lost);
    ClipVertex vertex = near;
    const auto mix = [&](auto& values, const auto& others, size_t count) {
      for (size_t i = 0; i < count; ++i) values[i] += share * (others[i] - values[i]);
    };
    mix(vertex.position, far.position, 4);
    mix(vertex.weights, far.weights, 3);
    mix(vertex.distances, far.distances, userPlanes_);
    vertex.corner = -1;
    if (plane < kBehindEye) vertex.position[plane / 2] = bound(plane) * vertex.position[3];
    if (plane == kBehindEye) vertex.position[3] = kSmallestW;
    return vertex;
  }

  void cut(ClipPolygon& polygon, int plane, bool closed) const {
    uint64_t outside = 0;
    for (int i = 0; i < polygon.count; ++i)
      outside |= uint64_t{distance(polygon.vertices[i], plane) < 0} << i;
    if (outside == 0) return;
    ClipPolygon kept;
    for (int i = 0; i < polygon.count; ++i) {
      const int next = (i + 1) % polygon.count;
      const ClipVertex& from = polygon.vertices[i];
      const ClipVertex& to = polygon.vertices[next];
      const bool fromInside = (outside >> i & 1) == 0;
      if (fromInside) kept.push(from);
      if (fromInside == ((outside >> next & 1) == 0) || (next == 0 && !closed)) continue;
      ClipVertex vertex = fromInside ? crossing(from, to, plane) : crossing(to, from, plane);
      // The cut that a user's plane makes is outlined; the view volume's is not.
      vertex.drawsEdge = fromInside ? plane >= kFirstUserPlane : from.drawsEdge;
      kept.push(vertex);
    }
    polygon.count = kept.count;
    std::copy_n(kept.vertices.begin(), kept.count, polygon.vertices.begin());
  }

  const ViewProgram& view_;
  size_t userPlanes_;
};

template <class Vector>
HWY_INLINE auto laneOf(const Vector& vector, int lane) {
  return loadAt<hn::TFromV<Vector>>(reinterpret_cast<const std::byte*>(&vector) + 4 * lane);
}

// A vector of primitives on their way to a sink.
class Assembler {
 public:
  Assembler(const Draw& draw, uint32_t first, PrimitiveSink& sink)
      : draw_(draw),
        view_(*draw.view),
        sink_(sink),
        first_(first),
        shape_(shapeOf(draw.mesh.topology)),
        primitive_(hn::Min(splat(first) + laneNumbers(), splat(draw.primitives - 1))) {}

  void run(uint32_t lanes) {
    const ClipVerdict verdict(transformCorners());
    lanes &= verdict.inside | (shape_ == Shape::Dot ? 0 : verdict.crossing);
    if (lanes == 0) return;
    findEdges();
    if (shape_ == Shape::Line && (lanes & verdict.crossing) == 0) return emitWholeLines(lanes);
    for (int corner = 0; corner < 3; ++corner) corners_.set(corner, project(view_, clip_[corner]));
    for (const int lane : SetBits{lanes}) gatherPolygon(lane, (verdict.crossing >> lane & 1) != 0);
    if (shape_ == Shape::Triangle) lanes = orientFaces(lanes, verdict.crossing);
    if (lanes == 0) return;
    shade();
    if (shape_ == Shape::Dot || hasStyle(FillStyle::Vertices))
      for (int corner = 0; corner < 3; ++corner) sizes_[corner] = dotSize(draw_, model_[corner]);
    for (const int lane : SetBits{lanes}) emit(lane);
  }

 private:
  bool hasStyle(FillStyle style) const {
    return view_.styles[0] == style || view_.styles[1] == style;
  }

  void shade() {
    const PrimitiveLanes primitives = {primitive_, back_};
    shadeCorners(draw_, {&primitives, 1}, &shaded_);
  }

  CornerInts transformCorners() {
    const CornerInts elements = cornerElements(draw_.mesh, primitive_);
    CornerInts codes;
    for (int corner = 0; corner < 3; ++corner) {
      if (corner == 2 && shape_ != Shape::Triangle) {
        model_[2] = model_[1], clip_[2] = clip_[1], codes[2] = codes[1];
        break;
      }
      model_[corner] = fetch(draw_.mesh.streams[0], verticesOf(draw_.mesh, elements[corner]));
      clip_[corner] = transform(*draw_.modelToClip, model_[corner]);
      codes[corner] = outcodeOf(draw_, model_[corner], clip_[corner]);
    }
    return codes;
  }

  void findEdges() {
    if (shape_ == Shape::Line || hasStyle(FillStyle::Outline) || hasStyle(FillStyle::Vertices))
      for (const Face face : {kFront, kBack})
        edges_[face] = drawnEdges(draw_.mesh, primitive_, splat(view_.flagMask[face]),
                                  splat(view_.expectedFlags[face]));
    if (view_.marksInternalEdges) {
      const Ints outer =
          drawnEdges(draw_.mesh, primitive_, splat(int32_t{kEdgeIsInternal}), splat(0));
      for (const Face face : {kFront, kBack})
        if (view_.styles[face] == FillStyle::Solid) edges_[face] = outer;
    }
  }

  void startPolygon(int lane, Face face, bool crossing) {
    ClipPolygon& polygon = polygons_[lane];
    polygon.count = cornersOf(shape_);
    for (int corner = 0; corner < polygon.count; ++corner) {
      ClipVertex& vertex = polygon.vertices[corner];
      vertex.corner = corner;
      vertex.drawsEdge = (laneOf(edges_[face], lane) >> corner & 1) != 0;
      for (int i = 0; i < 4; ++i) vertex.device[i] = laneOf(corners_.at[corner][i], lane);
      if (!crossing) continue;
      for (int i = 0; i < 4; ++i) vertex.position[i] = laneOf(clip_[corner][i], lane);
      for (int i = 0; i < 3; ++i) vertex.weights[i] = i == corner ? 1 : 0;
      for (size_t i = 0; i < draw_.clipPlanes.size(); ++i)
        vertex.distances[i] = laneOf(dot4(draw_.clipPlanes[i], model_[corner]), lane);
    }
  }

  void gatherPolygon(int lane, bool crossing, Face face = kFront) {
    startPolygon(lane, face, crossing);
    if (!crossing) return;
    ClipPolygon& polygon = polygons_[lane];
    Clipper(draw_).clip(polygon, shape_ == Shape::Triangle);
    for (ClipVertex& vertex : std::span(polygon.vertices.data(), polygon.count)) {
      if (vertex.corner >= 0) continue;
      Floats4 clip;
      for (int i = 0; i < 4; ++i) clip[i] = splat(static_cast<float>(vertex.position[i]));
      Floats4 device = project(view_, clip);
      for (int i = 0; i < 2; ++i)
        device[i] = clamp(device[i], kLowestCoordinate, kHighestCoordinate);
      for (int i = 0; i < 4; ++i) vertex.device[i] = hn::GetLane(device[i]);
    }
  }

  static Corners fanTriangle(const ClipPolygon& polygon, int last) {
    Corners corners;
    corners.set(0, splat4(polygon.vertices[0].device));
    corners.set(1, splat4(polygon.vertices[last - 1].device));
    corners.set(2, splat4(polygon.vertices[last].device));
    return corners;
  }

  // A clipped polygon takes its facing and its slope from the largest triangle of its fan.
  void measureClipped(int lane) {
    const ClipPolygon& polygon = polygons_[lane];
    areas_[lane] = offsets_[lane] = 0;
    for (int last = 2; last < polygon.count; ++last) {
      const Corners corners = fanTriangle(polygon, last);
      const Floats area = snappedArea(corners);
      if (std::abs(hn::GetLane(area)) <= std::abs(areas_[lane])) continue;
      areas_[lane] = hn::GetLane(area);
      offsets_[lane] = hn::GetLane(polygonOffset(view_, triangleGradient(corners, area), corners));
    }
  }

  // Returns the lanes that are left after culling.
  uint32_t orientFaces(uint32_t lanes, uint32_t crossing) {
    const Floats area = snappedArea(corners_);
    areas_ = lanesOf(area);
    offsets_ = lanesOf(polygonOffset(view_, triangleGradient(corners_, area), corners_));
    for (const int lane : SetBits{lanes & crossing}) measureClipped(lane);
    back_ = backFaces(view_, load(areas_.data()));
    for (const int lane : SetBits{lanes}) {
      const Face face = faceOf(lane);
      const FillStyle style = view_.styles[face];
      if (areas_[lane] == 0) offsets_[lane] = 0;
      const bool coversNothing = style == FillStyle::Solid && areas_[lane] == 0;
      if (style == FillStyle::Empty || (coversNothing && !view_.keepsSlivers)) {
        lanes &= ~(1U << lane);
      } else if (laneOf(edges_[face], lane) != laneOf(edges_[kFront], lane)) {
        gatherPolygon(lane, (crossing >> lane & 1) != 0, face);
      }
    }
    return lanes;
  }

  Face faceOf(int lane) const { return static_cast<Face>(back_ >> lane & 1); }

  // Corner 0's value plus differences, so that a value which all corners share stays exact.
  template <class OfCorner>
  float interpolate(const ClipVertex& vertex, int lane, const OfCorner& ofCorner) const {
    if (vertex.corner >= 0) return laneOf(ofCorner(vertex.corner), lane);
    const double base = laneOf(ofCorner(0), lane);
    double value = base;
    for (int corner = 1; corner < cornersOf(shape_); ++corner)
      value += vertex.weights[corner] * (laneOf(ofCorner(corner), lane) - base);
    return static_cast<float>(value);
  }

  void finish(const ClipVertex& vertex, int lane, float depthOffset, DeviceVertex& out) const {
    const VertexProgram& program = *draw_.vertex;
    const auto value = [&](auto member, int i) HWY_ATTR {
      return interpolate(vertex, lane,
                         [&](int corner) -> const Floats& { return (shaded_[corner].*member)[i]; });
    };
    out.x = vertex.device[0];
    out.y = vertex.device[1];
    out.z = vertex.device[2] + depthOffset;
    out.inverseW = vertex.device[3];
    for (int i = 0; i < 4; ++i) out.color[i] = value(&ShadedLanes::color, i);
    for (int i = 0; i < 3; ++i)
      out.secondary[i] = program.hasSecondary ? value(&ShadedLanes::secondary, i) : 0;
    out.fog = vertex.device[2];
    if (program.hasFog && program.fogSource != FogSource::DeviceDepth)
      out.fog = interpolate(vertex, lane,
                            [&](int corner) -> const Floats& { return shaded_[corner].fog; });
    out.coverage = 1;
    out.size = laneOf(sizes_[std::max(vertex.corner, 0)], lane);
    for (const TexCoordProgram& unit : program.texCoords)
      for (int i = 0; i < 4; ++i)
        out.texCoords[unit.unit][i] = interpolate(vertex, lane, [&](int corner) -> const Floats& {
          return shaded_[corner].texCoords[unit.unit][i];
        });
  }

  // Whether the primitive's first edge runs on from the one before it.
  bool continues(int lane) const {
    const uint32_t primitive = first_ + lane;
    switch (draw_.mesh.topology) {
      case Topology::LineStrip:
      case Topology::LineLoop:
      case Topology::Polygon: return primitive > 0;
      case Topology::Quads:
      case Topology::QuadStrip: return primitive % 2 == 1;
      default: return false;
    }
  }

  // What `finish` does for a corner, in every lane at once.
  void finishCorners(int corner, DeviceVertex* out) const {
    const VertexProgram& program = *draw_.vertex;
    const ShadedLanes& shaded = shaded_[corner];
    const auto put = [&](size_t offset, const Floats4& value) HELIO_INLINE {
      Lanes<Vec4> rows;
      scatter4(value, rows.data());
      for (int lane = 0; lane < kLanes; ++lane)
        std::memcpy(reinterpret_cast<std::byte*>(out + lane) + offset, &rows[lane], sizeof(Vec4));
    };
    const auto [x, y, z, inverseW] = project(view_, clip_[corner]);
    const Floats3 secondary = program.hasSecondary ? shaded.secondary : splat3(Vec3{});
    const bool hasOwnFog = program.hasFog && program.fogSource != FogSource::DeviceDepth;
    put(offsetof(DeviceVertex, x), {x, y, z + splat(view_.strokeDepthOffset[kFront]), inverseW});
    put(offsetof(DeviceVertex, color), shaded.color);
    put(offsetof(DeviceVertex, secondary),
        {secondary[0], secondary[1], secondary[2], hasOwnFog ? shaded.fog : z});
    for (int lane = 0; lane < kLanes; ++lane) out[lane].coverage = out[lane].size = 1;
    for (const TexCoordProgram& unit : program.texCoords)
      put(offsetof(DeviceVertex, texCoords) + unit.unit * sizeof(Vec4),
          shaded.texCoords[unit.unit]);
  }

  void emitWholeLines(uint32_t lanes) {
    static_assert(2 * kLanes <= kMostClipVertices);
    shade();
    finishCorners(0, out_.data());
    finishCorners(1, &out_[kLanes]);
    for (const int lane : SetBits{lanes & bitsOf(hn::TestBit(edges_[kFront], splat(1)))})
      sink_.line(out_[lane], out_[kLanes + lane], kFront, continues(lane));
  }

  void emitFilled(int lane) {
    const ClipPolygon& polygon = polygons_[lane];
    for (int last = 2; last < polygon.count; ++last) {
      // Snapping can turn a sliver of the fan over, and it would then cover samples twice.
      if (polygon.count > 3 && !view_.keepsSlivers &&
          hn::GetLane(snappedArea(fanTriangle(polygon, last))) * areas_[lane] <= 0)
        continue;
      const auto outer = [&](int edge) { return polygon.vertices[edge].drawsEdge; };
      const int outerEdges = (last == 2 && outer(0) ? 1 : 0) | (outer(last - 1) ? 2 : 0) |
                             (last + 1 == polygon.count && outer(last) ? 4 : 0);
      sink_.triangle(out_[0], out_[last - 1], out_[last], faceOf(lane), outerEdges ^ 7);
    }
  }

  void emitOutline(int lane) {
    const ClipPolygon& polygon = polygons_[lane];
    bool follows = continues(lane);
    const int start = firstOutlineEdge(laneOf(edges_[faceOf(lane)], lane));
    for (int step = 0; step < polygon.count; ++step) {
      const int i = (start + step) % polygon.count;
      if (!polygon.vertices[i].drawsEdge) continue;
      sink_.line(out_[i], out_[(i + 1) % polygon.count], faceOf(lane), follows);
      follows = true;
    }
  }

  void emit(int lane) {
    const ClipPolygon& polygon = polygons_[lane];
    const Face face = faceOf(lane);
    const bool isFace = shape_ == Shape::Triangle;
    const float offset =
        (isFace && view_.offsets[face] ? offsets_[lane] : 0) + view_.strokeDepthOffset[face];
    for (int i = 0; i < polygon.count; ++i) finish(polygon.vertices[i], lane, offset, out_[i]);
    if (shape_ == Shape::Dot) return sink_.dot(out_[0], face);
    if (shape_ == Shape::Line) {
      if (polygon.count == 2 && (laneOf(edges_[kFront], lane) & 1) != 0)
        sink_.line(out_[0], out_[1], face, continues(lane));
      return;
    }
    if (view_.styles[face] == FillStyle::Solid) return emitFilled(lane);
    if (view_.styles[face] == FillStyle::Outline) return emitOutline(lane);
    for (int i = 0; i < polygon.count; ++i)
      if (polygon.vertices[i].corner >= 0 && polygon.vertices[i].drawsEdge)
        sink_.dot(out_[i], face);
  }

  const Draw& draw_;
  const ViewProgram& view_;
  PrimitiveSink& sink_;
  uint32_t first_;
  Shape shape_;
  uint32_t back_ = 0;
  Ints primitive_;
  std::array<Floats4, 3> model_, clip_;
  Corners corners_;
  std::array<Ints, 2> edges_ = {splat(0), splat(0)};
  Floats3 sizes_ = splat3(Vec3{1, 1, 1});
  Lanes<float> areas_, offsets_;
  ShadedCorners shaded_;
  Lanes<ClipPolygon> polygons_;
  union {  // Left unconstructed: `finish` sets all that a sink may read.
    std::array<DeviceVertex, kMostClipVertices> out_;
  };
};

}  // namespace

void assembleLanes(const Draw& draw, uint32_t first, uint32_t lanes, PrimitiveSink& sink) {
  Assembler(draw, first, sink).run(lanes);
}

void assemble(const Draw& draw, PrimitiveSink& sink) {
  const auto assembleRange = [&](uint32_t first, uint32_t end) HWY_ATTR {
    for (; first < end; first += kLanes) assembleLanes(draw, first, firstLanes(end - first), sink);
  };
  if (draw.clusters == nullptr) return assembleRange(0, draw.primitives);
  const ClusterCuller culler(draw);
  const auto count = static_cast<uint32_t>(draw.clusters->clusters.size());
  for (uint32_t base = 0; base < count; base += kLanes)
    for (const int lane : SetBits{firstLanes(count - base) & ~culler.test(base).outside}) {
      const uint32_t first = (base + lane) * kClusterPrimitives;
      assembleRange(first, std::min(first + kClusterPrimitives, draw.primitives));
    }
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
