#include "pipelines/tile/repeats.h"

#include <optional>

namespace helio::tile {
namespace {

using kernels::Draw;
using kernels::RasterProgram;
using kernels::Round;

constexpr uint32_t kNoDraw = ~0U;

bool mayRepeat(const Draw& draw) {
  return draw.clusters != nullptr && draw.raster->shape == kernels::Shape::Triangle;
}

bool landsAlike(const Draw& a, const Draw& b) {
  return a.clusters == b.clusters && *a.modelToClip == *b.modelToClip && *a.view == *b.view &&
         std::equal(a.clipPlanes.begin(), a.clipPlanes.end(), b.clipPlanes.begin(),
                    b.clipPlanes.end()) &&
         a.raster->clip == b.raster->clip && a.raster->multisample == b.raster->multisample &&
         a.raster->depthLow == b.raster->depthLow && a.raster->depthHigh == b.raster->depthHigh;
}

size_t placementHash(const Draw& draw) {
  uint64_t hash = reinterpret_cast<uintptr_t>(draw.clusters);
  for (const uint64_t pair : std::bit_cast<std::array<uint64_t, 8>>(*draw.modelToClip))
    hash = std::rotl(hash, 23) + pair;
  return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15 >> 32;
}

struct Link {
  uint32_t next = kNoDraw;  // The next draw that lands alike.
  uint32_t round = 0;
};

std::vector<Link> linkDraws(DrawList draws, size_t first) {
  constexpr size_t kMostProbes = 8;
  const size_t candidates =
      std::count_if(draws.begin() + static_cast<ptrdiff_t>(first), draws.end(),
                    [](const Draw* draw) { return mayRepeat(*draw); });
  if (candidates < 2) return {};
  std::vector<Link> links(draws.size());
  std::vector<uint32_t> latest(std::bit_ceil(4 * candidates), kNoDraw);
  for (size_t i = first; i < draws.size(); ++i) {
    if (!mayRepeat(*draws[i])) continue;
    const size_t hash = placementHash(*draws[i]);
    for (size_t probe = 0; probe < kMostProbes; ++probe) {
      uint32_t& known = latest[(hash + probe) & (latest.size() - 1)];
      if (known != kNoDraw && !landsAlike(*draws[known], *draws[i])) continue;
      if (known != kNoDraw && links[known].round + 1 < Round::kMost) {
        links[known].next = i;
        links[i].round = links[known].round + 1;
      }
      known = i;
      break;
    }
  }
  return links;
}

// Whether the draw after `draw` also follows it in every later round, and has no other rounds.
bool nextKeepsStep(std::span<const Link> links, size_t draw) {
  if (draw + 1 == links.size() || links[draw + 1].round != 0) return false;
  for (; links[draw].next != kNoDraw; draw = links[draw].next)
    if (links[draw + 1].next != links[draw].next + 1) return false;
  return links[draw + 1].next == kNoDraw;
}

// Tells whether a round can take its hits from an earlier one, which passed all that it can pass.
class ReplayJudge {
 public:
  explicit ReplayJudge(DrawList draws) : draws_(draws), movesBefore_(draws.size() + 1) {
    for (size_t i = 0; i < draws.size(); ++i) {
      const Draw& draw = *draws[i];
      const auto moves = [&](int step) {
        if (draw.clear != nullptr) return draw.clear->clearsDepth;
        return draw.raster->tests.writesDepth && draw.raster->tests.depth.passes(step);
      };
      movesBefore_[i + 1] = {movesBefore_[i][0] + (moves(-1) ? 1 : 0),
                             movesBefore_[i][1] + (moves(1) ? 1 : 0)};
    }
  }

