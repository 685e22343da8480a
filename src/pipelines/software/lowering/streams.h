// What the LI-1 lowerings share: making streams, and sending them back.
#pragma once

#include <helio/pipeline.h>

#include "core/streams.h"

namespace helio::lowering {

/// A stream of `float` tuples. With `repeated`, every vertex has the first.
template <size_t kSize>
Stream streamOf(VertexSlot slot, const std::array<float, kSize>* values, bool repeated = false) {
  return {.data = reinterpret_cast<const std::byte*>(values),
          .stride = repeated ? 0U : uint32_t{sizeof(*values)},
          .slot = slot,
          .size = kSize};
}

inline Stream flagStream(const uint32_t* flags, bool repeated = false) {
  return {.data = reinterpret_cast<const std::byte*>(flags),
          .stride = repeated ? 0U : uint32_t{sizeof(*flags)},
          .slot = kFlags,
          .type = Scalar::UInt32,
          .size = 1};
}

inline Geometry geometryOf(Topology topology, size_t count, std::span<const Stream> streams) {
  const auto vertices = static_cast<uint32_t>(count);
  return {.topology = topology, .count = vertices, .vertexCount = vertices, .streams = streams};
}

/// Calls `draw` with `system` as the context's coordinate system.
template <class Draw>
void inCoordSys(Context& context, CoordSys system, const Draw& draw) {
  context.pushCurCoordSys();
  try {
    context.setCurCoordSys(system);
    draw();
  } catch (...) {
    context.popCurCoordSys();
    throw;
  }
  context.popCurCoordSys();
}

}  // namespace helio::lowering
