// glTexParameter, and the queries of a texture and of its levels.
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

bool isWrapMode(GLenum mode, bool rectangle) {
  return isOneOf(mode, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER) ||
         (!rectangle && isOneOf(mode, GL_REPEAT, GL_MIRRORED_REPEAT));
}

bool isFilter(GLenum filter, bool mipmaps) {
  return isOneOf(filter, GL_NEAREST, GL_LINEAR) ||
         (mipmaps && filter >= GL_NEAREST_MIPMAP_NEAREST && filter <= GL_LINEAR_MIPMAP_LINEAR);
}

/// False, with the error raised, if the name or the value is wrong.
bool changeParameter(GlContext& gl, TextureParameters& p, bool rectangle, GLenum pname,
                     const Params& params) {
  const GLenum name = params.enumerant();
  const auto store = [&](auto& field, auto value, bool valid, GLenum error = GL_INVALID_ENUM) {
    field = value;
    return valid || gl.fail(error, "param", false);
  };
  switch (pname) {
    case GL_TEXTURE_WRAP_S: return store(p.wrap[0], name, isWrapMode(name, rectangle));
    case GL_TEXTURE_WRAP_T: return store(p.wrap[1], name, isWrapMode(name, rectangle));
    case GL_TEXTURE_WRAP_R: return store(p.wrap[2], name, isWrapMode(name, rectangle));
    case GL_TEXTURE_MIN_FILTER: return store(p.minFilter, name, isFilter(name, !rectangle));
    case GL_TEXTURE_MAG_FILTER: return store(p.magFilter, name, isFilter(name, false));
    case GL_TEXTURE_COMPARE_MODE:
      return store(p.compareMode, name, isOneOf(name, GL_NONE, GL_COMPARE_R_TO_TEXTURE));
    case GL_TEXTURE_COMPARE_FUNC: return store(p.compareFunc, name, isComparison(name));
    case GL_DEPTH_TEXTURE_MODE:
      return store(p.depthMode, name, isOneOf(name, GL_LUMINANCE, GL_INTENSITY, GL_ALPHA));
    case GL_TEXTURE_BASE_LEVEL:
      return store(p.baseLevel, params.integer(), params.integer() >= 0, GL_INVALID_VALUE) &&
             (!rectangle || p.baseLevel == 0 || gl.fail(GL_INVALID_OPERATION, "param", false));
    case GL_TEXTURE_MAX_LEVEL:
      return store(p.maxLevel, params.integer(), params.integer() >= 0, GL_INVALID_VALUE);
    case GL_TEXTURE_MAX_ANISOTROPY_EXT:
      return store(p.maxAnisotropy, params.real(), params.real() >= 1, GL_INVALID_VALUE);
    case GL_TEXTURE_MIN_LOD: return store(p.minLod, params.realOrZero(), true);
    case GL_TEXTURE_MAX_LOD: return store(p.maxLod, params.realOrZero(), true);
    case GL_TEXTURE_LOD_BIAS: return store(p.lodBias, params.realOrZero(), true);
    case GL_TEXTURE_PRIORITY: return store(p.priority, saturate(params.color()[0]), true);
    case GL_TEXTURE_BORDER_COLOR: return store(p.borderColor, saturated(params.color()), true);
    case GL_GENERATE_MIPMAP: return store(p.generateMipmap, params.boolean(), true);
    default: return gl.fail(GL_INVALID_ENUM, "pname", false);
  }
}

GLenum depthType(const InternalFormat& format) {
  if (!format.hasDepth()) return GL_NONE;
  return format.floatDepth ? GL_FLOAT : GL_UNSIGNED_NORMALIZED;
}

}  // namespace

void texParameter(GlContext& gl, GLenum target, GLenum pname, const Params& params) {
  const std::optional<TextureTarget> kind = findTextureTarget(target);
  if (!kind) return gl.fail(GL_INVALID_ENUM, "target");
  TextureObject& texture = textureAt(gl, {*kind});
  TextureParameters parameters = texture.parameters();
  if (changeParameter(gl, parameters, kind == TextureTarget::Rectangle, pname, params))
    setParameters(gl, texture, parameters);
}

