#include "kernels/coverage.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

template <int kSamples>
using SampleStarts = std::array<std::array<Ints, 3>, kSamples>;

HWY_INLINE Ints dotSizes(const ItemLanes& lanes) {
  const RasterProgram& raster = *lanes.draw().raster;
  if (raster.shape != Shape::Dot || !lanes.items[0]->isShaded()) return splat(raster.width);
  return wholeDotSize(asFloats(gather(
      [&](int lane) { return lanes.items[lane]->vertex(0) + offsetof(DeviceVertex, size); })));
}

template <int kSamples>
HWY_INLINE void setUpSamples(const ItemLanes& lanes, const Rect& tile, ItemSetUp& out,
                             SampleStarts<kSamples>& starts) {
  const RasterProgram& raster = *lanes.draw().raster;
  const ItemGeometry geometry(lanes);
  const Corners& corners = geometry.corners;
  const Box box =
      boxOf(raster, corners, dotSizes(lanes)).clippedTo(intersection(raster.clip, tile));
  out.live = firstLanes(lanes.count) & ~box.emptyLanes();
  out.x0 = lanesOf(box.x0 - splat(tile.x0));
  out.y0 = lanesOf(box.y0 - splat(tile.y0));
  out.x1 = lanesOf(box.x1 - splat(tile.x0));
  out.y1 = lanesOf(box.y1 - splat(tile.y0));
  out.depth.set(0, geometry.gradient, geometry.depth(lanes), kSamples, raster.multisample);
  out.edgeCount = raster.shape == Shape::Dot ? 0 : 3;
  if (out.edgeCount == 0) return;
  const Edges edges = raster.shape == Shape::Triangle ? triangleEdges(corners, geometry.area)
                                                      : lineEdges(corners, raster.width);
  const Ints bottom = splat(tile.y0) + (load(out.y0.data()) & splat(-kBlockHeight));
  HWY_UNROLL(3)
  for (int i = 0; i < 3; ++i) {
    const EdgeValue start(edges[i], splat(tile.x0), bottom);
    out.a[i] = lanesOf(edges[i].a);
    out.b[i] = lanesOf(edges[i].b);
    out.start[i] = lanesOf(start.value);
    for (int s = 0; s < kSamples; ++s)
      starts[s][i] = kSamples > 1 && raster.multisample
                         ? start.value + start.sampleStep(edges[i], s)
                         : start.value;
  }
}

// How many columns of a row are left out before the covered ones, and how many after, counted to
// `kPlaceMask`.
struct Margins {
  Ints before, after;
};

HWY_INLINE Margins boxMargins(const ItemSetUp& items) {
  return {load(items.x0.data()), splat(kPlaceMask) - load(items.x1.data())};
}

// A level edge counts as a left one, whose root is far to one side or the other.
HWY_INLINE Floats minusInverse(Ints a) {
  return splat(-1.0F) / select(a == splat(0), splat(0x1p-20F), toFloats(a));
}

struct BoxRows {
  Margins box;
  HWY_INLINE Margins operator()(int /*row*/, int /*sample*/) const { return box; }
};

// Any edges: the root in floats is within half a column, and one exact value settles it.
template <int kSamples>
class ExactRows {
 public:
  HWY_INLINE ExactRows(const ItemSetUp& items, const SampleStarts<kSamples>& starts)
      : items_(items), starts_(starts) {
    for (int i = 0; i < 3; ++i) scale_[i] = minusInverse(load(items.a[i].data()));
  }

  HWY_INLINE Margins operator()(int row, int sample) const {
    Margins margins = boxMargins(items_);
    HWY_UNROLL(3)
    for (int i = 0; i < 3; ++i) {
      const Ints a = load(items_.a[i].data());
      const Ints value = starts_[sample][i] + load(items_.b[i].data()) * splat(row);
      const Ints x = roundToInts(clamp(toFloats(value) * scale_[i], -1, kPlaceMask + 1));
      const Ints outside = hn::ShiftRight<31>(value + a * x);
      const Ints isRight = hn::ShiftRight<31>(a);
      margins.before = hn::Max(margins.before, hn::AndNot(isRight, x - outside));
      margins.after = hn::Max(margins.after, isRight & (splat(kPlaceMask) - x - outside));
    }
    return margins;
  }

