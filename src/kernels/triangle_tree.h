// A retained mesh in spatial order, under a tree of bounding boxes. Only depth can be drawn from
// it, as the triangles have lost their order.
#pragma once

#include <cstdint>
#include <vector>

namespace helio::kernels {

/// A node has a child for each lane of a vector, and a leaf a triangle for each. Nodes are numbered
/// level by level from the root, and leaves follow them.
struct TriangleTree {
  /// Where each level starts, the leaves last, and then where they end. Empty if there is no tree.
  std::vector<uint32_t> levels;
  /// Six vectors a node: its children's centres, then their extents.
  std::vector<float> boxes;
  /// Nine vectors a leaf: x, y and z of each corner.
  std::vector<float> corners;

  uint32_t firstLeaf() const { return levels[levels.size() - 2]; }
};

}  // namespace helio::kernels
