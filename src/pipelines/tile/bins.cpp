#include "pipelines/tile/bins.h"

#include <optional>

#include "core/thread_pool.h"
#include "pipelines/programs/block_pool.h"

namespace helio::tile {
namespace {

using kernels::Draw;
using kernels::Item;
using kernels::ItemRun;
using kernels::kClusterPrimitives;

// Costs are counted in primitives.
constexpr size_t kCostOfDraw = 24;
constexpr size_t kLeastChunkCost = 2048, kMostChunkCost = 8192;
constexpr size_t kMostItemsOfChunk = 1 << 15;
constexpr size_t kLeastBudgetOfRepeats = size_t{56} << 20;

struct TileRun {
  ItemRun run;
  uint32_t tile;
};

struct SortedItems {
  std::span<TileRun> runs;
  const SortedItems* older;
};

// Consecutive primitives that one thread bins, or a whole repeat, which needs no binning.
struct alignas(64) Chunk {
  DrawCursor begin, end;
  const RepeatedRun* repeated;
  DrawCursor reached = isRepeat() ? end : begin;
  const SortedItems* newest = nullptr;

  bool isRepeat() const { return repeated != nullptr && repeated->round->number != 0; }
};

DrawCursor endOfChunk(DrawList draws, DrawCursor at, size_t wantedCost) {
  for (size_t cost = 0; cost < wantedCost && at.draw < draws.size();) {
    const size_t left = draws[at.draw]->primitives - at.primitive;
    const size_t room =
        (wantedCost - cost + kClusterPrimitives) / kClusterPrimitives * kClusterPrimitives;
    cost += std::min(left, room) + kCostOfDraw;
    at = left <= room ? DrawCursor{at.draw + 1, 0}
                      : DrawCursor{at.draw, static_cast<uint32_t>(at.primitive + room)};
  }
  return at;
}

// No chunk crosses the start or end of a repeated run.
std::pmr::vector<Chunk> cutIntoChunks(DrawList draws, DrawCursor from,
                                      std::span<const RepeatedRun> runs, ShortListMemory& memory) {
  constexpr size_t kMostChunks = 4096;
  size_t total = 0;
  for (const Draw* draw : draws.subspan(from.draw)) total += draw->primitives + kCostOfDraw;
  const size_t wanted = std::clamp(total / (8 * poolThreads()), kLeastChunkCost, kMostChunkCost);
  std::pmr::vector<Chunk> chunks(&memory);
  for (DrawCursor at = from; at.draw < draws.size() && chunks.size() < kMostChunks;) {
    if (!runs.empty() && at.draw == runs[0].end) runs = runs.subspan(1);
    const RepeatedRun* run = !runs.empty() && at.draw >= runs[0].first ? runs.data() : nullptr;
    const size_t limit = run != nullptr ? run->end : runs.empty() ? draws.size() : runs[0].first;
    const DrawCursor end = run != nullptr && run->round->number != 0
                               ? DrawCursor{limit, 0}
                               : endOfChunk(draws.first(limit), at, wanted);
    chunks.push_back({std::exchange(at, end), end, run});
  }
  return chunks;
}

// The chunks whose items are those of `chunk`.
std::span<const Chunk> binnedFor(const Chunk& chunk, std::span<const Chunk> all) {
  if (!chunk.isRepeat()) return {&chunk, 1};
  const auto from = [&](size_t draw) {
    return std::partition_point(all.begin(), all.end(),
                                [&](const Chunk& other) { return other.begin.draw < draw; });
  };
  const RepeatedRun& run = *chunk.repeated;
  return {from(run.original), from(run.original + (run.end - run.first))};
}

bool stencilDecidesIn(DrawList draws, const Chunk& chunk) {
  const size_t end = chunk.end.draw + (chunk.end.primitive != 0 ? 1 : 0);
  const DrawList own = draws.first(end).subspan(chunk.begin.draw);
  return std::any_of(own.begin(), own.end(), [](const Draw* draw) {
    return draw->clear == nullptr && draw->raster->tests.testsStencil &&
           !draw->raster->affectsOnlyStencil();
  });
}

// A range of numbers that threads take from either end.
class alignas(64) Band {
 public:
  void set(size_t first, size_t end) {
    range_ = {static_cast<uint32_t>(first), static_cast<uint32_t>(end)};
  }

