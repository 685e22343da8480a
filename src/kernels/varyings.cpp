#include "kernels/varyings.h"

#include "kernels/color_math.h"
#include "kernels/vertex_shading.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

HWY_INLINE void readShaded(const ItemLanes& lanes, ShadedCorners& corners,
                           std::array<Floats3, 2>& coverage) {
  const FragmentProgram& program = *lanes.draw().fragment;
  for (int corner = 0; corner < cornersOf(lanes.draw().raster->shape); ++corner) {
    const auto read = [&](size_t offset) HELIO_INLINE {
      return gather4([&](int lane) { return lanes.items[lane]->vertex(corner) + offset; });
    };
    ShadedLanes& out = corners[corner];
    out.color = read(offsetof(DeviceVertex, color));
    if (program.hasSecondary || program.fog.mode != FogMode::Off) {
      static_assert(offsetof(DeviceVertex, fog) ==
                    offsetof(DeviceVertex, secondary) + sizeof(Vec3));
      const Floats4 both = read(offsetof(DeviceVertex, secondary));
      out.secondary = {both[0], both[1], both[2]};
      out.fog = both[3];
    }
    if (program.hasCoverage) {
      static_assert(offsetof(DeviceVertex, size) == offsetof(DeviceVertex, coverage) + 4);
      const Floats4 both = read(offsetof(DeviceVertex, coverage));
      for (int i = 0; i < 2; ++i) coverage[i][corner] = both[i];
    }
    for (const UnitProgram& unit : program.units)
      out.texCoords[unit.unit] = read(offsetof(DeviceVertex, texCoords) + unit.unit * sizeof(Vec4));
  }
}

// A large mesh is seldom in cache. Asking for a whole group's data at once overlaps the misses.
HWY_INLINE void prefetchAttributes(std::span<const Item* const> items) {
  constexpr uint32_t kLargeMesh = 1 << 15;
  const Draw& draw = items.back()->draw();
  if (draw.mesh.count < kLargeMesh && draw.clusters != nullptr) return;
  for (const Item* item : items) {
    const Mesh& own = item->draw().mesh;
    if (own.streams == nullptr) continue;
    const size_t element = elementsBefore(own.topology, item->primitive);
    __builtin_prefetch(own.indices.data != nullptr
                           ? own.indices.data + element * scalarBytes(own.indices.type)
                           : own.streams->data + (element + 1) * own.streams->stride - 1);
  }
}

// How many of the first items can be shaded together.
HWY_INLINE size_t leadingAlike(std::span<const Item* const> items) {
  const auto alike = [first = items[0]](const Item* item) {
    return item->patch->draw == first->patch->draw && (item->tag ^ first->tag) < Item::kShaded;
  };
  items = items.first(std::min(items.size(), kMostShadedTogether * kLanes));
  return std::find_if_not(items.begin(), items.end(), alike) - items.begin();
}

// Picks the values at an item's corners from those at its primitive's.
class CornerPicker {
 public:
  HWY_INLINE CornerPicker(const ItemLanes& lanes, Ints tags)
      : last_(cornersOf(lanes.draw().raster->shape) - 1),
        outline_(!lanes.items[0]->isShaded() &&
                 shapeOf(lanes.draw().mesh.topology) != lanes.draw().raster->shape),
        second_(hn::TestBit(tags, splat(2))),
        third_(hn::TestBit(tags, splat(4))) {}

  template <class ValueAt>
  HWY_INLINE Floats3 operator()(const ValueAt& valueAt) const {
    if (!outline_) return {valueAt(0), valueAt(std::min(1, last_)), valueAt(last_)};
    const Floats to = select(third_, valueAt(0), select(second_, valueAt(2), valueAt(1)));
    return {select(third_, valueAt(2), select(second_, valueAt(1), valueAt(0))), to, to};
  }

 private:
  int last_;
  bool outline_;
  Mask second_, third_;
};

}  // namespace

