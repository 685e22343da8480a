// LI-1 dots, polylines and polygons: lit and clipped, then sent to LI-2 in batches.
#include <cstring>
#include <functional>
#include <numeric>

#include "core/streams.h"
#include "pipelines/programs/mesh.h"
#include "pipelines/programs/prepared_meshes.h"
#include "pipelines/software/call_programs.h"
#include "pipelines/software/slots.h"

namespace helio::software {
namespace {

using kernels::Shape;

class Batcher final : public kernels::PrimitiveSink {
 public:
  Batcher(DpCtx& pipeline, const Use& use, const kernels::Draw& draw, kernels::Arena& arena)
      : pipeline_(pipeline),
        use_(use),
        arena_(arena),
        marksEdges_(draw.view->marksInternalEdges),
        vertices_(arena.allocate<DeviceVertex>(kCapacity)),
        polylines_(arena.allocate<DevicePolyline>(kCapacity)) {
    const auto units = draw.vertex->texCoords;
    for (const kernels::TexCoordProgram& unit : units) units_ |= 1U << unit.unit;
  }

  void dot(const DeviceVertex& vertex, Face face) override {
    makeRoom(Shape::Dot, face);
    push(vertex);
  }

  void triangle(const DeviceVertex& a, const DeviceVertex& b, const DeviceVertex& c, Face face,
                uint8_t internalEdges) override {
    makeRoom(Shape::Triangle, face);
    internalEdges_[count_ / 3] = internalEdges;
    for (const DeviceVertex* vertex : {&a, &b, &c}) push(*vertex);
  }

  void line(const DeviceVertex& from, const DeviceVertex& to, Face face, bool continues) override {
    makeRoom(Shape::Line, face);
    // If the first segments were not drawn, the pattern must not run on from an earlier call.
    continues &= std::exchange(hasDrawnLine_, true);
    if (!continues || polylineCount_ == 0 || !same(vertices_[count_ - 1], from)) {
      polylines_[polylineCount_++] = {{vertices_ + count_, 1}, continues, false, face};
      push(from);
    }
    DevicePolyline& polyline = polylines_[polylineCount_ - 1];
    polyline.vertices = {polyline.vertices.data(), polyline.vertices.size() + 1};
    polyline.closed = closesLoops && polyline.vertices.size() > 3 &&
                      polyline.vertices[0].x == to.x && polyline.vertices[0].y == to.y;
    push(to);
  }

  void flush() {
    const std::span<const DeviceVertex> vertices(vertices_, std::exchange(count_, 0));
    if (vertices.empty()) return;
    if (shape_ == Shape::Dot)
      return pipeline_.call(&OpsVec::li2MultiDot, DeviceDots{vertices, Source::Dot, face_});
    if (shape_ == Shape::Triangle) {
      const std::span edges(internalEdges_.data(), marksEdges_ ? vertices.size() / 3 : 0);
      return pipeline_.call(
          &OpsVec::li2TriangleList,
          DeviceTriangles{.vertices = vertices, .face = face_, .internalEdges = edges});
    }
    if (use_.given == Shape::Triangle)
      pipeline_.ctx.assignCurStroke(outlineStroke(pipeline_.ctx.state(), face_, use_.edges));
    pipeline_.call(&OpsVec::li2MultiPolyline,
                   std::span<const DevicePolyline>(polylines_, std::exchange(polylineCount_, 0)));
  }

  bool closesLoops = false;

 private:
  static constexpr size_t kCapacity = 384;

  void makeRoom(Shape shape, Face face) {
    if (shape != shape_ || face != face_) {
      flush();
    } else if (count_ + 3 > kCapacity) {
      shape == Shape::Line ? flushKeepingJoin() : flush();
    }
    shape_ = shape;
    face_ = face;
  }

  // The polyline that is still growing moves to the next batch whole, or else it would lose a join.
  void flushKeepingJoin() {
    DevicePolyline last = polylines_[polylineCount_ - 1];
    if (polylineCount_ == 1) return makeRoomInLongPolyline();
    --polylineCount_;
    flush();
    count_ = last.vertices.size();
    std::memmove(vertices_, last.vertices.data(), last.vertices.size_bytes());
    last.vertices = {vertices_, count_};
    polylines_[polylineCount_++] = last;
    if (count_ + 3 > kCapacity) makeRoomInLongPolyline();
  }

