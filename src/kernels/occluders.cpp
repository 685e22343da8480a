#include "kernels/occluders.h"

#include "kernels/assembly.h"
#include "kernels/occluder_index.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

// Edge values inside a leaf no wider than this fit in 32 bits.
constexpr int kWidestLeaf = 2000;

struct DeviceLeaf {
  // A texel (x, y) is covered if no `a * x + b * y + c` is negative, in wrapping arithmetic.
  std::array<Ints, 3> a, b, c;
  Floats originX, originY;
  DepthRamp depth;
};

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
    const int side = projectNode(instance, node, index.flip, boxes, *device);
    if (side > kWidestLeaf && node >= tree->levels.rbegin()[2]) index.abandoned = true;
    prepared = device;
  }
  index.prepared[number].store(prepared, std::memory_order_release);
  return prepared;
}

// A vector of lookups on its way through the trees.
struct Asker {
  Lanes<int32_t> x, y, places;
  Lanes<int32_t> bounds;  // The greatest key that occludes.
  Lanes<float> centersX, centersY;
  DepthQuery* query;
};

// Several vectors go together, so that each one's waits are filled with the others' work.
class OccluderSearch {
 public:
  HWY_INLINE OccluderSearch(DeferredDepth& image, OccluderIndex& index)
      : image_(image), index_(index), prepared_(index.prepared), flip_(index.flip) {}

  HWY_INLINE void add(DepthQuery& query, Ints bounds, uint32_t lanes) {
    Asker& asker = askers_[askerCount_];
    asker.x = lanesOf(query.x);
    asker.y = lanesOf(query.y);
    asker.places = lanesOf(inHalves(query.x, query.y));
    asker.bounds = lanesOf(bounds);
    asker.centersX = lanesOf(centersOf(query.x));
    asker.centersY = lanesOf(centersOf(query.y));
    asker.query = &query;
    open_[askerCount_] = lanes;
    nodes_[askerCount_] = index_.root << kVisitShift | askerCount_ << kAskerShift | lanes;
    if (++askerCount_ == kLanes) finish();
  }

  HWY_NOINLINE void finish() {
    if (askerCount_ == 0) return;
    const Lanes<uint32_t> asked = open_;
    const auto [nodeCount, twigCount] = findTwigs();
    charge(static_cast<int>(nodeCount + searchTwigs(twigCount)));
    for (uint32_t i = 0; i < askerCount_; ++i) {
      Ints& depth = askers_[i].query->depth;
      depth = select(lanesIn(asked[i] & ~open_[i]), splat(flip_ & kDepthOneBits), depth);
    }
    askerCount_ = 0;
  }

 private:
  static constexpr size_t kMostVisits = 4096, kVisitsAtOnce = 32;
  static constexpr uint32_t kAskerBits = (kLanes - 1) << kAskerShift;

  static uint32_t askerOf(uint32_t visit) { return (visit & kAskerBits) >> kAskerShift; }

  template <class T>
  HWY_INLINE const T& preparedFor(uint32_t visit) const {
    const void* known = prepared_[visit >> kVisitShift].load(std::memory_order_acquire);
    if (known == nullptr) [[unlikely]]
      known = prepareNumber(image_, index_, visit >> kVisitShift);
    return *static_cast<const T*>(known);
  }

  // Breadth first, which has no branch to mispredict but its end. Returns how many nodes it visited
  // and how many twigs it found.
  HWY_INLINE std::pair<size_t, size_t> findTwigs() {
    size_t nodeCount = askerCount_;
    size_t twigCount = 0;
    for (size_t next = 0; next < nodeCount;) {
      if (std::max(nodeCount, twigCount) + kVisitsAtOnce * kLanes > kMostVisits) [[unlikely]] {
        index_.abandoned = true;
        return {};
      }
      // Two loops, or each read of the queue would wait to see where the last write went.
      const size_t count = std::min(nodeCount - next, kVisitsAtOnce);
      std::array<Ints, kVisitsAtOnce> children;
      for (size_t i = 0; i < count; ++i) {
        const uint32_t visit = nodes_[next++];
        const auto& node = preparedFor<DeviceNode>(visit);
        const Ints asking = lanesMeeting(node, askers_[askerOf(visit)]) & splat(visit);
        children[i] = hn::IfThenElseZero(
            asking > splat(0),
            hn::Or3(load(node.visits.data()), splat(visit & kAskerBits), asking));
      }
      for (const Ints visits : std::span(children.data(), count)) {
        const uint32_t inner = bitsOf(visits > splat(0));
        const uint32_t twigs = bitsOf(visits < splat(0));
        store(compress(visits, inner), &nodes_[nodeCount]);
        store(compress(visits, twigs), &twigs_[twigCount]);
        nodeCount += std::popcount(inner);
        twigCount += std::popcount(twigs);
      }
    }
    store(splat(0), &twigs_[twigCount]);
    return {nodeCount, twigCount};
  }

