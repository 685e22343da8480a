// The stencil and depth tests on a vector of samples.
#pragma once

#include "kernels/fragment_program.h"
#include "kernels/vector_math.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

HWY_INLINE Mask passes(const RangeTest& test, Ints incoming, Ints stored) {
  return incoming - stored + splat(test.bias) < splat(test.limit);
}

HWY_INLINE Ints updatedStencil(const StencilUpdate& update, Ints old, Mask lanes, Ints otherwise) {
  if (!update.changes) return otherwise;
  const Ints value = ((old & splat(update.keep)) ^ splat(update.flip)) + splat(update.add);
  return select(lanes, clamp(value, update.low, update.high), otherwise);
}

/// Returns the samples that pass, and updates the buffers. Stencil values are 32 bits wide here.
HWY_INLINE Mask testSamples(const TestProgram& tests, Face face, Mask covered, Ints depth,
                            int32_t* depths, int32_t* stencils) {
  Mask passed = covered;
  if (tests.testsDepth) passed = hn::And(passed, passes(tests.depth, depth, load(depths)));
  if (tests.testsStencil) {
    const StencilProgram& stencil = tests.stencil[face];
    const Ints old = load(stencils);
    const Mask allowed =
        passes(stencil.test, splat(stencil.reference), old & splat(stencil.valueMask));
    const Mask hidden = hn::AndNot(passed, hn::And(covered, allowed));
    passed = hn::And(passed, allowed);
    if (tests.writesStencil) {
      Ints value = updatedStencil(stencil.fail, old, hn::AndNot(allowed, covered), old);
      value = updatedStencil(stencil.depthFail, old, hidden, value);
      value = updatedStencil(stencil.pass, old, passed, value);
      store(old ^ ((old ^ value) & splat(stencil.writeMask)), stencils);
    }
  }
  if (tests.writesDepth) store(select(passed, depth, load(depths)), depths);
  return passed;
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
