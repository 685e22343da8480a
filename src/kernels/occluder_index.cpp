// Chooses the draws that are better searched than binned, and puts one tree over theirs.
#include "kernels/occluder_index.h"

#include "kernels/entry_points.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

// One child of a node.
struct Branch {
  using Place = std::array<uint16_t, 2>;

  Place low, high;
  int32_t nearest, visit;
};

class IndexBuilder {
 public:
  explicit IndexBuilder(DeferredDepth& image)
      : image_(image), flip_(image.direction == RangeTest::kLess ? 0 : -1) {}

  // Returns whether the caster is better searched than binned.
  bool add(const Caster& caster) {
    constexpr int64_t kMostTexelsOfTriangle = 8192;
    const Draw& draw = *caster.draw;
    if (!draw.clipPlanes.empty() || offsetMayOcclude(*draw.view)) return false;
    const ProjectedBoxes boxes(draw, caster.tree->boxes.data());
    if (!boxes.areInside()) return false;
    const Instance instance = {caster, numberCount_};
    DeviceNode root;
    const int64_t side = projectNode(instance, 0, flip_, boxes, root);
    if (side * side > kMostTexelsOfTriangle * draw.primitives) return false;
    instances_.push_back(instance);
    numberCount_ += caster.tree->levels.back();
    for (int lane = 0; lane < kLanes; ++lane) {
      if (root.nearest[lane] == kNeverOccludes) continue;
      const Branch branch = {std::bit_cast<Branch::Place>(root.low[lane]),
                             std::bit_cast<Branch::Place>(root.low[lane] + root.size[lane]),
                             root.nearest[lane], root.visits[lane]};
      branches_.push_back(branch);
      credit_ += (branch.high[0] - branch.low[0]) * (branch.high[1] - branch.low[1]) / 4;
    }
    credit_ += int64_t{16} * draw.primitives;
    return true;
  }

  OccluderIndex* finish() {
    if (branches_.empty()) return nullptr;
    auto* index = image_.make<OccluderIndex>();
    auto* instances = image_.make<Instance>(instances_.size());
    index->instances = {instances, std::copy(instances_.begin(), instances_.end(), instances)};
    index->prepared = image_.make<std::atomic<const void*>>(numberCount_ + branches_.size());
    index->tiles = {image_.regions.bounds, tileShiftFor(1)};
    index->nearestInTile = nearestIn(index->tiles);
    index->flip = flip_;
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
    const float away = flip_ == 0 ? 1 : -1;
    const auto pushesAway = [&](float amount) {
      return amount * away >= 0 && amount * away < 1e30F;
    };
    return view.hasOffset() && !(pushesAway(view.offsetFactor) && pushesAway(view.offsetUnits));
  }

  const int32_t* nearestIn(const TileGrid& grid) const {
    auto* tiles = image_.make<int32_t>(grid.count());
    std::fill_n(tiles, grid.count(), kNeverOccludes);
    for (const auto& [low, high, nearest, visit] : branches_)
      for (int row = low[1] >> grid.shift; row <= high[1] >> grid.shift; ++row)
        for (int column = low[0] >> grid.shift; column <= high[0] >> grid.shift; ++column) {
          int32_t& tile = tiles[row * grid.columns + column];
          tile = std::min(tile, nearest);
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
    for (size_t i = 0; i < count; ++i) {
      DeviceNode& node = nodes[i] = {.low = {},
                                     .size = lanesOf(splat(-1)),
                                     .nearest = lanesOf(splat(kNeverOccludes)),
                                     .visits = {}};
      Branch all = branches_[i * kLanes];
      all.visit = static_cast<int32_t>(numberCount_ << kVisitShift);
      for (size_t lane = 0; lane < std::min<size_t>(kLanes, branches_.size() - i * kLanes);
           ++lane) {
        const Branch& child = branches_[i * kLanes + lane];
        node.low[lane] = std::bit_cast<int32_t>(child.low);
        node.size[lane] = std::bit_cast<int32_t>(child.high) - node.low[lane];
        node.nearest[lane] = child.nearest;
        node.visits[lane] = child.visit;
        all.nearest = std::min(all.nearest, child.nearest);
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
  int32_t flip_;
  std::vector<Instance> instances_;
  std::vector<Branch> branches_;
  uint32_t numberCount_ = 0;
  int64_t credit_ = 0;
};

}  // namespace

void indexOccluders(DeferredDepth& image, std::span<Caster> casters) {
  IndexBuilder builder(image);
  for (Caster& caster : casters)
    if (caster.tree != nullptr && !builder.add(caster)) caster.tree = nullptr;
  image.occluders = reinterpret_cast<DeferredDepth::Occluders*>(builder.finish());
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
