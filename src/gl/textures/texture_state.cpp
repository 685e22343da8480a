// Texture names and bindings, and what the core is told of them.
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

/// GL 1.5, 3.8.15.
constexpr std::array kTargetsByPrecedence = {TextureTarget::Cube, TextureTarget::Volume,
                                             TextureTarget::Rectangle, TextureTarget::Plane,
                                             TextureTarget::Line};

/// Null if the unit is off, or its texture incomplete.
const TextureObject* textureInEffect(const TextureUnit& unit) {
  for (const TextureTarget target : kTargetsByPrecedence)
    if (unit.enabled[target])
      return unit.bound[target]->descriptor() ? &*unit.bound[target] : nullptr;
  return nullptr;
}

void applyDescriptor(GlContext& gl, int unit,
                     const std::shared_ptr<const TextureDesc>& descriptor) {
  std::shared_ptr<Texture>& texture = gl.objects->textures.applied[unit].texture;
  if (texture) return texture->set(descriptor, {kMsgTextureDesc});
  texture = std::make_shared<Texture>(descriptor);
  gl.core.set<Attribute::Textures>(unit, texture);
}

void bindObject(GlContext& gl, const std::shared_ptr<TextureObject>& object, TextureTarget target) {
  if (object->target != target) return gl.fail(GL_INVALID_OPERATION, "texture");
  TextureUnit& unit = textureUnit(gl);
  // Even if it is the same texture, another context may have changed it.
  gl.objects->textures.stale |= unit.enabled[target];
  unit.bound[target] = object;
}

[[gnu::noinline]] void bindNewTexture(GlContext& gl, GLuint name, TextureTarget target) {
  auto made = std::make_shared<TextureObject>(name, target);
  bindObject(gl, gl.shared->textures.add(name, std::move(made)), target);
}

struct SavedUnit {
  TextureUnit unit;
  PerTarget<TextureParameters> parameters;
};

void restoreUnit(GlContext& gl, int index, const SavedUnit& saved) {
  TextureState& state = gl.objects->textures;
  TextureUnit& unit = state.units[index];
  unit.enabled = saved.unit.enabled;
  Environment environment = saved.unit.environment;
  environment.combiner.pointSprite = unit.environment.combiner.pointSprite;
  setEnvironment(gl, index, environment);
  for (const TextureTarget target : kTargetsByPrecedence) {
    const std::shared_ptr<TextureObject>& texture = saved.unit.bound[target];
    const bool named = texture->name != 0;
    const bool deleted = named && state.names.find(texture->name) != texture;
    unit.bound[target] = named && !deleted ? texture : state.defaults[target];
    if (!deleted) setParameters(gl, *unit.bound[target], saved.parameters[target]);
  }
}

}  // namespace

TextureState::TextureState(const NameTable<TextureObject>& table) : names(table) {
  for (const TextureTarget target : kTargetsByPrecedence) {
    defaults[target] = std::make_shared<TextureObject>(0, target);
    proxies[target] = std::make_shared<TextureObject>(0, target);
  }
  for (TextureUnit& unit : units) unit.bound = defaults;
}

TextureUnit& textureUnit(GlContext& gl) { return gl.objects->textures.units[gl.activeTexture]; }

TextureObject& textureAt(GlContext& gl, const ImageTarget& target) {
  return *(target.proxy ? gl.objects->textures.proxies : textureUnit(gl).bound)[target.target];
}

void touchTextures(GlContext& gl) { gl.objects->textures.stale = true; }

void applyTextures(GlContext& gl) {
  TextureState& state = gl.objects->textures;
  PerUnit<const TextureObject*> textures;
  uint32_t active = 0;
  for (int unit = 0; unit < kMaxTextureUnits; ++unit) {
    const bool off = state.units[unit].enabled == PerTarget<bool>{};
    textures[unit] = off ? nullptr : textureInEffect(state.units[unit]);
    if (textures[unit]) active |= 1U << unit;
  }
  for (uint32_t units = active | state.activeUnits; units; units &= units - 1) {
    const int unit = std::countr_zero(units);
    if (!textures[unit]) {
      applyDescriptor(gl, unit, nullptr);
      continue;
    }
    applyDescriptor(gl, unit, textures[unit]->descriptor());
    const Environment& environment = state.units[unit].environment;
    const GLenum format = textures[unit]->sampledFormat();
    if (format == state.applied[unit].format &&
        (active == state.activeUnits || !combines(environment)))
      continue;
    gl.core.set<Attribute::TextureEnvs>(unit, lowered(environment, format, active));
    state.applied[unit].format = format;
  }
  state.activeUnits = active;
  state.stale = false;
}

