// The nodes of all the trees, and of one more tree over them, are numbered together. Each is
// projected, or set up if it is a leaf, by whichever thread first reaches it.
#include "kernels/occluders.h"

#include "kernels/assembly.h"
#include "kernels/box_projection.h"
#include "kernels/entry_points.h"
#include "kernels/fragment_tests.h"
#include "kernels/setup.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

// A visit is a node's number above the lane that asks.
constexpr int kVisitShift = 3;
// Edge values inside a leaf no wider than this fit in 32 bits.
constexpr int kWidestLeaf = 2000;

struct DeviceNode {
  // For each child, two 16-bit halves: the least x and y, and the greatest.
  Lanes<int32_t> low, high;
  Lanes<int32_t> nearest;  // The bits of the depth that is most likely to occlude.
  Lanes<int32_t> visits;
};

struct DeviceLeaf {
  // A texel (x, y) is covered if no `a * x + b * y + c` is negative, in wrapping arithmetic.
  std::array<Ints, 3> a, b, c;
  Floats originX, originY;
  DepthRamp depth;
};

struct Instance {
  Caster caster;
  uint32_t firstNumber;
};

struct OccluderIndex {
  std::span<const Instance> instances;
  std::atomic<const void*>* prepared;
  const int32_t* nearestInTile;
  uint32_t root;
  bool lessOccludes;
  alignas(64) std::atomic<int64_t> credit;  // In visits.
  alignas(64) std::atomic<bool> abandoned;
};

// Leaves' visits are negative.
constexpr int32_t kLeafBit = INT32_MIN;

HWY_INLINE Ints inHalves(Ints x, Ints y) { return x | hn::ShiftLeft<16>(y); }

// Returns the largest side of any child.
HWY_INLINE int projectNode(const Instance& instance, uint32_t node, bool lessOccludes,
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
  out.low = lanesOf(select(present, inHalves(box.x0, box.y0), splat(0x7FFF7FFF)));
  out.high = lanesOf(hn::IfThenElseZero(present, inHalves(box.x1, box.y1)));
  const Floats nearest = boxes.range(2, 1 + 2 * kDepthOvershoot)[lessOccludes ? 0 : 1];
  out.nearest = lanesOf(clamp(asInts(nearest), draw.raster->depthLow, draw.raster->depthHigh));
  const Ints numbers = splat(instance.firstNumber + firstChild) + laneNumbers();
  out.visits = lanesOf(hn::ShiftLeft<kVisitShift>(numbers) |
                       splat(firstChild >= tree.firstLeaf() ? kLeafBit : 0));
  return hn::GetLane(hn::MaxOfLanes(kInts, hn::Max(x1 - x0, y1 - y0)));
}

HWY_INLINE void setUpLeaf(const Draw& draw, const float* positions, DeviceLeaf& out) {
  const ViewProgram& view = *draw.view;
  Corners corners;
  HWY_UNROLL(3)
  for (int corner = 0; corner < 3; ++corner, positions += ptrdiff_t{3} * kLanes) {
    const Floats4 model = {load(positions), load(positions + kLanes),
                           load(positions + ptrdiff_t{2} * kLanes), splat(1.0F)};
    corners.set(corner, project(view, transform(*draw.modelToClip, model)));
  }
  const Floats area = snappedArea(corners);
  const Mask drawn =
      lanesIn(drawnFaces(view, backFaces(view, area)) & ~bitsOf(area == splat(0.0F)));
  const Edges edges = triangleEdges(corners, area);
  HWY_UNROLL(3)
  for (int i = 0; i < 3; ++i) {
    const Edge& edge = edges[i];
    const Ints x = hn::ShiftRight<kSubpixelBits>(edge.x);
    const Ints y = hn::ShiftRight<kSubpixelBits>(edge.y);
    out.a[i] = hn::IfThenElseZero(drawn, edge.a);
    out.b[i] = hn::IfThenElseZero(drawn, edge.b);
    out.c[i] = select(drawn, EdgeValue(edge, x, y).value - edge.a * x - edge.b * y, splat(-1));
  }
  const Gradient gradient = triangleGradient(corners, area);
  out.originX = gradient.originX;
  out.originY = gradient.originY;
  out.depth = depthRamp(*draw.raster, &view, gradient, corners);
}

