// From a primitive's number to its vertices' attributes.
#pragma once

#include "core/streams.h"
#include "kernels/draw.h"
#include "kernels/vector_math.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

using CornerInts = std::array<Ints, 3>;

/// The elements at each primitive's corners. The last corner that its shape has is the one that
/// colours a flat primitive; the unused ones repeat it.
HWY_INLINE CornerInts cornerElements(const Mesh& mesh, Ints primitive) {
  const Ints one = splat(1);
  const Ints two = splat(2);
  const Ints twice = primitive + primitive;
  const Ints odd = primitive & one;
  const Ints next = primitive + one;
  switch (mesh.topology) {
    case Topology::Points: return {primitive, primitive, primitive};
    case Topology::Lines: return {twice, twice + one, twice + one};
    case Topology::LineStrip: return {primitive, next, next};
    case Topology::LineLoop: {
      const Ints end = hn::IfThenZeroElse(next == splat(mesh.count), next);
      return {primitive, end, end};
    }
    case Topology::Triangles: return {twice + primitive, twice + next, twice + next + one};
    case Topology::TriangleStrip: return {primitive + odd, next - odd, primitive + two};
    case Topology::TriangleFan: return {splat(0), next, primitive + two};
    case Topology::Polygon: return {next, primitive + two, splat(0)};
    case Topology::Quads: {
      const Ints first = twice - odd;
      return {first, first + one, first - odd + splat(3)};
    }
    default: return {primitive + odd, next - odd - odd, primitive - odd + splat(3)};
  }
}

/// Bit n is set if the edge from corner n to the next is not a cut through a quad or polygon.
HWY_INLINE Ints boundaryEdges(const Mesh& mesh, Ints primitive) {
  const Mask odd = hn::TestBit(primitive, splat(1));
  switch (mesh.topology) {
    case Topology::Quads: return select(odd, splat(0b011), splat(0b101));
    case Topology::QuadStrip: return select(odd, splat(0b101), splat(0b011));
    case Topology::Polygon:
      return splat(1) | hn::IfThenElseZero(primitive == splat(mesh.count - 3), splat(2)) |
             hn::IfThenElseZero(primitive == splat(0), splat(4));
    default: return splat(0b111);
  }
}

/// The vertices that the elements name, held inside the streams.
HWY_INLINE Lanes<uint32_t> verticesOf(const Mesh& mesh, Ints elements) {
  Ints vertices = elements;
  if (const std::byte* indices = mesh.indices.data) {
    const Lanes<int32_t> at = spilled(elements);
    const size_t bytes = scalarBytes(mesh.indices.type);
    vertices = gather([&](int lane) { return indices + bytes * at[lane]; }) &
               splat(~0U >> (32 - 8 * bytes));
  }
  constexpr hn::RebindToUnsigned<decltype(kInts)> kUnsigned;
  return spilled(
      hn::Min(hn::BitCast(kUnsigned, vertices), hn::Set(kUnsigned, mesh.vertexCount - 1)));
}

/// Any type and size, a lane at a time.
Floats4 fetchSlowly(const Stream& stream, const Lanes<uint32_t>& vertices);

HWY_INLINE Floats4 fetch(const Stream& stream, const Lanes<uint32_t>& vertices) {
  const auto address = [&](int lane) {
    return stream.data + size_t{stream.stride} * vertices[lane];
  };
  Floats4 value;
  if (stream.type == Scalar::Float) {
    value = stream.stride == 0 ? splat4(loadAt<Vec4>(stream.data)) : gather4(address);
  } else if (stream.type == Scalar::UInt8 && stream.slot == kColor) {
    const Ints bytes = gather(address);
    for (int channel = 0; channel < 4; ++channel)
      value[channel] =
          toFloats(hn::ShiftRightSame(bytes, 8 * channel) & splat(255)) * splat(1.0F / 255);
  } else {
    return fetchSlowly(stream, vertices);
  }
  if (stream.size < 4) value[3] = splat(1.0F);
  if (stream.size < 3) value[2] = splat(0.0F);
  if (stream.size < 2) value[1] = splat(0.0F);
  return value;
}

HWY_INLINE Floats4 fetch(const Mesh& mesh, int slot, const Lanes<uint32_t>& vertices,
                         const Vec4& absent) {
  const Stream* stream = mesh.find(slot);
  return stream != nullptr ? fetch(*stream, vertices) : splat4(absent);
}

/// Bit n is set if the edge from corner n is drawn by a stroke group with that flag test. For a
/// line, bit 0 is the segment.
Ints drawnEdges(const Mesh& mesh, Ints primitive, Ints flagMask, Ints expectedFlags);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
