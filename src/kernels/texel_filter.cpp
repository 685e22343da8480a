#include "kernels/texel_filter.h"

#include "kernels/color_math.h"
#include "kernels/cube_map.h"
#include "kernels/deferred_depth.h"
#include "kernels/fragment_tests.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

template <class Use>
HWY_INLINE void forEachVectorIn(VectorSet vectors, const Use& use) {
  for (; vectors != 0; vectors &= vectors - 1)
    use(static_cast<size_t>(std::countr_zero(vectors)) * kLanes);
}

// A line is a plane one texel high. One loop finds each vector's texels and sorts it by what they
// need; short loops with no branches then keep many loads in flight.
template <int kAxes, bool kMipmapped>
class TexelFilter {
 public:
  HWY_INLINE explicit TexelFilter(const FilterJob& job)
      : job_(job), texture_(job.texture), base_(texture_.levels[0]) {
    for (int axis = 0; axis < kAxes; ++axis) {
      wrap_[axis] = job.seamless ? Wrap::Clamp : texture_.sampler.wrap[axis];
      hasBorder_ |=
          wrap_[axis] == Wrap::ClampToBorder || (wrap_[axis] == Wrap::Clamp && !isNearest());
    }
  }

  HWY_INLINE void run(VectorSet vectors, Rgba8* texels) {
    const Ints opaque = splat(texture_.opaqueBits);
    if constexpr (kAxes == 2 && !kMipmapped)
      if (isNearest() && texture_.deferred != nullptr) return lookUpNearest(vectors, texels);
    if (isNearest())
      return forEachVectorIn(
          vectors, [&](size_t at) HELIO_INLINE { store(sampleNearest(at) | opaque, texels + at); });
    const VectorSet interior = locate(vectors);
    forEachVectorIn(interior, [&](size_t at) HELIO_INLINE {
      store(narrow(filterInterior(at)) | opaque, texels + at);
    });
    if (hasBorder_ || texture_.isDepth) {
      forEachVectorIn(vectors & ~interior, [&](size_t at) HELIO_INLINE {
        store(narrow(filterAnywhere<true>(at)) | opaque, texels + at);
      });
    } else {
      forEachVectorIn(vectors & ~interior, [&](size_t at) HELIO_INLINE {
        store(narrow(filterAnywhere<false>(at)) | opaque, texels + at);
      });
    }
  }

 private:
  using PerAxis = std::array<Ints, kAxes>;

  // The image that each lane reads.
  struct Images {
    Ints number;
    PerAxis size;
    Ints rowTexels, layerTexels;
  };

  bool isNearest() const { return job_.nearest == nullptr && job_.filter == Filter::Nearest; }
  bool stopsAtEdge(int axis) const {
    return wrap_[axis] == Wrap::ClampToEdge || wrap_[axis] == Wrap::MirroredRepeat;
  }

  HWY_INLINE Images imagesAt(size_t at) const {
    Images images = {splat(0), {}, splat(base_.rowTexels), splat(base_.layerTexels)};
    for (int axis = 0; axis < kAxes; ++axis) images.size[axis] = splat(base_.size[axis]);
    if constexpr (kMipmapped) {
      images.number = load(job_.levels + at);
      for (int axis = 0; axis < kAxes; ++axis)
        images.size[axis] = hn::Max(images.size[axis] >> images.number, splat(1));
      images.rowTexels = images.size[0] + splat(2 * texture_.border);
      images.layerTexels = images.rowTexels * (images.size[1] + splat(2 * texture_.border));
      if (job_.faces != nullptr)
        images.number = images.number * splat(kCubeFaces) + load(job_.faces + at);
    }
    return images;
  }

  HWY_INLINE Floats inTexels(const Images& images, int axis, size_t at) const {
    return load(&job_.coords[axis][at]) *
           toFloats(select(normalized_, images.size[axis], splat(1)));
  }

  HWY_INLINE Ints nearestTexel(const Images& images, int axis, Floats position) const {
    const Ints last = images.size[axis] - splat(wrap_[axis] == Wrap::ClampToBorder ? 0 : 1);
    return hn::Max(hn::Min(roundToInts(hn::Floor(position)), last), splat(-1));
  }

