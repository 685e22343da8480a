#include "look.h"

#include <numeric>

namespace helio::vector {
namespace {

constexpr Rgba8 kRgbBits = 0xFFFFFF;
constexpr BlendFunction kOver = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};

bool isMultisampled(const State& state) {
  return state.renderBuffer.samples > 1 && state.multisample.enabled;
}

Dashes dashesOf(const StrokeGroup& stroke) {
  if (stroke.style == LineStyle::Solid || stroke.pattern == nullptr) return {};
  const Dashes& dashes = stroke.pattern->get();
  const auto& lengths = dashes.lengths;
  const double period = std::accumulate(lengths.begin(), lengths.end(), 0.0);
  // As in the software pipeline, a pattern that is malformed or too fine to see is solid.
  const bool usable = std::all_of(lengths.begin(), lengths.end(), [](float l) { return l >= 0; }) &&
                      std::isfinite(period + dashes.offset) && 8 * period > lengths.size();
  return usable ? dashes : Dashes();
}

Pen penOf(const State& state, const StrokeGroup& stroke) {
  const float asked =
      stroke.widthScaleFactor > 0 ? std::min(stroke.widthScaleFactor, kMaxStrokeWidth) : 1;
  const bool wholePixels = stroke.aaBlendEq == AaBlendEq::None && !isMultisampled(state) &&
                           (stroke.cap == Cap::Device || asked < 1.5F);
  Pen pen = {.width = wholePixels ? std::max(std::rint(asked), 1.0F) : asked,
             .miterLimit = stroke.miterLimit >= 1 ? std::min(stroke.miterLimit, 1e4F) : 1,
             .cap = stroke.cap,
             .join = stroke.cap == Cap::Device ? Join::Device : stroke.join,
             .dashes = dashesOf(stroke),
             .aliased = wholePixels};
  if (stroke.style == LineStyle::AltPatterned && !pen.dashes.lengths.empty())
    pen.gapColor = packColor(stroke.altColor) | ~kRgbBits;
  return pen;
}

bool isTextured(const State& state, Source source) {
  return (source == Source::Surface || state.strokeTexturing) &&
         std::any_of(state.textures.begin(), state.textures.end(),
                     [](const Ref<Texture>& texture) { return texture && texture->get(); });
}

/// The face's fill style if that puts a pattern on it, and otherwise `Solid`.
FillStyle patternOf(const State& state, Face face) {
  const FillStyle style = face == kFront ? state.surfFrontFillStyle : state.surfBackFillStyle;
  const bool given = (face == kFront ? state.surfFrontFpat : state.surfBackFpat) != nullptr;
  return given && style < FillStyle::Hollow ? style : FillStyle::Solid;
}

std::string_view mergeObstacle(const State& state, Face face) {
  if (state.renderBuffer.stencil && state.stencilTest[face].func != Compare::Always)
    return "the stencil test";
  if (isMultisampled(state) && (state.multisample.alphaToCoverage || state.multisample.mask != 15))
    return "sample coverage";
  if ((state.planeMask & kRgbBits) == 0) return {};
  if ((state.planeMask & kRgbBits) != kRgbBits) return "a colour mask";
  if (state.rop != LogicOp::Copy) return "a logic operation";
  if (state.blend.rgb != BlendFunction() && state.blend.rgb != kOver) return "the blend function";
  return {};
}

/// Scenes can say which of two primitives is in front only while tests go one way.
std::string_view adoptDepthTest(const State& state, const Rect& area, Recording& recording,
                                Look& look) {
  const RenderTarget& target = state.renderBuffer;
  const auto [func, writes] = state.depthTest;
  if (!target.depth || state.depthTest == DepthTestValue()) return {};
  Recording::Epoch& epoch = recording.epochOf(target.depth, area);
  DepthRule& rule = look.style.depth = {.epoch = epoch.number, .writes = writes};
  const Image* color = (target.color[0] ? target.color[0] : target.color[1]).image.get();
  if (epoch.color != nullptr && epoch.color != color) epoch.cleared.reset();
  if (writes) epoch.color = color;
  if (func == Compare::Always) return {};
  if (!epoch.cleared) return "depths drawn elsewhere";
  look.clearedDepth = *epoch.cleared;
  if (func == Compare::Less || func == Compare::LessEqual) rule.sign = 1;
  if (func == Compare::Greater || func == Compare::GreaterEqual) rule.sign = -1;
  rule.orEqual = func == Compare::LessEqual || func == Compare::GreaterEqual;
  if (writes && epoch.sign == 0) epoch.sign = rule.sign;
  return rule.sign == 0 || rule.sign == -epoch.sign ? "the depth function" : "";
}

}  // namespace

Rect clipOf(const State& state, Source source) {
  const Rect area = intersection(state.scissor, state.renderBuffer.bounds());
  if (source != Source::Surface) return area;
  const auto side = [&](int axis, float sign) {
    const float at =
        state.viewport.offset[axis] + sign * std::abs(state.viewport.scale[axis]) + 0.5F;
    return at > 0 ? static_cast<int>(std::min(at, float{kMaxImageSize})) : 0;
  };
  return intersection(area, {side(0, -1), side(1, -1), side(0, 1), side(1, 1)});
}

Look lookOf(const Context& context, Source source, Face face, Recording& recording) {
  const State& state = context.state();
  const bool lit = state.lighting.surfaces[kFront] || state.lighting.surfaces[kBack];
  Look look = {.style = {.clip = Box::of(clipOf(state, source)), .fog = state.fog},
               .paints = (state.planeMask & kRgbBits) != 0,
               .blends = state.blend.rgb == kOver,
               .addsSecondary = lit ? state.lighting.separateSpecular : state.colorSum,
               .alphaTest = state.alphaTest};
  if (source == Source::Line) look.style.pen = penOf(state, context.getCurrentStroke());
  if (source == Source::Dot) look.style.pen.roundDots = state.dot.smooth || isMultisampled(state);

  const Rect view = clipOf(state, Source::Surface);
  look.obstacle =
      adoptDepthTest(state, view.empty() ? state.renderBuffer.bounds() : view, recording, look);
  if (const std::string_view obstacle = mergeObstacle(state, face); !obstacle.empty())
    look.obstacle = obstacle;
  if (!look.obstacle.empty()) return look;

  const FillStyle pattern = source == Source::Surface ? patternOf(state, face) : FillStyle::Solid;
  const bool hasHoles = pattern == FillStyle::Stipple ||
                        (isTextured(state, source) && state.alphaTest.func != Compare::Always);
  if (!look.paints && !hasHoles) return look;
  if (pattern != FillStyle::Solid) look.obstacle = "a fill pattern";
  if (isTextured(state, source)) look.obstacle = "a texture";
  look.pictured = !look.obstacle.empty() && source == Source::Surface && !hasHoles && !look.blends;
  return look;
}

}  // namespace helio::vector
