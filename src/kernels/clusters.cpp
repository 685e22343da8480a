// Prepares retained geometry: positions in SoA form, welded, with bounds.
#include <cmath>
#include <limits>

#include "kernels/entry_points.h"
#include "kernels/vertex_fetch.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

// The distinct positions of one cluster.
class Welder {
 public:
  uint8_t add(const Vec4& position) {
    const auto bits = std::bit_cast<std::array<uint32_t, 4>>(position);
    uint32_t slot = ((bits[0] * 0x9E3779B1 + bits[1]) * 0x85EBCA77 + bits[2]) * 0xC2B2AE3D >> 23;
    for (; slots_[slot] != 0; slot = (slot + 1) % slots_.size())
      if (positions_[slots_[slot] - 1] == bits) return slots_[slot] - 1;
    positions_[count_] = bits;
    slots_[slot] = ++count_;
    return count_ - 1;
  }

  void appendTo(Clusters& clusters, Clusters::Cluster& cluster) const {
    cluster.firstFloat = static_cast<uint32_t>(clusters.positions.size());
    cluster.vertexCount = count_;
    clusters.positions.resize(cluster.firstFloat + 3 * size_t{count_});
    float* to = clusters.positions.data() + cluster.firstFloat;
    for (int axis = 0; axis < 3; ++axis) {
      float low = std::numeric_limits<float>::infinity();
      float high = -low;
      float finiteCheck = 0;
      for (int i = 0; i < count_; ++i) {
        const auto value = std::bit_cast<float>(positions_[i][axis]);
        *to++ = value;
        low = std::min(low, value);
        high = std::max(high, value);
        finiteCheck *= value;
      }
      // A NaN makes every test on the box inconclusive.
      clusters.centers[axis].push_back(low / 2 + high / 2 + finiteCheck);
      clusters.extents[axis].push_back(high / 2 - low / 2);
    }
  }

 private:
  std::array<uint8_t, 512> slots_{};
  std::array<std::array<uint32_t, 4>, kClusterVertices> positions_;
  uint8_t count_ = 0;
};

void appendCluster(const Mesh& mesh, uint32_t first, uint32_t end, Clusters& clusters) {
  Clusters::Cluster& cluster = clusters.clusters.emplace_back();
  Welder welder;
  for (uint32_t primitive = first; primitive < end; primitive += kLanes) {
    const CornerInts elements =
        cornerElements(mesh, hn::Min(splat(primitive) + laneNumbers(), splat(end - 1)));
    for (int corner = 0; corner < 3; ++corner) {
      Lanes<Vec4> positions;
      scatter4(fetch(mesh.streams[0], verticesOf(mesh, elements[corner])), positions.data());
      for (int lane = 0; lane < kLanes; ++lane)
        cluster.corners[corner][primitive - first + lane] = welder.add(positions[lane]);
    }
  }
  welder.appendTo(clusters, cluster);
}

}  // namespace

Clusters buildClusters(const Mesh& mesh) {
  const uint32_t primitives = primitiveCount(mesh.topology, mesh.count);
  Clusters clusters;
  clusters.clusters.reserve(primitives / kClusterPrimitives + 1);
  for (uint32_t first = 0; first < primitives; first += kClusterPrimitives) {
    // Judged from the start of a large mesh: growing later would hold two copies at once.
    if (constexpr uint32_t kSample = 256 * kClusterPrimitives; first == kSample)
      clusters.positions.reserve(clusters.positions.size() * (primitives / kSample + 1) * 5 / 4);
    appendCluster(mesh, first, std::min(first + kClusterPrimitives, primitives), clusters);
  }
  const auto pad = [](std::vector<float>& values) { values.resize(values.size() + kLanes); };
  pad(clusters.positions);
  for (int axis = 0; axis < 3; ++axis) {
    pad(clusters.centers[axis]);
    pad(clusters.extents[axis]);
  }
  return clusters;
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
