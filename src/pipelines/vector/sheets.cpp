#include "sheets.h"

#include <bit>
#include <numeric>

#include "hash.h"
#include "shading.h"

namespace helio::vector {
namespace {

using Links = std::vector<std::pair<uint32_t, uint32_t>>;

/// Links between primitives, looked up from either end.
class Graph {
 public:
  Graph(size_t size, const Links& links) : starts_(size + 1), ends_(2 * links.size()) {
    for (const auto& [a, b] : links) ++starts_[a], ++starts_[b];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [a, b] : links) ends_[--starts_[a]] = b, ends_[--starts_[b]] = a;
  }

  std::span<const uint32_t> of(uint32_t node) const {
    return {ends_.data() + starts_[node], ends_.data() + starts_[node + 1]};
  }

 private:
  std::vector<size_t> starts_;
  std::vector<uint32_t> ends_;
};

uint64_t hashOf(const Vertex& vertex, uint32_t layer) {
  const uint64_t place = scramble(std::bit_cast<uint64_t>(std::array{vertex.x, vertex.y}));
  return scramble(place + std::bit_cast<uint64_t>(std::array{vertex.color, layer}));
}

/// Pairs that share an edge and its colours. One that is missed only makes a sheet smaller.
Links neighboursAmong(const Scene& scene, std::span<const uint32_t> facets) {
  struct Edge {
    uint32_t name = 0, facet = 0;
  };
  const int bits = std::bit_width(facets.size()) + 2;
  std::vector<Edge> recent(size_t{1} << bits);
  Links links;
  for (const uint32_t index : facets) {
    const Primitive& facet = scene.primitives[index];
    uint64_t from = hashOf(facet.vertices[2], facet.layer);
    for (const Vertex& vertex : facet.vertices) {
      const uint64_t to = hashOf(vertex, facet.layer);
      const uint64_t hash = std::exchange(from, to) + to;
      const Edge edge = {static_cast<uint32_t>(hash >> 8) | 1, index};
      const Edge other = std::exchange(recent[hash >> (64 - bits)], edge);
      if (other.name == edge.name && scene.primitives[other.facet].layer == facet.layer)
        links.emplace_back(other.facet, index);
    }
  }
  return links;
}

/// About how many edges of bands would cross a facet.
float bandsAcross(const Scene& scene, const Primitive& facet) {
  const Shader shader(scene, facet, nullptr);
  const std::array corners = facet.triangle();
  const std::array colors = {shader.at(corners[0]), shader.at(corners[1]), shader.at(corners[2])};
  const float change = std::max({distance(colors[0], colors[1]), distance(colors[1], colors[2]),
                                 distance(colors[2], colors[0])});
  return std::min(change * kBands, static_cast<float>(boxOf(corners).extent()));
}

/// On a fine, gently shaded surface a band holds many facets, and is far smaller than their
/// patches.
bool deservesMesh(const Scene& scene, std::span<const uint32_t> sheet) {
  constexpr double kBandsPerFacet = 2, kBandsPerMesh = 8;
  double bands = 0;
  for (const uint32_t facet : sheet) bands += bandsAcross(scene, scene.primitives[facet]);
  return bands > kBandsPerMesh + kBandsPerFacet * static_cast<double>(sheet.size());
}

/// A large facet that happens to be flat merges with others of its colour instead.
bool isSmooth(const Scene& scene, const Primitive& facet) {
  if (facet.kind != Kind::Opaque || !facet.graded) return false;
  return areaOf(facet.triangle()) <= kSmallFacet || !Shader(scene, facet, nullptr).flat();
}

}  // namespace

std::vector<uint32_t> findSheets(const Scene& scene, const VisibleParts& visible) {
  constexpr size_t kFewFacets = 4096;  // Their size in the file does not matter.
  std::vector<uint32_t> facets;
  for (const Part& part : visible.parts) {
    if ((facets.empty() || facets.back() != part.primitive) &&
        isSmooth(scene, scene.primitives[part.primitive]))
      facets.push_back(part.primitive);
  }
  const Graph neighbours(scene.primitives.size(), neighboursAmong(scene, facets));
  const Graph overlaps(scene.primitives.size(), visible.overlaps);
  std::vector<uint32_t> sheetOf(scene.primitives.size(), kNoSheet);
  std::vector<uint32_t> sheet;
  std::vector<uint32_t> banded;
  for (const uint32_t seed : facets) {
    const auto offer = [&](uint32_t facet) {
      const auto isMember = [&](uint32_t other) { return sheetOf[other] == seed; };
      const auto rivals = overlaps.of(facet);
      if (sheetOf[facet] != kNoSheet || std::any_of(rivals.begin(), rivals.end(), isMember)) return;
      sheetOf[facet] = seed;
      sheet.push_back(facet);
    };
    sheet.clear();
    offer(seed);
    for (size_t next = 0; next < sheet.size();)
      for (const uint32_t neighbour : neighbours.of(sheet[next++])) offer(neighbour);
    if (facets.size() > kFewFacets && !deservesMesh(scene, sheet))
      banded.insert(banded.end(), sheet.begin(), sheet.end());
  }
  for (const uint32_t facet : banded) sheetOf[facet] = kNoSheet;
  return sheetOf;
}

}  // namespace helio::vector
