// Finds runs of draws that put the same triangles in the same places as an earlier run, as
// multi-pass lighting does. Only the first of them is binned.
#pragma once

#include "kernels/kernels.h"

namespace helio::tile {

using DrawList = std::span<const kernels::Draw* const>;

/// Consecutive draws that are one round of a repeated run.
struct RepeatedRun {
  size_t first, end;
  size_t original;  ///< Where round 0 starts.
  const kernels::Round* round;
};

/// Looks from `first` on, and returns the runs in drawing order. Each draw of a round 0 is replaced
/// by a copy that knows its repeats.
std::vector<RepeatedRun> findRepeats(std::span<const kernels::Draw*> draws, size_t first,
                                     kernels::Arena& arena);

}  // namespace helio::tile
