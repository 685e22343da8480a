#include "kernels/sampling.h"

#include "kernels/color_math.h"
#include "kernels/cube_map.h"
#include "kernels/texel_filter.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

using FaceBatch = BatchOf<int32_t>;

HWY_INLINE Floats3 load3(const std::array<BatchOf<float>, 3>& batch, int at) {
  return {load(&batch[0][at]), load(&batch[1][at]), load(&batch[2][at])};
}

// Turns directions into faces and coordinates on them, derivatives too.
void projectOnCube(const TextureProgram& texture, TexCoordBatch& coords, int count,
                   FaceBatch& faces) {
  for (int at = 0; at < count; at += kLanes) {
    const CubeFaces face(load3(coords.at, at));
    store(face.number(), &faces[at]);
    const Floats3 local = face.inFrame(load3(coords.at, at));
    const Floats inverse = splat(1.0F) / local[2];
    const std::array<Floats, 2> onFace = {local[0] * inverse, local[1] * inverse};
    for (int axis = 0; axis < 2; ++axis)
      store(MulAdd(onFace[axis], splat(0.5F), splat(0.5F)), &coords.at[axis][at]);
    if (!texture.needsLod) continue;
    for (auto* slopes : {&coords.dx, &coords.dy}) {
      const Floats3 slope = face.inFrame(load3(*slopes, at));
      for (int axis = 0; axis < 2; ++axis)
        store(NegMulAdd(onFace[axis], slope[2], slope[axis]) * inverse * splat(0.5F),
              &(*slopes)[axis][at]);
    }
  }
}

template <int kAxes>
class BatchSampler {
 public:
  HWY_INLINE BatchSampler(const UnitProgram& unit, bool seamless, TexCoordBatch& coords,
                          const int32_t* faces, int count, const Rgba8* lit)
      : texture_(*unit.texture),
        sampler_(texture_.sampler),
        coords_(coords),
        faces_(faces),
        lit_(lit),
        count_(count),
        seamless_(seamless),
        bias_(std::clamp(sampler_.lodBias + unit.env.lodBias, -kLargestBias, kLargestBias)) {
    const bool normalized = texture_.target != TextureTarget::Rectangle;
    for (int axis = 0; axis < kAxes; ++axis) {
      const auto size = static_cast<float>(texture_.levels[0].size[axis]);
      texelsPerUnit_[axis] = normalized ? size : 1;
      extent_[axis] = normalized ? 1 : size;
    }
    if (texture_.target == TextureTarget::Line) texelsPerUnit_[1] = 0;
  }

  HWY_INLINE void run(Rgba8* texels) {
    const bool anisotropic = sampler_.maxAnisotropy > 1 && sampler_.minFilter == Filter::Linear;
    if (anisotropic) return sampleAlongFootprints(texels);
    if (texture_.needsLod) {
      chooseLevels([&](int at) HELIO_INLINE {
        return hn::Max(squaredStep(coords_.dx, at), squaredStep(coords_.dy, at));
      });
    } else if (faces_ != nullptr) {
      std::fill_n(levels_.begin(), count_ + kLanes, 0);
    }
    sampleLevels(coords_.at, texels);
  }

 private:
  static constexpr float kLargestBias = 16;

  HWY_INLINE VectorSet wantedVectors() const {
    if (lit_ == nullptr) return ~VectorSet() >> (64 - (count_ + kLanes - 1) / kLanes);
    VectorSet wanted = 0;
    for (int at = 0; at < count_; at += kLanes)
      wanted |= VectorSet{litLanes(load(lit_ + at)) != 0} << (at / kLanes);
    return wanted;
  }

  // The square of the distance in texels that one pixel spans.
  HWY_INLINE Floats squaredStep(const std::array<BatchOf<float>, 3>& slopes, int at) const {
    Floats sum = splat(1e-30F);
    for (int axis = 0; axis < kAxes; ++axis) {
      const Floats step = load(&slopes[axis][at]) * splat(texelsPerUnit_[axis]);
      sum = MulAdd(step, step, sum);
    }
    return sum;
  }

