// Set-up of a vector of plain primitives: their pixel bounds, edge functions and gradients.
//
// Every primitive is the samples of a box that lie inside three edges. A line needs two of the
// edges and a dot none. Coverage is exact, from positions snapped to 1/256 of a pixel.
#pragma once

#include "kernels/draw.h"
#include "kernels/vector_math.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

inline constexpr int kSubpixelBits = 8;
inline constexpr int kPixel = 1 << kSubpixelBits, kHalfPixel = kPixel / 2;

/// The standard 4x pattern, in eighths of a pixel from its centre.
inline constexpr std::array<int, 4> kSampleX = {-1, 3, -3, 1}, kSampleY = {-3, -1, 1, 3};

/// Device x, y, z and 1 / w of each corner, and the snapped x and y.
struct Corners {
  std::array<Floats4, 3> at;
  std::array<Ints, 3> x, y;

  HWY_INLINE void set(int corner, const Floats4& position) {
    at[corner] = position;
    x[corner] = roundToInts(position[0] * splat(float{kPixel}));
    y[corner] = roundToInts(position[1] * splat(float{kPixel}));
  }

  /// Reads the corners that `shape` has from `addressOf(corner, lane)`; the others repeat the last.
  template <class AddressOf>
  HWY_INLINE void read(Shape shape, const AddressOf& addressOf) {
    setEach(shape, [&](int corner) HELIO_INLINE {
      return gather4([&](int lane) { return addressOf(corner, lane); });
    });
  }

  /// The same for x and y alone.
  template <class AddressOf>
  HWY_INLINE void readPlaces(Shape shape, const AddressOf& addressOf) {
    setEach(shape, [&](int corner) HELIO_INLINE -> Floats4 {
      const auto [first, second] = gather2([&](int lane) { return addressOf(corner, lane); });
      return {asFloats(first), asFloats(second), splat(0.0F), splat(0.0F)};
    });
  }

 private:
  template <class PositionOf>
  HWY_INLINE void setEach(Shape shape, const PositionOf& positionOf) {
    set(0, positionOf(0));
    set(1, shape == Shape::Dot ? at[0] : positionOf(1));
    set(2, shape == Shape::Triangle ? positionOf(2) : at[1]);
  }
};

/// The lanes whose corners are all inside the square that the edge functions allow.
HWY_INLINE uint32_t inRange(const Corners& c) {
  uint32_t lanes = kAllLanes;
  for (const Floats4& corner : c.at)
    for (int axis = 0; axis < 2; ++axis)
      lanes &= bitsOf(hn::And(corner[axis] >= splat(kLowestCoordinate),
                              corner[axis] <= splat(kHighestCoordinate)));
  return lanes;
}

/// Twice the snapped triangle's area, in subpixels, positive if it is anticlockwise. Its sign is
/// exact: the wrapped integer product is right whenever the rounded one is small.
HWY_INLINE Floats snappedArea(const Corners& c) {
  const Ints x1 = c.x[1] - c.x[0];
  const Ints y1 = c.y[1] - c.y[0];
  const Ints x2 = c.x[2] - c.x[0];
  const Ints y2 = c.y[2] - c.y[0];
  const Floats rounded = NegMulAdd(toFloats(x2), toFloats(y1), toFloats(x1) * toFloats(y2));
  return select(hn::Abs(rounded) < splat(0x1p30F), toFloats(x1 * y2 - x2 * y1), rounded);
}

/// Inclusive pixel bounds.
struct Box {
  Ints x0, y0, x1, y1;

  HWY_INLINE Box clippedTo(const Rect& clip) const {
    return {hn::Max(x0, splat(clip.x0)), hn::Max(y0, splat(clip.y0)),
            hn::Min(x1, splat(clip.x1 - 1)), hn::Min(y1, splat(clip.y1 - 1))};
  }
  HWY_INLINE uint32_t emptyLanes() const { return bitsOf(hn::Or(x0 > x1, y0 > y1)); }
};

