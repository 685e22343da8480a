// Numbers out of a program's memory, which need not be aligned, and vertices out of streams.
#pragma once

#include <helio/primitives.h>
#include <helio/stroke_group.h>

#include <cstring>
#include <limits>
#include <type_traits>

namespace helio {

template <class Value>
Value loadAt(const void* memory, size_t index = 0) {
  Value value;
  std::memcpy(&value, static_cast<const std::byte*>(memory) + index * sizeof value, sizeof value);
  return value;
}

/// GL 1.5, table 2.9: the whole range of an integer type becomes 0..1 or -1..1.
template <class Number>
constexpr float toNormalized(Number number) {
  if constexpr (std::is_floating_point_v<Number>) {
    return static_cast<float>(number);
  } else {
    // The narrower of the two that holds every value exactly.
    using Real = std::conditional_t<sizeof(Number) == 4, double, float>;
    constexpr Real kRange = std::numeric_limits<std::make_unsigned_t<Number>>::max();
    const auto real = static_cast<Real>(number);
    return static_cast<float>((std::is_signed_v<Number> ? 2 * real + 1 : real) / kRange);
  }
}

/// Calls `visit` with a zero of the C++ type.
template <class Visit>
auto withScalarType(Scalar type, const Visit& visit) {
  switch (type) {
    case Scalar::Float: return visit(float{});
    case Scalar::Double: return visit(double{});
    case Scalar::Int8: return visit(int8_t{});
    case Scalar::UInt8: return visit(uint8_t{});
    case Scalar::Int16: return visit(int16_t{});
    case Scalar::UInt16: return visit(uint16_t{});
    case Scalar::Int32: return visit(int32_t{});
    default: return visit(uint32_t{});
  }
}

/// Whether the slot's integers are scaled to -1..1 or 0..1.
constexpr bool isNormalized(VertexSlot slot) { return slot >= kNormal && slot <= kSecondaryColor; }

/// `Number` is the stream's type. Not for `kFlags`.
template <class Number>
Vec4 readVertexAs(const Stream& stream, uint32_t vertex) {
  const std::byte* data = stream.data + size_t{stream.stride} * vertex;
  Vec4 value = {0, 0, 0, 1};
  for (size_t i = 0; i < std::min<size_t>(stream.size, value.size()); ++i) {
    const auto number = loadAt<Number>(data, i);
    value[i] = isNormalized(stream.slot) ? toNormalized(number) : static_cast<float>(number);
  }
  return value;
}

inline Vec4 readVertex(const Stream& stream, uint32_t vertex) {
  return withScalarType(stream.type,
                        [&]<class Number>(Number) { return readVertexAs<Number>(stream, vertex); });
}

/// The `VertexFlag` bits of a vertex.
inline uint32_t readFlags(const Stream& stream, uint32_t vertex) {
  const std::byte* data = stream.data + size_t{stream.stride} * vertex;
  if (stream.type == Scalar::UInt32) return loadAt<uint32_t>(data);
  return loadAt<uint8_t>(data) != 0 ? kDrawEdge : 0;
}

/// There must be indices.
inline uint32_t indexAt(const Indices& indices, uint32_t element) {
  if (indices.type == Scalar::UInt8) return loadAt<uint8_t>(indices.data, element);
  if (indices.type == Scalar::UInt16) return loadAt<uint16_t>(indices.data, element);
  return loadAt<uint32_t>(indices.data, element);
}

/// The vertex that an element names.
inline uint32_t vertexOfElement(const Geometry& geometry, uint32_t element) {
  const uint32_t vertex = geometry.indices.data ? indexAt(geometry.indices, element) : element;
  return std::min(vertex, geometry.vertexCount - 1);
}

inline const Stream* findStream(const Geometry& geometry, VertexSlot slot) {
  for (const Stream& stream : geometry.streams)
    if (stream.slot == slot) return &stream;
  return nullptr;
}

}  // namespace helio