HWY_NOINLINE const void* prepareNumber(DeferredDepth& image, OccluderIndex& index,
                                       uint32_t number) {
  const Instance& instance =
      std::partition_point(index.instances.begin(), index.instances.end(),
                           [&](const Instance& each) { return each.firstNumber <= number; })[-1];
  const auto& [draw, tree] = instance.caster;
  const size_t node = number - instance.firstNumber;
  void* prepared = nullptr;
  if (node >= tree->firstLeaf()) {
    auto* leaf = image.make<DeviceLeaf>();
    setUpLeaf(*draw, &tree->corners[(node - tree->firstLeaf()) * 9 * kLanes], *leaf);
    prepared = leaf;
  } else {
    auto* device = image.make<DeviceNode>();
    const ProjectedBoxes boxes(*draw, &tree->boxes[node * 6 * kLanes]);
    const int side = projectNode(instance, node, index.lessOccludes, boxes, *device);
    if (side > kWidestLeaf && device->visits[0] < 0) index.abandoned = true;
    prepared = device;
  }
  index.prepared[number].store(prepared, std::memory_order_release);
  return prepared;
}

class OccluderSearch {
 public:
  HWY_INLINE OccluderSearch(DeferredDepth& image, OccluderIndex& index, const OccluderQuery& query)
      : image_(image),
        index_(index),
        prepared_(index.prepared),
        comparison_(query.comparison),
        x_(spilled(query.x)),
        y_(spilled(query.y)),
        places_(spilled(inHalves(query.x, query.y))),
        references_(spilled(query.reference)),
        centersX_(spilled(centersOf(query.x))),
        centersY_(spilled(centersOf(query.y))) {}

  // Breadth first, which has no branch to mispredict but its end.
  HWY_INLINE uint32_t run(uint32_t lanes) {
    std::array<int32_t, kMostVisits + kLanes> nodes;
    std::array<int32_t, kMostVisits + kLanes> leaves;
    size_t nodeCount = 0;
    size_t leafCount = 0;
    for (const int lane : SetBits{lanes})
      nodes[nodeCount++] = static_cast<int32_t>(index_.root << kVisitShift) | lane;
    for (size_t next = 0; next < nodeCount; ++next) {
      if (std::max(nodeCount, leafCount) > kMostVisits) [[unlikely]] {
        index_.abandoned = true;
        return 0;
      }
      const int lane = nodes[next] % (1U << kVisitShift);
      const auto& node = preparedFor<DeviceNode>(nodes[next]);
      const uint32_t met = childrenMet(node, lane);
      const Ints visits = compress(load(node.visits.data()) | splat(lane), met);
      const size_t count = std::popcount(met);
      const size_t ofLeaves = node.visits[0] < 0 ? count : 0;
      store(visits, &nodes[nodeCount]);
      store(visits, &leaves[leafCount]);
      nodeCount += count - ofLeaves;
      leafCount += ofLeaves;
    }
    uint32_t occluded = 0;
    for (const int32_t visit : std::span(leaves.data(), leafCount)) {
      const int lane = visit % (1U << kVisitShift);
      occluded |= uint32_t{occludes(preparedFor<DeviceLeaf>(visit & ~kLeafBit), lane)} << lane;
    }
    charge(static_cast<int>(nodeCount + leafCount));
    return occluded;
  }

 private:
  static constexpr size_t kMostVisits = 4096;

  template <class T>
  HWY_INLINE const T& preparedFor(uint32_t visit) const {
    const void* known = prepared_[visit >> kVisitShift].load(std::memory_order_acquire);
    if (known == nullptr) [[unlikely]]
      known = prepareNumber(image_, index_, visit >> kVisitShift);
    return *static_cast<const T*>(known);
  }

  HWY_INLINE uint32_t childrenMet(const DeviceNode& node, int lane) const {
    const Shorts place = asShorts(splat(places_[lane]));
    const Shorts beyond =
        (place - asShorts(load(node.low.data()))) | (asShorts(load(node.high.data())) - place);
    const Mask inside = (asInts(beyond) & splat(0x80008000)) == splat(0);
    return bitsOf(hn::AndNot(
        passes(comparison_, splat(references_[lane]), load(node.nearest.data())), inside));
  }

