// A draw with all that the kernels need to do it, and the forms that it takes on the way.
#pragma once

#include <helio/device_primitives.h>

#include <bit>
#include <cstring>

#include "kernels/fragment_program.h"
#include "kernels/target.h"
#include "kernels/triangle_tree.h"
#include "kernels/vertex_program.h"

namespace helio::kernels {

/// Primitives are handled this many at a time, so that a byte can name any of their vertices.
inline constexpr uint32_t kClusterPrimitives = 64;
inline constexpr uint32_t kClusterVertices = 3 * kClusterPrimitives;

/// Retained positions, cut into clusters of `kClusterPrimitives` and welded within each.
struct Clusters {
  struct Cluster {
    uint32_t firstFloat, vertexCount;  ///< All x, then all y, then all z, in `positions`.
    std::array<std::array<uint8_t, kClusterPrimitives>, 3> corners;
  };

  std::vector<Cluster> clusters;
  std::vector<float> positions;
  /// Each cluster's bounding box, by axis. Padded, as `positions` is, for vector loads.
  std::array<std::vector<float>, 3> centers, extents;
  mutable std::shared_ptr<const TriangleTree> tree;  ///< See `preparedTree`.
};

constexpr Shape shapeOf(Topology topology) {
  if (topology == Topology::Points) return Shape::Dot;
  return topology <= Topology::LineStrip ? Shape::Line : Shape::Triangle;
}

constexpr int cornersOf(Shape shape) { return static_cast<int>(shape) + 1; }

/// Dots, segments or triangles: a quad is two.
constexpr uint32_t primitiveCount(Topology topology, uint32_t elements) {
  switch (topology) {
    case Topology::Points: return elements;
    case Topology::Lines: return elements / 2;
    case Topology::LineLoop: return elements < 2 ? 0 : elements;
    case Topology::LineStrip: return elements < 2 ? 0 : elements - 1;
    case Topology::Triangles: return elements / 3;
    case Topology::Quads: return elements / 4 * 2;
    case Topology::QuadStrip: return elements < 4 ? 0 : elements / 2 * 2 - 2;
    default: return elements < 3 ? 0 : elements - 2;
  }
}

/// How many elements lie before a primitive's own, to within one; a fan's first aside.
constexpr uint32_t elementsBefore(Topology topology, uint32_t primitive) {
  if (topology == Topology::Triangles) return 3 * primitive;
  return topology == Topology::Lines || topology == Topology::Quads ? 2 * primitive : primitive;
}

/// A `Geometry` whose memory outlives the call and may be read 16 bytes past any value.
struct Mesh {
  Topology topology = Topology::Triangles;
  uint32_t count = 0, vertexCount = 0;
  Indices indices;
  const Stream* streams = nullptr;
  uint32_t slots = 0;  ///< A bit for each `VertexSlot`; `streams` is in their order.

  const Stream* find(int slot) const {
    if ((slots >> slot & 1) == 0) return nullptr;
    return streams + std::popcount(slots & ((1U << slot) - 1));
  }
};

/// How much of a `DeviceVertex` a program with these texture units reads, in steps of 16 bytes.
inline uint32_t deviceVertexSteps(std::span<const UnitProgram> units) {
  return (offsetof(DeviceVertex, texCoords) + sizeof(Vec4) - 1) / sizeof(Vec4) +
         (units.empty() ? 0 : units.back().unit + 1);
}

struct Patch;

struct Draw {
  uint32_t primitives = 0;
  Mesh mesh;

  /// At LI-2, in place of streams: a shaded patch for each primitive, from `ShadedPatchWriter`.
  const Patch* shadedPatches = nullptr;
  Face deviceFace = kFront;

  const Clusters* clusters = nullptr;
  const Matrix4* modelToClip = nullptr;
  std::span<const Vec4> clipPlanes;
  const ViewProgram* view = nullptr;
  const WorldTransform* world = nullptr;
  const VertexProgram* vertex = nullptr;
  const std::array<FaceProgram, 2>* faces = nullptr;
  std::span<const LightProgram> lights;
  const RasterProgram* raster = nullptr;
  const FragmentProgram* fragment = nullptr;

  /// Later draws that put the same triangles in the same places, and so share this one's items.
  std::span<const Draw* const> repeats;