  static HWY_INLINE Ints offsetOf(const Images& images, const PerAxis& texel) {
    const Ints inLayer = texel[1] * images.rowTexels + texel[0];
    return kAxes == 2 ? inLayer : texel[kAxes - 1] * images.layerTexels + inLayer;
  }

  // Returns the vectors whose taps are all inside one image.
  HWY_INLINE VectorSet locate(VectorSet vectors) {
    PerAxis unbounded;
    for (int axis = 0; axis < kAxes; ++axis)
      unbounded[axis] = splat(stopsAtEdge(axis) ? 0 : 1 << 30);
    const int32_t* nearest = job_.nearest;
    VectorSet interior = 0;
    forEachVectorIn(vectors, [&](size_t at) HELIO_INLINE {
      const Images images = imagesAt(at);
      PerAxis texel;
      Ints outside =
          kMipmapped ? hn::VecFromMask(kInts, images.number != splat(hn::GetLane(images.number)))
                     : splat(0);
      HWY_UNROLL(3)
      for (int axis = 0; axis < kAxes; ++axis) {
        const Floats position = inTexels(images, axis, at);
        Ints fixed = roundToInts(
            MulAdd(position, splat(float{1 << kWeightBits}), splat(-0.5F * (1 << kWeightBits))));
        if (kMipmapped && nearest != nullptr)
          fixed = hn::IfVecThenElse(
              load(nearest + at), hn::ShiftLeft<kWeightBits>(nearestTexel(images, axis, position)),
              fixed);
        // Held just short of the last texel's centre, a clamped tap needs no texel beyond it.
        const Ints last = images.size[axis] - splat(1);
        const Ints highest = hn::ShiftLeft<kWeightBits>(last) - splat(1) + unbounded[axis];
        fixed = hn::Max(hn::Min(fixed, highest), splat(0) - unbounded[axis]);
        store(fixed, &fixed_[axis][at]);
        texel[axis] = hn::ShiftRight<kWeightBits>(fixed);
        outside = hn::Or3(outside, texel[axis], (last - splat(1)) - texel[axis]);
      }
      store(offsetOf(images, texel), &offsets_[at]);
      if (kMipmapped) store(images.number, &imageNumbers_[at]);
      interior |= VectorSet{bitsOf(outside < splat(0)) == 0} << (at / kLanes);
    });
    return texture_.isDepth ? 0 : interior;
  }

  HWY_INLINE Shorts weight(int axis, size_t at) const {
    return inBothHalves(load(&fixed_[axis][at]) & splat(kFullWeight));
  }

  HWY_INLINE WideColors filterInterior(size_t at) const {
    const TextureLevel& level = kMipmapped ? texture_.levels[imageNumbers_[at]] : base_;
    const auto layer = [&](const uint32_t* texels) HELIO_INLINE {
      const auto row = [&](const uint32_t* start) HELIO_INLINE {
        const auto [left, right] = gather2([&](int lane) { return start + offsets_[at + lane]; });
        return lerp(widen(left), widen(right), weight(0, at));
      };
      return lerp(row(texels), row(texels + level.rowTexels), weight(1, at));
    };
    if constexpr (kAxes == 3)
      return lerp(layer(level.texels), layer(level.texels + level.layerTexels), weight(2, at));
    return layer(level.texels);
  }

  // The first texel is from -1 to the last, unless the axis has a border.
  template <bool kSpecial>
  HWY_INLINE std::array<Ints, 2> tapsOf(int axis, Ints size, Ints first) const {
    const Ints second = first + splat(1);
    if (kSpecial && wrap_[axis] != Wrap::Repeat && !stopsAtEdge(axis))
      return {hn::Max(hn::Min(first, size), splat(-1)), hn::Max(hn::Min(second, size), splat(-1))};
    // At an edge that stops, only a side of one texel gets here, for which wrapping does as well.
    return {first + (hn::ShiftRight<31>(first) & size), hn::IfThenElseZero(second < size, second)};
  }