HWY_INLINE Floats centersOf(Ints pixels) { return toFloats(pixels) + splat(0.5F); }

/// The first pixel whose centre is at or after a subpixel position, and the last at or before it.
HWY_INLINE Ints pixelFrom(Ints at) {
  return hn::ShiftRight<kSubpixelBits>(at + splat(kHalfPixel - 1));
}
HWY_INLINE Ints pixelUpTo(Ints at) { return hn::ShiftRight<kSubpixelBits>(at - splat(kHalfPixel)); }

HWY_INLINE Box triangleBox(const Corners& c, bool multisample) {
  const Ints reach = splat(multisample ? 3 * kPixel / 8 : 0);
  const auto least = [&](const auto& v) HELIO_INLINE { return hn::Min(v[0], hn::Min(v[1], v[2])); };
  const auto most = [&](const auto& v) HELIO_INLINE { return hn::Max(v[0], hn::Max(v[1], v[2])); };
  return {pixelFrom(least(c.x) - reach), pixelFrom(least(c.y) - reach),
          pixelUpTo(most(c.x) + reach), pixelUpTo(most(c.y) + reach)};
}

/// OpenGL 1.5, 3.3.1.
HWY_INLINE Box dotBox(const Corners& c, Ints size) {
  const Ints last = size - splat(1);
  const Ints reach = hn::ShiftLeft<kSubpixelBits - 1>(last);
  const Ints x = hn::ShiftRight<kSubpixelBits>(c.x[0] - reach);
  const Ints y = hn::ShiftRight<kSubpixelBits>(c.y[0] - reach);
  return {x, y, x + last, y + last};
}

HWY_INLINE Mask isSteep(const Corners& c) {
  return hn::Abs(c.y[1] - c.y[0]) > hn::Abs(c.x[1] - c.x[0]);
}

/// Along its major axis a line has the pixels whose diamonds it leaves (OpenGL 1.5, 3.4.1).
HWY_INLINE Box lineBox(const Corners& c, const RasterProgram& raster) {
  const int width = raster.width;
  const Mask steep = isSteep(c);
  const auto major = [&](int end) HELIO_INLINE { return select(steep, c.y[end], c.x[end]); };
  const auto minor = [&](int end) HELIO_INLINE { return select(steep, c.x[end], c.y[end]); };
  const Mask forwards = major(1) > major(0);
  const auto firstPixelLeft = [&](int end) HELIO_INLINE {
    const auto offCentre = [](Ints at) HELIO_INLINE {
      return hn::Abs((at & splat(kPixel - 1)) - splat(kHalfPixel));
    };
    const Ints shifted = minor(end) - splat((width - 1) * kHalfPixel);
    const Mask inDiamond = offCentre(major(end)) + offCentre(shifted) < splat(kHalfPixel);
    Ints own = hn::ShiftRight<kSubpixelBits>(major(end));
    if (end == 1 && raster.includesEnd) own = own + select(forwards, splat(1), splat(-1));
    return select(inDiamond, own, select(forwards, pixelFrom(major(end)), pixelUpTo(major(end))));
  };
  const Ints start = firstPixelLeft(0);
  const Ints stop = firstPixelLeft(1);
  const Ints first = select(forwards, start, stop + splat(1));
  const Ints last = select(forwards, stop - splat(1), start);
  const Ints reach = splat((width + 1) * kHalfPixel);
  const Ints low = pixelFrom(hn::Min(minor(0), minor(1)) - reach);
  const Ints high = pixelUpTo(hn::Max(minor(0), minor(1)) + reach);
  return {select(steep, low, first), select(steep, first, low), select(steep, high, last),
          select(steep, last, high)};
}

