// General polygons, as triangles whose inner edges are flagged.
#include <cmath>

#include "pipelines/software/lowering/streams.h"
#include "pipelines/software/lowering/triangulation.h"
#include "pipelines/software/slots.h"

namespace helio::lowering {
namespace {

using SpacePoint = std::array<double, 3>;

PrecisePoint dropAxis(const SpacePoint& point, int axis) {
  return {point[(axis + 1) % 3], point[(axis + 2) % 3]};
}

/// The polygon seen along the axis that shows most of it; nothing if a point is not finite.
std::vector<PrecisePoint> flatten(const Geometry& geometry) {
  std::vector<SpacePoint> points;
  for (uint32_t i = 0; i < geometry.count; ++i) {
    const auto [x, y, z, w] = readVertex(geometry.streams[0], i);
    points.push_back({double{x} / w, double{y} / w, double{z} / w});
    if (!std::isfinite(points[i][0] + points[i][1] + points[i][2])) return {};
  }
  // Unsigned areas, since the signed ones of a figure of eight cancel.
  std::array<double, 3> shown{};
  for (size_t i = 2; i < points.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      const PrecisePoint apex = dropAxis(points[0], axis);
      shown[axis] +=
          std::abs(cross(dropAxis(points[i - 1], axis) - apex, dropAxis(points[i], axis) - apex));
    }
  }
  const auto axis = static_cast<int>(std::max_element(shown.begin(), shown.end()) - shown.begin());
  std::vector<PrecisePoint> flat;
  flat.reserve(points.size());
  for (const SpacePoint& point : points) flat.push_back(dropAxis(point, axis));
  return flat;
}

bool runsClockwise(std::span<const PrecisePoint> loop) {
  double area = 0;
  for (size_t i = 2; i < loop.size(); ++i) area += cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
  return area < 0;
}

/// It turns one way at every corner, and goes up and down only once.
bool isStrictlyConvex(std::span<const PrecisePoint> loop) {
  const double way = runsClockwise(loop) ? -1 : 1;
  int reversals = 0;
  for (size_t i = 0; i < loop.size(); ++i) {
    const PrecisePoint corner = loop[(i + 1) % loop.size()];
    const PrecisePoint in = corner - loop[i];
    const PrecisePoint out = loop[(i + 2) % loop.size()] - corner;
    if (cross(in, out) * way <= 0) return false;
    reversals += (in.y > 0) != (out.y > 0) ? 1 : 0;
  }
  return reversals <= 2;
}

uint32_t flagsOfEdge(const Stream* flags, uint32_t edge) {
  if (edge == Triangulation::kInternal) return kEdgeIsInternal;
  return flags != nullptr ? readFlags(*flags, edge) : uint32_t{kDrawEdge};
}

Vec4 readCutVertex(const Stream& stream, uint32_t vertex, uint32_t given,
                   const Triangulation& cut) {
  if (vertex < given) return readVertex(stream, vertex);
  const Triangulation::Crossing& crossing = cut.crossings[vertex - given];
  Vec4 value = readVertex(stream, crossing.from);
  const Vec4 other = readVertex(stream, crossing.to);
  for (size_t i = 0; i < value.size(); ++i) value[i] += (other[i] - value[i]) * crossing.share;
  return value;
}

/// Flags belong to a triangle's corner and not to a vertex, so the triangles share no vertices.
void sendTriangles(DpCtx& pipeline, const Geometry& source, const Triangulation& cut) {
  const bool flat = !pipeline.ctx.state().surfColorInterp;
  const Stream* sourceFlags = findStream(source, kFlags);
  std::vector<Stream> streams;
  std::vector<std::vector<Vec4>> values;
  for (Stream stream : source.streams) {
    if (stream.slot == kFlags) continue;
    // As in a simple polygon, the first vertex gives a flat one its colour.
    if (flat && (stream.slot == kNormal || stream.slot == kColor || stream.slot == kSecondaryColor))
      stream.stride = 0;
    if (stream.stride != 0 || stream.slot == kPosition) {
      std::vector<Vec4>& corners = values.emplace_back();
      corners.reserve(3 * cut.triangles.size());
      for (const auto& triangle : cut.triangles) {
        for (const uint32_t vertex : triangle.vertices)
          corners.push_back(readCutVertex(stream, vertex, source.count, cut));
      }
      const uint8_t size = stream.size;
      stream = streamOf(stream.slot, corners.data());
      stream.size = size;
    }
    streams.push_back(stream);
  }
  std::vector<uint32_t> flags;
  for (const auto& triangle : cut.triangles) {
    for (const uint32_t edge : triangle.edges) flags.push_back(flagsOfEdge(sourceFlags, edge));
  }
  streams.push_back(flagStream(flags.data()));
  pipeline.call(&OpsVec::li1MultiSimplePolygon,
                geometryOf(Topology::Triangles, flags.size(), streams));
}

void lowerPolygon(DpCtx& pipeline, const Polygon& polygon) {
  if (polygon.loopEnds.empty()) return;
  Geometry source =
      geometryOf(Topology::Polygon, std::min(polygon.loopEnds.back(), polygon.vertices.vertexCount),
                 polygon.vertices.streams);
  const std::vector<PrecisePoint> points = flatten(source);
  if (points.size() < 3 || polygon.loopEnds[0] > points.size()) return;
  if (polygon.loopEnds.size() == 1 && isStrictlyConvex(points))
    return pipeline.call(&OpsVec::li1MultiSimplePolygon, source);

  Triangulation cut = triangulate(points, polygon.loopEnds);
  // The first boundary says which way the whole polygon faces.
  if (runsClockwise(std::span(points).first(polygon.loopEnds[0]))) {
    for (auto& triangle : cut.triangles) {
      std::swap(triangle.vertices[1], triangle.vertices[2]);
      std::swap(triangle.edges[0], triangle.edges[2]);
    }
  }
  if (!cut.triangles.empty()) sendTriangles(pipeline, source, cut);
}

}  // namespace
}  // namespace helio::lowering

void helio::software::li1Polygon(DpCtx& pipeline, const Polygon& polygon) {
  lowering::lowerPolygon(pipeline, polygon);
}
