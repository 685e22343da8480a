// The two parallel phases of a pass: sorting draws into tiles, then drawing the tiles.
#pragma once

#include <deque>
#include <memory_resource>

#include "pipelines/tile/repeats.h"

namespace helio::tile {

/// A place in a list of draws.
struct DrawCursor {
  size_t draw = 0;
  uint32_t primitive = 0;
  bool operator==(const DrawCursor&) const = default;
};

/// For lists that are short in a small pass, which would otherwise spend its time in `malloc`.
class ShortListMemory : public std::pmr::monotonic_buffer_resource {
 public:
  ShortListMemory() : monotonic_buffer_resource(bytes_, sizeof bytes_) {}

 private:
  std::byte bytes_[2048];  // NOLINT(*-c-arrays): used before any member could be constructed.
};

class Bins {
 public:
  enum class Repeats : bool { BinnedAgain, InRounds };

  Bins(const kernels::TileGrid& grid, Repeats repeats) : grid_(grid), repeats_(repeats) {}

  /// Replaces the bins' contents with the draws from `from` on, stopping soon after they fill
  /// `budgetBytes`. Returns where it stopped.
  DrawCursor fill(DrawList draws, DrawCursor from, size_t budgetBytes);

  void render(const kernels::TileTarget& target);

  const kernels::ItemRun* const* byTile() const { return heads_.data(); }
  size_t usedBytes() const;

 private:
  void prepend(kernels::ItemRun& run, uint32_t tile);

  kernels::TileGrid grid_;
  Repeats repeats_;
  struct alignas(64) ThreadArena : kernels::Arena {
    using Arena::Arena;
  };

  ShortListMemory memory_;
  std::pmr::deque<ThreadArena> arenas_{&memory_};
  std::pmr::vector<const kernels::ItemRun*> heads_{&memory_};
  /// For each tile: whether stencil decides anything there but its own values.
  std::pmr::vector<uint8_t> stencilDecides_{&memory_};
  std::pmr::vector<uint32_t> touched_{&memory_};
  size_t itemCount_ = 0;
};

}  // namespace helio::tile