/// `dotSize` matters only to dots.
HWY_INLINE Box boxOf(const RasterProgram& raster, const Corners& corners, Ints dotSize) {
  if (raster.shape == Shape::Triangle) return triangleBox(corners, raster.multisample);
  return raster.shape == Shape::Line ? lineBox(corners, raster) : dotBox(corners, dotSize);
}

HWY_INLINE Ints wholeDotSize(Floats size) { return roundToInts(clamp(size, 1, kMaxStrokeWidth)); }

/// A point (px, py) is inside when `a * (px - x) + b * (py - y) + bias >= 0`, in subpixels.
struct Edge {
  Ints a, b, x, y, bias;
};
using Edges = std::array<Edge, 3>;

/// Left and low edges own the samples that lie on them.
HWY_INLINE Edges triangleEdges(const Corners& c, Floats area) {
  const Ints flip = hn::ShiftRight<31>(asInts(area));
  const auto edge = [&](int from, int to) HELIO_INLINE -> Edge {
    const Ints a = ((c.y[from] - c.y[to]) ^ flip) - flip;
    const Ints b = ((c.x[to] - c.x[from]) ^ flip) - flip;
    return {a, b, c.x[from], c.y[from], hn::ShiftRight<31>(select(a == splat(0), b, a))};
  };
  return {edge(0, 1), edge(1, 2), edge(2, 0)};
}

HWY_INLINE Edges lineEdges(const Corners& c, int width) {
  const Mask steep = isSteep(c);
  const Ints anyA = c.y[0] - c.y[1];
  const Ints anyB = c.x[1] - c.x[0];
  const Ints flip = hn::ShiftRight<31>(select(steep, anyA, anyB));
  const Ints a = (anyA ^ flip) - flip;
  const Ints b = (anyB ^ flip) - flip;
  const Ints zero = splat(0);
  const Ints reachX = select(steep, splat(width * kHalfPixel), zero);
  const Ints reachY = select(steep, zero, splat(width * kHalfPixel));
  return {Edge{a, b, c.x[0] - reachX, c.y[0] - reachY, zero},
          Edge{zero - a, zero - b, c.x[0] + reachX, c.y[0] + reachY, splat(-1)},
          Edge{zero, zero, zero, zero, zero}};
}

/// An edge function at pixel centres, divided by `kPixel` and rounded down, so that it grows by
/// `a` and `b` from pixel to pixel and keeps its sign.
///
/// Coordinates span 2^23 subpixels, so a and b add less than 2^30 across a tile. A value beyond
/// 2^30 therefore cannot change sign in the tile, and may be clamped.
struct EdgeValue {
  Ints value, remainder;

  HWY_INLINE EdgeValue(const Edge& edge, Ints pixelX, Ints pixelY) {
    static_assert((kHighestCoordinate - kLowestCoordinate) * kPixel <= 0x1p23F);
    const Ints dx = hn::ShiftLeft<kSubpixelBits>(pixelX) + splat(kHalfPixel) - edge.x;
    const Ints dy = hn::ShiftLeft<kSubpixelBits>(pixelY) + splat(kHalfPixel) - edge.y;
    // The rounded product gives the high bits, and the wrapped one corrects the low.
    const Floats rounded = MulAdd(toFloats(edge.a), toFloats(dx), toFloats(edge.b) * toFloats(dy));
    const Ints estimate = roundToInts(clamp(rounded * splat(1.0F / kPixel), -0x1p30F, 0x1p30F));
    const Ints wrapped = edge.a * dx + edge.b * dy + edge.bias;
    value =
        estimate + hn::ShiftRight<kSubpixelBits>(wrapped - hn::ShiftLeft<kSubpixelBits>(estimate));
    remainder = wrapped & splat(kPixel - 1);
  }

  /// What to add to the value at any pixel's centre to get the value at one of its samples.
  HWY_INLINE Ints sampleStep(const Edge& edge, int sample) const {
    return hn::ShiftRight<3>(hn::ShiftRight<kSubpixelBits - 3>(remainder) +
                             edge.a * splat(kSampleX[sample]) + edge.b * splat(kSampleY[sample]));
  }
};