 private:
  const ItemSetUp& items_;
  const SampleStarts<kSamples>& starts_;
  Floats3 scale_;
};

// Short edges, in floats alone. The root of `value + 1/2` is at least 1 / 2|a| from any column, and
// six roundings move it by at most 6 * 2^-24 * 64 * (|a| + |b|) / |a|, which is less.
template <int kSamples>
class ShortRows {
 public:
  static HWY_INLINE bool suit(const ItemSetUp& items) {
    constexpr int kLongest = 80 * kPixel;
    static_assert(6 * 64 * kLongest < 1 << 23);
    Ints longest = splat(0);
    for (int i = 0; i < 3; ++i)
      longest =
          hn::Max(longest, hn::Abs(load(items.a[i].data())) + hn::Abs(load(items.b[i].data())));
    return hn::AllTrue(kInts, longest < splat(kLongest));
  }

  HWY_INLINE ShortRows(const ItemSetUp& items, const SampleStarts<kSamples>& starts) {
    const Margins box = boxMargins(items);
    boxBefore_ = toFloats(box.before);
    boxAfter_ = toFloats(box.after);
    HWY_UNROLL(3)
    for (int i = 0; i < 3; ++i) {
      const Ints a = load(items.a[i].data());
      const Floats scale = hn::Neg(hn::Abs(minusInverse(a)));
      const Floats offset = select(a < splat(0), splat(kPlaceMask + 0.5F), splat(0.5F));
      isRight_[i] = asFloats(hn::ShiftRight<31>(a));
      slope_[i] = toFloats(load(items.b[i].data())) * scale;
      for (int s = 0; s < kSamples; ++s)
        start_[s][i] = MulAdd(toFloats(starts[s][i]) + splat(0.5F), scale, offset);
    }
  }

  HWY_INLINE Margins operator()(int row, int sample) const {
    Floats before = boxBefore_;
    Floats after = boxAfter_;
    HWY_UNROLL(3)
    for (int i = 0; i < 3; ++i) {
      const Floats margin = MulAdd(slope_[i], toFloats(splat(row)), start_[sample][i]);
      before = hn::Max(before, hn::AndNot(isRight_[i], margin));
      after = hn::Max(after, isRight_[i] & margin);
    }
    const Floats most = splat(kPlaceMask + 1.0F);
    return {roundToInts(hn::Min(before, most)), roundToInts(hn::Min(after, most))};
  }

 private:
  Floats boxBefore_, boxAfter_;
  Floats3 isRight_, slope_;
  std::array<Floats3, kSamples> start_;
};

}  // namespace

void setUpItems(const ItemLanes& items, const Rect& tile, ItemSetUp& setUp) {
  SampleStarts<1> starts;
  setUpSamples<1>(items, tile, setUp, starts);
}