  std::optional<uint32_t> take(bool lowest) {
    for (Range range = range_; range.first < range.end;) {
      const Range rest =
          lowest ? Range{range.first + 1, range.end} : Range{range.first, range.end - 1};
      if (range_.compare_exchange_weak(range, rest)) return lowest ? range.first : rest.end;
    }
    return {};
  }

 private:
  struct alignas(8) Range {
    uint32_t first, end;
  };
  std::atomic<Range> range_;
};

class ChunkBinner {
 public:
  ChunkBinner(DrawList draws, const kernels::TileGrid& grid, kernels::Arena& arena)
      : draws_(draws),
        target_{grid, arena, list_, kMostItemsOfChunk},
        counts_(grid.count(), &memory_) {}

  // Goes on with the chunk until it ends or has made many items.
  void bin(Chunk& chunk) {
    list_.clear();
    DrawCursor at = chunk.reached;
    while (at != chunk.end && list_.entries().size() <= kMostItemsOfChunk) {
      const Draw& draw = *draws_[at.draw];
      const uint32_t end = at.draw == chunk.end.draw ? chunk.end.primitive : draw.primitives;
      if (draw.clear != nullptr) {
        listClear(draw);
      } else {
        at.primitive = kernels_.bin(draw, at.primitive, end, target_);
      }
      if (at.primitive == draw.primitives) at = {at.draw + 1, 0};
    }
    chunk.newest = target_.arena.copy(SortedItems{sortByTile(), chunk.newest});
    chunk.reached = at;
  }

 private:
  void listClear(const Draw& draw) {
    const kernels::TileGrid& grid = target_.grid;
    const Rect area = intersection(draw.clear->area, grid.bounds);
    if (area.empty()) return;
    const Item item = {target_.arena.copy(kernels::Patch{&draw}), {}, 0, 0};
    for (int row = area.y0 >> grid.shift; row <= (area.y1 - 1) >> grid.shift; ++row) {
      auto* next = list_.room(grid.columns);
      for (int column = area.x0 >> grid.shift; column <= (area.x1 - 1) >> grid.shift; ++column)
        *next++ = {item, static_cast<uint32_t>(row * grid.columns + column)};
      list_.commit(next);
    }
  }

  // A counting sort, which keeps each tile's items in order.
  std::span<TileRun> sortByTile() {
    tiles_.clear();
    for (const auto& entry : list_.entries())
      if (counts_[entry.tile]++ == 0) tiles_.push_back(entry.tile);
    Item* items = target_.arena.allocate<Item>(list_.entries().size());
    const std::span runs(target_.arena.allocate<TileRun>(tiles_.size()), tiles_.size());
    uint32_t start = 0;
    for (size_t i = 0; i < runs.size(); ++i) {
      uint32_t& count = counts_[tiles_[i]];
      runs[i] = {{{items + start, count}}, tiles_[i]};
      start += std::exchange(count, start);
    }
    for (const auto& entry : list_.entries()) items[counts_[entry.tile]++] = entry.item;
    for (const uint32_t tile : tiles_) counts_[tile] = 0;
    return runs;
  }

