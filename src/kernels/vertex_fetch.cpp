#include "kernels/vertex_fetch.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

Ints fetchFlags(const Mesh& mesh, Ints elements) {
  const Stream* stream = mesh.find(kFlags);
  if (stream == nullptr) return splat(kDrawEdge);
  const Lanes<uint32_t> vertices = verticesOf(mesh, elements);
  const Ints flags =
      gather([&](int lane) { return stream->data + size_t{stream->stride} * vertices[lane]; });
  if (stream->type == Scalar::UInt32) return flags;
  return hn::IfThenZeroElse((flags & splat(255)) == splat(0), splat(kDrawEdge));
}

}  // namespace

Floats4 fetchSlowly(const Stream& stream, const Lanes<uint32_t>& vertices) {
  Lanes<Vec4> values;
  withScalarType(stream.type, [&]<class Number>(Number) {
    for (int lane = 0; lane < kLanes; ++lane)
      values[lane] = readVertexAs<Number>(stream, vertices[lane]);
  });
  return gather4([&](int lane) { return &values[lane]; });
}

Ints drawnEdges(const Mesh& mesh, Ints primitive, Ints flagMask, Ints expectedFlags) {
  const CornerInts elements = cornerElements(mesh, primitive);
  const auto edge = [&](int corner, int bit) HWY_ATTR {
    const Mask drawn = (fetchFlags(mesh, elements[corner]) & flagMask) == expectedFlags;
    return hn::IfThenElseZero(drawn, splat(1 << bit));
  };
  if (shapeOf(mesh.topology) == Shape::Line) return edge(1, 0);
  // Strips and fans have no edge flags (OpenGL 1.5, 2.6.2).
  const bool flagged = mesh.topology == Topology::Triangles || mesh.topology == Topology::Quads ||
                       mesh.topology == Topology::Polygon;
  const Ints boundary = boundaryEdges(mesh, primitive);
  if (!flagged || mesh.find(kFlags) == nullptr) return boundary;
  return boundary & (edge(0, 0) | edge(1, 1) | edge(2, 2));
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
