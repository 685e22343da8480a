// This target's versions of the functions in `Kernels`.
#pragma once

#include "kernels/kernels.h"
#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

void assemble(const Draw& draw, PrimitiveSink& sink);
Clusters buildClusters(const Mesh& mesh);
TriangleTree buildTree(const Clusters& clusters, uint32_t count);
void indexOccluders(DeferredDepth& image, std::span<Caster> casters);
uint32_t bin(const Draw& draw, uint32_t first, uint32_t end, const BinTarget& target);
void renderTile(const TileTarget& target, const Rect& tile, const ItemRun* bin, Scratch& scratch);
void emitSpans(const Item& item, const Rect& tile, int samples, Scratch& scratch, SpanSink sink,
               void* closure);
void mergeSpan(const TargetMemory& target, const TestProgram& tests, const BlendProgram& blend,
               const Span& span);
void resolveRow(const std::array<const Rgba8*, 4>& samples, Rgba8* to, int count);

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
