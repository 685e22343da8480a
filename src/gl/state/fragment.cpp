// Per-fragment operations and write masks (GL 1.5, 4.1 and 4.2.2).
#include "gl/context.h"

namespace helio::gl {
namespace {

// In the order of the core's enumerations.
constexpr std::array<GLenum, 8> kStencilOps = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                               GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
constexpr std::array<GLenum, 5> kBlendEquations = {GL_FUNC_ADD, GL_FUNC_SUBTRACT,
                                                   GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
constexpr std::array<GLenum, 15> kBlendFactors = {GL_ZERO,
                                                  GL_ONE,
                                                  GL_SRC_COLOR,
                                                  GL_ONE_MINUS_SRC_COLOR,
                                                  GL_SRC_ALPHA,
                                                  GL_ONE_MINUS_SRC_ALPHA,
                                                  GL_DST_ALPHA,
                                                  GL_ONE_MINUS_DST_ALPHA,
                                                  GL_DST_COLOR,
                                                  GL_ONE_MINUS_DST_COLOR,
                                                  GL_CONSTANT_COLOR,
                                                  GL_ONE_MINUS_CONSTANT_COLOR,
                                                  GL_CONSTANT_ALPHA,
                                                  GL_ONE_MINUS_CONSTANT_ALPHA,
                                                  GL_SRC_ALPHA_SATURATE};

// No two factors share a hash, so that one lookup takes the place of a search.
constexpr size_t hashOfFactor(GLenum factor) {
  return (factor + (factor >> 7) + (factor >> 11)) % 32;
}

constexpr auto kFactorsByHash = [] {
  std::array<uint8_t, 32> places{};
  for (size_t i = 0; i < kBlendFactors.size(); ++i) places[hashOfFactor(kBlendFactors[i])] = i;
  return places;
}();

constexpr uint8_t placeOfFactor(GLenum factor) { return kFactorsByHash[hashOfFactor(factor)]; }
constexpr bool isFactor(GLenum factor) { return kBlendFactors[placeOfFactor(factor)] == factor; }
static_assert(std::all_of(kBlendFactors.begin(), kBlendFactors.end(), isFactor));

bool isDestinationFactor(GLenum factor) {
  return isFactor(factor) && factor != GL_SRC_ALPHA_SATURATE;
}

StencilFace coreStencilFace(const StencilFaceState& face) {
  return {.func = comparisonOf(face.func),
          .reference = static_cast<uint8_t>(face.reference),
          .valueMask = static_cast<uint8_t>(face.valueMask),
          .writeMask = static_cast<uint8_t>(face.writeMask),
          .fail = static_cast<StencilOp>(placeIn(kStencilOps, face.fail)),
          .depthFail = static_cast<StencilOp>(placeIn(kStencilOps, face.depthFail)),
          .pass = static_cast<StencilOp>(placeIn(kStencilOps, face.pass))};
}

BlendFunction coreBlendFunction(const BlendState& blend) {
  return {static_cast<BlendFactor>(placeOfFactor(blend.source)),
          static_cast<BlendFactor>(placeOfFactor(blend.destination)),
          static_cast<BlendEquation>(placeIn(kBlendEquations, blend.equation))};
}

}  // namespace

void applyScissor(GlContext& gl) {
  if (!gl.scissor.enabled) return gl.core.set<Attribute::Scissor>(kEverywhere);
  const auto edge = [](int64_t start, int64_t size) {
    return static_cast<int>(std::clamp<int64_t>(start + size, 0, kMaxImageSize));
  };
  const auto [x, y, width, height] = gl.scissor.box;
  gl.core.set<Attribute::Scissor>({edge(x, 0), edge(y, 0), edge(x, width), edge(y, height)});
}

void applyMultisample(GlContext& gl) {
  const MultisampleState& state = gl.multisample;
  constexpr int kAllSamples = (1 << kMaxSamples) - 1;
  int mask = (1 << roundToInt(state.coverageValue * kMaxSamples)) - 1;
  if (state.coverageInvert) mask ^= kAllSamples;
  gl.core.set<Attribute::Multisample>(
      {.enabled = state.enabled,
       .alphaToCoverage = state.alphaToCoverage,
       .alphaToOne = state.alphaToOne,
       .mask = static_cast<uint8_t>(state.coverage ? mask : kAllSamples)});
}

void applyStencil(GlContext& gl) {
  const StencilState& state = gl.stencil;
  if (!state.enabled) return gl.core.set<Attribute::StencilTest>({});
  const StencilFace front = coreStencilFace(state.faces[kFront]);
  gl.core.set<Attribute::StencilTest>(
      {front, state.twoSide ? coreStencilFace(state.faces[kBack]) : front});
}

void applyDepth(GlContext& gl) {
  if (!gl.depth.enabled) return gl.core.set<Attribute::DepthTest>({});
  gl.core.set<Attribute::DepthTest>({comparisonOf(gl.depth.func), gl.depth.writeMask});
}

void applyAlphaTest(GlContext& gl) {
  if (!gl.color.alphaTest) return gl.core.set<Attribute::AlphaTest>({});
  gl.core.set<Attribute::AlphaTest>({comparisonOf(gl.color.alphaFunc), gl.color.alphaReference});
}

void applyBlend(GlContext& gl) {
  const ColorState& state = gl.color;
  const GLenum logicOpMode = state.logicOp ? state.logicOpMode : GL_COPY;
  gl.core.set<Attribute::Rop>(static_cast<LogicOp>(logicOpMode - GL_CLEAR));
  if (!state.blend || state.logicOp) return gl.core.set<Attribute::Blend>({});
  gl.core.set<Attribute::Blend>(
      {coreBlendFunction(state.rgb), coreBlendFunction(state.alpha), packColor(state.blendColor)});
}

void applyColor(GlContext& gl) {
  applyAlphaTest(gl);
  touchBlend(gl);
  Rgba8 mask = 0;
  for (int channel = 0; channel < 4; ++channel)
    mask |= (gl.color.writeMask[channel] ? 255U : 0) << 8 * channel;
  gl.core.set<Attribute::PlaneMask>(mask);
}

void scissor(GlContext& gl, GLint x, GLint y, GLsizei width, GLsizei height) {
  if (width < 0 || height < 0) return gl.fail(GL_INVALID_VALUE, width < 0 ? "width" : "height");
  gl.scissor.box = {x, y, width, height};
  applyScissor(gl);
}

void sampleCoverage(GlContext& gl, GLfloat value, GLboolean invert) {
  gl.multisample.coverageValue = saturate(value);
  gl.multisample.coverageInvert = invert;
  applyMultisample(gl);
}

void alphaFunc(GlContext& gl, GLenum func, GLfloat ref) {
  if (!isComparison(func)) return gl.fail(GL_INVALID_ENUM, "func");
  gl.color.alphaFunc = func;
  gl.color.alphaReference = saturate(ref);
  applyAlphaTest(gl);
}

void activeStencilFaceEXT(GlContext& gl, GLenum face) {
  if (face != GL_FRONT && face != GL_BACK) return gl.fail(GL_INVALID_ENUM, "face");
  gl.stencil.activeFace = face == GL_FRONT ? kFront : kBack;
}

void stencilFunc(GlContext& gl, GLenum func, GLint ref, GLuint mask) {
  if (!isComparison(func)) return gl.fail(GL_INVALID_ENUM, "func");
  StencilFaceState& face = gl.stencil.active();
  face.func = func;
  face.reference = std::clamp(ref, 0, 255);
  face.valueMask = mask;
  applyStencil(gl);
}

void stencilOp(GlContext& gl, GLenum fail, GLenum zfail, GLenum zpass) {
  if (!isAmong(kStencilOps, fail)) return gl.fail(GL_INVALID_ENUM, "fail");
  if (!isAmong(kStencilOps, zfail)) return gl.fail(GL_INVALID_ENUM, "zfail");
  if (!isAmong(kStencilOps, zpass)) return gl.fail(GL_INVALID_ENUM, "zpass");
  StencilFaceState& face = gl.stencil.active();
  face.fail = fail;
  face.depthFail = zfail;
  face.pass = zpass;
  applyStencil(gl);
}

void stencilMask(GlContext& gl, GLuint mask) {
  gl.stencil.active().writeMask = mask;
  applyStencil(gl);
}

void depthFunc(GlContext& gl, GLenum func) {
  if (!isComparison(func)) return gl.fail(GL_INVALID_ENUM, "func");
  gl.depth.func = func;
  touchDepth(gl);
}

void depthMask(GlContext& gl, GLboolean flag) {
  gl.depth.writeMask = flag;
  touchDepth(gl);
}

void blendFuncSeparate(GlContext& gl, GLenum sfactorRGB, GLenum dfactorRGB, GLenum sfactorAlpha,
                       GLenum dfactorAlpha) {
  if (!isFactor(sfactorRGB) || !isFactor(sfactorAlpha)) return gl.fail(GL_INVALID_ENUM, "sfactor");
  if (!isDestinationFactor(dfactorRGB) || !isDestinationFactor(dfactorAlpha))
    return gl.fail(GL_INVALID_ENUM, "dfactor");
  gl.color.rgb = {sfactorRGB, dfactorRGB, gl.color.rgb.equation};
  gl.color.alpha = {sfactorAlpha, dfactorAlpha, gl.color.alpha.equation};
  touchBlend(gl);
}

[[gnu::flatten]] void blendFunc(GlContext& gl, GLenum sfactor, GLenum dfactor) {
  blendFuncSeparate(gl, sfactor, dfactor, sfactor, dfactor);
}

void blendEquationSeparate(GlContext& gl, GLenum modeRGB, GLenum modeAlpha) {
  if (!isAmong(kBlendEquations, modeRGB)) return gl.fail(GL_INVALID_ENUM, "mode");
  if (!isAmong(kBlendEquations, modeAlpha)) return gl.fail(GL_INVALID_ENUM, "modeAlpha");
  gl.color.rgb.equation = modeRGB;
  gl.color.alpha.equation = modeAlpha;
  touchBlend(gl);
}

void blendEquation(GlContext& gl, GLenum mode) { blendEquationSeparate(gl, mode, mode); }

void blendColor(GlContext& gl, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
  gl.color.blendColor = saturated({red, green, blue, alpha});
  touchBlend(gl);
}

void logicOp(GlContext& gl, GLenum opcode) {
  if (opcode < GL_CLEAR || opcode > GL_SET) return gl.fail(GL_INVALID_ENUM, "opcode");
  gl.color.logicOpMode = opcode;
  touchBlend(gl);
}

void colorMask(GlContext& gl, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha) {
  gl.color.writeMask = {red != 0, green != 0, blue != 0, alpha != 0};
  applyColor(gl);
}

void indexMask(GlContext& gl, GLuint mask) { gl.color.indexMask = mask; }

}  // namespace helio::gl
