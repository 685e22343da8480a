#include "pipelines/programs/mesh.h"

#include <cstring>

#include "core/streams.h"

namespace helio {
namespace {

size_t valueBytes(const Stream& stream) { return size_t{stream.size} * scalarBytes(stream.type); }

bool isClientArray(const Stream& stream) { return stream.buffer == nullptr && stream.stride != 0; }

const std::byte* copyBytes(const std::byte* from, size_t bytes, kernels::Arena& arena) {
  return static_cast<std::byte*>(std::memcpy(arena.allocate(bytes), from, bytes));
}

// Packs the values of `count` vertices, chosen by `vertexOf`.
template <class VertexOf>
void packStream(Stream& stream, uint32_t count, const VertexOf& vertexOf, kernels::Arena& arena) {
  const size_t bytes = valueBytes(stream);
  std::byte* packed = arena.allocate(bytes * count);
  for (uint32_t i = 0; i < count; ++i)
    std::memcpy(packed + bytes * i, stream.data + size_t{stream.stride} * vertexOf(i), bytes);
  stream.data = packed;
  stream.buffer = nullptr;
  stream.stride = static_cast<uint32_t>(bytes);
}

// Streams that are fields of one array of structures are copied as one.
void copyClientArrays(std::span<Stream> streams, uint32_t vertexCount, kernels::Arena& arena) {
  constexpr uint32_t kWidestCopiedStride = 256;
  uint32_t copied = 0;
  for (size_t i = 0; i < streams.size(); ++i) {
    const Stream first = streams[i];
    if (!isClientArray(first) || (copied >> i & 1) != 0) continue;
    if (first.stride > kWidestCopiedStride) {
      packStream(streams[i], vertexCount, [](uint32_t vertex) { return vertex; }, arena);
      continue;
    }
    auto low = reinterpret_cast<uintptr_t>(first.data);
    uintptr_t high = low + valueBytes(first);
    uint32_t group = 1U << i;
    for (size_t j = i + 1; j < streams.size(); ++j) {
      const auto start = reinterpret_cast<uintptr_t>(streams[j].data);
      const uintptr_t widerLow = std::min(low, start);
      const uintptr_t widerHigh = std::max(high, start + valueBytes(streams[j]));
      if (!isClientArray(streams[j]) || (copied >> j & 1) != 0 ||
          streams[j].stride != first.stride || widerHigh - widerLow > first.stride)
        continue;
      low = widerLow;
      high = widerHigh;
      group |= 1U << j;
    }
    const std::byte* copy =
        copyBytes(reinterpret_cast<const std::byte*>(low),
                  size_t{first.stride} * (vertexCount - 1) + (high - low), arena);
    for (size_t j = i; j < streams.size(); ++j)
      if ((group >> j & 1) != 0)
        streams[j].data = copy + (reinterpret_cast<uintptr_t>(streams[j].data) - low);
    copied |= group;
  }
}

}  // namespace

bool GeometryPieces::isHuge(const Geometry& geometry) {
  constexpr size_t kHugeBytes = size_t{32} << 20;
  const Topology topology = geometry.topology;
  if (topology == Topology::LineLoop || topology == Topology::TriangleFan ||
      topology == Topology::Polygon)
    return false;
  const Indices& indices = geometry.indices;
  size_t bytes = indices.data != nullptr && indices.buffer == nullptr
                     ? size_t{geometry.count} * scalarBytes(indices.type)
                     : 0;
  for (const Stream& stream : geometry.streams)
    if (isClientArray(stream)) bytes += valueBytes(stream) * geometry.vertexCount;
  return bytes > kHugeBytes;
}

const Geometry* GeometryPieces::next() {
  if (first_ >= whole_.count) return nullptr;
  const Topology topology = whole_.topology;
  const uint32_t shared = topology == Topology::LineStrip ? 1
                          : topology == Topology::TriangleStrip || topology == Topology::QuadStrip
                              ? 2
                              : 0;
  piece_ = whole_;
  piece_.count =
      static_cast<uint32_t>(std::min<uint64_t>(kElements + shared, whole_.count - first_));
  if (whole_.indices.data != nullptr) {
    piece_.indices.data += first_ * scalarBytes(whole_.indices.type);
  } else {
    const auto skipped = static_cast<uint32_t>(std::min<uint64_t>(first_, whole_.vertexCount - 1));
    piece_.vertexCount -= skipped;
    piece_.streams = {streams_.data(),
                      std::copy(whole_.streams.begin(), whole_.streams.end(), streams_.data())};
    for (Stream& stream : std::span(streams_).first(whole_.streams.size()))
      stream.data += size_t{stream.stride} * skipped;
  }
  first_ += kElements;
  return &piece_;
}

kernels::Mesh captureMesh(const Geometry& geometry, kernels::Arena& arena) {
  kernels::Mesh mesh{geometry.topology, geometry.count, geometry.vertexCount, geometry.indices};
  bool hasClientArrays = false;
  for (const Stream& stream : geometry.streams) {
    mesh.slots |= 1U << stream.slot;
    hasClientArrays |= isClientArray(stream);
  }
  const std::span streams(arena.allocate<Stream>(geometry.streams.size()), geometry.streams.size());
  mesh.streams = streams.data();
  for (Stream stream : geometry.streams) {
    if (stream.buffer == nullptr && stream.stride == 0)
      stream.data = copyBytes(stream.data, valueBytes(stream), arena);
    streams[mesh.find(stream.slot) - mesh.streams] = stream;
  }

  const Indices& indices = geometry.indices;
  if (indices.data == nullptr) mesh.vertexCount = std::min(mesh.vertexCount, mesh.count);
  // A few elements of a large array cost only their own bytes.
  if (hasClientArrays && indices.data != nullptr && mesh.count < mesh.vertexCount / 4) {
    const auto vertexOf = [&](uint32_t element) { return vertexOfElement(geometry, element); };
    for (Stream& stream : streams)
      if (stream.stride != 0) packStream(stream, mesh.count, vertexOf, arena);
    mesh.indices = {};
    mesh.vertexCount = mesh.count;
    return mesh;
  }
  if (hasClientArrays) copyClientArrays(streams, mesh.vertexCount, arena);
  if (indices.data != nullptr && indices.buffer == nullptr)
    mesh.indices.data =
        copyBytes(indices.data, size_t{mesh.count} * scalarBytes(indices.type), arena);
  return mesh;
}

}  // namespace helio