void applySeamlessCubeMaps(GlContext& gl) {
  gl.core.set<Attribute::SeamlessCubeMaps>(gl.objects->textures.seamlessCubeMaps);
}

void setEnvironment(GlContext& gl, int unit, const Environment& environment) {
  TextureState& state = gl.objects->textures;
  if (state.units[unit].environment == environment) return;
  state.units[unit].environment = environment;
  state.applied[unit].format = GL_NONE;
  state.stale = true;
}

void setParameters(GlContext& gl, TextureObject& texture, const TextureParameters& parameters) {
  if (texture.parameters() == parameters) return;
  touchTextures(gl);
  texture.setParameters(parameters);
}

Action saveTextures(GlContext& gl) {
  std::vector<SavedUnit> units;
  for (const TextureUnit& unit : gl.objects->textures.units) {
    SavedUnit& saved = units.emplace_back(SavedUnit{unit});
    for (const TextureTarget target : kTargetsByPrecedence)
      saved.parameters[target] = unit.bound[target]->parameters();
  }
  return [units = std::move(units)](GlContext& restored) {
    touchTextures(restored);
    restored.objects->textures.names.refresh();
    for (int unit = 0; unit < kMaxTextureUnits; ++unit) restoreUnit(restored, unit, units[unit]);
  };
}

Action saveSpriteCoordinates(GlContext& gl) {
  PerUnit<bool> replaced;
  for (int unit = 0; unit < kMaxTextureUnits; ++unit)
    replaced[unit] = gl.objects->textures.units[unit].environment.combiner.pointSprite;
  return [replaced](GlContext& restored) {
    for (int unit = 0; unit < kMaxTextureUnits; ++unit) {
      Environment environment = restored.objects->textures.units[unit].environment;
      environment.combiner.pointSprite = replaced[unit];
      setEnvironment(restored, unit, environment);
    }
  };
}

void genTextures(GlContext& gl, GLsizei n, GLuint* textures) {
  generateObjects(gl, gl.shared->textures, n, textures);
}

GLboolean isTexture(GlContext& gl, GLuint texture) {
  return gl.shared->textures.find(texture) != nullptr;
}

void bindTexture(GlContext& gl, GLenum target, GLuint texture) {
  const std::optional<TextureTarget> kind = findTextureTarget(target);
  if (!kind) return gl.fail(GL_INVALID_ENUM, "target");
  TextureState& state = gl.objects->textures;
  state.names.refresh();
  const auto& object = texture ? state.names.find(texture) : state.defaults[*kind];
  if (!object) return bindNewTexture(gl, texture, *kind);
  bindObject(gl, object, *kind);
}

void deleteTextures(GlContext& gl, GLsizei n, const GLuint* textures) {
  TextureState& state = gl.objects->textures;
  deleteObjects(gl, gl.shared->textures, n, textures, [&](const auto& texture) {
    for (TextureUnit& unit : state.units)
      if (unit.bound[texture->target] == texture)
        unit.bound[texture->target] = state.defaults[texture->target];
    detachFromBoundFramebuffers(gl, texture.get());
  });
  state.names.refresh();
  applyTextures(gl);  // Now, so that the core lets go of the memory.
}

// Every texture is resident, so `residences` is never written.
GLboolean areTexturesResident(GlContext& gl, GLsizei n, const GLuint* textures,
                              GLboolean* /*residences*/) {
  if (n < 0) return gl.fail(GL_INVALID_VALUE, "n", false);
  for (const GLuint name : std::span(textures, textures ? n : 0))
    if (!isTexture(gl, name)) return gl.fail(GL_INVALID_VALUE, "textures", false);
  return true;
}

void prioritizeTextures(GlContext& gl, GLsizei n, const GLuint* textures,
                        const GLfloat* priorities) {
  if (n < 0) return gl.fail(GL_INVALID_VALUE, "n");
  for (GLsizei i = 0; textures && priorities && i < n; ++i) {
    const std::shared_ptr<TextureObject> texture = gl.shared->textures.find(textures[i]);
    if (!texture) continue;
    TextureParameters parameters = texture->parameters();
    parameters.priority = saturate(priorities[i]);
    setParameters(gl, *texture, parameters);
  }
}

void recordPrioritizeTextures(GlContext& gl, GLsizei n, const GLuint* textures,
                              const GLfloat* priorities) {
  const GLsizei count = textures && priorities ? std::max(n, 0) : 0;
  gl.record([n, names = std::vector(textures, textures + count),
             values = std::vector(priorities, priorities + count)](GlContext& target) {
    prioritizeTextures(target, n, names.data(), values.data());
  });
}

}  // namespace helio::gl
