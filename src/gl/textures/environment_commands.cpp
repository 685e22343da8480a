// glTexEnv and glGetTexEnv.
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

// In the order of the core's enumerations.
constexpr auto kCombineOps =
    std::to_array<GLenum>({GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE,
                           GL_SUBTRACT, GL_DOT3_RGB, GL_DOT3_RGBA});
constexpr auto kCombineSources = [] {
  std::array<GLenum, 4 + kMaxTextureUnits> names = {GL_PREVIOUS, GL_PRIMARY_COLOR, GL_CONSTANT,
                                                    GL_TEXTURE};
  for (int unit = 0; unit < kMaxTextureUnits; ++unit) names[4 + unit] = GL_TEXTURE0 + unit;
  return names;
}();
constexpr auto kCombineOperands = std::to_array<GLenum>(
    {GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA});
constexpr auto kEnvironmentModes =
    std::to_array<GLenum>({GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE});

/// A field of the combiner that holds an enumerant, as its index in `names`.
struct CombinerField {
  uint8_t* index = nullptr;
  std::span<const GLenum> names;
  size_t firstAllowed = 0;
};

CombinerField findCombinerField(TextureEnv& combiner, GLenum pname) {
  const auto indexOf = [](auto& field) { return reinterpret_cast<uint8_t*>(&field); };
  if (pname == GL_COMBINE_RGB) return {indexOf(combiner.rgb.op), kCombineOps};
  if (pname == GL_COMBINE_ALPHA)
    return {indexOf(combiner.alpha.op), std::span(kCombineOps).first(6)};
  if (const GLenum i = pname - GL_SRC0_RGB; i < 3)
    return {indexOf(combiner.rgb.source[i]), kCombineSources};
  if (const GLenum i = pname - GL_SRC0_ALPHA; i < 3)
    return {indexOf(combiner.alpha.source[i]), kCombineSources};
  if (const GLenum i = pname - GL_OPERAND0_RGB; i < 3)
    return {indexOf(combiner.rgb.operand[i]), kCombineOperands};
  if (const GLenum i = pname - GL_OPERAND0_ALPHA; i < 3)
    return {indexOf(combiner.alpha.operand[i]), kCombineOperands, 2};
  return {};
}

/// Raises the error if `target` has no such parameter.
bool checkEnvironmentName(GlContext& gl, GLenum target, GLenum pname) {
  GLenum owner = GL_TEXTURE_ENV;
  if (pname == GL_TEXTURE_LOD_BIAS) owner = GL_TEXTURE_FILTER_CONTROL;
  if (pname == GL_COORD_REPLACE) owner = GL_POINT_SPRITE;
  if (target == owner) return true;
  const bool known =
      target == GL_TEXTURE_ENV || target == GL_TEXTURE_FILTER_CONTROL || target == GL_POINT_SPRITE;
  return gl.fail(GL_INVALID_ENUM, known ? "pname" : "target", false);
}

bool changeScale(GlContext& gl, Combine& function, float scale) {
  if (scale != 1 && scale != 2 && scale != 4) return gl.fail(GL_INVALID_VALUE, "param", false);
  function.shift = static_cast<uint8_t>(scale / 2);
  return true;
}

bool changeEnvironment(GlContext& gl, Environment& environment, GLenum pname,
                       const Params& params) {
  TextureEnv& combiner = environment.combiner;
  const GLenum name = params.enumerant();
  switch (pname) {
    case GL_TEXTURE_ENV_MODE:
      environment.mode = name;
      return isAmong(kEnvironmentModes, name) || gl.fail(GL_INVALID_ENUM, "param", false);
    case GL_TEXTURE_ENV_COLOR: combiner.constant = saturated(params.color()); return true;
    case GL_TEXTURE_LOD_BIAS: combiner.lodBias = params.realOrZero(); return true;
    case GL_COORD_REPLACE:
      combiner.pointSprite = params.boolean();
      return name <= GL_TRUE || gl.fail(GL_INVALID_VALUE, "param", false);
    case GL_RGB_SCALE: return changeScale(gl, combiner.rgb, params.real());
    case GL_ALPHA_SCALE: return changeScale(gl, combiner.alpha, params.real());
    default: break;
  }
  const CombinerField field = findCombinerField(combiner, pname);
  if (!field.index) return gl.fail(GL_INVALID_ENUM, "pname", false);
  const auto found = std::find(field.names.begin() + field.firstAllowed, field.names.end(), name);
  *field.index = found - field.names.begin();
  return found != field.names.end() || gl.fail(GL_INVALID_ENUM, "param", false);
}

}  // namespace

void texEnv(GlContext& gl, GLenum target, GLenum pname, const Params& params) {
  Environment environment = textureUnit(gl).environment;
  if (checkEnvironmentName(gl, target, pname) && changeEnvironment(gl, environment, pname, params))
    setEnvironment(gl, gl.activeTexture, environment);
}

Value getTexEnv(GlContext& gl, GLenum target, GLenum pname) {
  if (!checkEnvironmentName(gl, target, pname)) return {};
  auto& [mode, combiner] = textureUnit(gl).environment;
  switch (pname) {
    case GL_TEXTURE_ENV_MODE: return mode;
    case GL_TEXTURE_ENV_COLOR: return normalized(combiner.constant);
    case GL_TEXTURE_LOD_BIAS: return combiner.lodBias;
    case GL_COORD_REPLACE: return combiner.pointSprite;
    case GL_RGB_SCALE: return 1 << combiner.rgb.shift;
    case GL_ALPHA_SCALE: return 1 << combiner.alpha.shift;
    default: break;
  }
  const CombinerField field = findCombinerField(combiner, pname);
  return field.index ? field.names[*field.index] : gl.fail(GL_INVALID_ENUM, "pname", Value());
}

}  // namespace helio::gl
