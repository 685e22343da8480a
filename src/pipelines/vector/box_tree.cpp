#include "box_tree.h"

namespace helio::vector {
namespace {

constexpr uint32_t kLeafSize = 16;

bool liesBeyondAnEdge(const Box& box, ConvexView shape) {
  Point from = shape.back();
  for (const Point to : shape) {
    const Linear side = Linear::leftOf(from, to);
    if (side.at({side.dx > 0 ? box.x1 : box.x0, side.dy > 0 ? box.y1 : box.y0}) < 0) return true;
    from = to;
  }
  return false;
}

}  // namespace

BoxTree::BoxTree(std::vector<Entry> entries) : entries_(std::move(entries)) {
  if (!entries_.empty()) build(0, entries_.size());
}

void BoxTree::build(uint32_t first, uint32_t count) {
  const std::span entries = std::span(entries_).subspan(first, count);
  const auto middle = [](const Box& box) { return Point{box.x0 + box.x1, box.y0 + box.y1}; };
  Box bounds;
  Box middles;
  for (const Entry& entry : entries) {
    bounds.include(entry.box);
    middles.include(middle(entry.box));
  }
  const size_t node = nodes_.size();
  nodes_.push_back({bounds, first, count <= kLeafSize ? count : 0});
  if (count > kLeafSize) {
    const auto axis = middles.x1 - middles.x0 > middles.y1 - middles.y0 ? &Point::x : &Point::y;
    std::nth_element(
        entries.begin(), entries.begin() + count / 2, entries.end(),
        [&](const Entry& a, const Entry& b) { return middle(a.box).*axis < middle(b.box).*axis; });
    build(first, count / 2);
    build(first + count / 2, count - count / 2);
  }
  nodes_[node].afterSubtree = nodes_.size();
}

template <class Misses>
void BoxTree::findUnless(const Box& box, const Misses& misses, std::vector<uint32_t>& ids) const {
  ids.clear();
  for (size_t next = 0; next < nodes_.size();) {
    const Node& node = nodes_[next++];
    if (!node.box.meets(box) || misses(node.box)) {
      next = node.afterSubtree;
      continue;
    }
    // Without a branch, which could not be predicted.
    std::array<uint32_t, kLeafSize> met;
    size_t count = 0;
    for (const Entry& entry : std::span(entries_).subspan(node.first, node.count)) {
      met[count] = entry.id;
      count += entry.box.meets(box);
    }
    if (count != 0) ids.insert(ids.end(), met.begin(), met.begin() + count);
  }
}

void BoxTree::find(const Box& box, std::vector<uint32_t>& ids) const {
  findUnless(box, [](const Box&) { return false; }, ids);
}

void BoxTree::find(ConvexView shape, std::vector<uint32_t>& ids) const {
  const Box box = boxOf(shape);
  if (16 * areaOf(shape) >= (box.x1 - box.x0) * (box.y1 - box.y0)) return find(box, ids);
  findUnless(box, [&](const Box& node) { return liesBeyondAnEdge(node, shape); }, ids);
}

}  // namespace helio::vector
