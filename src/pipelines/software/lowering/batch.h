// Gathers the plain primitives that a lowering makes, and sends them to LI-2 some at a time.
#pragma once

#include <helio/pipeline.h>

#include <cstring>

#include "pipelines/software/lowering/point.h"

namespace helio::lowering {

inline Point positionOf(const DeviceVertex& vertex) { return {vertex.x, vertex.y}; }

/// One past the last texture unit that is on.
int textureUnitsInUse(const State& state);

/// A vertex that lives in storage of its own, and is not filled with defaults first.
union SpareVertex {
  SpareVertex() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
  DeviceVertex vertex;
};

/// Copies and mixes vertices. Most of a vertex is texture coordinates, and mostly none are in use.
class VertexMixer {
 public:
  explicit VertexMixer(const State& state) : units_(textureUnitsInUse(state)) {}

  int units() const { return units_; }

  void copy(DeviceVertex& out, const DeviceVertex& from) const {
    std::memcpy(static_cast<void*>(&out), &from, offsetof(DeviceVertex, texCoords));
    if (units_ != 0) std::copy_n(from.texCoords.begin(), units_, out.texCoords.begin());
  }

  /// The vertex that lies `share` of the way from `a` to `b` on the device.
  void mix(DeviceVertex& out, const DeviceVertex& a, const DeviceVertex& b, float share) const {
    const auto between = [](float from, float to, float t) { return from + (to - from) * t; };
    const auto betweenAll = [&](auto from, const auto& to, float t) {
      for (size_t i = 0; i < from.size(); ++i) from[i] = between(from[i], to[i], t);
      return from;
    };
    const float inverseW = between(a.inverseW, b.inverseW, share);
    const float inModel = share * b.inverseW / inverseW;
    out.x = between(a.x, b.x, share);
    out.y = between(a.y, b.y, share);
    out.z = between(a.z, b.z, share);
    out.inverseW = inverseW;
    out.color = betweenAll(a.color, b.color, inModel);
    out.secondary = betweenAll(a.secondary, b.secondary, inModel);
    out.fog = between(a.fog, b.fog, inModel);
    out.coverage = out.size = 1;
    for (int unit = 0; unit < units_; ++unit)
      out.texCoords[unit] = betweenAll(a.texCoords[unit], b.texCoords[unit], inModel);
  }

 private:
  int units_;
};

/// A vertex to be: the attributes of one, at a place and with a coverage of its own.
struct Corner {
  const DeviceVertex* attributes;
  Point at;
  float coverage;
  float secondCoverage = 1;
};

/// Lines of two vertices each, drawn solid whatever the style of the current stroke group.
struct SolidSegments {
  std::span<const DeviceVertex> vertices;
  Face face = kFront;
};

/// Small enough to stay in the first-level cache.
inline constexpr size_t kBatchVertices = 192;

inline void send(DpCtx& pipeline, const DeviceDots& dots) {
  pipeline.call(&OpsVec::li2MultiDot, dots);
}
inline void send(DpCtx& pipeline, const DeviceTriangles& triangles) {
  pipeline.call(&OpsVec::li2TriangleList, triangles);
}
void send(DpCtx& pipeline, const SolidSegments& segments);

/// The owner calls `flush` at the end.
template <class Primitives>
class Batch {
 public:
  /// `kind` has every field set but the vertices.
  Batch(DpCtx& pipeline, const Primitives& kind)
      : pipeline_(pipeline), kind_(kind), mixer_(pipeline.ctx.state()) {}

  const VertexMixer& mixer() const { return mixer_; }

  void setFace(Face face) {
    if (face != kind_.face) flush();
    kind_.face = face;
  }

  /// Room for one primitive's vertices.
  DeviceVertex* add(size_t count) {
    if (count_ + count > kBatchVertices) flush();
    return vertices_ + std::exchange(count_, count_ + count);
  }

  void addTriangle(const Corner& a, const Corner& b, const Corner& c) {
    DeviceVertex* out = add(3);
    place(out[0], a);
    place(out[1], b);
    place(out[2], c);
  }

  void addQuad(const Corner& a, const Corner& b, const Corner& c, const Corner& d) {
    addTriangle(a, b, c);
    addTriangle(a, c, d);
  }

  void flush() {
    if (count_ == 0) return;
    kind_.vertices = {vertices_, std::exchange(count_, 0)};
    send(pipeline_, kind_);
  }

 private:
  void place(DeviceVertex& out, const Corner& corner) const {
    mixer_.copy(out, *corner.attributes);
    out.x = corner.at.x;
    out.y = corner.at.y;
    out.coverage = corner.coverage;
    out.size = corner.secondCoverage;
  }

  DpCtx& pipeline_;
  Primitives kind_;
  VertexMixer mixer_;
  size_t count_ = 0;
  union {  // Leaves the vertices uninitialised.
    DeviceVertex vertices_[kBatchVertices];
  };
};

using TriangleBatch = Batch<DeviceTriangles>;
using DotBatch = Batch<DeviceDots>;
using SegmentBatch = Batch<SolidSegments>;

/// Evenly spaced unit vectors, enough for a circle of `radius` pixels to look round.
class CirclePoints {
 public:
  explicit CirclePoints(float radius);

  int count() const { return count_; }
  /// Anticlockwise from +x, for 0 <= i <= `count()`.
  Point operator[](int i) const { return table_[i * stride_]; }
  /// The factor on the radius that gives the polygon the circle's area.
  float areaScale() const { return areaScale_; }

 private:
  const Point* table_;
  int count_, stride_;
  float areaScale_;
};

/// The distance, in pixels, over which an antialiased edge fades.
float edgeRamp(int filterWidth, FilterShape shape);

}  // namespace helio::lowering
