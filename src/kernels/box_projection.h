// Where the triangles inside boxes in model space can land on the device.
#pragma once

#include <cmath>

#include "kernels/projection.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// A vector of boxes. The bounds allow for every rounding on a vertex's way.
class ProjectedBoxes {
 public:
  /// `boxes` is six vectors: the centres, then the extents.
  HWY_INLINE ProjectedBoxes(const Draw& draw, const float* boxes) : view_(*draw.view) {
    Floats4 center;
    Floats3 extent;
    Floats4 magnitude;
    for (size_t axis = 0; axis < 3; ++axis) {
      center[axis] = load(boxes + axis * kLanes);
      extent[axis] = load(boxes + (3 + axis) * kLanes);
      magnitude[axis] = hn::Abs(center[axis]) + extent[axis];
    }
    center[3] = magnitude[3] = splat(1.0F);
    const auto errorOf = [&](const Vec4& row) HELIO_INLINE {
      const Vec4 size = {std::abs(row[0]), std::abs(row[1]), std::abs(row[2]), std::abs(row[3])};
      return dot4(size, magnitude) * splat(0x1p-19F);
    };
    const auto reachOf = [&](const Floats3& row) HELIO_INLINE {
      return dot3(Floats3{hn::Abs(row[0]), hn::Abs(row[1]), hn::Abs(row[2])}, extent);
    };
    const Vec4 wRow = matrixRow(*draw.modelToClip, 3);
    const Floats w = dot4(wRow, center);
    const Floats wError = errorOf(wRow);
    leastW_ = w - reachOf(splat3(wRow)) - wError;
    const Floats inverse = splat(1.0F) / w;
    const Floats inverseLeast = splat(1.001F) / leastW_;
    // x / w differs from its value u at the centre by (x - u w) / w, whose top is linear.
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
      const Vec4 row = matrixRow(*draw.modelToClip, axis);
      const Floats u = middle_[axis] = dot4(row, center) * inverse;
      const auto term = [&](int i)
                            HELIO_INLINE { return NegMulAdd(u, splat(wRow[i]), splat(row[i])); };
      reach_[axis] =
          (reachOf({term(0), term(1), term(2)}) + MulAdd(hn::Abs(u), wError, errorOf(row))) *
          inverseLeast;
    }
    wellInFront_ = hn::And(leastW_ > w * splat(0.125F), leastW_ > splat(1e6F * kSmallestW));
  }

  /// Whether no triangle needs clipping, nor any in a part of these boxes.
  HWY_INLINE bool areInside() const {
    FloatMask inside = wellInFront_;
    for (int axis = 0; axis < 3; ++axis)
      inside = hn::And(inside, hn::And(middle_[axis] - reach_[axis] > splat(view_.low[axis]),
                                       middle_[axis] + reach_[axis] < splat(view_.high[axis])));
    return hn::AllTrue(kFloats, hn::And(inside, leastW_ < splat(1e30F)));
  }

  /// The least and greatest device coordinate, with the reach stretched by `stretch`.
  HWY_INLINE std::array<Floats, 2> range(int axis, float stretch = 1) const {
    const float scale = view_.scale[axis];
    const float offset = view_.offset[axis];
    const Floats scaled = middle_[axis] * splat(scale);
    const Floats rounding = (hn::Abs(scaled) + splat(std::abs(offset))) * splat(0x1p-21F);
    const Floats reach = MulAdd(reach_[axis], splat(std::abs(scale) * stretch), rounding);
    return {scaled + splat(offset) - reach, scaled + splat(offset) + reach};
  }

 private:
  const ViewProgram& view_;
  Floats3 middle_, reach_;
  Floats leastW_;
  FloatMask wellInFront_;
};

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
