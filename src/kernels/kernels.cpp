#include "kernels/entry_points.h"

namespace helio::kernels {

HELIO_KERNEL_TABLE(Kernels, &assemble, &buildClusters, &buildTree, &indexOccluders, &bin,
                   &renderTile, &emitSpans, &mergeSpan, &resolveRow)

}  // namespace helio::kernels