  bool allows(const RepeatedRun& earlier, const RepeatedRun& later) const {
    const int away = draws_[earlier.first]->raster->tests.depth.passes(1) ? -1 : 1;
    const auto plain = [&](const Draw* draw) {
      const RasterProgram& raster = *draw->raster;
      const kernels::TestProgram& tests = raster.tests;
      return tests.testsDepth && tests.depth.passes(0) && !tests.depth.passes(away) &&
             !tests.testsStencil && tests.counter == nullptr && raster.sampleMask == ~0U &&
             raster.shades;
    };
    const auto leavesItsDepth = [&](const Draw* draw) {
      const RasterProgram& raster = *draw->raster;
      return plain(draw) && raster.tests.writesDepth && raster.tests.depth.passes(-away) &&
             raster.timing == kernels::TestTiming::Early;
    };
    const size_t side = away > 0 ? 1 : 0;
    return movesBefore_[earlier.first][side] == movesBefore_[later.end][side] &&
           allOf(earlier, leavesItsDepth) && allOf(later, plain);
  }

 private:
  template <class Holds>
  bool allOf(const RepeatedRun& run, const Holds& holds) const {
    const DrawList own = draws_.subspan(run.first, run.end - run.first);
    return std::all_of(own.begin(), own.end(), holds);
  }

  DrawList draws_;
  // How many draws could lower depth, and how many raise it.
  std::vector<std::array<uint32_t, 2>> movesBefore_;
};

class RunPlanner {
 public:
  RunPlanner(std::span<const Draw*> draws, std::span<const Link> links, kernels::Arena& arena)
      : draws_(draws), links_(links), arena_(arena), judge_(draws) {}

  void add(size_t first, size_t end, std::vector<RepeatedRun>& runs) {
    Round* rounds = arena_.allocate<Round>(Round::kMost);
    const size_t firstRun = runs.size();
    uint8_t count = 0;
    for (size_t start = first; start != kNoDraw; start = links_[start].next, ++count) {
      rounds[count] = {count};
      runs.push_back({start, start + (end - first), first, rounds + count});
    }
    chooseReplays(std::span(runs).subspan(firstRun), rounds);
    for (size_t i = first; i < end; ++i) tellOfRepeats(i, count - 1);
  }

 private:
  void chooseReplays(std::span<const RepeatedRun> runs, Round* rounds) {
    for (size_t later = 1, earlier = 0; later < runs.size(); ++later) {
      Round& source = rounds[earlier];
      const bool hasLog = source.mode == Round::Mode::Log;
      if (!(hasLog || logs_ < Round::kMostLogs) || !judge_.allows(runs[earlier], runs[later])) {
        earlier = later;
        continue;
      }
      if (!hasLog) source = {source.number, Round::Mode::Log, logs_++};
      rounds[later] = {rounds[later].number, Round::Mode::Replay, source.log};
    }
  }

  void tellOfRepeats(size_t original, size_t count) {
    const std::span repeats(arena_.allocate<const Draw*>(count), count);
    size_t draw = original;
    for (const Draw*& repeat : repeats) repeat = draws_[draw = links_[draw].next];
    Draw* copy = arena_.copy(*draws_[original]);
    copy->repeats = repeats;
    draws_[original] = copy;
  }

  std::span<const Draw*> draws_;
  std::span<const Link> links_;
  kernels::Arena& arena_;
  ReplayJudge judge_;
  uint8_t logs_ = 0;
};

}  // namespace

std::vector<RepeatedRun> findRepeats(std::span<const Draw*> draws, size_t first,
                                     kernels::Arena& arena) {
  // Each run cuts the tiles' lists, which a few triangles would not repay.
  constexpr size_t kLeastPrimitives = 256;
  const std::vector<Link> links = linkDraws(draws, first);
  std::optional<RunPlanner> planner;
  std::vector<RepeatedRun> runs;
  for (size_t end = first; first < links.size(); first = ++end) {
    if (links[first].round != 0 || links[first].next == kNoDraw) continue;
    size_t primitives = draws[first]->primitives;
    while (nextKeepsStep(links, end)) primitives += draws[++end]->primitives;
    if (primitives < kLeastPrimitives) continue;
    if (!planner) planner.emplace(draws, links, arena);
    planner->add(first, end + 1, runs);
  }
  std::sort(runs.begin(), runs.end(),
            [](const RepeatedRun& a, const RepeatedRun& b) { return a.first < b.first; });
  return runs;
}

}  // namespace helio::tile
