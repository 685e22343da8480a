// State as the pixel kernels read it. Each block is immutable, and shared by many draws.
#pragma once

#include <helio/attribute_values.h>
#include <helio/texture.h>

#include <atomic>
#include <bit>
#include <span>

namespace helio::kernels {

/// Any `Compare` of two numbers below 2^30, as one add and one signed comparison: it holds when
/// `a - b + bias < limit`, in wrapping arithmetic. Floats from 0 to 1 compare as their bits do.
struct RangeTest {
  static constexpr unsigned kLess = 1, kGreater = 2;

  int32_t bias = 0, limit = 0;

  constexpr RangeTest() = default;
  constexpr explicit RangeTest(Compare func) {
    constexpr uint32_t kFar = 1U << 30;
    constexpr uint32_t kSign = 1U << 31;
    const auto passes = static_cast<uint32_t>(func);
    const uint32_t less = (passes & 1) * kFar;
    const uint32_t equal = passes >> 1 & 1;
    const uint32_t greater = (passes >> 2) * kFar;
    const bool wraps = func == Compare::NotEqual;
    const uint32_t first = less != 0 && !wraps ? 0 - kFar : 1 - equal;
    bias = static_cast<int32_t>(kSign - first);
    limit = static_cast<int32_t>(kSign + (wraps ? ~0U : less + equal + greater));
  }

  /// Whether it holds when `a - b` is `difference`.
  constexpr bool passes(int32_t difference) const {
    return static_cast<int32_t>(int64_t{difference} + bias) < limit;
  }
  /// `kLess` if what is less passes and what is greater fails; `kGreater` for the reverse; else 0.
  constexpr unsigned direction() const {
    return passes(-1) == passes(1) ? 0 : passes(-1) ? kLess : kGreater;
  }
};

/// The new value is `clamp((old & keep ^ flip) + add, low, high)`, under the write mask.
struct StencilUpdate {
  int32_t keep = 255, flip = 0, add = 0, low = -1, high = 256;
  bool changes = false;
};

struct StencilProgram {
  RangeTest test;
  int32_t reference = 0, valueMask = 0, writeMask = 0;  ///< The reference is already masked.
  StencilUpdate fail, depthFail, pass;
};

/// The tests that follow shading in the specification, and run before it where no one can tell.
struct TestProgram {
  bool testsDepth = false, writesDepth = false, testsStencil = false, writesStencil = false;
  RangeTest depth;
  std::array<StencilProgram, 2> stencil;
  std::atomic<uint64_t>* counter = nullptr;
};

enum class Shape : uint8_t { Dot, Line, Triangle };

enum class TestTiming : uint8_t {
  Early,     ///< Shading cannot discard, or the tests change nothing.
  Filtered,  ///< The depth test may reject early, but writes only after shading.
  Late,
};

inline constexpr int32_t kDepthOneBits = std::bit_cast<int32_t>(1.0F);

struct RasterProgram {
  Shape shape = Shape::Triangle;
  Rect clip;
  int width = 1;             ///< Of lines, and of dots that have no size of their own.
  bool includesEnd = false;  ///< Lines also have the pixel that they end in.
  bool multisample = false;
  uint32_t sampleMask = ~0U;            ///< Eight bits a sample, as in a hit.
  int32_t depthLow = 0, depthHigh = 0;  ///< Depth is clamped between these floats' bits.
  TestProgram tests;
  TestTiming timing = TestTiming::Early;
  bool shades = true;         ///< Whether anything depends on fragments' colours.
  bool hidesEarlier = false;  ///< Its fragments replace all of a sample's colour.

  bool affectsOnlyStencil() const {
    return !shades && !tests.writesDepth && tests.counter == nullptr;
  }
};

class DeferredDepth;

struct TextureLevel {
  const uint32_t* texels;  ///< Texel (0, 0, 0), inside any border.
  std::array<int, 3> size;
  int rowTexels, layerTexels;
};

struct TextureProgram {
  TextureTarget target = TextureTarget::Plane;
  Sampler sampler;
  int border = 0, levelCount = 0;
  bool isDepth = false;
  RangeTest comparison;
  uint32_t borderTexel = 0;
  Rgba8 opaqueBits = 0;  ///< Set in every texel.
  /// Whether the level of detail can make any difference.
  bool needsLod = false;
  const TextureLevel* levels = nullptr;  ///< Each half the one before; six a level for a cube.
  /// If set, the only level has not been rendered, and this answers for it.
  DeferredDepth* deferred = nullptr;
  /// As in a shadow map, the comparison runs the way that every depth test of `deferred` did. Then
  /// only a fragment that would fail it matters, and any one settles a lookup.
  bool seeksOccluder = false;
};

/// The common texture functions run in 16-bit lanes; `General` runs in floats.
enum class CombineKind : uint8_t { KeepPrevious, Replace, Modulate, General };

struct UnitProgram {
  const TextureProgram* texture;
  TextureEnv env;
  int unit;
  CombineKind rgb, alpha;
};

struct PatternProgram {
  FillStyle style = FillStyle::Solid;
  int width = 0, height = 0, x = 0, y = 0;
  const Rgba8* pixels = nullptr;
};

enum class BlendKind : uint8_t { Replace, Add, Over, General, Logic };

struct BlendProgram {
  BlendKind kind = BlendKind::Replace;
  LogicOp logicOp = LogicOp::Copy;
  BlendValue value;
  Rgba8 planeMask = 0;
  Rgba8 opaqueBits = 0;  ///< Set in every destination pixel that is read.
};

struct FragmentProgram {
  std::span<const UnitProgram> units;
  bool seamless = false, hasSecondary = false, hasCoverage = false;
  FogValue fog;
  const std::array<PatternProgram, 2>* patterns = nullptr;
  Rgba8 background = 0;
  bool fadesToBackground = false;  ///< `AaBlendEq::ConstantBackground`.
  bool alphaToCoverage = false, alphaToOne = false, testsAlpha = false;
  RangeTest alphaTest;
  int32_t alphaReference = 0;
  bool discards = false;
  /// A black fragment stays black through every stage, and is added: it can only raise alpha.
  bool addsNothingIfBlack = false;
  BlendProgram blend;
};

}  // namespace helio::kernels