HWY_INLINE void Varyings::setUpLanes(const ItemLanes& lanes, Ints tags, ShadedCorners& shaded,
                                     int slot, int depthSamples) {
  const Draw& draw = lanes.draw();
  const FragmentProgram& program = *program_;
  std::array<Floats3, 2> coverage;
  const bool isShaded = lanes.items[0]->isShaded();
  if (isShaded) readShaded(lanes, shaded, coverage);

  if (program.addsNothingIfBlack)
    for (const ShadedLanes& corner : std::span(shaded).first(
             cornersOf(isShaded ? draw.raster->shape : shapeOf(draw.mesh.topology)))) {
      const Floats light = hn::Or3(corner.color[0], corner.color[1], corner.color[2]);
      areBlack_ &= hn::AllTrue(kInts, asInts(light) == splat(0));
      mayBeBlack_ |= !hn::AllFalse(
          kFloats, corner.color[0] + corner.color[1] + corner.color[2] < splat(1.0F / 255));
    }

  if (draw.raster->shape == Shape::Dot && extras_ == Extras::None && depthSamples == 0) {
    const Floats scale = splat(255.0F);
    const Floats4& color = shaded[0].color;
    store(asFloats(packChannels(
              {color[0] * scale, color[1] * scale, color[2] * scale, color[3] * scale})),
          &flatColor_[slot]);
    return;
  }

  const ItemGeometry geometry(lanes);
  const Gradient& gradient = geometry.gradient;
  const auto& at = geometry.corners.at;
  if (depthSamples != 0)
    depth.set(slot, gradient, geometry.depth(lanes), depthSamples, draw.raster->multisample);
  const auto put = [&](Varying& varying, const Ramp& plane) HELIO_INLINE {
    store(plane.base, &varying.base[slot]);
    store(plane.dx, &varying.to1[slot]);
    store(plane.dy, &varying.to2[slot]);
  };
  // Scaled to at most 1, so that equal w cancel exactly and nothing overflows.
  const Floats largest = hn::Max(at[0][3], hn::Max(at[1][3], at[2][3]));
  const Floats3 w = {at[0][3] / largest, at[1][3] / largest, at[2][3] / largest};
  store(gradient.originX, &originX_[slot]);
  store(gradient.originY, &originY_[slot]);
  store(gradient.dx1 * w[1], &dx1_[slot]);
  store(gradient.dy1 * w[1], &dy1_[slot]);
  store(gradient.dx2 * w[2], &dx2_[slot]);
  store(gradient.dy2 * w[2], &dy2_[slot]);
  put(inverseW_, gradient.plane(w[0], w[1], w[2]));
  hasPerspective_ |= !hn::AllTrue(kFloats, hn::And(w[0] == w[1], w[0] == w[2]));

  const CornerPicker pick(lanes, tags);
  // Returns whether the value differs between corners in any lane.
  const auto putWeighted = [&](Varying& varying, float scale, const auto& valueAt) HELIO_INLINE {
    const Floats3 values = scaled(pick(valueAt), splat(scale));
    put(varying, {values[0], values[1] - values[0], values[2] - values[0]});
    return !hn::AllTrue(kFloats, hn::And(values[0] == values[1], values[0] == values[2]));
  };
  for (int c = 0; c < 4; ++c)
    colorVaries_ |=
        putWeighted(color_[c], 255, [&](int i) HELIO_INLINE { return shaded[i].color[c]; });
  const auto base = [&](int c) HELIO_INLINE { return load(&color_[c].base[slot]); };
  store(asFloats(packChannels({base(0), base(1), base(2), base(3)})), &flatColor_[slot]);
  if (program.hasSecondary)
    for (int c = 0; c < 3; ++c)
      putWeighted(secondary_[c], 255, [&](int i) HELIO_INLINE { return shaded[i].secondary[c]; });
  if (program.fog.mode != FogMode::Off) {
    const auto fogAt = [&](int i) HELIO_INLINE { return shaded[i].fog; };
    if (program.fog.source != FogSource::DeviceDepth) {
      putWeighted(fog_, 1, fogAt);
    } else {
      const Floats3 z = isShaded ? pick(fogAt) : Floats3{at[0][2], at[1][2], at[2][2]};
      put(fog_, gradient.plane(z[0], z[1], z[2]));
    }
  }
  for (int i = 0; i < 2 && program.hasCoverage; ++i)
    put(coverage_[i], gradient.plane(coverage[i][0], coverage[i][1], coverage[i][2]));
  for (size_t i = 0; i < program.units.size(); ++i)
    for (int c = 0; c < 4; ++c) {
      const auto coordinate = [&](int corner) HELIO_INLINE {
        return shaded[corner].texCoords[program.units[i].unit][c];
      };
      const bool varies = putWeighted(texCoords_[i][c], 1, coordinate);
      if (c == 3 && (varies || !hn::AllTrue(kFloats, pick(coordinate)[0] == splat(1.0F))))
        projectiveUnits_ |= 1U << i;
    }
}

