// The clusters of retained geometry, kept with its buffer until that changes.
#pragma once

#include "kernels/kernels.h"

namespace helio {

/// Null until the same unchanged mesh is drawn a second time, and for a mesh that is not retained,
/// is too small to gain, or would take its buffer over budget.
std::shared_ptr<const kernels::Clusters> preparedClusters(const kernels::Mesh& mesh);

/// The tree of a draw of prepared triangles, made on first use. Null if its mesh has none.
const kernels::TriangleTree* preparedTree(const kernels::Draw& draw);

}  // namespace helio
