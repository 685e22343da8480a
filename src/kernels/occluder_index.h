// The trees of a depth image's occluders, as they lie on the device.
//
// The nodes of all the trees, and of one more tree over them, are numbered together. Each is
// projected, or set up if it is a leaf, by whichever thread first reaches it.
#pragma once

#include "kernels/box_projection.h"
#include "kernels/kernels.h"
#include "kernels/setup.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// A visit is a node's number, above which of a search's vectors asks, above the lanes that do.
inline constexpr int kAskerShift = 8, kVisitShift = 11;
/// Depths are compared as keys: their bits, flipped if need be so that the least is nearest.
inline constexpr int32_t kNeverOccludes = INT32_MAX;

struct DeviceNode {
  /// For each child, two 16-bit halves: the least x and y, and how much greater they can be.
  Lanes<int32_t> low, size;
  Lanes<int32_t> nearest;
  Lanes<int32_t> visits;
};

struct Instance {
  Caster caster;
  uint32_t firstNumber;
};

struct OccluderIndex {
  std::span<const Instance> instances;
  std::atomic<const void*>* prepared;
  TileGrid tiles;
  const int32_t* nearestInTile;
  uint32_t root;
  int32_t flip;
  alignas(64) std::atomic<int64_t> credit;  ///< In visits.
  alignas(64) std::atomic<bool> abandoned;
};

/// Marks a visit to a twig: a node whose children are leaves.
inline constexpr int32_t kTwigBit = INT32_MIN;

HWY_INLINE Ints inHalves(Ints x, Ints y) { return x | hn::ShiftLeft<16>(y); }

/// Returns the largest side of any child.
HWY_INLINE int projectNode(const Instance& instance, uint32_t node, int32_t flip,
                           const ProjectedBoxes& boxes, DeviceNode& out) {
  const Draw& draw = *instance.caster.draw;
  const TriangleTree& tree = *instance.caster.tree;
  const uint32_t* level = tree.levels.data();
  while (node >= level[1]) ++level;
  const uint32_t firstChild = level[1] + (node - level[0]) * kLanes;
  const auto texelsOn = [&](int axis) HELIO_INLINE -> std::array<Ints, 2> {
    const auto [low, high] = boxes.range(axis);
    const auto snapped = [](Floats at) HELIO_INLINE {
      return roundToInts(clamp(at, kLowestCoordinate, kHighestCoordinate) * splat(float{kPixel}));
    };
    return {pixelFrom(snapped(low)), pixelUpTo(snapped(high))};
  };
  const auto [x0, x1] = texelsOn(0);
  const auto [y0, y1] = texelsOn(1);
  const Box box = Box{x0, y0, x1, y1}.clippedTo(draw.raster->clip);
  const Mask present = lanesIn(firstLanes(level[2] - firstChild) & ~box.emptyLanes());
  out.low = lanesOf(inHalves(box.x0, box.y0));
  out.size = lanesOf(select(present, inHalves(box.x1 - box.x0, box.y1 - box.y0), splat(-1)));
  const Floats nearest = boxes.range(2, 1 + 2 * kDepthOvershoot)[flip == 0 ? 0 : 1];
  const Ints bits = clamp(asInts(nearest), draw.raster->depthLow, draw.raster->depthHigh);
  out.nearest = lanesOf(select(present, bits ^ splat(flip), splat(kNeverOccludes)));
  const Ints numbers = splat(instance.firstNumber + firstChild) + laneNumbers();
  out.visits = lanesOf(hn::ShiftLeft<kVisitShift>(numbers) |
                       splat(level[2] == tree.firstLeaf() ? kTwigBit : 0));
  return hn::GetLane(hn::MaxOfLanes(kInts, hn::Max(x1 - x0, y1 - y0)));
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