/// A value that is linear on the screen: `base + dx * (x - origin x) + dy * (y - origin y)`.
struct Ramp {
  Floats base, dx, dy;
};

/// How the weights of corners 1 and 2 grow, from 0 at corner 0.
struct Gradient {
  Floats originX, originY;
  Floats dx1, dy1, dx2, dy2;

  HWY_INLINE Ramp plane(Floats at0, Floats at1, Floats at2) const {
    const Floats to1 = at1 - at0;
    const Floats to2 = at2 - at0;
    return {at0, MulAdd(to1, dx1, to2 * dx2), MulAdd(to1, dy1, to2 * dy2)};
  }
};

/// Unsnapped positions are truer, but across a sliver they could put a covered sample far outside.
HWY_INLINE Gradient triangleGradient(const Corners& c, Floats area) {
  const Ints extent = (hn::Abs(c.x[1] - c.x[0]) + hn::Abs(c.y[1] - c.y[0])) +
                      (hn::Abs(c.x[2] - c.x[0]) + hn::Abs(c.y[2] - c.y[0]));
  const FloatMask stout = hn::Abs(area) > toFloats(extent) * splat(float{kPixel} / 4);
  const auto position = [&](int corner, int axis) HELIO_INLINE {
    const Floats snapped = toFloats((axis == 0 ? c.x : c.y)[corner]) * splat(1.0F / kPixel);
    return select(stout, c.at[corner][axis], snapped);
  };
  const Floats x = position(0, 0);
  const Floats y = position(0, 1);
  const Floats x1 = position(1, 0) - x;
  const Floats y1 = position(1, 1) - y;
  const Floats x2 = position(2, 0) - x;
  const Floats y2 = position(2, 1) - y;
  const Floats inverse = splat(1.0F) / select(stout, NegMulAdd(x2, y1, x1 * y2),
                                              area * splat(1.0F / (kPixel * kPixel)));
  return {x, y, y2 * inverse, hn::Neg(x2) * inverse, hn::Neg(y1) * inverse, x1 * inverse};
}

HWY_INLINE Gradient gradientOf(Shape shape, const Corners& c, Floats area) {
  if (shape == Shape::Triangle) return triangleGradient(c, area);
  const Floats zero = splat(0.0F);
  if (shape == Shape::Dot) return {c.at[0][0], c.at[0][1], zero, zero, zero, zero};
  const Mask steep = isSteep(c);
  const Floats inverse =
      splat(float{kPixel}) / toFloats(select(steep, c.y[1] - c.y[0], c.x[1] - c.x[0]));
  return {c.at[0][0], c.at[0][1], select(steep, zero, inverse), select(steep, inverse, zero),
          zero,       zero};
}

HWY_INLINE Ramp depthPlane(const Gradient& gradient, const Corners& c) {
  return gradient.plane(c.at[0][2], c.at[1][2], c.at[2][2]);
}

/// OpenGL 1.5, 3.5.5, and ARB_depth_buffer_float.
HWY_INLINE Floats polygonOffset(const ViewProgram& view, const Gradient& gradient,
                                const Corners& c) {
  const Ramp depth = depthPlane(gradient, c);
  Floats step = splat(0x1p-23F);
  if (view.floatDepth) {
    const Floats largest =
        hn::Max(hn::Abs(c.at[0][2]), hn::Max(hn::Abs(c.at[1][2]), hn::Abs(c.at[2][2])));
    step = step * asFloats(asInts(largest) & splat(0x7F800000));
  }
  const Floats slope = hn::Max(hn::Abs(depth.dx), hn::Abs(depth.dy));
  return clamp(MulAdd(slope, splat(view.offsetFactor), step * splat(view.offsetUnits)), -1e15F,
               1e15F);
}