  void makeRoomInLongPolyline() {
    constexpr size_t kLongest = size_t{1} << 14;
    if (count_ + 3 <= room_) return;
    if (room_ >= kLongest) return flush();
    DeviceVertex* larger = arena_.allocate<DeviceVertex>(room_ *= 4);
    std::memcpy(larger, vertices_, count_ * sizeof(DeviceVertex));
    polylines_[0].vertices = {vertices_ = larger, count_};
  }

  void push(const DeviceVertex& vertex) {
    DeviceVertex& copy = vertices_[count_++];
    std::memcpy(static_cast<void*>(&copy), &vertex, offsetof(DeviceVertex, texCoords));
    if (units_ != 0)
      std::copy_n(vertex.texCoords.begin(), std::bit_width(units_), copy.texCoords.begin());
  }

  bool same(const DeviceVertex& a, const DeviceVertex& b) const {
    for (int unit = 0; units_ >> unit != 0; ++unit)
      if ((units_ >> unit & 1) != 0 && a.texCoords[unit] != b.texCoords[unit]) return false;
    using Bits = std::array<uint64_t, offsetof(DeviceVertex, coverage) / sizeof(uint64_t)>;
    const auto first = loadAt<Bits>(reinterpret_cast<const std::byte*>(&a));
    const auto second = loadAt<Bits>(reinterpret_cast<const std::byte*>(&b));
    return std::inner_product(first.begin(), first.end(), second.begin(), uint64_t{0},
                              std::bit_or(), std::bit_xor()) == 0;
  }

  DpCtx& pipeline_;
  Use use_;
  kernels::Arena& arena_;
  bool marksEdges_;
  std::array<uint8_t, kCapacity / 3> internalEdges_;
  DeviceVertex* vertices_;
  DevicePolyline* polylines_;
  size_t room_ = kCapacity, count_ = 0, polylineCount_ = 0;
  unsigned units_ = 0;
  Shape shape_ = Shape::Dot;
  Face face_ = kFront;
  bool hasDrawnLine_ = false;
};

void lower(DpCtx& pipeline, const Geometry& geometry, Source source, bool edges = false) {
  const uint32_t primitives = kernels::primitiveCount(geometry.topology, geometry.count);
  if (primitives == 0 || geometry.vertexCount == 0) return;
  const Shape shape = kernels::shapeOf(geometry.topology);
  const Use use{.source = source,
                .shape = shape,
                .given = shape,
                .edges = edges,
                .clipsExactly = pipeline.clipsExactly};
  CallPrograms call(pipeline, use);
  call.programs.updateGeometry(call.arena);
  kernels::Draw draw = call.programs.draw();
  draw.primitives = primitives;
  draw.mesh = captureMesh(geometry, call.arena);
  // A pick looks through a small window, which most clusters miss. Ordinary drawing culls none, so
  // that it can judge the pipelines that do.
  const auto clusters = pipeline.clipsExactly ? preparedClusters(draw.mesh) : nullptr;
  draw.clusters = clusters.get();
  Batcher batcher(pipeline, use, draw, call.arena);
  batcher.closesLoops = shape == Shape::Triangle || geometry.topology == Topology::LineLoop;
  kernels::kernels().assemble(draw, batcher);
  batcher.flush();
}

}  // namespace

void li1MultiDot(DpCtx& pipeline, const Geometry& geometry) {
  lower(pipeline, geometry, Source::Dot);
}

void li1MultiPolyline(DpCtx& pipeline, const Geometry& geometry) {
  lower(pipeline, geometry, Source::Line);
}

void li1MultiSimplePolygon(DpCtx& pipeline, const Geometry& geometry) {
  lower(pipeline, geometry, Source::Surface);
  drawSurfaceEdges(pipeline, geometry);
}

void drawSurfaceEdges(DpCtx& pipeline, const Geometry& geometry) {
  if (pipeline.ctx.state().surfEdgeFlag) lower(pipeline, geometry, Source::Line, true);
}

}  // namespace helio::software