  HWY_INLINE bool occludes(const DeviceLeaf& leaf, int lane) const {
    const auto value = [&](int i) HELIO_INLINE {
      return leaf.a[i] * splat(x_[lane]) + leaf.b[i] * splat(y_[lane]) + leaf.c[i];
    };
    const Mask covers = hn::Or3(value(0), value(1), value(2)) > splat(-1);
    const Ints depth = leaf.depth.bitsAt(splat(centersX_[lane]) - leaf.originX,
                                         splat(centersY_[lane]) - leaf.originY);
    return !hn::AllFalse(kInts,
                         hn::AndNot(passes(comparison_, splat(references_[lane]), depth), covers));
  }

  // Threads would fight over a count of every search, so a few stand for the others.
  HWY_INLINE void charge(int visits) const {
    constexpr int kUnit = 1 << 14;
    const auto chance = static_cast<int>(places_[0] * 0x9E3779B1 >> 18);
    if (chance < visits && index_.credit.fetch_sub(kUnit, std::memory_order_relaxed) < 0)
      index_.abandoned = true;
  }

  DeferredDepth& image_;
  OccluderIndex& index_;
  const std::atomic<const void*>* prepared_;
  RangeTest comparison_;
  Lanes<int32_t> x_, y_, places_, references_;
  Lanes<float> centersX_, centersY_;
};

// One child of a node.
struct Branch {
  std::array<uint16_t, 2> low, high;
  int32_t nearest, visit;
};

class IndexBuilder {
 public:
  IndexBuilder(DeferredDepth& image, bool lessOccludes)
      : image_(image), lessOccludes_(lessOccludes) {}

  // Returns whether the caster is better searched than binned.
  bool add(const Caster& caster) {
    constexpr int64_t kMostTexelsOfTriangle = 1024;
    const Draw& draw = *caster.draw;
    if (!draw.clipPlanes.empty() || offsetMayOcclude(*draw.view)) return false;
    const ProjectedBoxes boxes(draw, caster.tree->boxes.data());
    if (!boxes.areInside()) return false;
    const Instance instance = {caster, numberCount_};
    DeviceNode root;
    const int64_t side = projectNode(instance, 0, lessOccludes_, boxes, root);
    if (side * side > kMostTexelsOfTriangle * draw.primitives) return false;
    instances_.push_back(instance);
    numberCount_ += caster.tree->levels.back();
    for (int lane = 0; lane < kLanes; ++lane) {
      const Branch branch = {std::bit_cast<std::array<uint16_t, 2>>(root.low[lane]),
                             std::bit_cast<std::array<uint16_t, 2>>(root.high[lane]),
                             root.nearest[lane], root.visits[lane]};
      if (branch.low[0] > branch.high[0]) continue;
      branches_.push_back(branch);
      credit_ += (branch.high[0] - branch.low[0]) * (branch.high[1] - branch.low[1]) / 2;
    }
    credit_ += int64_t{64} * draw.primitives;
    return true;
  }

  OccluderIndex* finish() {
    if (branches_.empty()) return nullptr;
    auto* index = image_.make<OccluderIndex>();
    auto* instances = image_.make<Instance>(instances_.size());
    index->instances = {instances, std::copy(instances_.begin(), instances_.end(), instances)};
    index->prepared = image_.make<std::atomic<const void*>>(numberCount_ + branches_.size());
    index->nearestInTile = nearestInTiles();
    index->lessOccludes = lessOccludes_;
    index->credit = credit_;
    sortAlongCurve();
    do {
      joinBranches(*index);
    } while (branches_.size() > 1);
    index->root = numberCount_ - 1;
    return index;
  }

 private:
  bool offsetMayOcclude(const ViewProgram& view) const {
    const float away = lessOccludes_ ? 1 : -1;
    return view.hasOffset() && !(view.offsetFactor * away >= 0 && view.offsetUnits * away >= 0);
  }