  /// If set, this is no draw but a clear, in the same ordered stream.
  const Clear* clear = nullptr;
};

/// Heads the projected vertices that some items share. Each vertex starts with x, y, z and 1 / w.
struct alignas(16) Patch {
  const Draw* draw;

  /// `place` counts in steps of 16 bytes.
  const std::byte* vertex(size_t place) const {
    return reinterpret_cast<const std::byte*>(this + 1) + place * sizeof(Vec4);
  }
};
static_assert(sizeof(Patch) == sizeof(Vec4));

/// Fills memory with the shaded patches of a draw's primitives, a vertex at a time.
class ShadedPatchWriter {
 public:
  /// How many `Patch` the memory of one primitive amounts to.
  static size_t sizeOfOne(const Draw& draw) {
    return 1 + size_t{deviceVertexSteps(draw.fragment->units)} * cornersOf(draw.raster->shape);
  }

  ShadedPatchWriter(const Draw& draw, Patch* memory)
      : draw_(draw),
        next_(memory),
        steps_(deviceVertexSteps(draw.fragment->units)),
        corners_(cornersOf(draw.raster->shape)) {}

  void write(const DeviceVertex& vertex) {
    if (corner_ == 0) *next_++ = {&draw_};
    corner_ = corner_ + 1 == corners_ ? 0 : corner_ + 1;
    const auto* from = reinterpret_cast<const std::byte*>(&vertex);
    const size_t untextured = deviceVertexSteps({}) * sizeof(Vec4);
    const size_t bytes = std::min(steps_ * sizeof(Vec4), sizeof vertex);
    auto* to = reinterpret_cast<std::byte*>(std::exchange(next_, next_ + steps_));
    std::memcpy(to, from, untextured);
    if (bytes != untextured) std::memcpy(to + untextured, from + untextured, bytes - untextured);
  }

 private:
  const Draw& draw_;
  Patch* next_;
  uint32_t steps_;
  int corners_, corner_ = 0;
};

/// A primitive in a tile's bin.
struct Item {
  /// Set if the patch's vertices are the leading part of a `DeviceVertex`, and those of one
  /// primitive. If not, they are only positions, and are lit when they prove visible.
  static constexpr uint8_t kShaded = 8;
  static constexpr int kRoundShift = 4;

  const Patch* patch;
  std::array<uint8_t, 3> corners;
  /// Bit 0: the face. Bits 1 and 2: which edge a line of an outline is. Then `kShaded`, and which
  /// of the patch's draw and its repeats this belongs to.
  uint8_t tag;
  uint32_t primitive;

  Face face() const { return static_cast<Face>(tag & 1); }
  bool isShaded() const { return (tag & kShaded) != 0; }
  const Draw& draw() const {
    const int round = tag >> kRoundShift;
    return round == 0 ? *patch->draw : *patch->draw->repeats[round - 1];
  }

  const std::byte* vertex(int corner) const { return patch->vertex(corners[corner]); }
  void prefetch() const {
    __builtin_prefetch(patch);
    __builtin_prefetch(vertex(0));
  }

  /// The same triangle, some rounds later. A shaded patch is followed by those of its repeats.
  void repeatInto(Item& later, int rounds) const {
    later = *this;
    if (!isShaded()) [[likely]] {
      later.tag = tag + (rounds << kRoundShift);
      return;
    }
    for (; rounds > 0; --rounds) later.patch += ShadedPatchWriter::sizeOfOne(*later.patch->draw);
    const auto step = static_cast<uint8_t>(deviceVertexSteps(later.patch->draw->fragment->units));
    later.corners = {0, step, static_cast<uint8_t>(2 * step)};
  }
};

/// One of the times that a run of draws is drawn.
struct Round {
  static constexpr int kMost = 1 << (8 - Item::kRoundShift), kMostLogs = 32;

  enum class Mode : uint8_t {
    Rasterize,
    Log,     ///< And keep the hits, as log number `log`.
    Replay,  ///< The hits are those in that log whose depth is still in the buffer.
  };

  uint8_t number = 0;
  Mode mode = Mode::Rasterize;
  uint8_t log = 0;
};

/// A tile's bin is a list of these, in drawing order.
struct ItemRun {
  std::span<const Item> items;
  const ItemRun* next = nullptr;
  const Round* round = nullptr;  ///< If set, the items are those of round 0.
};

}  // namespace helio::kernels
