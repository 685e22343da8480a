#include "kernels/shader.h"

#include "kernels/color_math.h"
#include "kernels/combine.h"
#include "kernels/sampling.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

constexpr uint32_t kEverySample = (1U << kMaxSamples) - 1;

// The first n samples, for alpha nearest to n quarters.
HWY_INLINE Ints samplesForAlpha(Ints alpha) {
  Ints samples = splat(0);
  for (int s = 0; s < kMaxSamples; ++s)
    samples = samples | hn::IfThenElseZero(alpha > splat(64 * s + 31), splat(1 << s));
  return samples;
}

int wrappedIndex(int at, int size) {
  return (size & (size - 1)) == 0 ? at & (size - 1) : (at % size + size) % size;
}

}  // namespace

// Numbers the items that have hits from 0, with no gaps, and returns how many there are.
uint32_t Shader::numberItems(std::span<Hit> hits) {
  uint32_t number = ~0U;
  uint32_t previous = ~0U;
  size_t at = 0;
  const auto numberOne = [&] {
    const Hit hit = hits[at];
    number += hit.item() != previous ? 1 : 0;
    listed_[number] = previous = hit.item();
    hits[at].where = (hit.where & Hit::kPlaceBits) | number << Hit::kItemShift;
    firstHits_[number + 1] = ++at;
  };
  firstHits_[0] = 0;
  constexpr size_t kRun = 2 * kLanes;
  while (at + kRun <= hits.size()) {
    // A large primitive's hits are renumbered a vector at a time.
    if (hits[at + kRun - 1].item() != previous) {
      for (size_t i = 0; i < kRun; ++i) numberOne();
      continue;
    }
    const Ints kept = hn::OddEven(splat(-1), splat(Hit::kPlaceBits));
    const Ints added = hn::OddEven(splat(0), splat(number << Hit::kItemShift));
    for (const size_t end = at + kRun; at < end; at += kLanes / 2)
      store((load(&hits[at].where) & kept) | added, &hits[at].where);
    firstHits_[number + 1] = at;
  }
  while (at < hits.size()) numberOne();
  return number + 1;
}

// Returns where the group ends: at a change of program, or when the slots run out.
uint32_t Shader::startGroup(uint32_t first, uint32_t end, const Item* items, int depthSamples) {
  const uint32_t firstSlot = first % Varyings::kSlots;
  end = std::min(end, first - firstSlot + Varyings::kSlots);
  program_ = items[listed_[first]].draw().fragment;
  // A program is never used again after another, so its items are all together.
  const auto differs = [&](uint32_t number) {
    return items[listed_[number]].draw().fragment != program_;
  };
  if (differs(end - 1))
    for (end = first + 1; !differs(end);) ++end;
  for (uint32_t number = first; number < end; ++number)
    items_[number % Varyings::kSlots] = &items[listed_[number]];
  varyings_.setUp({&items_[firstSlot], end - first}, firstSlot, depthSamples);
  return end;
}

size_t Shader::pack(std::span<const Hit> hits) {
  size_t taken = 0;
  int count = 0;
  for (; taken < hits.size() && count <= kBatchFragments - kLanes; ++taken) {
    const uint32_t pixels = hits[taken].pixels();
    store(splat(hits[taken].where) + load(kPacking.places[pixels].data()), &fragments_[count]);
    count += std::popcount(pixels);
  }
  store(splat(fragments_[count - 1]), &fragments_[count]);
  count_ = count;
  return taken;
}

