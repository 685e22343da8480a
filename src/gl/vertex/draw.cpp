#include "gl/vertex/draw.h"

#include "gl/objects/objects.h"

namespace helio::gl {

SlotMask usableSlots(const GlContext& gl, Topology topology) {
  const uint32_t units = gl.objects->textures.activeUnits | (gl.renderMode == GL_FEEDBACK ? 1 : 0);
  SlotMask slots = slotBit(kPosition) | units << kTexCoord0;
  if (units & gl.unitsUsingNormals) slots |= slotBit(kNormal);
  if (gl.lighting.enabled) {
    slots |= slotBit(kNormal) | (kMaterialSlots & ~gl.trackedMaterials);
    if (gl.trackedMaterials) slots |= slotBit(kColor);
  } else {
    slots |= slotBit(kColor) | (gl.fog.colorSum ? slotBit(kSecondaryColor) : 0);
  }
  if (gl.fog.enabled && gl.fog.source == GL_FOG_COORD) slots |= slotBit(kFogCoord);
  // GL 1.5, 2.6.2: every edge of a strip or a fan is a boundary edge.
  if (!gl.polygon.filled() &&
      isOneOf(topology, Topology::Triangles, Topology::Quads, Topology::Polygon))
    slots |= slotBit(kFlags);
  return slots;
}

Geometry Draw::geometry(Topology topology, uint32_t count, uint32_t vertexCount,
                        const Indices& indices) {
  // The core has the current materials, and without a stream every edge is drawn.
  SlotMask constant = wanted_ & ~kMaterialSlots;
  if (gl_.current.edgeFlag()) constant &= ~slotBit(kFlags);
  forEachBit(constant, [&](int slot) {
    add(floatStream(slot, &gl_.current[slot], 0, sizeNeeded(slot, gl_.current[slot])));
  });
  return {topology, count, vertexCount, indices, {gl_.streams.data(), count_}};
}

void Draw::submit(Topology topology, uint32_t count, uint32_t vertexCount, const Indices& indices) {
  count = wholePrimitives(topology, count);
  if (count == 0 || vertexCount == 0) return;
  const Geometry whole = geometry(topology, count, vertexCount, indices);
  DpCtx& pipeline = gl_.consumer ? *gl_.consumer : gl_.core.pipeline();
  switch (shapeOf(topology)) {
    case Shape::Points: return pipeline.call(&OpsVec::li1MultiDot, whole);
    case Shape::Lines:
      gl_.core.assignCurStrokeAsLine();
      return pipeline.call(&OpsVec::li1MultiPolyline, whole);
    case Shape::Polygons: return pipeline.call(&OpsVec::li1MultiSimplePolygon, whole);
  }
}

}  // namespace helio::gl