  template <class SquaredStepAt>
  HWY_INLINE void chooseLevels(const SquaredStepAt& squaredStepAt) {
    const bool nearestMips =
        sampler_.minFilter == Filter::Nearest && sampler_.mipFilter != MipFilter::None;
    const float changeover = sampler_.magFilter == Filter::Linear && nearestMips ? 0.5F : 0;
    const bool blends = sampler_.mipFilter == MipFilter::Linear;
    const Ints lastLevel = splat((texture_.levelCount - 1) << kWeightBits);
    const Ints magnifiesNearest = splat(sampler_.magFilter == Filter::Nearest ? -1 : 0);
    const float highest = std::min(sampler_.maxLod, float{kMaxMipLevels});
    Ints anyMinified = splat(0);
    for (int at = 0; at < count_; at += kLanes) {
      // NaN and infinity have the largest exponent, whatever their sign.
      const Floats logarithm = roughLog2(hn::Abs(squaredStepAt(at)));
      const Floats lod =
          clamp(MulAdd(logarithm, splat(0.5F), splat(bias_)), sampler_.minLod, highest);
      const Ints minified = hn::VecFromMask(kInts, maskOf(lod > splat(changeover)));
      const Ints fixed =
          minified & hn::Min(roundToInts(lod * splat(float{1 << kWeightBits})), lastLevel);
      const Ints weight = fixed & splat(blends ? kFullWeight : 0);
      store(hn::ShiftRight<kWeightBits>(fixed + splat(blends ? 0 : kFullWeight / 2)), &levels_[at]);
      store(weight, &weights_[at]);
      store(minified ^ magnifiesNearest, &nearest_[at]);
      betweenLevels_ |= VectorSet{bitsOf(weight > splat(0)) != 0} << (at / kLanes);
      anyMinified = anyMinified | minified;
    }
    minifies_ = !hn::AllTrue(kInts, anyMinified == splat(0));
  }

  HWY_INLINE void sampleLevels(std::array<BatchOf<float>, 3>& coords, Rgba8* texels) {
    for (int axis = 0; axis < kAxes; ++axis) {
      const Wrap wrap = seamless_ ? Wrap::Clamp : sampler_.wrap[axis];
      float* values = coords[axis].data();
      const auto wrapAll = [values, count = count_, extent = extent_[axis]](Wrap known)
                               HELIO_INLINE {
                                 HWY_UNROLL(2)
                                 for (int at = 0; at < count; at += kLanes)
                                   store(wrapped(load(values + at), known, extent), values + at);
                               };
      if (wrap == Wrap::Repeat) {
        wrapAll(Wrap::Repeat);
      } else if (wrap == Wrap::ClampToEdge || wrap == Wrap::Clamp) {
        wrapAll(Wrap::Clamp);
      } else {
        wrapAll(wrap);
      }
    }
    const bool mixesFilters = minifies_ && sampler_.minFilter != sampler_.magFilter;
    FilterJob job = {texture_,
                     seamless_,
                     coords,
                     minifies_ || faces_ != nullptr ? levels_.data() : nullptr,
                     faces_,
                     mixesFilters ? nearest_.data() : nullptr,
                     sampler_.magFilter,
                     lit_};
    const VectorSet wanted = wantedVectors();
    filterTexels(job, wanted, texels);
    betweenLevels_ &= wanted;
    if (betweenLevels_ == 0) return;
    BatchOf<int32_t> nextLevels;
    BatchOf<Rgba8> coarser;
    for (int at = 0; at < count_; at += kLanes)
      store(hn::Min(load(&levels_[at]) + splat(1), splat(texture_.levelCount - 1)),
            &nextLevels[at]);
    job.levels = nextLevels.data();
    filterTexels(job, betweenLevels_, coarser.data());
    for (int at = 0; at < count_; at += kLanes)
      if ((betweenLevels_ >> (at / kLanes) & 1) != 0)
        store(narrow(lerp(widen(load(texels + at)), widen(load(&coarser[at])),
                          inBothHalves(load(&weights_[at])))),
              texels + at);
  }