  template <bool kSpecial>
  HWY_INLINE WideColors filterAnywhere(size_t at) const {
    const Images images = imagesAt(at);
    std::array<std::array<Ints, 2>, kAxes> taps;
    for (int axis = 0; axis < kAxes; ++axis)
      taps[axis] = tapsOf<kSpecial>(axis, images.size[axis],
                                    hn::ShiftRight<kWeightBits>(load(&fixed_[axis][at])));
    const Lanes<const uint32_t*> texels = texelsOf(images);
    const bool onlyBorderColor = !job_.seamless && !texture_.isDepth && texture_.border == 0;
    const auto layer = [&](int z) HELIO_INLINE {
      const auto row = [&](int y) HELIO_INLINE {
        const auto tap = [&](int x) HELIO_INLINE {
          PerAxis texel = {taps[0][x], taps[1][y]};
          if constexpr (kAxes == 3) texel[2] = taps[2][z];
          if (!kSpecial) return widen(fetch(texels, offsetOf(images, texel)));
          return widen(onlyBorderColor ? fetchOrBorder(images, texels, texel)
                                       : fetchSpecial(images, texels, texel, at));
        };
        return lerp(tap(0), tap(1), weight(0, at));
      };
      return lerp(row(0), row(1), weight(1, at));
    };
    if constexpr (kAxes == 3) return lerp(layer(0), layer(1), weight(2, at));
    return layer(0);
  }

  HWY_INLINE PerAxis nearestTexels(const Images& images, size_t at) const {
    PerAxis texel;
    for (int axis = 0; axis < kAxes; ++axis)
      texel[axis] = nearestTexel(images, axis, inTexels(images, axis, at));
    return texel;
  }

  HWY_INLINE Ints sampleNearest(size_t at) const {
    const Images images = imagesAt(at);
    const PerAxis texel = nearestTexels(images, at);
    if (hasBorder_ || texture_.isDepth) return fetchSpecial(images, texelsOf(images), texel, at);
    return fetch(texelsOf(images), offsetOf(images, texel));
  }

  HWY_INLINE Lanes<const uint32_t*> texelsOf(const Images& images) const {
    Lanes<const uint32_t*> texels;
    const Lanes<int32_t> numbers = kMipmapped ? spilled(images.number) : Lanes<int32_t>();
    for (int lane = 0; lane < kLanes; ++lane)
      texels[lane] = kMipmapped ? texture_.levels[numbers[lane]].texels : base_.texels;
    return texels;
  }

  static HWY_INLINE Ints fetch(const Lanes<const uint32_t*>& texels, Ints offset) {
    const Lanes<int32_t> offsets = spilled(offset);
    return gather([&](int lane) { return texels[lane] + offsets[lane]; });
  }

  static HWY_INLINE Mask isOutside(const Images& images, const PerAxis& texel) {
    Ints beyond = splat(0);
    for (int axis = 0; axis < kAxes; ++axis)
      beyond = hn::Or3(beyond, texel[axis], images.size[axis] - splat(1) - texel[axis]);
    return beyond < splat(0);
  }

  HWY_INLINE Ints referenceAt(size_t at) const {
    return asInts(clamp(load(&job_.coords[2][at]), 0, 1));
  }

  HWY_INLINE void ask(DepthQuery& query, const PerAxis& texel, Mask outside, size_t at) const {
    query.x = hn::IfThenZeroElse(outside, texel[0]);
    query.y = hn::IfThenZeroElse(outside, texel[1]);
    query.reference = referenceAt(at);
    query.lanes = kAllLanes & ~bitsOf(outside);
    if (job_.lit != nullptr) query.lanes &= litLanes(load(job_.lit + at));
  }