/// How far a triangle's depth may leave the range of its corners', as a share of that range. Only
/// rounding across a sliver would take it further.
inline constexpr float kDepthOvershoot = 0.0625F;

/// Depth is compared and stored as the bits of a float, held between `low` and `high`.
struct DepthRamp {
  Ramp ramp;
  Ints low, high;

  /// At these distances from the gradient's origin.
  HWY_INLINE Ints bitsAt(Floats x, Floats y) const {
    return clamp(asInts(MulAdd(ramp.dx, x, MulAdd(ramp.dy, y, ramp.base))), low, high);
  }
};

/// `view` is null for shaded vertices, which have their polygon offset already.
HWY_INLINE DepthRamp depthRamp(const RasterProgram& raster, const ViewProgram* view,
                               const Gradient& gradient, const Corners& c) {
  Floats3 z = {c.at[0][2], c.at[1][2], c.at[2][2]};
  if (view != nullptr && view->hasOffset()) {
    const Floats offset = polygonOffset(*view, gradient, c);
    z = {z[0] + offset, z[1] + offset, z[2] + offset};
  }
  DepthRamp depth = {gradient.plane(z[0], z[1], z[2]), splat(raster.depthLow),
                     splat(raster.depthHigh)};
  if (raster.shape != Shape::Triangle) return depth;
  const Floats least = hn::Min(z[0], hn::Min(z[1], z[2]));
  const Floats most = hn::Max(z[0], hn::Max(z[1], z[2]));
  const auto held = [&](Floats from, float share) HELIO_INLINE {
    return clamp(asInts(MulAdd(most - least, splat(share), from)), depth.low, depth.high);
  };
  return {depth.ramp, held(least, -kDepthOvershoot), held(most, kDepthOvershoot)};
}

/// Up to a vector of items that share a raster program; spare lanes repeat the last.
struct ItemLanes {
  Lanes<const Item*> items;
  int count = 0;

  HWY_INLINE void pad() {
    for (int lane = 1; lane < kLanes; ++lane) items[lane] = items[std::min(lane, count - 1)];
  }
  const Draw& draw() const { return items[0]->draw(); }
  HWY_INLINE void copyTo(Item* to) const {
    for (int lane = 0; lane < kLanes; ++lane) to[lane] = *items[lane];
  }
};

HWY_INLINE Corners placesOf(const ItemLanes& lanes) {
  Corners corners;
  corners.readPlaces(lanes.draw().raster->shape,
                     [&](int corner, int lane) { return lanes.items[lane]->vertex(corner); });
  return corners;
}

/// Holds each item's part of the square at the corner of `area`, and counts from that corner.
HWY_INLINE Box boxWithin(const ItemLanes& lanes, const Corners& corners, const Rect& area,
                         int side) {
  const Box box = boxOf(*lanes.draw().raster, corners, splat(static_cast<int>(kMaxStrokeWidth)));
  const auto local = [&](Ints at, int origin)
                         HELIO_INLINE { return clamp(at - splat(origin), 0, side - 1); };
  return {local(box.x0, area.x0), local(box.y0, area.y0), local(box.x1, area.x0),
          local(box.y1, area.y0)};
}

/// The geometry of items that are all shaded, or else all of draws with one view program.
struct ItemGeometry {
  Corners corners;
  Floats area;
  Gradient gradient;

  HWY_INLINE explicit ItemGeometry(const ItemLanes& lanes) {
    const Shape shape = lanes.draw().raster->shape;
    corners.read(shape, [&](int corner, int lane) { return lanes.items[lane]->vertex(corner); });
    area = snappedArea(corners);
    gradient = gradientOf(shape, corners, area);
  }

  HWY_INLINE DepthRamp depth(const ItemLanes& lanes) const {
    const Draw& draw = lanes.draw();
    return depthRamp(*draw.raster, lanes.items[0]->isShaded() ? nullptr : draw.view, gradient,
                     corners);
  }
};

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