void Shader::applyPatterns(const Rect& tile) {
  const auto slotAt = [&](int i) { return Varyings::slotOf(fragments_[i]); };
  const int count = count_;
  for (int i = 0; i < count;) {
    const uint32_t slot = slotAt(i);
    const PatternProgram pattern = (*program_->patterns)[items_[slot]->face()];
    const int left = tile.x0 - pattern.x;
    const int bottom = tile.y0 - pattern.y;
    const auto forEachOfItem = [&](const auto& use) HELIO_INLINE {
      for (; i < count && slotAt(i) == slot; ++i) {
        const Hit fragment = {fragments_[i], 0};
        use(pattern.pixels[wrappedIndex(bottom + fragment.y(), pattern.height) * pattern.width +
                           wrappedIndex(left + fragment.x(), pattern.width)]);
      }
    };
    if (pattern.style == FillStyle::Stipple) {
      forEachOfItem([&](Rgba8 pixel) { keptSamples_[i] &= pixel != 0 ? ~0U : 0; });
    } else if (pattern.style == FillStyle::OpaqueStipple) {
      forEachOfItem([&](Rgba8 pixel) {
        if (pixel == 0) values_.color[i] = program_->background;
      });
    } else if (pattern.style == FillStyle::Pattern) {
      forEachOfItem([&](Rgba8 pixel) { values_.color[i] = pixel; });
    } else {
      while (i < count && slotAt(i) == slot) ++i;
    }
  }
}

// Returns whether any sample was discarded.
bool Shader::findKeptSamples(std::span<const Hit> hits, const Rgba8* colors) {
  const FragmentProgram& program = *program_;
  Ints common = splat(kEverySample);
  for (int at = 0; at < count_; at += kLanes) {
    Ints kept = program.patterns != nullptr ? load(&keptSamples_[at]) : splat(kEverySample);
    const Ints alpha = alphaOf(load(colors + at));
    if (program.alphaToCoverage) kept = kept & samplesForAlpha(alpha);
    if (program.testsAlpha) {
      const Ints tested = program.alphaToOne ? splat(255) : alpha;
      kept = hn::IfThenElseZero(passes(program.alphaTest, tested, splat(program.alphaReference)),
                                kept);
    }
    store(kept, &keptSamples_[at]);
    common = common & kept;
  }
  if (hn::AllTrue(kInts, common == splat(kEverySample))) return false;
  Unpacker unpacker(keptSamples_.data());
  for (size_t i = 0; i < hits.size(); ++i) {
    const Ints kept = unpacker.take(hits[i].pixels());
    uint32_t samples = bitsOf(hn::TestBit(kept, splat(1))) * 0x01010101;
    if (program.alphaToCoverage) {
      samples &= 255;
      for (int s = 1; s < kMaxSamples; ++s)
        samples |= bitsOf(hn::TestBit(kept, splat(1 << s))) << (8 * s);
    }
    keptOfHits_[i] = hits[i].samples & samples;
  }
  return true;
}

ShadedHits Shader::shadeBatch(std::span<const Hit> hits, const Rect& tile) {
  const FragmentProgram& program = *program_;
  if (const float* flat = varyings_.flatColors();
      flat != nullptr && !program.discards && !program.alphaToOne)
    return {hits.first(std::min<size_t>(hits.size(), kBatchFragments)),
            nullptr,
            flat,
            nullptr,
            items_.data(),
            varyings_.depth};
  hits = hits.first(pack(hits));
  varyings_.interpolate(fragments_.data(), count_, tile, values_);
  if (program.patterns != nullptr) {
    std::fill_n(keptSamples_.begin(), count_ + kLanes, kEverySample);
    applyPatterns(tile);
  }
  for (size_t i = 0; i < program.units.size(); ++i) {
    const UnitProgram& unit = program.units[i];
    sampleTexture(unit, program.seamless, values_.texCoords[i], count_,
                  blackIsLost_ ? values_.color.data() : nullptr, texels_[unit.unit].data());
  }
  Rgba8* colors = values_.color.data();
  for (const UnitProgram& unit : program.units) {
    combine(unit, {colors, values_.color.data(), texels_}, count_, colors_.data());
    colors = colors_.data();
  }
  if (program.hasSecondary) addSecondary(values_.secondary.data(), count_, colors);
  if (program.fog.mode != FogMode::Off) applyFog(program.fog, values_.fog.data(), count_, colors);
  if (program.hasCoverage) applyCoverage(program, values_.coverage.data(), count_, colors);
  const bool discarded = program.discards && findKeptSamples(hits, colors);
  if (program.alphaToOne)
    for (int at = 0; at < count_; at += kLanes)
      store(load(colors + at) | splat(kAlphaBits), colors + at);
  return {hits,          colors,         nullptr, discarded ? keptOfHits_.data() : nullptr,
          items_.data(), varyings_.depth};
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