  int32_t farthest() const { return lessOccludes_ ? kDepthOneBits : 0; }
  int32_t nearer(int32_t a, int32_t b) const {
    return lessOccludes_ ? std::min(a, b) : std::max(a, b);
  }

  const int32_t* nearestInTiles() const {
    const TileGrid& grid = image_.grid;
    auto* tiles = image_.make<int32_t>(grid.count());
    std::fill_n(tiles, grid.count(), farthest());
    for (const auto& [low, high, nearest, visit] : branches_)
      for (int row = low[1] >> grid.shift; row <= high[1] >> grid.shift; ++row)
        for (int column = low[0] >> grid.shift; column <= high[0] >> grid.shift; ++column) {
          int32_t& tile = tiles[row * grid.columns + column];
          tile = nearer(tile, nearest);
        }
    return tiles;
  }

  // Morton's order, of the centres.
  void sortAlongCurve() {
    std::sort(branches_.begin(), branches_.end(), [](const Branch& a, const Branch& b) {
      const auto center = [](const Branch& of, int axis) { return of.low[axis] + of.high[axis]; };
      const int x = center(a, 0) ^ center(b, 0);
      const int y = center(a, 1) ^ center(b, 1);
      const int axis = x < y && x < (x ^ y) ? 1 : 0;
      return center(a, axis) < center(b, axis);
    });
  }

  // Replaces each vector of branches by one to a node that has them.
  void joinBranches(OccluderIndex& index) {
    const size_t count = (branches_.size() + kLanes - 1) / kLanes;
    auto* nodes = image_.make<DeviceNode>(count);
    constexpr Branch kNone = {{0x7FFF, 0x7FFF}, {0, 0}, 0, 0};
    branches_.resize(count * kLanes, kNone);
    for (size_t i = 0; i < count; ++i) {
      Branch all = {kNone.low, kNone.high, farthest(),
                    static_cast<int32_t>(numberCount_ << kVisitShift)};
      for (int lane = 0; lane < kLanes; ++lane) {
        const Branch& child = branches_[i * kLanes + lane];
        nodes[i].low[lane] = std::bit_cast<int32_t>(child.low);
        nodes[i].high[lane] = std::bit_cast<int32_t>(child.high);
        nodes[i].nearest[lane] = child.nearest;
        nodes[i].visits[lane] = child.visit;
        if (child.low[0] > child.high[0]) continue;
        all.nearest = nearer(all.nearest, child.nearest);
        for (int axis = 0; axis < 2; ++axis) {
          all.low[axis] = std::min(all.low[axis], child.low[axis]);
          all.high[axis] = std::max(all.high[axis], child.high[axis]);
        }
      }
      branches_[i] = all;
      index.prepared[numberCount_++].store(nodes + i, std::memory_order_relaxed);
    }
    branches_.resize(count);
  }

  DeferredDepth& image_;
  bool lessOccludes_;
  std::vector<Instance> instances_;
  std::vector<Branch> branches_;
  uint32_t numberCount_ = 0;
  int64_t credit_ = 0;
};

}  // namespace

void indexOccluders(DeferredDepth& image, std::span<Caster> casters) {
  IndexBuilder builder(image, image.direction == RangeTest::kLess);
  for (Caster& caster : casters)
    if (caster.tree != nullptr && !builder.add(caster)) caster.tree = nullptr;
  image.occluders = reinterpret_cast<DeferredDepth::Occluders*>(builder.finish());
}

bool findOccluded(DeferredDepth& image, const OccluderQuery& query, uint32_t& occluded) {
  auto& index = *reinterpret_cast<OccluderIndex*>(image.occluders);
  const Lanes<int32_t> tiles = spilled(query.tiles);
  const Ints nearest = gather([&](int lane) { return index.nearestInTile + tiles[lane]; });
  const uint32_t lanes = query.lanes & ~bitsOf(passes(query.comparison, query.reference, nearest));
  occluded = 0;
  if (lanes == 0) return true;
  if (index.abandoned.load(std::memory_order_relaxed)) return false;
  occluded = OccluderSearch(image, index, query).run(lanes);
  return !index.abandoned.load(std::memory_order_relaxed);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
