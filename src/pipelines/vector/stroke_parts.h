// What the visibility of lines and dots needs besides carving.
#pragma once

#include "visibility.h"

namespace helio::vector {

/// Whether lines cross each other too often to be cut at every crossing.
bool linesAreTangled(const Scene& scene);
/// The stretches of a segment that `pieces` lie along, with gaps of less than `slack` closed.
std::vector<std::pair<double, double>> sharesCovered(std::span<const Convex> pieces, Point start,
                                                     Point step, double slack);
/// Sorts the dots, and the lines if they are `tangled`, since they have not been cut by each other.
void sortFarToNear(std::span<Part> parts, const Scene& scene, bool tangled);

}  // namespace helio::vector