void Varyings::setUp(std::span<const Item* const> items, uint32_t firstSlot, int depthSamples) {
  program_ = items[0]->draw().fragment;
  const auto units = program_->units;
  const bool plain =
      !program_->hasSecondary && !program_->hasCoverage && program_->fog.mode == FogMode::Off;
  extras_ = plain && units.empty()                                      ? Extras::None
            : plain && units.size() == 1 && !units[0].texture->needsLod ? Extras::PlainTexture
                                                                        : Extras::Any;
  hasThirdCoordinate_ = !units.empty() && coordinatesOf(*units[0].texture) == 3;
  areBlack_ = program_->addsNothingIfBlack;
  mayBeBlack_ = colorVaries_ = hasPerspective_ = false;
  projectiveUnits_ = 0;
  prefetchAttributes(items);
  for (int slot = static_cast<int>(firstSlot); !items.empty();) {
    const std::span<const Item* const> run = items.first(leadingAlike(items));
    items = items.subspan(run.size());
    const size_t count = (run.size() + kLanes - 1) / kLanes;
    std::array<ItemLanes, kMostShadedTogether> lanes;
    std::array<Ints, kMostShadedTogether> tags;
    std::array<PrimitiveLanes, kMostShadedTogether> primitives;
    for (size_t i = 0; i < count; ++i) {
      lanes[i].count = static_cast<int>(std::min<size_t>(kLanes, run.size() - i * kLanes));
      for (size_t lane = 0; lane < kLanes; ++lane)
        lanes[i].items[lane] = run[std::min(i * kLanes + lane, run.size() - 1)];
      const auto [corners, numbers] =
          gather2([&](int lane) { return &lanes[i].items[lane]->corners; });
      tags[i] = alphaOf(corners);
      primitives[i] = {numbers, bitsOf(hn::TestBit(tags[i], splat(1)))};
    }
    std::array<ShadedCorners, kMostShadedTogether> shaded;
    if (!run[0]->isShaded())
      shadeCorners(run[0]->draw(), {primitives.data(), count}, shaded.data());
    for (size_t i = 0; i < count; slot += lanes[i++].count)
      setUpLanes(lanes[i], tags[i], shaded[i], slot, depthSamples);
  }
}