Value getTexParameter(GlContext& gl, GLenum target, GLenum pname) {
  const std::optional<TextureTarget> kind = findTextureTarget(target);
  if (!kind) return gl.fail(GL_INVALID_ENUM, "target", Value());
  const TextureParameters& p = textureAt(gl, {*kind}).parameters();
  switch (pname) {
    case GL_TEXTURE_WRAP_S: return p.wrap[0];
    case GL_TEXTURE_WRAP_T: return p.wrap[1];
    case GL_TEXTURE_WRAP_R: return p.wrap[2];
    case GL_TEXTURE_MIN_FILTER: return p.minFilter;
    case GL_TEXTURE_MAG_FILTER: return p.magFilter;
    case GL_TEXTURE_COMPARE_MODE: return p.compareMode;
    case GL_TEXTURE_COMPARE_FUNC: return p.compareFunc;
    case GL_DEPTH_TEXTURE_MODE: return p.depthMode;
    case GL_TEXTURE_BASE_LEVEL: return p.baseLevel;
    case GL_TEXTURE_MAX_LEVEL: return p.maxLevel;
    case GL_TEXTURE_MAX_ANISOTROPY_EXT: return p.maxAnisotropy;
    case GL_TEXTURE_MIN_LOD: return p.minLod;
    case GL_TEXTURE_MAX_LOD: return p.maxLod;
    case GL_TEXTURE_LOD_BIAS: return p.lodBias;
    case GL_TEXTURE_PRIORITY: return normalized(p.priority);
    case GL_TEXTURE_BORDER_COLOR: return normalized(p.borderColor);
    case GL_GENERATE_MIPMAP: return p.generateMipmap;
    case GL_TEXTURE_RESIDENT: return true;
    default: return gl.fail(GL_INVALID_ENUM, "pname", Value());
  }
}

Value getTexLevelParameter(GlContext& gl, GLenum target, GLint level, GLenum pname) {
  const std::optional<ImageTarget> where = findImageTarget(target);
  if (!where) return gl.fail(GL_INVALID_ENUM, "target", Value());
  if (!hasLevel(where->target, level)) return gl.fail(GL_INVALID_VALUE, "level", Value());
  const Storage& image = textureAt(gl, *where).image(where->face, level);
  switch (pname) {
    case GL_TEXTURE_WIDTH: return image.size.width;
    case GL_TEXTURE_HEIGHT: return image.size.height;
    case GL_TEXTURE_DEPTH: return image.size.depth;
    case GL_TEXTURE_BORDER: return image.border;
    case GL_TEXTURE_INTERNAL_FORMAT: return image.defined() ? image.format.name : 1;
    case GL_TEXTURE_COMPRESSED: return image.format.compressed();
    case GL_TEXTURE_COMPRESSED_IMAGE_SIZE:
      if (image.format.compressed() && !where->proxy) return image.blockBytes().size();
      return gl.fail(GL_INVALID_OPERATION, "there is no compressed image", Value());
    case GL_TEXTURE_DEPTH_TYPE: return depthType(image.format);
    case GL_TEXTURE_RED_SIZE:
    case GL_TEXTURE_GREEN_SIZE:
    case GL_TEXTURE_BLUE_SIZE:
    case GL_TEXTURE_ALPHA_SIZE:
    case GL_TEXTURE_LUMINANCE_SIZE:
    case GL_TEXTURE_INTENSITY_SIZE:
    case GL_TEXTURE_DEPTH_SIZE:
    case GL_TEXTURE_STENCIL_SIZE: return image.componentBits(pname);
    default: return gl.fail(GL_INVALID_ENUM, "pname", Value());
  }
}

}  // namespace helio::gl
