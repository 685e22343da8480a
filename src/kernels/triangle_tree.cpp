#include <cmath>
#include <limits>

#include "kernels/entry_points.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

struct ModelBox {
  static constexpr float kFar = std::numeric_limits<float>::infinity();
  Vec3 low = {kFar, kFar, kFar}, high = {-kFar, -kFar, -kFar};

  void add(const Vec3& point) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], point[axis]);
      high[axis] = std::max(high[axis], point[axis]);
    }
  }
  float side(int axis) const { return high[axis] - low[axis]; }
};

struct PlacedTriangle {
  Vec3 center;
  uint32_t number;
};

Vec3 cornerOf(const Clusters& clusters, uint32_t triangle, int corner) {
  const Clusters::Cluster& cluster = clusters.clusters[triangle / kClusterPrimitives];
  const float* x =
      &clusters
           .positions[cluster.firstFloat + cluster.corners[corner][triangle % kClusterPrimitives]];
  return {x[0], x[cluster.vertexCount], x[2 * size_t{cluster.vertexCount}]};
}

// Halves along the longest side, but only between whole subtrees.
void putInSpatialOrder(std::span<PlacedTriangle> triangles) {
  while (triangles.size() > kLanes) {
    ModelBox box;
    for (const PlacedTriangle& triangle : triangles) box.add(triangle.center);
    int axis = box.side(1) > box.side(0) ? 1 : 0;
    if (box.side(2) > box.side(axis)) axis = 2;
    size_t subtree = kLanes;
    while (subtree * kLanes < triangles.size()) subtree *= kLanes;
    const size_t half = (triangles.size() + subtree - 1) / subtree / 2 * subtree;
    std::nth_element(triangles.begin(), triangles.begin() + static_cast<ptrdiff_t>(half),
                     triangles.end(), [axis](const PlacedTriangle& a, const PlacedTriangle& b) {
                       return a.center[axis] < b.center[axis];
                     });
    putInSpatialOrder(triangles.first(half));
    triangles = triangles.subspan(half);
  }
}

// A flat mesh is better served by a tile's limit. Sums of huge coordinates would overflow.
bool deservesTree(const Clusters& clusters) {
  ModelBox box;
  for (size_t i = 0; i < clusters.clusters.size(); ++i)
    for (const float sign : {-1.0F, 1.0F}) {
      Vec3 corner;
      for (int axis = 0; axis < 3; ++axis) {
        corner[axis] = clusters.centers[axis][i] + sign * clusters.extents[axis][i];
        if (!(std::abs(corner[axis]) < 1e18F)) return false;
      }
      box.add(corner);
    }
  return clusters.clusters.size() > 1 && box.side(0) > 0 && box.side(1) > 0 && box.side(2) > 0;
}

std::vector<uint32_t> levelsOver(uint32_t leaves) {
  std::vector<uint32_t> sizes = {leaves};
  while (sizes.back() > 1) sizes.push_back((sizes.back() + kLanes - 1) / kLanes);
  std::vector<uint32_t> levels = {0};
  for (; !sizes.empty(); sizes.pop_back()) levels.push_back(levels.back() + sizes.back());
  return levels;
}

// Returns the leaves' boxes. Spare lanes repeat the last triangle.
std::vector<ModelBox> fillLeaves(const Clusters& clusters,
                                 std::span<const PlacedTriangle> triangles, TriangleTree& tree) {
  std::vector<ModelBox> boxes((triangles.size() + kLanes - 1) / kLanes);
  tree.corners.resize(boxes.size() * 9 * kLanes);
  for (size_t i = 0; i < boxes.size() * kLanes; ++i)
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3 point =
          cornerOf(clusters, triangles[std::min(i, triangles.size() - 1)].number, corner);
      boxes[i / kLanes].add(point);
      for (int axis = 0; axis < 3; ++axis)
        tree.corners[(i / kLanes * 9 + (3 * corner + axis)) * kLanes + i % kLanes] = point[axis];
    }
  return boxes;
}

// Returns the boxes of the nodes that start at `firstNode`. Spare lanes repeat the last child.
std::vector<ModelBox> fillNodes(std::span<const ModelBox> children, size_t firstNode,
                                TriangleTree& tree) {
  std::vector<ModelBox> boxes((children.size() + kLanes - 1) / kLanes);
  for (size_t i = 0; i < boxes.size() * kLanes; ++i) {
    const ModelBox& child = children[std::min(i, children.size() - 1)];
    boxes[i / kLanes].add(child.low);
    boxes[i / kLanes].add(child.high);
    float* lane = &tree.boxes[(firstNode + i / kLanes) * 6 * kLanes + i % kLanes];
    for (size_t axis = 0; axis < 3; ++axis) {
      lane[axis * kLanes] = (child.low[axis] + child.high[axis]) / 2;
      lane[(3 + axis) * kLanes] = (child.high[axis] - child.low[axis]) / 2;
    }
  }
  return boxes;
}

}  // namespace

TriangleTree buildTree(const Clusters& clusters, uint32_t count) {
  if (!deservesTree(clusters)) return {};
  std::vector<PlacedTriangle> triangles(count);
  for (uint32_t i = 0; i < count; ++i) {
    ModelBox box;
    for (int corner = 0; corner < 3; ++corner) box.add(cornerOf(clusters, i, corner));
    triangles[i] = {{box.low[0] + box.high[0], box.low[1] + box.high[1], box.low[2] + box.high[2]},
                    i};
  }
  putInSpatialOrder(triangles);
  TriangleTree tree;
  std::vector<ModelBox> boxes = fillLeaves(clusters, triangles, tree);
  tree.levels = levelsOver(boxes.size());
  tree.boxes.resize(size_t{tree.firstLeaf()} * 6 * kLanes);
  for (size_t level = tree.levels.size() - 2; level-- > 0;)
    boxes = fillNodes(boxes, tree.levels[level], tree);
  return tree;
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
