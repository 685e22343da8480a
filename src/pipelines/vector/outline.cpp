#include "outline.h"

#include <bit>
#include <tuple>

#include "hash.h"

namespace helio::vector {
namespace {

constexpr double kKeyOffset = 1 << 30;

uint64_t lineThrough(Point from, Point to) {
  // The odd numbers keep round slopes and positions away from where the choice or the rounding
  // flips.
  const bool steep = std::abs(to.y - from.y) > 1.0137 * std::abs(to.x - from.x);
  if (steep) from = {from.y, from.x}, to = {to.y, to.x};
  const double slope = (to.y - from.y) / (to.x - from.x);
  const auto step = [](double value) { return static_cast<int64_t>(std::floor(value + 0.4321)); };
  const uint64_t name = scramble(step(slope * 0x1p20)) + step((from.y - slope * from.x) * 0x1p10);
  return (scramble(name) & ~uint64_t{1}) | (steep ? 1 : 0);
}

/// A loop that is nowhere wider than the grid is what rounding has left of a crack.
bool isCrack(ConvexView loop) {
  return loop.size() < 3 || std::abs(areaOf(loop)) < boxOf(loop).extent() / (4 * Outline::kGrid);
}

/// Leaves out the corners at which a loop does not turn.
void appendCorner(std::vector<Point>& loop, Point corner) {
  while (loop.size() >= 2 && cross(loop.back() - loop.end()[-2], corner - loop.back()) == 0)
    loop.pop_back();
  loop.push_back(corner);
}

}  // namespace

Outline::PointKey Outline::keyOf(Point point) {
  const auto step = [](double value) {
    return static_cast<PointKey>(static_cast<int64_t>(value * kGrid + (kKeyOffset + 0.4987)));
  };
  return step(point.x) << 32 | step(point.y);
}

Point Outline::pointOf(PointKey key) {
  const auto value = [](uint32_t step) { return (step - kKeyOffset) / kGrid; };
  return {value(key >> 32), value(key)};
}

void Outline::add(ConvexView polygon) {
  area_ += areaOf(polygon);
  Point from = polygon.back();
  PointKey start = keyOf(from);
  for (const Point to : polygon) {
    const PointKey end = keyOf(to);
    if (start != end) edges_.push_back({start, end, lineThrough(from, to)});
    from = to;
    start = end;
  }
  // Memory then follows the boundary, and not the area.
  if (edges_.size() > 4 * reducedCount_ + 4096) cancelTwins();
}

void Outline::add(const Outline& other) {
  area_ += other.area_;
  edges_.insert(edges_.end(), other.edges_.begin(), other.edges_.end());
}

void Outline::reduce() {
  cancelTwins();
  cancelAlongLines();
  std::sort(edges_.begin(), edges_.end(), [](const Edge& a, const Edge& b) {
    return std::tie(a.from, a.to) < std::tie(b.from, b.to);
  });
}

// Most inner edges have an exact twin. A collision in the table only leaves a pair for later.
void Outline::cancelTwins() {
  const int bits = std::bit_width(edges_.size()) + 1;
  std::vector<uint32_t> recent(size_t{1} << bits);
  for (uint32_t i = 0; i < edges_.size(); ++i) {
    Edge& edge = edges_[i];
    uint32_t& slot = recent[scramble(edge.from + edge.to) >> (64 - bits)];
    if (Edge& twin = edges_[slot]; twin.from == edge.to && twin.to == edge.from) {
      twin = edge = {};
    } else {
      slot = i;
    }
  }
  std::erase_if(edges_, [](const Edge& edge) { return edge.from == edge.to; });
  reducedCount_ = edges_.size();
}

// Walks along each line, counting the edges that run forwards less those that run backwards.
void Outline::cancelAlongLines() {
  struct End {
    uint64_t line;
    PointKey place;  // With the line's major axis first.
    int change;
  };
  const auto turned = [](PointKey key, uint64_t line) { return std::rotl(key, line % 2 * 32); };
  std::vector<End> ends;
  ends.reserve(2 * edges_.size());
  for (const Edge& edge : edges_) {
    ends.push_back({edge.line, turned(edge.from, edge.line), 1});
    ends.push_back({edge.line, turned(edge.to, edge.line), -1});
  }
  std::sort(ends.begin(), ends.end(), [](const End& a, const End& b) {
    return std::tie(a.line, a.place) < std::tie(b.line, b.place);
  });
  edges_.clear();
  int forwards = 0;
  PointKey start = 0;
  for (size_t i = 0; i < ends.size();) {
    const End& first = ends[i];
    int change = 0;
    for (; i < ends.size() && ends[i].line == first.line && ends[i].place == first.place; ++i)
      change += ends[i].change;
    if (change == 0) continue;
    const PointKey here = turned(first.place, first.line);
    edges_.insert(edges_.end(), std::abs(forwards),
                  forwards > 0 ? Edge{start, here, first.line} : Edge{here, start, first.line});
    forwards += change;
    start = here;
  }
}

std::vector<std::vector<Point>> Outline::loops() const {
  // As many edges leave each point as reach it, so a walk can end only where it began.
  std::vector<uint32_t> taken(edges_.size());
  const auto takeEdgeFrom = [&](PointKey point) -> const Edge* {
    const size_t first = std::partition_point(edges_.begin(), edges_.end(),
                                              [&](const Edge& edge) { return edge.from < point; }) -
                         edges_.begin();
    const size_t next = first + taken[first];
    if (next == edges_.size() || edges_[next].from != point) return nullptr;
    ++taken[first];
    return &edges_[next];
  };
  std::vector<std::vector<Point>> loops;
  for (const Edge& start : edges_) {
    std::vector<Point> loop;
    for (PointKey point = start.from; const Edge* edge = takeEdgeFrom(point);) {
      appendCorner(loop, pointOf(point));
      point = edge->to;
      if (point == start.from) break;
    }
    if (!isCrack(loop)) loops.push_back(std::move(loop));
  }
  return loops;
}

}  // namespace helio::vector