  // A shadow map's usual way, with all the lookups made together.
  HWY_NOINLINE void lookUpNearest(VectorSet vectors, Rgba8* texels) const {
    std::array<DepthQuery, kBatchFragments / kLanes> queries;
    std::array<Mask, kBatchFragments / kLanes> outside;
    size_t count = 0;
    forEachVectorIn(vectors, [&](size_t at) HELIO_INLINE {
      const Images images = imagesAt(at);
      const PerAxis texel = nearestTexels(images, at);
      outside[count] = isOutside(images, texel);
      ask(queries[count], texel, outside[count], at);
      ++count;
    });
    lookUpDepths(texture_, {queries.data(), count});
    count = 0;
    forEachVectorIn(vectors, [&](size_t at) HELIO_INLINE {
      store(depthColor(queries[count], outside[count]), texels + at);
      ++count;
    });
  }

  HWY_INLINE Ints fetchOrBorder(const Images& images, const Lanes<const uint32_t*>& texels,
                                const PerAxis& texel) const {
    const Mask outside = isOutside(images, texel);
    return select(outside, splat(texture_.borderTexel),
                  fetch(texels, hn::IfThenZeroElse(outside, offsetOf(images, texel))));
  }

  // Borders, cube seams and depth. Each coordinate is from -1 to the size.
  HWY_NOINLINE Ints fetchSpecial(const Images& images, const Lanes<const uint32_t*>& texels,
                                 const PerAxis& texel, size_t at) const {
    const Mask outside = isOutside(images, texel);
    if (job_.seamless && !hn::AllFalse(kInts, outside))
      return fetchAcrossFaces(images, load(job_.faces + at), texel);
    if (texture_.deferred != nullptr) {
      DepthQuery query;
      ask(query, texel, outside, at);
      lookUpDepths(texture_, {&query, 1});
      return depthColor(query, outside);
    }
    const Ints value = texture_.border == 0 ? fetchOrBorder(images, texels, texel)
                                            : fetch(texels, offsetOf(images, texel));
    return texture_.isDepth ? depthColor(value, referenceAt(at)) : value;
  }

  HWY_INLINE Ints fetchAcrossFaces(Images images, Ints face, PerAxis texel) const {
    const auto [landing, x, y] = crossCubeEdge(face, images.size[0], texel[0], texel[1]);
    images.number = images.number - face + landing;
    return fetch(texelsOf(images), y * images.rowTexels + x);
  }

  HWY_INLINE Ints depthColor(const DepthQuery& query, Mask outside) const {
    return depthColor(select(outside, splat(texture_.borderTexel), query.depth), query.reference);
  }

  // OpenGL 1.5, 3.8.14.
  HWY_INLINE Ints depthColor(Ints depth, Ints reference) const {
    const Sampler& sampler = texture_.sampler;
    const Ints shade = sampler.compare
                           ? hn::VecFromMask(kInts, passes(texture_.comparison, reference, depth))
                           : roundToInts(asFloats(depth) * splat(255.0F)) * splat(0x01010101);
    if (sampler.depthMode == DepthMode::Intensity) return shade;
    return sampler.depthMode == DepthMode::Alpha ? shade & splat(kAlphaBits)
                                                 : shade | splat(kAlphaBits);
  }

  const FilterJob job_;
  const TextureProgram& texture_;
  const TextureLevel base_;
  std::array<Wrap, kAxes> wrap_;
  bool hasBorder_ = false;
  const Mask normalized_ =
      splat(static_cast<int>(texture_.target)) != splat(static_cast<int>(TextureTarget::Rectangle));
  std::array<BatchOf<int32_t>, kAxes> fixed_;
  BatchOf<int32_t> offsets_, imageNumbers_;
};

template <int kAxes, bool kMipmapped>
HWY_NOINLINE void filterAs(const FilterJob& job, VectorSet vectors, Rgba8* texels) {
  TexelFilter<kAxes, kMipmapped>(job).run(vectors, texels);
}

}  // namespace

void filterTexels(const FilterJob& job, VectorSet vectors, Rgba8* texels) {
  const bool solid = job.texture.target == TextureTarget::Volume;
  if (job.levels == nullptr)
    return (solid ? filterAs<3, false> : filterAs<2, false>)(job, vectors, texels);
  (solid ? filterAs<3, true> : filterAs<2, true>)(job, vectors, texels);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