  const kernels::Kernels& kernels_ = kernels::kernels();
  DrawList draws_;
  kernels::ItemList list_;
  kernels::BinTarget target_;
  ShortListMemory memory_;
  std::pmr::vector<uint32_t> counts_, tiles_{&memory_};
};

}  // namespace

DrawCursor Bins::fill(DrawList draws, DrawCursor from, size_t budgetBytes) {
  heads_.assign(grid_.count(), nullptr);
  stencilDecides_.assign(grid_.count(), 0);
  touched_.clear();
  itemCount_ = 0;
  arenas_.clear();
  if (from.draw == draws.size()) return from;
  kernels::Arena& ownArena = arenas_.emplace_back(blockPool());
  ShortListMemory memory;
  std::pmr::vector<const Draw*> own(draws.begin(), draws.end(), &memory);
  draws = own;
  const std::vector<RepeatedRun> repeated =
      repeats_ == Repeats::InRounds
          ? findRepeats(own, from.draw + (from.primitive != 0 ? 1 : 0), ownArena)
          : std::vector<RepeatedRun>();
  // Rounds can share items only within a wave.
  if (!repeated.empty()) budgetBytes = std::max(budgetBytes, kLeastBudgetOfRepeats);
  std::pmr::vector<Chunk> chunks = cutIntoChunks(draws, from, repeated, memory);
  const size_t threads = std::min<size_t>(chunks.size(), poolThreads());
  while (arenas_.size() < threads) arenas_.emplace_back(blockPool(arenas_.size()));
  std::atomic<size_t> nextChunk = 0;
  std::atomic<size_t> spent = 0;
  parallelFor(threads, [&](size_t thread) {
    kernels::Arena& arena = arenas_[thread];
    ChunkBinner binner(draws, grid_, arena);
    for (size_t i = 0; spent <= budgetBytes && (i = nextChunk++) < chunks.size();) {
      while (chunks[i].reached != chunks[i].end) {
        const size_t before = arena.usedBytes();
        binner.bin(chunks[i]);
        spent += arena.usedBytes() - before;
        if (spent > budgetBytes) break;
      }
    }
  });

  // What lies beyond an unfinished chunk is binned again in the next wave.
  size_t usable = 0;
  while (usable + 1 < chunks.size() && chunks[usable].reached == chunks[usable].end) ++usable;
  for (size_t i = usable + 1; i-- > 0;) {
    const Chunk& chunk = chunks[i];
    const std::span<const Chunk> binned = binnedFor(chunk, chunks);
    const bool decides = stencilDecidesIn(draws, chunk);
    for (size_t source = binned.size(); source-- > 0;)
      for (const SortedItems* sorted = binned[source].newest; sorted != nullptr;
           sorted = sorted->older)
        for (auto& [run, tile] : sorted->runs) {
          ItemRun& listed = chunk.isRepeat() ? *ownArena.copy(run) : run;
          listed.round = chunk.repeated != nullptr ? chunk.repeated->round : nullptr;
          prepend(listed, tile);
          if (decides) stencilDecides_[tile] = 1;
        }
  }
  return chunks[usable].reached;
}

void Bins::prepend(ItemRun& run, uint32_t tile) {
  if (heads_[tile] == nullptr) touched_.push_back(tile);
  run.next = std::exchange(heads_[tile], &run);
  itemCount_ += run.items.size();
}

void Bins::render(const kernels::TileTarget& target) {
  // Below this, waking another thread takes longer than the work.
  constexpr size_t kTilesPerThread = 8, kItemsPerThread = 256;
  std::sort(touched_.begin(), touched_.end());
  const size_t useful = std::min(
      touched_.size(), touched_.size() / kTilesPerThread + itemCount_ / kItemsPerThread + 1);
  // Each thread has a band of tiles, much the same from frame to frame, so that cores do not take
  // pixels from each other's caches. One that is done takes the far end of another's.
  ShortListMemory memory;
  std::pmr::vector<Band> bands(std::min<size_t>(useful, poolThreads()), &memory);
  for (size_t i = 0; i < bands.size(); ++i)
    bands[i].set(touched_.size() * i / bands.size(), touched_.size() * (i + 1) / bands.size());
  parallelFor(bands.size(), [&](size_t share) {
    const BorrowedScratch scratch(share);
    kernels::TileTarget own = target;
    kernels::PlaneFate& stencil = own.planes[kernels::kStencilPlane];
    for (size_t step = 0; step < bands.size(); ++step) {
      // Neighbouring bands run in opposite directions, so that help starts where they meet.
      const size_t band = (share + step) % bands.size();
      while (const auto index = bands[band].take((band % 2 == 0) == (step == 0))) {
        const uint32_t tile = touched_[*index];
        if (stencil.memory.pixels == nullptr) stencil.matters = stencilDecides_[tile] != 0;
        kernels::kernels().renderTile(own, grid_.area(tile), heads_[tile], *scratch);
      }
    }
  });
}

size_t Bins::usedBytes() const {
  size_t bytes = 0;
  for (const kernels::Arena& arena : arenas_) bytes += arena.usedBytes();
  return bytes;
}

}  // namespace helio::tile