// The shortcuts for constant colour, w and q give the bits that the long way would, so it does
// not matter which items share a group.
template <Varyings::Extras kExtras, class Field>
HWY_INLINE void Varyings::interpolateLanes(Ints fragments, int at, const Rect& tile,
                                           const Field& field, VaryingBatch& out) const {
  const FragmentProgram& program = *program_;
  if (kExtras == Extras::None && !colorVaries_)
    return store(asInts(field(flatColor_)), &out.color[at]);
  const auto center = [](Ints place, int origin) HELIO_INLINE {
    return toFloats(place & splat(kPlaceMask)) + splat(static_cast<float>(origin) + 0.5F);
  };
  const Floats dx = center(fragments, tile.x0) - field(originX_);
  const Floats dy = center(hn::ShiftRight<kPlaceShift>(fragments), tile.y0) - field(originY_);
  const auto evaluate = [&](const Varying& varying, Floats first, Floats second) HELIO_INLINE {
    return MulAdd(field(varying.to1), first,
                  MulAdd(field(varying.to2), second, field(varying.base)));
  };
  // The centre of a multisampled pixel may lie outside its triangle, even beyond the horizon.
  const Floats w = hasPerspective_
                       ? splat(1.0F) / atLeast(evaluate(inverseW_, dx, dy), splat(1e-25F))
                       : splat(1.0F);
  const Floats w1 = MulAdd(field(dx1_), dx, field(dy1_) * dy) * w;
  const Floats w2 = MulAdd(field(dx2_), dx, field(dy2_) * dy) * w;
  const auto value = [&](const Varying& varying) HELIO_INLINE { return evaluate(varying, w1, w2); };

  store(colorVaries_
            ? packChannels({value(color_[0]), value(color_[1]), value(color_[2]), value(color_[3])})
            : asInts(field(flatColor_)),
        &out.color[at]);
  if constexpr (kExtras == Extras::None) return;
  if constexpr (kExtras == Extras::PlainTexture) {
    for (int c = 0; c < 2; ++c) store(value(texCoords_[0][c]), &out.texCoords[0].at[c][at]);
    if (hasThirdCoordinate_) store(value(texCoords_[0][2]), &out.texCoords[0].at[2][at]);
    return;
  }
  if (program.hasSecondary)
    store(packChannels(
              {value(secondary_[0]), value(secondary_[1]), value(secondary_[2]), splat(0.0F)}),
          &out.secondary[at]);
  if (program.fog.mode != FogMode::Off)
    store(program.fog.source == FogSource::DeviceDepth ? evaluate(fog_, dx, dy) : value(fog_),
          &out.fog[at]);
  if (program.hasCoverage) {
    const Floats one = evaluate(coverage_[0], dx, dy);
    const Floats other = evaluate(coverage_[1], dx, dy);
    store(select(other < one, other, one), &out.coverage[at]);
  }

  for (size_t i = 0; i < program.units.size(); ++i) {
    const TextureProgram& texture = *program.units[i].texture;
    const auto& coords = texCoords_[i];
    TexCoordBatch& batch = out.texCoords[i];
    const bool hasThird = coordinatesOf(texture) == 3;
    const auto eachCoordinate = [&](const auto& use) HELIO_INLINE {
      use(0);
      use(1);
      if (hasThird) use(2);
    };
    // A cube map is addressed by a direction, which q does not change.
    const bool projective =
        (projectiveUnits_ >> i & 1) != 0 && texture.target != TextureTarget::Cube;
    const Floats inverseQ = projective ? splat(1.0F) / value(coords[3]) : splat(1.0F);
    eachCoordinate([&](int c)
                       HELIO_INLINE { store(value(coords[c]) * inverseQ, &batch.at[c][at]); });
    if (!texture.needsLod) continue;
    const auto derive = [&](const Row& of1, const Row& of2, const Row& ofInverseW,
                            auto& to) HELIO_INLINE {
      const Floats slope1 = NegMulAdd(w1, field(ofInverseW), field(of1)) * w;
      const Floats slope2 = NegMulAdd(w2, field(ofInverseW), field(of2)) * w;
      const auto slope = [&](int c) HELIO_INLINE {
        return MulAdd(field(coords[c].to1), slope1, field(coords[c].to2) * slope2);
      };
      if (!projective)
        return eachCoordinate([&](int c) HELIO_INLINE { store(slope(c), &to[c][at]); });
      // A constant q adds nothing, as above, even where a factor of its slope is infinite.
      const FloatMask constantQ = hn::Or(field(coords[3].to1), field(coords[3].to2)) == splat(0.0F);
      eachCoordinate([&](int c) HELIO_INLINE {
        const Floats own = slope(c);
        store(select(constantQ, own, NegMulAdd(load(&batch.at[c][at]), slope(3), own)) * inverseQ,
              &to[c][at]);
      });
    };
    derive(dx1_, dx2_, inverseW_.to1, batch.dx);
    derive(dy1_, dy2_, inverseW_.to2, batch.dy);
  }
}

template <Varyings::Extras kExtras>
HWY_NOINLINE void Varyings::interpolateAs(const uint32_t* fragments, int count, Rect tile,
                                          VaryingBatch& out) const {
  for (int at = 0; at < count; at += kLanes) {
    const Ints lanes = load(fragments + at);
    const size_t first = slotOf(fragments[at]);
    if (first == slotOf(fragments[at + kLanes - 1])) {
      interpolateLanes<kExtras>(
          lanes, at, tile, [&](const Row& row) HELIO_INLINE { return splat(row[first]); }, out);
    } else {
      const Ints slots =
          hn::ShiftRight<Hit::kItemShift>(lanes) - splat(fragments[at] >> Hit::kItemShift);
      interpolateLanes<kExtras>(
          lanes, at, tile,
          [&](const Row& row) HELIO_INLINE { return permute(load(&row[first]), slots); }, out);
    }
  }
}

void Varyings::interpolate(const uint32_t* fragments, int count, const Rect& tile,
                           VaryingBatch& out) const {
  if (extras_ == Extras::None) return interpolateAs<Extras::None>(fragments, count, tile, out);
  if (extras_ == Extras::PlainTexture && projectiveUnits_ == 0)
    return interpolateAs<Extras::PlainTexture>(fragments, count, tile, out);
  interpolateAs<Extras::Any>(fragments, count, tile, out);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