template <int kSamples>
template <class Rows>
HWY_INLINE void Coverage<kSamples>::boundRows(const Rows& rows, int count) {
  constexpr int kEmpty = 127;
  const Ints bottom = load(items.y0.data()) & splat(-kBlockHeight);
  const Ints below = load(items.y0.data()) - bottom;
  const Ints top = load(items.y1.data()) - bottom;
  const Ints lanes = hn::ShiftLeft<kLaneShift>(laneNumbers());
  for (int blockRow = 0; blockRow < count; ++blockRow) {
    // Both bytes of every row that is not empty, at their least.
    auto least = hn::Set(kBytes, kEmpty);
    for (int s = 0; s < kSamples; ++s) {
      Ints bounds = splat(0);
      HWY_UNROLL(2)
      for (int part = 0; part < kBlockHeight; ++part) {
        const int row = blockRow * kBlockHeight + part;
        const auto [before, after] = rows(row, s);
        const Ints empty =
            hn::Or3(splat(row) - below, top - splat(row), splat(kPlaceMask) - before - after);
        const Ints bytes = hn::Or3(before, hn::ShiftLeft<8>(after),
                                   hn::ShiftRight<31>(empty) & splat(kEmpty * 0x101));
        bounds = bounds | hn::ShiftLeftSame(bytes, 16 * part);
      }
      bounds_[blockRow][s] = lanesOf(bounds);
      least = hn::Min(least, hn::BitCast(kBytes, bounds));
    }
    if (kBlockHeight > 1)
      least = hn::Min(least, hn::BitCast(kBytes, hn::ShiftRight<16>(asInts(least))));
    const Ints first = asInts(least) & splat(255 & -kBlockWidth);
    const Ints after = hn::ShiftRight<8>(asInts(least)) & splat(255);
    firstBlocks_[blockRow] = lanesOf(lanes + first + splat(blockRow * kBlockHeight << kPlaceShift));
    blockCounts_[blockRow] = lanesOf(
        hn::Max(hn::ShiftRight<2>(splat(kPlaceMask + kBlockWidth) - after - first), splat(0)));
  }
}

template <int kSamples>
HWY_INLINE void Coverage<kSamples>::listBlocks(const Lanes<int32_t>& rowCounts, int mostRows) {
  constexpr int kStep = hn::MaxLanes(kWords);
  const auto steps = hn::ShiftLeft<2>(hn::Iota(kWords, 0));
  uint16_t* next = blocks_.data();
  const auto listRow = [&](int lane, int row) HELIO_INLINE {
    for (int i = 0; i < kColumns; i += kStep)
      hn::StoreU(hn::Set(kWords, firstBlocks_[row][lane] + i * kBlockWidth) + steps, kWords,
                 next + i);
    next += blockCounts_[row][lane];
  };
  // A few empty rows cost less than a loop whose length changes with every item.
  constexpr int kMostEvenRows = 6;
  if (mostRows <= kMostEvenRows && items.live == kAllLanes) {
    for (int lane = 0; lane < kLanes; ++lane) {
      HWY_UNROLL(1)
      for (int row = 0; row < mostRows; ++row) listRow(lane, row);
    }
  } else {
    for (const int lane : SetBits{items.live}) {
      const int rows = rowCounts[lane];
      HWY_UNROLL(1)
      for (int row = 0; row < rows; ++row) listRow(lane, row);
    }
  }
  blockCount_ = static_cast<size_t>(next - blocks_.data());
}

template <int kSamples>
void Coverage<kSamples>::find(const ItemLanes& lanes, const Rect& tile) {
  SampleStarts<kSamples> starts;
  setUpSamples<kSamples>(lanes, tile, items, starts);
  const Ints bottom = load(items.y0.data()) & splat(-kBlockHeight);
  firstRow_ = lanesOf(hn::ShiftLeft<kPlaceShift>(bottom));
  const Ints rowCounts = hn::IfThenElseZero(
      lanesIn(items.live),
      hn::ShiftRight<kBlockHeight - 1>(load(items.y1.data()) - bottom) + splat(1));
  const int mostRows = hn::GetLane(hn::MaxOfLanes(kInts, rowCounts));
  if (items.edgeCount == 0) {
    boundRows(BoxRows{boxMargins(items)}, mostRows);
  } else if (ShortRows<kSamples>::suit(items)) {
    boundRows(ShortRows<kSamples>(items, starts), mostRows);
  } else {
    boundRows(ExactRows<kSamples>(items, starts), mostRows);
  }
  listBlocks(lanesOf(rowCounts), mostRows);
}

template class Coverage<1>;
template class Coverage<kMaxSamples>;

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
