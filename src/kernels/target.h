// The memory that kernels draw into, and its division into tiles.
#pragma once

#include <helio/values.h>

namespace helio::kernels {

/// A tile holds 4096 samples, so that its colour and depth stay in the first-level cache.
constexpr int tileShiftFor(int samples) { return samples == 1 ? 6 : 5; }
inline constexpr int kTileSamples = 4096;

struct TileGrid {
  Rect bounds;
  int shift = 0, columns = 0, rows = 0;

  TileGrid() = default;
  TileGrid(const Rect& bounds, int shift)
      : bounds(bounds),
        shift(shift),
        columns((bounds.x1 + (1 << shift) - 1) >> shift),
        rows((bounds.y1 + (1 << shift) - 1) >> shift) {}

  uint32_t count() const { return columns * rows; }
  Rect area(uint32_t tile) const {
    const int x = static_cast<int>(tile % columns) << shift;
    const int y = static_cast<int>(tile / columns) << shift;
    return intersection({x, y, x + (1 << shift), y + (1 << shift)}, bounds);
  }
};

enum Plane : uint8_t { kColorPlane, kDepthPlane, kStencilPlane };
inline constexpr std::array kPlanes = {kColorPlane, kDepthPlane, kStencilPlane};

class PlaneSet {
 public:
  constexpr PlaneSet() = default;
  constexpr PlaneSet(Plane plane) : bits_(1U << plane) {}  // NOLINT(*-explicit-*)
  static constexpr PlaneSet all() { return fromBits((1U << kPlanes.size()) - 1); }

  bool empty() const { return bits_ == 0; }
  bool has(Plane plane) const { return (bits_ >> plane & 1) != 0; }
  PlaneSet without(PlaneSet other) const { return fromBits(bits_ & ~other.bits_); }
  PlaneSet operator&(PlaneSet other) const { return fromBits(bits_ & other.bits_); }
  PlaneSet operator|(PlaneSet other) const { return fromBits(bits_ | other.bits_); }
  void operator|=(PlaneSet other) { bits_ |= other.bits_; }

 private:
  static constexpr PlaneSet fromBits(unsigned bits) {
    PlaneSet set;
    set.bits_ = bits;
    return set;
  }

  unsigned bits_ = 0;
};

/// One layer of an image.
struct PlaneMemory {
  std::byte* pixels = nullptr;
  size_t rowBytes = 0, sampleBytes = 0;

  template <class Pixel>
  Pixel* at(int x, int y, int sample) const {
    return reinterpret_cast<Pixel*>(pixels + sampleBytes * sample + rowBytes * y) + x;
  }
};

struct TargetMemory {
  PlaneMemory color, depth, stencil;
  PlaneMemory secondColor;  ///< Only spans are merged into it.
  int samples = 1;
};

/// What becomes of one plane of a tile.
struct PlaneFate {
  bool matters = false;
  PlaneMemory memory;    ///< Without any, the plane is neither loaded nor stored.
  PlaneMemory resolved;  ///< If any, it gets one sample for each pixel, as from a blit.
};

struct TileTarget {
  std::array<PlaneFate, kPlanes.size()> planes;
  int samples = 1;
  /// With one sample here: how many the images have, all equal where they are read or written.
  int copies = 1;
};

}  // namespace helio::kernels
