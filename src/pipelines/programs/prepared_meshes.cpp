#include "pipelines/programs/prepared_meshes.h"

#include <unordered_map>

#include "core/fork.h"

namespace helio {
namespace {

struct MeshKey {
  const std::byte* positions;
  const std::byte* indices;
  uint32_t stride, count, vertexCount;
  Topology topology;
  Scalar type, indexType;
  uint8_t size;
  bool operator==(const MeshKey&) const = default;
};

struct MeshKeyHash {
  size_t operator()(const MeshKey& key) const {
    return reinterpret_cast<uintptr_t>(key.positions) * 31 +
           reinterpret_cast<uintptr_t>(key.indices) * 7 + key.count;
  }
};

struct KnownMesh {
  std::weak_ptr<const Resource> indexBuffer;
  uint64_t indexVersion = 0;
  std::shared_ptr<const kernels::Clusters> clusters;
};

// The meshes whose positions are in one buffer.
struct BufferMeshes {
  std::unordered_map<MeshKey, KnownMesh, MeshKeyHash> meshes;
  size_t primitives = 0;
};

constinit ForkSafeMutex meshesMutex;

std::shared_ptr<BufferMeshes> meshesOf(const Buffer& buffer) {
  auto meshes = std::static_pointer_cast<BufferMeshes>(buffer.derived(&meshesMutex));
  if (!meshes) buffer.setDerived(&meshesMutex, meshes = std::make_shared<BufferMeshes>());
  return meshes;
}

}  // namespace

std::shared_ptr<const kernels::Clusters> preparedClusters(const kernels::Mesh& mesh) {
  constexpr uint32_t kLeastPrimitives = 32;
  const Stream& positions = mesh.streams[0];
  const Buffer* indexBuffer = mesh.indices.buffer;
  const uint32_t primitives = kernels::primitiveCount(mesh.topology, mesh.count);
  if (positions.buffer == nullptr || positions.size > 3 ||
      (mesh.indices.data != nullptr && indexBuffer == nullptr) ||
      mesh.topology == Topology::Points || primitives < kLeastPrimitives)
    return nullptr;

  const MeshKey key = {positions.data, mesh.indices.data, positions.stride,
                       mesh.count,     mesh.vertexCount,  mesh.topology,
                       positions.type, mesh.indices.type, positions.size};
  // A mesh has about two triangles a vertex, and so under one for every four bytes.
  const size_t budget = positions.buffer->bytes().size() / 2 + 1024;
  const auto all = meshesOf(*positions.buffer);
  {
    const std::scoped_lock lock(meshesMutex);
    if (all->meshes.size() > budget / kLeastPrimitives) *all = {};
    const auto [found, isNew] = all->meshes.try_emplace(key);
    KnownMesh& known = found->second;
    if (indexBuffer != nullptr &&
        (known.indexBuffer.expired() || known.indexVersion != indexBuffer->version())) {
      if (known.clusters) all->primitives -= primitives;
      known = {indexBuffer->weak_from_this(), indexBuffer->version(), nullptr};
      return nullptr;
    }
    if (isNew || known.clusters || all->primitives + primitives > budget) return known.clusters;
  }
  auto clusters = std::make_shared<const kernels::Clusters>(kernels::kernels().buildClusters(mesh));
  const std::scoped_lock lock(meshesMutex);
  if (!std::exchange(all->meshes[key].clusters, clusters)) all->primitives += primitives;
  return clusters;
}

const kernels::TriangleTree* preparedTree(const kernels::Draw& draw) {
  if (draw.clusters == nullptr || draw.raster->shape != kernels::Shape::Triangle) return nullptr;
  std::unique_lock lock(meshesMutex);
  auto& tree = draw.clusters->tree;
  if (!tree) {
    lock.unlock();
    auto built = std::make_shared<const kernels::TriangleTree>(
        kernels::kernels().buildTree(*draw.clusters, draw.primitives));
    lock.lock();
    if (!tree) tree = std::move(built);
  }
  return tree->levels.empty() ? nullptr : tree.get();
}

}  // namespace helio
