// Interpolation: the planes of a group of visible items, and their values at packed fragments.
#pragma once

#include "kernels/raster.h"
#include "kernels/vertex_shading.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {

/// Fragments are shaded this many at a time, each stage in a loop of its own.
inline constexpr int kBatchFragments = 256;

template <class T>
struct alignas(32) BatchOf : std::array<T, kBatchFragments + 2 * kLanes> {};

/// After division by q. The derivatives are per pixel, and set only if the texture needs them.
struct TexCoordBatch {
  std::array<BatchOf<float>, 3> at, dx, dy;
};

struct VaryingBatch {
  BatchOf<Rgba8> color, secondary;
  BatchOf<float> fog, coverage;
  std::array<TexCoordBatch, kMaxTextureUnits> texCoords;  ///< In the order of the program's units.
};

/// Items with one fragment program, each in a slot.
class Varyings {
 public:
  static constexpr int kSlots = 64;
  using Row = std::array<float, kSlots + kLanes>;

  /// Set only if `setUp` is asked to.
  DepthPlanes<Row> depth;

  /// Lights the items' vertices, if that is still to do, and makes their planes. `depthSamples`
  /// is 0 if `depth` is not wanted.
  void setUp(std::span<const Item* const> items, uint32_t firstSlot, int depthSamples);

  /// If the program adds nothing when black: whether some corner is about black, and whether every
  /// item is black all over.
  bool mayBeBlack() const { return mayBeBlack_; }
  bool areBlack() const { return areBlack_; }

  /// If each item has one colour all over, and there is nothing else to interpolate: the bits of
  /// those colours, by slot.
  const float* flatColors() const {
    return extras_ == Extras::None && !colorVaries_ ? flatColor_.data() : nullptr;
  }

  static uint32_t slotOf(uint32_t where) { return (where >> Hit::kItemShift) % kSlots; }

  /// Each fragment is a `Hit::where` with a pixel's place and a slot; slots never decrease, and
  /// never skip one.
  void interpolate(const uint32_t* fragments, int count, const Rect& tile, VaryingBatch& out) const;

 private:
  /// `base + to1 * w1 + to2 * w2`, for weights with perspective; or, for a value that is linear on
  /// the screen, for the distances in x and y from the origin.
  struct Varying {
    Row base, to1, to2;
  };

  /// What there is to interpolate besides colour. The common cases get loops of their own.
  enum class Extras : uint8_t { None, PlainTexture, Any };

  void setUpLanes(const ItemLanes& lanes, Ints tags, ShadedCorners& shaded, int slot,
                  int depthSamples);
  template <Extras kExtras>
  void interpolateAs(const uint32_t* fragments, int count, Rect tile, VaryingBatch& out) const;
  template <Extras kExtras, class Field>
  void interpolateLanes(Ints fragments, int at, const Rect& tile, const Field& field,
                        VaryingBatch& out) const;

  const FragmentProgram* program_;
  Extras extras_;
  bool mayBeBlack_, areBlack_, colorVaries_, hasPerspective_, hasThirdCoordinate_;
  uint32_t projectiveUnits_;
  Row originX_, originY_;
  Row flatColor_;  // The bits of an `Rgba8`.
  // The weights of corners 1 and 2, each over w, and 1 / w.
  Row dx1_, dy1_, dx2_, dy2_;
  Varying inverseW_;
  std::array<Varying, 4> color_;
  std::array<Varying, 3> secondary_;
  Varying fog_;
  std::array<Varying, 2> coverage_;
  std::array<std::array<Varying, 4>, kMaxTextureUnits> texCoords_;
};

/// How many coordinates a texture is addressed by; a depth comparison uses the third.
inline int coordinatesOf(const TextureProgram& texture) {
  const bool solid =
      texture.target == TextureTarget::Volume || texture.target == TextureTarget::Cube;
  return solid || texture.isDepth ? 3 : 2;
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