  // A lane stops asking at its first occluder. Returns what it cost.
  HWY_INLINE size_t searchTwigs(size_t count) {
    size_t cost = 0;
    for (size_t first = 0; first < count; first += kLanes) {
      const Ints visits = load(&twigs_[first]);
      const Ints open =
          permute(load(open_.data()), hn::ShiftRight<kAskerShift>(visits & splat(kAskerBits)));
      for (const int i : SetBits{bitsOf((visits & open) > splat(0))}) {
        const uint32_t visit = twigs_[first + i];
        const Asker& asker = askers_[askerOf(visit)];
        const auto& twig = preparedFor<DeviceNode>(visit & ~kTwigBit);
        uint32_t lanes = open_[askerOf(visit)];
        uint64_t pairs = lowBytesOf(lanesMeeting(twig, asker) & splat(visit & lanes));
        cost += 1 + std::popcount(pairs);
        for (; pairs != 0; pairs &= pairs - 1) {
          const unsigned pair = std::countr_zero(pairs);
          const auto& leaf = preparedFor<DeviceLeaf>(twig.visits[pair / 8]);
          lanes &= ~(uint32_t{occludes(leaf, asker, pair % 8)} << pair % 8);
        }
        open_[askerOf(visit)] = lanes;
      }
    }
    return cost;
  }

  // For each child, the lanes that it may occlude. A child that is too far can slip through, but
  // only to leaves that will not occlude; one that is absent has a size that lets none through.
  static HWY_INLINE Ints lanesMeeting(const DeviceNode& node, const Asker& asker) {
    const auto words = [](Ints halves) HELIO_INLINE { return hn::BitCast(kWords, halves); };
    Ints lanes = splat(0);
    HWY_UNROLL(8)
    for (int lane = kLanes; lane-- > 0;) {
      const Ints beyond =
          asInts(hn::SaturatedSub(words(splat(asker.places[lane])) - words(load(node.low.data())),
                                  words(load(node.size.data()))));
      const Ints tooFar =
          hn::VecFromMask(kInts, load(node.nearest.data()) > splat(asker.bounds[lane]));
      lanes = lanes + lanes - hn::VecFromMask(kInts, beyond == tooFar);
    }
    return lanes;
  }

  HWY_INLINE bool occludes(const DeviceLeaf& leaf, const Asker& asker, size_t lane) const {
    const auto value = [&](int i) HELIO_INLINE {
      return leaf.a[i] * splat(asker.x[lane]) + leaf.b[i] * splat(asker.y[lane]) + leaf.c[i];
    };
    const Ints depth = leaf.depth.bitsAt(splat(asker.centersX[lane]) - leaf.originX,
                                         splat(asker.centersY[lane]) - leaf.originY);
    const Ints margin = splat(asker.bounds[lane]) - (depth ^ splat(flip_));
    return bitsOf((hn::Or3(value(0), value(1), value(2)) | margin) < splat(0)) != kAllLanes;
  }

  // Threads would fight over a count of every search, so a few stand for the others.
  HWY_INLINE void charge(int visits) const {
    constexpr int kUnit = 1 << 14;
    const auto chance = static_cast<int>(askers_[0].places[0] * 0x9E3779B1 >> 18);
    if (chance < visits && index_.credit.fetch_sub(kUnit, std::memory_order_relaxed) < 0)
      index_.abandoned = true;
  }

  DeferredDepth& image_;
  OccluderIndex& index_;
  const std::atomic<const void*>* prepared_;
  int32_t flip_;
  uint32_t askerCount_ = 0;
  Lanes<uint32_t> open_{};
  std::array<Asker, kLanes> askers_;
  std::array<uint32_t, kMostVisits + size_t{2} * kLanes> nodes_, twigs_;
};

}  // namespace

bool findOccluded(const TextureProgram& texture, std::span<DepthQuery> queries) {
  auto& index = *reinterpret_cast<OccluderIndex*>(texture.deferred->occluders);
  if (index.abandoned.load(std::memory_order_relaxed)) return false;
  const Ints flip = splat(index.flip);
  const Ints strictness = splat(texture.comparison.passes(0) ? 1 : 0);
  OccluderSearch search(*texture.deferred, index);
  for (DepthQuery& query : queries) {
    const Ints bounds = (query.reference ^ flip) - strictness;
    const Lanes<int32_t> tiles = spilled(query.tilesIn(index.tiles));
    const Ints nearest = gather([&](int lane) { return index.nearestInTile + tiles[lane]; });
    const uint32_t lanes =
        query.lanes & bitsOf(hn::AndNot(nearest > bounds, (query.depth ^ flip) > bounds));
    if (lanes != 0) search.add(query, bounds, lanes);
  }
  search.finish();
  return !index.abandoned.load(std::memory_order_relaxed);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
