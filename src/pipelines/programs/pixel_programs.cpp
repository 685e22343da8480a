// The blocks that take device primitives to pixels.
#include <cmath>

#include "pipelines/plain.h"
#include "pipelines/programs/programs.h"

namespace helio {
namespace {

using kernels::BlendKind;
using kernels::CombineKind;
using kernels::RangeTest;

kernels::StencilUpdate buildStencilUpdate(StencilOp op, uint8_t reference) {
  kernels::StencilUpdate update;
  update.changes = op != StencilOp::Keep;
  if (op == StencilOp::Zero || op == StencilOp::Replace) update.keep = 0;
  if (op == StencilOp::Replace) update.flip = reference;
  if (op == StencilOp::Invert) update.flip = 255;
  if (op == StencilOp::Increment || op == StencilOp::IncrementWrap) update.add = 1;
  if (op == StencilOp::Decrement || op == StencilOp::DecrementWrap) update.add = -1;
  if (op == StencilOp::Increment) update.high = 255;
  if (op == StencilOp::Decrement) update.low = 0;
  return update;
}

kernels::StencilProgram buildStencil(const StencilFace& face, bool depthCanFail) {
  const auto update = [&](StencilOp op, bool happens) {
    return buildStencilUpdate(happens && face.writeMask != 0 ? op : StencilOp::Keep,
                              face.reference);
  };
  return {RangeTest(face.func),
          face.reference & face.valueMask,
          face.valueMask,
          face.writeMask,
          update(face.fail, face.func != Compare::Always),
          update(face.depthFail, depthCanFail),
          update(face.pass, true)};
}

AaBlendEq antialiasingOf(const Context& context, Source source) {
  if (source == Source::Surface) return context.state().surfAaBlendEq;
  return source == Source::Line ? context.getCurrentStroke().aaBlendEq : AaBlendEq::None;
}

BlendKind blendKindOf(const BlendValue& value) {
  using enum BlendFactor;
  if (value.rgb != value.alpha) return BlendKind::General;
  if (value.rgb == BlendFunction()) return BlendKind::Replace;
  if (value.rgb == BlendFunction{One, One}) return BlendKind::Add;
  return value.rgb == BlendFunction{SrcAlpha, OneMinusSrcAlpha} ? BlendKind::Over
                                                                : BlendKind::General;
}

CombineKind combineKindOf(const Combine& function, bool isAlpha) {
  using enum CombineSource;
  const auto plain = [&](int i) {
    return function.operand[i] == CombineOperand::Color ||
           (isAlpha && function.operand[i] == CombineOperand::Alpha);
  };
  const auto [first, second, third] = function.source;
  if (function.shift != 0 || !plain(0)) return CombineKind::General;
  if (function.op == CombineOp::Replace && first == Previous) return CombineKind::KeepPrevious;
  if (function.op == CombineOp::Replace && first == Texture) return CombineKind::Replace;
  const bool both =
      (first == Texture && second == Previous) || (first == Previous && second == Texture);
  return function.op == CombineOp::Modulate && both && plain(1) ? CombineKind::Modulate
                                                                : CombineKind::General;
}

bool namesMissingUnit(const Combine& function, const TexturePrograms& textures) {
  const int arguments = function.op == CombineOp::Replace       ? 1
                        : function.op == CombineOp::Interpolate ? 3
                                                                : 2;
  return std::any_of(
      function.source.begin(), function.source.begin() + arguments, [&](CombineSource source) {
        const int unit = static_cast<int>(source) - static_cast<int>(CombineSource::Unit0);
        return unit >= 0 && (unit >= kMaxTextureUnits || textures[unit] == nullptr);
      });
}

std::span<const kernels::UnitProgram> buildUnits(const State& state,
                                                 const TexturePrograms& textures,
                                                 kernels::Arena& arena) {
  const size_t count = kMaxTextureUnits - std::count(textures.begin(), textures.end(), nullptr);
  auto* units = arena.allocate<kernels::UnitProgram>(count);
  auto* next = units;
  for (int unit = 0; unit < kMaxTextureUnits; ++unit) {
    if (textures[unit] == nullptr) continue;
    TextureEnv env = state.textureEnvs[unit];
    // OpenGL 1.5, 3.8.13: a unit that names one which is off changes nothing.
    if (namesMissingUnit(env.rgb, textures) || namesMissingUnit(env.alpha, textures))
      env.rgb = env.alpha = {CombineOp::Replace, {CombineSource::Previous}};
    *next++ = {textures[unit], env, unit, combineKindOf(env.rgb, false),
               combineKindOf(env.alpha, true)};
  }
  return {units, count};
}

kernels::PatternProgram buildPattern(FillStyle style, const Ref<FillPattern>& pattern,
                                     Origin origin, kernels::Arena& arena) {
  if (style == FillStyle::Solid || style >= FillStyle::Hollow || !pattern ||
      pattern->get().pixels.empty())
    return {};
  const PatternPixels& given = pattern->get();
  Rgba8* pixels = arena.allocate<Rgba8>(given.pixels.size());
  std::copy(given.pixels.begin(), given.pixels.end(), pixels);
  return {style, given.width, given.height, origin[0] % given.width, origin[1] % given.height,
          pixels};
}

void buildPatterns(const State& state, kernels::Arena& arena, kernels::FragmentProgram& program) {
  const std::array patterns = {
      buildPattern(state.surfFrontFillStyle, state.surfFrontFpat, state.surfFrontFpatPosition,
                   arena),
      buildPattern(state.surfBackFillStyle, state.surfBackFpat, state.surfBackFpatPosition, arena)};
  if (patterns[kFront].pixels != nullptr || patterns[kBack].pixels != nullptr)
    program.patterns = arena.copy(patterns);
}

bool keepsBlack(const kernels::FragmentProgram& program) {
  const auto darkens = [](const kernels::UnitProgram& unit) {
    return unit.rgb == CombineKind::Modulate || unit.rgb == CombineKind::KeepPrevious;
  };
  return !program.hasSecondary && !program.fadesToBackground && program.fog.mode == FogMode::Off &&
         program.patterns == nullptr &&
         std::all_of(program.units.begin(), program.units.end(), darkens);
}

void buildFragment(const Context& context, const Use& use, const TexturePrograms& textures,
                   kernels::Arena& arena, kernels::FragmentProgram& program) {
  const State& state = context.state();
  program.units = buildUnits(state, textures, arena);
  program.seamless = state.seamlessCubeMaps;
  program.hasSecondary = addsSecondary(state);
  program.hasCoverage = use.hasCoverage;
  program.fog = state.fog;
  if (use.source == Source::Surface) buildPatterns(state, arena, program);
  program.fadesToBackground = antialiasingOf(context, use.source) == AaBlendEq::ConstantBackground;
  if (program.fadesToBackground || program.patterns != nullptr)
    program.background = packColor(state.backgroundColor);
  program.alphaToCoverage = multisampling(state) && state.multisample.alphaToCoverage;
  program.alphaToOne = multisampling(state) && state.multisample.alphaToOne;
  program.testsAlpha = state.alphaTest.func != Compare::Always;
  if (program.testsAlpha) {
    program.alphaTest = RangeTest(state.alphaTest.func);
    program.alphaReference = static_cast<int32_t>(packColor({state.alphaTest.reference, 0, 0, 0}));
  }
  program.discards = program.testsAlpha || program.alphaToCoverage || program.patterns != nullptr;
  program.blend = blendProgram(context, use.source);
  program.addsNothingIfBlack = program.blend.kind == BlendKind::Add && keepsBlack(program);
}

Rect viewportPixels(const ViewportValue& viewport) {
  const auto side = [&](int axis, float sign) {
    const float at = viewport.offset[axis] + sign * std::abs(viewport.scale[axis]) + 0.5F;
    return at > 0 ? static_cast<int>(std::min(at, float{kMaxImageSize})) : 0;
  };
  return {side(0, -1), side(1, -1), side(0, 1), side(1, 1)};
}

void setDepthRange(const ViewportValue& viewport, kernels::RasterProgram& raster) {
  const auto [low, high] = depthLimits(viewport);
  raster.depthLow = std::bit_cast<int32_t>(low);
  raster.depthHigh = std::bit_cast<int32_t>(high);
}

kernels::TestTiming timingOf(const kernels::TestProgram& tests, Compare depthFunc, bool discards) {
  using enum kernels::TestTiming;
  if (!discards || !(tests.writesDepth || tests.writesStencil || tests.counter != nullptr))
    return Early;
  // Under these functions a sample that fails now would fail after any pending write too.
  const bool monotonic = depthFunc != Compare::NotEqual && depthFunc != Compare::Always;
  return monotonic && !tests.testsStencil && tests.counter == nullptr ? Filtered : Late;
}

void buildRaster(const Context& context, const Use& use, const kernels::FragmentProgram& fragment,
                 kernels::RasterProgram& raster) {
  const State& state = context.state();
  raster.shape = use.shape;
  raster.clip = intersection(state.scissor, state.renderBuffer.bounds());
  if (use.source == Source::Surface)
    raster.clip = intersection(raster.clip, viewportPixels(state.viewport));
  if (use.shape != kernels::Shape::Triangle) {
    const DotValue& dot = state.dot;
    const float width = use.shape == kernels::Shape::Line
                            ? context.getCurrentStroke().widthScaleFactor
                            : std::min(std::max(dot.minSize, dot.size), dot.maxSize);
    raster.width = width > 1 ? static_cast<int>(std::rint(std::min(width, kMaxStrokeWidth))) : 1;
  }
  // XGL's lines, unless drawing the corner of a polyline twice would show.
  raster.includesEnd = state.lineCap != Cap::Device && state.rop == LogicOp::Copy;
  raster.multisample = multisampling(state) && use.shape == kernels::Shape::Triangle;
  for (int s = 0; s < kMaxSamples && multisampling(state); ++s)
    if ((state.multisample.mask >> s & 1) == 0) raster.sampleMask &= ~(255U << (8 * s));
  setDepthRange(state.viewport, raster);
  raster.tests = testProgram(state);
  raster.timing = timingOf(raster.tests, state.depthTest.func, fragment.discards);
  raster.hidesEarlier = !fragment.discards && fragment.blend.kind == BlendKind::Replace &&
                        fragment.blend.planeMask == ~Rgba8();
  raster.shades = fragment.blend.planeMask != 0 || raster.timing != kernels::TestTiming::Early;
}

kernels::PlaneMemory planeMemory(const Surface& surface) {
  if (!surface) return {};
  return {surface.row<std::byte>(0), surface.image->rowBytes(), surface.image->planeBytes()};
}

}  // namespace

kernels::TestProgram testProgram(const State& state) {
  kernels::TestProgram tests;
  tests.testsDepth = state.renderBuffer.depth && state.depthTest != DepthTestValue();
  tests.writesDepth = tests.testsDepth && state.depthTest.write;
  tests.depth = RangeTest(state.depthTest.func);
  if (state.sampleCounter) tests.counter = &state.sampleCounter->passed;
  if (!state.renderBuffer.stencil || state.stencilTest == StencilTestValue()) return tests;
  for (const Face face : {kFront, kBack}) {
    const auto& stencil = tests.stencil[face] = buildStencil(
        state.stencilTest[face], tests.testsDepth && state.depthTest.func != Compare::Always);
    tests.writesStencil |=
        stencil.fail.changes || stencil.depthFail.changes || stencil.pass.changes;
    tests.testsStencil |= tests.writesStencil || state.stencilTest[face].func != Compare::Always;
  }
  return tests;
}

kernels::BlendProgram blendProgram(const Context& context, Source source) {
  const State& state = context.state();
  const auto& [first, second] = state.renderBuffer.color;
  const Surface& color = first ? first : second;
  kernels::BlendProgram program;
  if (!color) return program;
  program.value = state.blend;
  const AaBlendEq antialiasing = antialiasingOf(context, source);
  if (antialiasing == AaBlendEq::ArbitraryBackground || antialiasing == AaBlendEq::AddToBackground)
    program.value.rgb =
        program.value.alpha = {BlendFactor::SrcAlpha, antialiasing == AaBlendEq::AddToBackground
                                                          ? BlendFactor::One
                                                          : BlendFactor::OneMinusSrcAlpha};
  program.opaqueBits = color.image->shape().format == PixelFormat::Rgbx ? 0xFF000000 : 0;
  // Alpha that is never read may be anything, so its function and its mask do not matter.
  if (program.opaqueBits != 0) program.value.alpha = program.value.rgb;
  program.planeMask =
      (state.planeMask & ~program.opaqueBits) != 0 ? state.planeMask | program.opaqueBits : 0;
  program.logicOp = state.rop;
  program.kind = state.rop != LogicOp::Copy ? BlendKind::Logic : blendKindOf(program.value);
  return program;
}

kernels::TargetMemory targetMemory(const RenderTarget& target) {
  const auto& [first, second] = target.color;
  return {.color = planeMemory(first ? first : second),
          .depth = planeMemory(target.depth),
          .stencil = planeMemory(target.stencil),
          .secondColor = first ? planeMemory(second) : kernels::PlaneMemory(),
          .samples = target.samples};
}

void Programs::updatePixels(kernels::Arena& arena, const TexturePrograms& textures) {
  if (isStale(kFragment)) {
    const kernels::FragmentProgram* before = isStale(kRaster) ? nullptr : draw_.fragment;
    auto& fragment = arena.make<kernels::FragmentProgram>();
    buildFragment(context_, use_, textures, arena, fragment);
    draw_.fragment = &fragment;
    if (before == nullptr || before->discards != fragment.discards ||
        before->blend.kind != fragment.blend.kind ||
        before->blend.planeMask != fragment.blend.planeMask)
      stale_ |= kRaster;
    stale_ &= ~kFragment;
  }
  if (isStale(kRaster)) {
    auto& raster = arena.make<kernels::RasterProgram>();
    buildRaster(context_, use_, *draw_.fragment, raster);
    draw_.raster = &raster;
    stale_ &= ~kRaster;
  }
}

}  // namespace helio