  // EXT_texture_filter_anisotropic's own scheme: probes spread along the longer axis.
  HWY_NOINLINE void sampleAlongFootprints(Rgba8* texels) {
    BatchOf<float> probes;
    BatchOf<int32_t> alongX;
    Floats most = splat(1.0F);
    chooseLevels([&](int at) HELIO_INLINE {
      const Floats inX = clamp(squaredStep(coords_.dx, at), 0, 1e30F);
      const Floats inY = clamp(squaredStep(coords_.dy, at), 0, 1e30F);
      const Floats ratio = hn::Sqrt(hn::Max(inX, inY) / hn::Max(hn::Min(inX, inY), splat(1.0F)));
      const Floats count =
          clamp(hn::Ceil(ratio - splat(0.01F)), 1, std::min(sampler_.maxAnisotropy, 16.0F));
      store(hn::Ceil(count), &probes[at]);
      store(hn::VecFromMask(kInts, maskOf(inX > inY)), &alongX[at]);
      most = hn::Max(most, count);
      return hn::Max(inX, inY) / (count * count);
    });
    std::array<Floats4, kBatchFragments / kLanes> sums;
    sums.fill(splat4(Vec4{}));
    for (Floats probe = splat(0.0F); !hn::AllFalse(kFloats, probe < most);
         probe = probe + splat(1.0F)) {
      std::array<BatchOf<float>, 3> positions = coords_.at;
      for (int at = 0; at < count_; at += kLanes) {
        const Floats shift = (probe + splat(0.5F)) / load(&probes[at]) - splat(0.5F);
        for (int axis = 0; axis < kAxes; ++axis) {
          const Floats slope = select(load(&alongX[at]) < splat(0), load(&coords_.dx[axis][at]),
                                      load(&coords_.dy[axis][at]));
          store(MulAdd(slope, shift, load(&positions[axis][at])), &positions[axis][at]);
        }
      }
      sampleLevels(positions, texels);
      for (int at = 0; at < count_; at += kLanes) {
        const Floats4 color = unpackChannels(load(texels + at));
        for (int c = 0; c < 4; ++c)
          sums[at / kLanes][c] += hn::IfThenElseZero(probe < load(&probes[at]), color[c]);
      }
    }
    for (int at = 0; at < count_; at += kLanes) {
      for (Floats& channel : sums[at / kLanes]) channel = channel / load(&probes[at]);
      store(packChannels(sums[at / kLanes]), texels + at);
    }
  }

  const TextureProgram& texture_;
  const Sampler sampler_;
  TexCoordBatch& coords_;
  const int32_t* faces_;
  const Rgba8* lit_;
  int count_;
  bool seamless_, minifies_ = false;
  float bias_;
  std::array<float, kAxes> texelsPerUnit_, extent_;
  VectorSet betweenLevels_ = 0;
  BatchOf<int32_t> levels_, weights_, nearest_;
};

}  // namespace

void sampleTexture(const UnitProgram& unit, bool seamless, TexCoordBatch& coords, int count,
                   const Rgba8* lit, Rgba8* texels) {
  const TextureProgram& texture = *unit.texture;
  if (texture.target == TextureTarget::Volume)
    return BatchSampler<3>(unit, false, coords, nullptr, count, lit).run(texels);
  FaceBatch faces;
  const bool isCube = texture.target == TextureTarget::Cube;
  if (isCube) projectOnCube(texture, coords, count, faces);
  BatchSampler<2>(unit, seamless && isCube && !texture.isDepth, coords,
                  isCube ? faces.data() : nullptr, count, lit)
      .run(texels);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
